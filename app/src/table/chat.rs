//! Talk, and dice rolled for their own sake.

use super::Draft;
use crate::dice::Formula;
use crate::rules::common::article::Anchor;
use crate::rules::common::prelude::*;
use crate::rules::common::roll::Manner;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whisper {
    Gm,
    Seat(SeatId),
}

fn as_secretly(record: Record, sender: Viewer, manner: Manner) -> Record {
    match manner.secrecy {
        Secrecy::Open => record,
        Secrecy::Private => record.to(Audience::of(sender)),
        Secrecy::Blind => record.to(Audience::GmOnly),
    }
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
            (_, Some(Whisper::Gm)) => Ok(Record::new(format!("{name}{doing}, to the GM")).to(Audience::of(sender))),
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

    pub(super) fn chat(
        &mut self,
        sender: Viewer,
        text: &Message,
        to: Option<Whisper>,
        manner: Manner,
    ) -> Result<(), Refusal> {
        match Formula::is_meant_by(text.as_str()) {
            true => self.roll(sender, &text.as_str().parse()?, to, manner),
            false => self.say(sender, text, to),
        }
    }

    pub(super) fn roll(
        &mut self,
        sender: Viewer,
        dice: &Formula,
        to: Option<Whisper>,
        manner: Manner,
    ) -> Result<(), Refusal> {
        require(dice.has_dice(), "There is no die in that. Write one like 2d6+1.")?;
        let record = self.voiced(sender, &format!(" rolls {dice}"), to.or(dice.for_the_gm.then_some(Whisper::Gm)))?;
        let dice = match manner.edge {
            Edge::Normal => dice.clone(),
            edge => dice.clone().edged(edge == Edge::Advantage),
        };
        let landed = dice.roll(self.faces)?;
        let record = record.verdict(Tone::Plain, landed.said()).line(Line::landed(&landed, &dice.reading()));
        let record = if dice.comment.is_empty() { record } else { record.line(dice.comment) };
        self.log(as_secretly(record, sender, manner));
        Ok(())
    }

    /// One of the rolls that the reference lists under a rule. It changes nothing at the table.
    pub(super) fn roll_for_a_rule(
        &mut self,
        sender: Viewer,
        rule: &Anchor,
        index: usize,
        manner: Manner,
    ) -> Result<(), Refusal> {
        let mut articles = self.table.game.reference().into_iter().flat_map(|chapter| chapter.articles);
        let throw = articles.find(|it| it.anchor == *rule).and_then(|it| it.rolls.into_iter().nth(index));
        let throw = throw.ok_or(Refusal::gone("roll"))?;
        let dice: Formula = throw.dice.parse()?;
        let landed = dice.roll(self.faces)?;
        let record = self.voiced(sender, &format!(" · {}", throw.label), None)?.under(rule.clone());
        let record = record.verdict(Tone::Plain, landed.said()).line(Line::landed(&landed, &dice.reading()));
        let record =
            throw.chart.into_iter().fold(record, |record, chart| record.line(chart.lit_at(landed.total as i32)));
        self.log(as_secretly(record, sender, manner));
        Ok(())
    }
}
