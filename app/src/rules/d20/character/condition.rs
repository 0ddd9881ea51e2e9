//! Conditions, with their rows of the attack and AC tables.

use crate::rules::d20::prelude::*;

named!(Condition, "a condition" {
    Asleep = "Asleep", Blinded = "Blinded", Cowering = "Cowering", Dazzled = "Dazzled", Entangled = "Entangled",
    FlatFooted = "Flat-footed", Frightened = "Frightened", Helpless = "Helpless", Invisible = "Invisible",
    Kneeling = "Kneeling or sitting", Prone = "Prone", Shaken = "Shaken", Squeezing = "Squeezing", Stunned = "Stunned",
    // The rules alone give these.
    Grappling = "Grappling", Pinned = "Pinned", TotalDefence = "Total defence", Feinting = "Feinting",
    Turned = "Turned", Commanded = "Commanded", Friendly = "Friendly", Underwater = "Under water",
});

impl Condition {
    /// Those that anyone may be given by hand.
    pub fn plain() -> impl Iterator<Item = Condition> {
        Condition::ALL.iter().copied().take_while(|condition| *condition != Condition::Grappling)
    }

    pub fn attack_modifier(self, ranged: bool) -> i32 {
        use Condition::*;
        match self {
            Dazzled => -1,
            Entangled => -2,
            Invisible => 2,
            Prone if !ranged => -4,
            Squeezing => -4,
            _ => 0,
        }
    }

    /// Helpless and pinned are in `armor_class.rs`, since they share one −4.
    pub fn armor_modifier(self, ranged: bool) -> i32 {
        use Condition::*;
        match (self, ranged) {
            (Blinded | Cowering | Stunned, _) => -2,
            (Kneeling, false) => -2,
            (Kneeling, true) => 2,
            (Prone, false) | (Squeezing, _) => -4,
            (Prone, true) => 4,
            _ => 0,
        }
    }

    pub fn denies_dexterity(self) -> bool {
        matches!(self, Condition::Blinded | Condition::Cowering | Condition::FlatFooted | Condition::Stunned)
    }

    pub fn stops_action(self) -> bool {
        matches!(self, Condition::Asleep | Condition::Cowering | Condition::Helpless | Condition::Stunned)
    }

    /// What it does besides its rows in the two tables. Fear is one source, however many kinds there are.
    pub fn bonuses(self) -> Vec<(&'static str, Bonus)> {
        let minus = |by: i32, to| Bonus::new(-by, BonusType::Untyped, to);
        match self {
            Condition::Shaken | Condition::Frightened => {
                [Target::Attack, Target::Saves, Target::Skills, Target::Checks].map(|to| ("fear", minus(2, to))).into()
            }
            Condition::Entangled => vec![("entangled", minus(4, Target::Ability(Ability::Dex)))],
            _ => Vec::new(),
        }
    }
}
