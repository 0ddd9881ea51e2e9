//! Where a creature stands against its target, as its player declares it.

use super::ability::Feet;
use crate::rules::d20::prelude::*;

named!(Concealment, "concealment" { None = "In plain view", Partial = "Concealed, 20%", Total = "Unseen, 50%" });

impl Concealment {
    /// In percent.
    pub(crate) fn miss_chance(self) -> i32 {
        [0, 20, 50][self as usize]
    }
}

/// Where the attacker stands, in place of a map.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Footing {
    pub feet: Feet,
    pub flanking: bool,
    pub higher_ground: bool,
    pub cover: bool,
    pub concealment: Concealment,
}

impl Default for Footing {
    fn default() -> Footing {
        Footing {
            feet: Feet::of(5),
            flanking: false,
            higher_ground: false,
            cover: false,
            concealment: Concealment::None,
        }
    }
}
