//! A game's creatures as the table sees them, and which of them a player may see and run.

use super::prelude::*;
use crate::rules::engine::part_map::PartMap;
use crate::rules::engine::play::{Seating, World};

/// What every rule set says of a creature.
pub trait AnyCreature: Clone {
    fn name(&self) -> &Name;
    /// It has a player's sheet. The others are foes and company.
    fn is_a_character(&self) -> bool;
    fn is_foe(&self) -> bool;
    fn is_hidden(&self) -> bool;
    fn is_dead(&self) -> bool;
    /// Refuses figures that play couldn't have reached, since a file can hold anything.
    fn check(&self) -> Result<(), Refusal>;
}

/// A world with creatures in it.
pub trait Roster: World {
    type Creature: AnyCreature;

    fn creatures(&self) -> &PartMap<CreatureId, Self::Creature>;

    /// The living characters of that name.
    fn namesakes(&self, name: &Name) -> Vec<CreatureId> {
        let is_one = |it: &Self::Creature| it.is_a_character() && !it.is_dead() && it.name().is(name.as_str());
        self.creatures().iter().filter(|(_, it)| is_one(it)).map(|(id, _)| id).collect()
    }
}

/// A player who has sent a command. The GM needs no permission.
pub struct Player<'a, W: Roster> {
    pub world: &'a W,
    pub seating: &'a Seating,
    pub viewer: Viewer,
}

impl<W: Roster> Player<'_, W> {
    /// To a player, a hidden foe is the same as one that doesn't exist.
    pub fn sees(&self, who: CreatureId) -> Result<&W::Creature, Refusal> {
        self.world.creatures().get(who).filter(|it| !it.is_hidden()).ok_or(Refusal::gone("creature"))
    }

    pub fn sees_all(&self, all: impl IntoIterator<Item = CreatureId>) -> Result<(), Refusal> {
        all.into_iter().try_for_each(|who| self.sees(who).map(drop))
    }

    pub fn runs(&self, all: &[CreatureId]) -> Result<(), Refusal> {
        for &who in all {
            let it = self.sees(who)?;
            let is_theirs = self.seating.runs(self.viewer, Some(who)) && !it.is_foe();
            require(is_theirs, format!("You don't run {}.", it.name()))?;
        }
        Ok(())
    }

    /// Notes on company are the GM's.
    pub fn keeps_notes_on(&self, all: &[CreatureId]) -> Result<(), Refusal> {
        all.iter().try_for_each(|who| require(self.sees(*who)?.is_a_character(), GM_ONLY))
    }
}
