//! Who is being waited for. The GM can answer any question.

use crate::dice::Typed;
use crate::rules::common::id::QuestionId;
use crate::rules::common::question::{Answer, QuestionView, Reply};
use crate::ui::prelude::*;
use crate::ui::widgets::question::{answers, typed_number, with_question};

fn row_for(s: Shell, question: &QuestionView) -> AnyView {
    let id = question.id;
    let players = question.who.is_some_and(|who| s.runner(who).is_some());
    let whose = match question.who {
        Some(_) if players => format!("Waiting for {}", question.asked),
        Some(_) => question.asked.clone(),
        None => "For you".into(),
    };
    if question.dice.is_some() && !players {
        return group("waiting stack", views![line(whose, &question.title, Vec::new()), answers(s, question)]);
    }
    let dialog = Dialog::new(format!("{}: {}", question.asked, question.title), move || {
        with_question(s, id, &|question| answers(s, question))
    });
    let controls = match players || question.offers.len() > 3 {
        true if question.dice.is_some() => {
            views![sends("Roll", question.offers[0].order.clone()), opens(s, "Type it", dialog)]
        }
        true => views![
            opens(s, format!("Answer for {}", question.asked), dialog),
            question.offers.last().map(|default| sends(&default.label, default.order.clone()))
        ],
        false => offers(&question.offers),
    };
    group("waiting", views![line(whose, &question.title, controls)])
}

/// A box's text: a total, or `n1` or `n20` for a natural roll.
fn typed(text: &str) -> Result<Typed, Refusal> {
    match text.to_lowercase().strip_prefix('n') {
        Some(face) => typed_number(face.trim_start_matches("at"), "A natural roll").map(Typed::Natural),
        None => typed_number(text, "A total").map(Typed::Total),
    }
}

fn everyone(s: Shell, asked: Vec<(QuestionId, String)>) -> AnyView {
    let ids: Vec<QuestionId> = asked.iter().map(|(id, _)| *id).collect();
    let roll_all = Reply::Answer(ids.iter().map(|&question| Answer { question, choice: None, dice: None }).collect());
    let dialog = Dialog::new("The party's totals", move || {
        let boxes = asked.iter().map(|(id, name)| signed_number(name, id.to_string(), "")).collect();
        let controls = views![
            group("row typing", boxes),
            muted("Totals, with modifiers. Type n1 or n20 for a natural roll. An empty box keeps waiting."),
            submits("Enter", "primary", "")
        ];
        let ids = ids.clone();
        form(s, "stack", controls, move |fields| {
            let answer = |&question: &QuestionId| {
                Ok(Answer { question, choice: None, dice: Some(typed(fields.text(&question.to_string()))?) })
            };
            let open = |id: &&QuestionId| {
                fields.has(&id.to_string())
                    && s.own.read_untracked().questions.iter().any(|question| question.id == **id)
            };
            ids.iter().filter(open).map(answer).collect::<Result<_, Refusal>>().map(Reply::Answer)
        })
    });
    row(views![sends("Roll for everyone", roll_all), opens(s, "Type everyone's totals", dialog)])
}

pub fn questions(s: Shell) -> AnyView {
    let all = live(move || {
        let own = s.own.read();
        let rolls: Vec<_> =
            own.questions.iter().filter(|it| it.dice.is_some()).map(|it| (it.id, it.asked.clone())).collect();
        (rolls.len() > 1).then(|| everyone(s, rolls)).into_any()
    });
    let each = move |id| live(move || with_question(s, QuestionId(id), &|question| row_for(s, question)));
    let ids = move || s.own.read().questions.iter().map(|question| question.id.0).collect();
    view! { <section class="stack questions" aria-label="Questions" aria-live="polite">{all}{keyed(ids, each)}</section> }.into_any()
}
