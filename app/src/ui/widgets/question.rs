//! A question from the rules, with its prices and odds, and boxes for real dice.

use super::log::line_view;
use crate::dice::Typed;
use crate::rules::common::bounded::{whole_number, within};
use crate::rules::common::id::QuestionId;
use crate::rules::common::question::{Answer, QuestionView, Reply, Wanted};
use crate::ui::prelude::*;

pub fn typed_number(text: &str, what: &str) -> Result<i32, Refusal> {
    within(whole_number(text, what)?, -999, 9999, what)
}

fn typed(fields: &Fields) -> Result<Typed, Refusal> {
    if let Ok(face) = fields.pressed.parse() {
        return Ok(Typed::Natural(face));
    }
    if fields.has("total") {
        return typed_number(fields.text("total"), "The total").map(Typed::Total);
    }
    let faces: Vec<String> = fields.all("face")?;
    let faces = faces.iter().flat_map(|box_| box_.split([' ', ',', '+', '.'])).filter(|face| !face.is_empty());
    let faces = faces.map(|face| typed_number(face, "A face")).collect::<Result<Vec<_>, _>>()?;
    require(!faces.is_empty(), "Type what the dice show, or the total.").map(|()| Typed::Faces(faces))
}

fn real_dice(s: Shell, question: QuestionId, wanted: Wanted) -> AnyView {
    let face = |index| number(if wanted.dice == 1 { "Face".into() } else { format!("Die {index}") }, "face", "");
    let mut controls: Vec<AnyView> = (1..=wanted.dice).map(face).collect();
    controls.extend([number("or total", "total", ""), submits("Enter", "", "")]);
    if wanted.d20 {
        controls.extend([submits("Natural 1", "", 1), submits("Natural 20", "", 20)]);
    }
    form(s, "row end", controls, move |fields| {
        Ok(Reply::Answer(vec![Answer { question, choice: None, dice: Some(typed(fields)?) }]))
    })
}

pub fn answers(s: Shell, question: &QuestionView) -> AnyView {
    let class = |index| if index == 0 && question.offers.len() <= 3 { "choice primary" } else { "choice" };
    let choices =
        question.offers.iter().enumerate().map(|(index, offer)| Button::offering(offer).class(class(index)).view());
    stack(views![
        group("lines", question.lines.iter().map(line_view).collect()),
        group("choices", choices.collect()),
        question.dice.map(|wanted| fold(
            "Real dice",
            s.own.read().real_dice,
            views![real_dice(s, question.id, wanted)]
        )),
    ])
}

/// Draws the question as it is now. It may have been answered meanwhile.
pub fn with_question(s: Shell, id: QuestionId, draw: &dyn Fn(&QuestionView) -> AnyView) -> AnyView {
    s.own
        .read()
        .questions
        .iter()
        .find(|question| question.id == id)
        .map_or_else(|| muted("That has been answered."), draw)
}
