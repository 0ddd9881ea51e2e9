//! Talk, and dice rolled for their own sake.

use super::Draft;
use crate::rules::common::prelude::*;
use crate::rules::common::roll::Manner;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whisper {
    Gm,
    Seat(SeatId),
}

impl Draft<'_> {
    fn speaker(&self, viewer: Viewer) -> Result<&str, Refusal> {
        self.table.door.name_of(viewer).ok_or(Refusal::gone("seat"))
    }

    /// An entry headed with who speaks, and to whom if it is a whisper.
    fn voiced(&self, sender: Viewer, doing: &str, to: Option<Whisper>) -> Result<Record, Refusal> {
        let name = self.speaker(sender)?;
        match (sender, to) {
            (_, None) => Ok(Record::new(format!("{name}{doing}"))),
            (_, Some(Whisper::Gm)) => {
                Ok(Record::new(format!("{name}{doing}, to the GM")).to(self.table.own_audience(sender)))
            }
            (Viewer::Gm, Some(Whisper::Seat(seat))) => {
                Ok(Record::new(format!("{name}{doing}, to {}", self.speaker(Viewer::Player(seat))?))
                    .to(Audience::Seat(seat)))
            }
            (_, Some(Whisper::Seat(_))) => Err(Refusal::new("Players whisper only to the GM.")),
        }
    }

    pub(super) fn say(&mut self, sender: Viewer, text: &Message, to: Option<Whisper>) -> Result<(), Refusal> {
        self.log(self.voiced(sender, "", to)?.line(text.as_str()));
        Ok(())
    }

    pub(super) fn roll(
        &mut self,
        sender: Viewer,
        dice: &Expr,
        to: Option<Whisper>,
        manner: Manner,
    ) -> Result<(), Refusal> {
        require(!dice.dice.is_empty(), "There is no die in that. Write one like 2d6+1.")?;
        let record = self.voiced(sender, &format!(" rolls {dice}"), to)?;
        let audience = match manner.secrecy {
            Secrecy::Open => record.audience,
            Secrecy::Private => self.table.own_audience(sender),
            Secrecy::Blind => Audience::GmOnly,
        };
        let mut roll = Roll::of("", dice);
        if roll.pool.is_d20() {
            roll = Test { modifiers: roll.modifiers, ..Test::default() }.with(manner.edge).roll("");
        }
        let rolled = roll.showing(roll.pool.throw(self.faces));
        self.log(record.verdict(Tone::Plain, rolled.total.to_string()).line(rolled.line).to(audience));
        Ok(())
    }
}
