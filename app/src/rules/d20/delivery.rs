//! What comes to the table from a file or from another table, and what leaves it in one.

use super::class::Levels;
use super::prelude::*;
use super::roster::{self, StatBlock};
use crate::rules::common::bounded::within;
use std::collections::BTreeMap;

const MOST_ROWS: usize = 300;

impl Creature {
    /// Checks the figures that play keeps in range, and that a file might not.
    pub fn check(&self) -> Result<(), Refusal> {
        let by_skill = self.ranks.values().chain(self.listed_skills.values());
        let mut figures = (self.ability_damage.into_iter().chain([self.turnings_used]))
            .chain(self.listed.values().chain(by_skill).copied())
            .chain(self.dailies.iter().map(|it| it.used));
        let what = format!("A figure on {}’s sheet", self.name);
        figures.try_for_each(|figure| within(figure.into(), -999, 9999, &what).map(drop))?;
        self.levels.values().try_for_each(|levels| within((*levels).into(), 0, Levels::MAX, "Levels").map(drop))?;
        self.effects
            .iter()
            .try_for_each(|it| within(it.temporary_hp.into(), 0, 1_000_000, "Temporary HP").map(drop))?;
        let mut points = [self.hp, self.max_hp, self.nonlethal].into_iter();
        points.try_for_each(|figure| within(figure.into(), -10_000_000, 10_000_000, &what).map(drop))?;
        let lists =
            [self.items.len(), self.spells.len(), self.dailies.len(), self.effects.len(), self.weapon_focus.len()];
        at_most(lists.into_iter().max().unwrap_or(0), MOST_ROWS, "things of one kind on a sheet")
    }

    /// Lets go of what means something only at the table that it left. Gives the names of what is lost.
    pub fn leave_its_table(&mut self) -> Vec<String> {
        (self.budget, self.threats) = Default::default();
        let bound = self.effects.extract_if(.., |effect| effect.until.is_some() || effect.other.is_some());
        let mut lost: Vec<String> = bound.map(|effect| effect.name.to_string()).collect();
        for spell in &mut self.spells {
            lost.extend(spell.payload.buff.take().map(|_| format!("the saved effect of {}", spell.name)));
        }
        lost
    }
}

impl D20 {
    pub fn departing(&self, who: CreatureId) -> Option<Creature> {
        // Who threatens it may name a hidden foe.
        self.creatures.get(who).filter(|it| it.character).map(|it| Creature {
            threats: Vec::new(),
            tried: Vec::new(),
            ..it.clone()
        })
    }

    /// Living characters of that name.
    pub fn namesakes(&self, name: &Name) -> Vec<CreatureId> {
        let same = |it: &Creature| it.character && !it.is_dead() && it.name.is(name.as_str());
        self.creatures.iter().filter(|(_, it)| same(it)).map(|(who, _)| who).collect()
    }
}

pub fn welcome(play: &mut Play, sheet: &Creature, replacing: Option<CreatureId>) -> Outcome {
    let mut sheet = Creature { character: true, side: Side::Party, hidden: false, ..sheet.clone() };
    sheet.check()?;
    sheet.leave_its_table();
    sheet.items.iter_mut().for_each(|item| item.id = play.id());
    sheet.spells.iter_mut().for_each(|spell| spell.id = play.id());
    let Some(who) = replacing else {
        play.log(sheet.record("joins the party").line("From a file.").memorable());
        return roster::admit(play, sheet).map(|who| play.created(who));
    };
    let old = play.world.creature_mut(who)?;
    // Holds and turns are shared with others, so they stay.
    sheet.effects.extend(old.effects.iter().filter(|effect| effect.until.is_some() || effect.other.is_some()).cloned());
    *old = Creature { threats: old.threats.clone(), budget: old.budget.clone(), tried: old.tried.clone(), ..sheet };
    old.budget.swings.clear();
    let record = old.record("· Sheet updated from a file");
    play.log(record);
    Ok(())
}

/// An entry with the name of one at the table takes its place.
pub fn stock(play: &mut Play, bestiary: &[StatBlock]) -> Outcome {
    let mut known: BTreeMap<_, _> = play.world.bestiary.iter().map(|(id, it)| (it.name.key(), id)).collect();
    for block in bestiary {
        let id = *known.entry(block.name.key()).or_insert_with(|| play.id());
        play.world.bestiary.insert(id, block.clone());
    }
    Ok(at_most(play.world.bestiary.count(), MOST_BEASTS, "bestiary entries")?)
}
