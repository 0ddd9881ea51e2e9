//! The classes, what their levels give, and the XP for each level.

use crate::rules::d20::prelude::*;

named!(Class, "a class" {
    Barbarian = "Barbarian", Bard = "Bard", Cleric = "Cleric", Druid = "Druid", Fighter = "Fighter", Monk = "Monk",
    Paladin = "Paladin", Ranger = "Ranger", Rogue = "Rogue", Sorcerer = "Sorcerer", Wizard = "Wizard",
});

number!(Levels, 0..=40, "Levels");

impl Class {
    pub fn hit_die(self) -> Die {
        use Class::*;
        match self {
            Barbarian => Die::D12,
            Fighter | Paladin => Die::D10,
            Cleric | Druid | Monk | Ranger => Die::D8,
            Bard | Rogue => Die::D6,
            Sorcerer | Wizard => Die::D4,
        }
    }

    pub fn base_attack(self, levels: i32) -> i32 {
        use Class::*;
        match self {
            Barbarian | Fighter | Paladin | Ranger => levels,
            Bard | Cleric | Druid | Monk | Rogue => levels * 3 / 4,
            Sorcerer | Wizard => levels / 2,
        }
    }

    pub fn base_save(self, save: Total, levels: i32) -> i32 {
        use Class::*;
        let good = match save {
            Total::Fortitude => matches!(self, Barbarian | Cleric | Druid | Fighter | Monk | Paladin | Ranger),
            Total::Reflex => matches!(self, Bard | Monk | Ranger | Rogue),
            _ => matches!(self, Bard | Cleric | Druid | Monk | Sorcerer | Wizard),
        };
        if good { 2 + levels / 2 } else { levels / 3 }
    }

    /// The ability it casts with, and the caster level that so many levels give.
    pub fn casting(self, levels: i32) -> Option<(Ability, i32)> {
        use Class::*;
        match self {
            Wizard => Some((Ability::Int, levels)),
            Cleric | Druid => Some((Ability::Wis, levels)),
            Bard | Sorcerer => Some((Ability::Cha, levels)),
            Paladin | Ranger if levels >= 4 => Some((Ability::Wis, levels / 2)),
            _ => None,
        }
    }

    pub fn turning_level(self, levels: i32) -> i32 {
        match self {
            Class::Cleric => levels,
            Class::Paladin => (levels - 3).max(0),
            _ => 0,
        }
    }
}

/// XP at which a level begins.
pub fn xp_for(level: i32) -> i32 {
    500 * level * (level - 1)
}
