//! The party and its foes: arriving on a side, and changing sides.

use super::prelude::*;
use crate::rules::engine::words::named;

pub const NOBODY_TO_FIGHT: &str = "There is nobody to fight. Bring foes in with Add foes first.";

named!(Side, "a side" { Party = "the party", Foes = "the foes" });
named!(
    /// How a stat block comes to the table.
    Arrival, "a way to arrive" { Hidden = "Hidden", InSight = "In sight", Company = "With the party" }
);

impl Arrival {
    pub fn side(self) -> Side {
        if self == Arrival::Company { Side::Party } else { Side::Foes }
    }

    pub fn record(self, name: &Name, count: Count) -> Record {
        let record =
            Record::new(if count.get() == 1 { format!("{self}: {name}") } else { format!("{self}: {name} ×{count}") });
        if self == Arrival::InSight {
            record.verdict(Tone::Bad, "Foes")
        } else {
            record.for_the_gm_if(self == Arrival::Hidden)
        }
    }
}

/// The texts of a creature that can change sides.
pub struct Background<'a> {
    /// The party reads it while the creature is with them.
    pub about: &'a mut Notes,
    /// What the party had read when it went over to the foes.
    pub known: &'a mut Notes,
    pub gms_notes: &'a mut Notes,
}

impl Background<'_> {
    /// What was written about a foe is the GM's, so it goes into the GM's notes when that foe joins the party.
    pub fn cross_to(self, side: Side) -> Result<(), Refusal> {
        if side == Side::Foes {
            *self.known = self.about.clone();
            return Ok(());
        }
        *self.gms_notes = self.gms_notes.with_lines_of(&self.about.without_lines_of(self.known))?;
        *self.about = std::mem::take(self.known);
        Ok(())
    }
}
