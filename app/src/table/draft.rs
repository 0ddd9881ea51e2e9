//! A change in the making. It works on a copy, so a refusal or a failed commit leaves the table as it was.

use super::{Command, Game, Limits, RuleSet, SessionAct, Table, names};
use crate::dice::Faces;
use crate::rules::common::engine::Played;
use crate::rules::common::log::Mark;
use crate::rules::common::part::{Parts, Saved};
use crate::rules::common::play::Context;
use crate::rules::common::prelude::*;
use crate::rules::common::roll::Manner;
use crate::rules::common::time::Moment;

pub struct Draft<'a> {
    pub(super) table: Table,
    pub(super) now: Moment,
    pub(super) limits: Limits,
    pub(super) faces: &'a mut dyn Faces,
    pub(super) records: Vec<Record>,
    pub(super) struck: Vec<(Mark, bool)>,
}

/// Everything that one commit must store.
#[derive(Debug)]
pub struct Change {
    pub table: Table,
    pub parts: Saved,
    pub records: Vec<Record>,
    /// Entries that are struck through, or no longer are.
    pub struck: Vec<(Mark, bool)>,
}

impl Change {
    pub fn is_empty(&self) -> bool {
        self.records.is_empty() && self.struck.is_empty() && self.parts.iter().all(|(key, _)| key.0 == "ids")
    }
}

pub(super) fn only_the_gm(sender: Viewer) -> Result<(), Refusal> {
    require(sender == Viewer::Gm, GM_ONLY)
}

impl<'a> Draft<'a> {
    pub fn on(table: &Table, now: Moment, faces: &'a mut dyn Faces) -> Draft<'a> {
        let mut table = table.clone();
        table.ids.catch_up(now);
        Draft { table, now, limits: Limits::default(), faces, records: Vec::new(), struck: Vec::new() }
    }

    pub fn within(self, limits: Limits) -> Draft<'a> {
        Draft { limits, ..self }
    }

    /// A new table, with its first session under way.
    pub fn founding(name: Name, rules: RuleSet, now: Moment, faces: &'a mut dyn Faces) -> Result<Draft<'a>, Refusal> {
        let mut draft = Draft::on(&Table { name: name.into(), ..Table::blank(rules) }, now, faces);
        draft.change_session(SessionAct::Start)?;
        Ok(draft)
    }

    pub fn sample(rules: RuleSet, now: Moment, faces: &'a mut dyn Faces) -> Result<Draft<'a>, Refusal> {
        let mut draft = Draft::founding(rules.sample_name(), rules, now, faces)?;
        rules.furnish(|command| {
            draft.obey(Viewer::Gm, &command, Manner::default()).map(|()| draft.table.game.clone())
        })?;
        draft.records.truncate(1);
        draft.table.history = Default::default();
        Ok(draft)
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    /// With no `before`, the change holds every part.
    pub fn finish(self, before: Option<&Table>) -> Change {
        let parts = self.table.save(self.table.changed(before));
        Change { parts, table: self.table, records: self.records, struck: self.struck }
    }

    /// What comes before anything that someone does.
    pub(super) fn admit(&mut self, sender: Viewer) -> Result<(), Refusal> {
        require(sender != Viewer::Display, "A display only watches.")?;
        require(self.table.door.knows(sender), "That seat is no longer at this table.")?;
        self.settle();
        Ok(())
    }

    pub fn obey(&mut self, sender: Viewer, command: &Command, manner: Manner) -> Result<(), Refusal> {
        self.admit(sender)?;
        require(!manner.force || sender == Viewer::Gm, "Only the GM can override a rule.")?;
        match command {
            Command::Shadowdark(_) | Command::D20(_) | Command::Reply(_) | Command::Chart(_) => {
                self.step(sender, |game, context| game.play(context, command, manner))
            }
            Command::Undo(step) => only_the_gm(sender).and_then(|()| self.undo(*step)),
            Command::Redo(step) => only_the_gm(sender).and_then(|()| self.redo(*step)),
            Command::TakeBack(step) => self.take_back(sender, *step),
            Command::Say { text, to } => self.say(sender, text, *to),
            Command::Roll { dice, to } => self.roll(sender, dice, *to, manner),
            Command::Chat { text, to } => self.chat(sender, text, *to, manner),
            Command::RollFor { rule, index } => self.roll_for_a_rule(sender, rule, *index, manner),
            Command::Session(act) => only_the_gm(sender).and_then(|()| self.change_session(*act)),
            Command::Seat(act) => self.change_seats(sender, act),
            Command::Rename(name) => only_the_gm(sender).map(|()| *self.table.name = name.clone()),
        }?;
        self.settle();
        Ok(())
    }

    /// Puts out the lights whose time has come. It is no step: undo doesn't rewind time.
    pub fn settle(&mut self) {
        if self.table.is_due(self.now) {
            let before = self.table.game.clone();
            let played = self.with_game(Viewer::Gm, Game::tidy);
            self.bind_steps_behind(&before);
            self.keep(played.records);
        }
    }

    /// Runs the game, and makes what it did one step of the history.
    pub(super) fn step(
        &mut self,
        sender: Viewer,
        run: impl FnOnce(&mut Game, &mut Context) -> Result<Played, Refusal>,
    ) -> Result<(), Refusal> {
        let before = self.table.game.clone();
        let played = self.with_game(sender, run)?;
        let creatures = self.table.game.creatures();
        if creatures > before.creatures() {
            at_most(creatures, self.limits.creatures, "characters and foes at a table")?;
        }
        if let Viewer::Player(seat) = sender {
            played.created.iter().for_each(|who| _ = self.table.seating.runners.insert(*who, seat));
            self.check_names_given(seat, &before)?;
        }
        self.remember(sender, &before, &played);
        self.struck.extend(played.struck.iter().map(|mark| (*mark, true)));
        self.keep(played.records);
        self.release_foes();
        Ok(())
    }

    /// The log heads what a character does with its name.
    fn check_names_given(&self, by: SeatId, before: &Game) -> Result<(), Refusal> {
        let own = self.table.seating.runners.iter().filter(|(_, runner)| **runner == by);
        for (who, _) in own {
            if let Some(name) = self.table.game.name_of(*who).filter(|name| Some(name) != before.name_of(*who).as_ref())
            {
                names::refuse_the_gms(&name)?;
            }
        }
        Ok(())
    }

    fn with_game<T>(&mut self, sender: Viewer, run: impl FnOnce(&mut Game, &mut Context) -> T) -> T {
        let Table { game, seating, ids, session, .. } = &mut self.table;
        run(game, &mut Context { sender, seating, now: session.play_time(self.now), faces: self.faces, ids })
    }

    fn keep(&mut self, records: Vec<Record>) {
        self.records.extend(records.into_iter().map(|record| Record { at: self.now, ..record }));
    }

    pub(super) fn log(&mut self, record: Record) -> Mark {
        let record = record.numbered(&mut self.table.ids);
        let mark = record.mark();
        self.keep(vec![record]);
        mark
    }
}
