use super::prelude::*;
use super::words::named;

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
