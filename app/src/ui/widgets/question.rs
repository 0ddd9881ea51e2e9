//! A question from the rules, with its prices and odds, and boxes for real dice.

use super::log::line_view;
use crate::dice::Typed;
use crate::rules::engine::bounded::{whole_number, within};
use crate::rules::engine::id::QuestionId;
use crate::rules::engine::question::{Answer, QuestionView, Reply, Wanted};
use crate::ui::prelude::*;

pub fn typed_number(text: &str, what: &str) -> Result<i32, Refusal> {
    within(whole_number(text, what)?, -999, 9999, what)
}

/// One box may hold several, such as a die that exploded.
fn faces(text: &str) -> Result<Vec<i32>, Refusal> {
    text.split([' ', ',', '+', '.']).filter(|face| !face.is_empty()).map(|face| typed_number(face, "A face")).collect()
}

fn real_dice(s: Shell, question: QuestionId, wanted: Wanted) -> AnyView {
    let form = Form::about(s, question, "real dice");
    let label = |index| if wanted.dice == 1 { "Face".into() } else { format!("Die {index}") };
    let dice: Vec<_> = (1..=wanted.dice).map(|index| form.number(label(index)).parsed(faces)).collect();
    let total =
        form.number("or total").parsed(|text| (!text.is_empty()).then(|| typed_number(text, "The total")).transpose());
    let answer = |dice| Reply::Answer(vec![Answer { question, choice: None, dice: Some(dice) }]);
    let enter = form.enter("Enter", "", || {
        if let Some(total) = total.get()? {
            return Ok(answer(Typed::Total(total)));
        }
        let faces = dice.iter().map(Field::get).collect::<Result<Vec<_>, _>>()?.concat();
        require(!faces.is_empty(), "Type what the dice show, or the total.")?;
        Ok(answer(Typed::Faces(faces)))
    });
    let mut controls: Vec<AnyView> = dice.iter().map(Field::view).chain([total.view(), enter]).collect();
    if wanted.d20 {
        let natural = |face| form.button(format!("Natural {face}"), "", || Ok(answer(Typed::Natural(face))));
        controls.extend([natural(1), natural(20)]);
    }
    form.view("row end", controls)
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
