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

    pub(super) fn say(&mut self, sender: Viewer, text: &Message, to: Option<Whisper>) -> Result<(), Refusal> {
        let name = self.speaker(sender)?;
        let record = match (sender, to) {
            (_, None) => Record::new(name),
            (_, Some(Whisper::Gm)) => Record::new(format!("{name}, to the GM")).to(self.table.own_audience(sender)),
            (Viewer::Gm, Some(Whisper::Seat(seat))) => {
                Record::new(format!("{name}, to {}", self.speaker(Viewer::Player(seat))?)).to(Audience::Seat(seat))
            }
            (_, Some(Whisper::Seat(_))) => return Err(Refusal::new("Players whisper only to the GM.")),
        };
        self.log(record.line(text.as_str()));
        Ok(())
    }

    pub(super) fn roll(&mut self, sender: Viewer, dice: &Expr, manner: Manner) -> Result<(), Refusal> {
        require(!dice.dice.is_empty(), "There is no die in that. Write one like 2d6+1.")?;
        let mut roll = Roll::of("", dice);
        if roll.pool.is_d20() {
            roll = Test { modifiers: roll.modifiers, ..Test::default() }.with(manner.edge).roll("");
        }
        let rolled = roll.showing(roll.pool.throw(self.faces));
        let record = Record::new(format!("{} rolls {dice}", self.speaker(sender)?));
        self.log(record.verdict(Tone::Plain, rolled.total.to_string()).line(rolled.line).to(match manner.secrecy {
            Secrecy::Open => Audience::Everyone,
            Secrecy::Private => self.table.own_audience(sender),
            Secrecy::Blind => Audience::GmOnly,
        }));
        Ok(())
    }
}
