//! Undo, redo and taking back. A step keeps the parts as they were, and swaps them with the present ones.

use super::{Draft, Game, Table, packed::Packed};
use crate::rules::common::engine::{Played, REROLLS};
use crate::rules::common::id::ids;
use crate::rules::common::log::Mark;
use crate::rules::common::part::{PartKey, Parts, Saved};
use crate::rules::common::prelude::*;

ids!(StepId);

const DEPTH: usize = 200;
/// Older steps go this many at a time, so that most commits have nothing to delete.
const BATCH: usize = 20;
/// How many steps back to look for a part to pack against.
const NEAR: usize = 100;

type Kept = Vec<(PartKey, Option<Packed>)>;

fn kept(saved: Saved) -> Kept {
    saved.into_iter().map(|(key, value)| (key, value.map(Packed::from))).collect()
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Step {
    by: Viewer,
    pub(super) label: String,
    /// Who may read the label.
    audience: Audience,
    /// The parts before the step; once it is undone, after it.
    other: Kept,
    logged: Vec<Mark>,
    struck: Vec<Mark>,
    /// A roll, or a taking back: only the GM can undo it.
    binding: bool,
    undone: bool,
}

impl Table {
    /// Shrinks the steps after `done`, and gives the latest. The table stays equal to what it was.
    pub fn pack_history(&mut self, done: Option<StepId>) -> Option<StepId> {
        let steps = self.history.ids();
        for id in steps.iter().copied().filter(|id| Some(*id) > done) {
            let Some(step) = self.history.get(id) else { continue };
            let pack = |(key, value): &(PartKey, Option<Packed>)| {
                let near = self.history.iter().rev().skip_while(|(earlier, _)| *earlier >= id).take(NEAR);
                let mut earlier = near.flat_map(|(_, step)| &step.other).filter(|(other, _)| other == key);
                let packed = value.as_ref().and_then(|value| value.against(earlier.find_map(|(_, it)| it.as_ref())?));
                (key.clone(), packed.or(value.clone()))
            };
            let other = step.other.iter().map(pack).collect();
            if let Some(step) = self.history.get_mut(id) {
                step.other = other;
            }
        }
        steps.last().copied()
    }

    /// Latest first.
    fn standing(&self) -> impl Iterator<Item = (StepId, &Step)> {
        self.history.iter().rev().take(DEPTH).filter(|(_, step)| !step.undone)
    }

    pub(super) fn to_undo(&self) -> Option<(StepId, &Step)> {
        self.standing().next()
    }

    /// They are always the latest.
    fn undone(&self) -> impl Iterator<Item = (StepId, &Step)> {
        self.history.iter().rev().take_while(|(_, step)| step.undone)
    }

    pub(super) fn to_redo(&self) -> Option<(StepId, &Step)> {
        self.undone().last()
    }

    /// A player's own latest step, if it rolled nothing and nothing has built on it.
    pub(super) fn to_take_back(&self, player: Viewer) -> Option<(StepId, &Step)> {
        let (id, own) = self.standing().find(|(_, step)| step.by == player).filter(|(_, step)| !step.binding)?;
        let overlaps = |later: &Step| later.other.iter().any(|(key, _)| own.other.iter().any(|(mine, _)| mine == key));
        let built_on = self.standing().take_while(|(later, _)| *later != id).any(|(_, later)| overlaps(later));
        (!built_on && own.audience.includes(player)).then_some((id, own))
    }
}

impl Draft<'_> {
    pub(super) fn remember(&mut self, by: Viewer, before: &Game, played: &Played) {
        let other = kept(before.save(self.table.game.changed(Some(before))));
        if other.is_empty() && played.records.is_empty() {
            return;
        }
        let first = played.records.iter().find(|record| record.audience.includes(by));
        let turned = other.iter().any(|(key, _)| key.0 == "turns");
        self.push(Step {
            by,
            label: first
                .map_or(if turned { "The end of a turn" } else { "A question" }.into(), |record| record.title.clone()),
            audience: first.map_or(Audience::of(by), |record| record.audience),
            other,
            logged: played.records.iter().map(Record::mark).collect(),
            struck: played.struck.clone(),
            binding: played.rolled,
            undone: false,
        });
    }

    /// Time has built on the steps that wrote what it has just changed, so no player can take those back.
    pub(super) fn bind_steps_behind(&mut self, before: &Game) {
        let written = self.table.game.changed(Some(before));
        for id in self.table.history.ids() {
            let open = |step: &Step| !step.binding && step.other.iter().any(|(key, _)| written.contains(key));
            if self.table.history.get(id).is_some_and(open) {
                self.table.history.get_mut(id).into_iter().for_each(|step| step.binding = true);
            }
        }
    }

    fn push(&mut self, step: Step) {
        let undone: Vec<StepId> = self.table.undone().map(|(id, _)| id).collect();
        let history = &mut self.table.history;
        undone.into_iter().for_each(|id| history.discard(id));
        history.insert(self.table.ids.fresh(), step);
        if history.count() >= DEPTH + BATCH {
            history.ids().into_iter().rev().skip(DEPTH).for_each(|id| history.discard(id));
        }
    }

    /// Puts `other` in place, and gives back what was there.
    fn swap(&mut self, other: &Kept) -> Result<Kept, Refusal> {
        let saved: Saved = other.iter().cloned().map(|(key, value)| (key, value.map(Into::into))).collect();
        let replaced = self.table.game.save(saved.iter().map(|(key, _)| key.clone()));
        self.table.game.restore(&saved).map_err(|error| Refusal::new(format!("That step can't be read: {error}.")))?;
        self.release_foes();
        Ok(kept(replaced))
    }

    fn turn_over(&mut self, id: StepId, step: Step, verb: &str) -> Result<(), Refusal> {
        let (other, undone) = (self.swap(&step.other)?, !step.undone);
        self.struck.extend(step.logged.iter().map(|mark| (*mark, undone)));
        self.struck.extend(step.struck.iter().map(|mark| (*mark, !undone)));
        self.log(Record::new(format!("{verb}: {}", step.label)).to(step.audience));
        self.table.history.insert(id, Step { other, undone, ..step });
        Ok(())
    }

    pub(super) fn undo(&mut self, seen: StepId) -> Result<(), Refusal> {
        let latest = self.table.to_undo().filter(|(id, _)| *id == seen).map(|(_, step)| step.clone());
        self.turn_over(seen, latest.ok_or(Refusal::new("That is no longer the latest step."))?, "Undone")
    }

    pub(super) fn redo(&mut self, seen: StepId) -> Result<(), Refusal> {
        let next = self.table.to_redo().filter(|(id, _)| *id == seen).map(|(_, step)| step.clone());
        self.turn_over(seen, next.ok_or(Refusal::new("That is no longer the step to redo."))?, "Redone")
    }

    pub(super) fn take_back(&mut self, by: Viewer, seen: StepId) -> Result<(), Refusal> {
        let own = self.table.to_take_back(by).filter(|(id, _)| *id == seen).map(|(_, step)| step.clone());
        let own = own.ok_or(Refusal::new(
            "Only your own latest edit can be taken back: never a roll, nor once play has built on it.",
        ))?;
        // A reroll that the edit ended stays ended. Others may have built on that roll since, and it would wipe them out.
        let edited: Kept = own.other.iter().filter(|(key, _)| key.0 != REROLLS).cloned().collect();
        let other = self.swap(&edited)?;
        let label = format!("Taken back: {}", own.label);
        self.struck.extend(own.logged.iter().map(|mark| (*mark, true)));
        let logged = vec![self.log(Record::new(&label).to(own.audience))];
        self.push(Step { label, other, logged, struck: own.logged, binding: true, ..own });
        Ok(())
    }
}
