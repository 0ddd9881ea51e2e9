//! Saving throws from older games, as stat checks.

use super::stat::Stat;
use crate::rules::engine::words::named;

pub const USUAL_DC: i32 = 12;

named!(Save, "a saving throw" {
    Hold = "Hold", Paralysis = "Paralysis", Breath = "Breath", Ray = "Ray", Wand = "Wand", Rod = "Rod", Staff = "Staff",
    Poison = "Poison", Death = "Death", Petrification = "Petrification", Doom = "Doom", Polymorph = "Polymorph",
    Disease = "Disease", Thought = "Thought", Spell = "Spell", Illusion = "Illusion", Personality = "Personality",
    Will = "Will",
});

impl Save {
    pub fn stat(self) -> Stat {
        use Save::*;
        match self {
            Hold | Paralysis => Stat::Str,
            Breath | Ray | Wand | Rod | Staff => Stat::Dex,
            Poison | Death | Petrification | Doom | Polymorph | Disease => Stat::Con,
            Thought => Stat::Int,
            Spell | Illusion => Stat::Wis,
            Personality | Will => Stat::Cha,
        }
    }
}
