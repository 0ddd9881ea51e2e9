//! Who is being waited for. The GM can answer any question.

use crate::dice::Typed;
use crate::rules::engine::id::QuestionId;
use crate::rules::engine::question::{Answer, QuestionView, Reply, THE_GM};
use crate::ui::forms::{Figure, control::Keyboard};
use crate::ui::prelude::*;
use crate::ui::widgets::question::{answers, typed_number, with_question};

fn row_for(s: Shell, question: &QuestionView) -> AnyView {
    let id = question.id;
    let players = question.who.is_some_and(|who| s.runner(who).is_some());
    let whose = match question.who {
        Some(_) if players => format!("Waiting for {}", question.asked),
        None if question.asked == THE_GM => "For you".into(),
        _ => question.asked.clone(),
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
fn typed(text: &str) -> Result<Option<Typed>, Refusal> {
    Ok(match text.to_lowercase().strip_prefix('n') {
        _ if text.is_empty() => None,
        Some(face) => Some(Typed::Natural(typed_number(face.trim_start_matches("at"), "A natural roll")?)),
        None => Some(Typed::Total(typed_number(text, "A total")?)),
    })
}

fn open_rolls(s: Shell) -> Vec<Figure<QuestionId>> {
    let roll = |it: &QuestionView| Figure {
        id: it.id,
        name: it.asked.clone(),
        detail: it.title.clone(),
        start: String::new(),
    };
    s.own.read().questions.iter().filter(|it| it.dice.is_some()).map(roll).collect()
}

fn totals(s: Shell) -> Dialog {
    Dialog::new("The party's totals", move || {
        let form = Form::new(s, "totals");
        let totals = form.figures("", Keyboard::Signed, open_rolls(s), typed);
        let answer = |(question, dice)| Answer { question, choice: None, dice: Some(dice) };
        let controls = views![
            group("typing", views![totals.view()]),
            muted("Totals, with modifiers. Type n1 or n20 for a natural roll. An empty box keeps waiting."),
            form.enter("Enter", "primary", || Ok(Reply::Answer(totals.get()?.into_iter().map(answer).collect()))),
        ];
        form.view("stack", controls)
    })
}

fn everyone(s: Shell) -> AnyView {
    let rolls: Vec<_> =
        open_rolls(s).iter().map(|roll| Answer { question: roll.id, choice: None, dice: None }).collect();
    (rolls.len() > 1)
        .then(|| {
            row(views![sends("Roll for everyone", Reply::Answer(rolls)), opens(s, "Type everyone's totals", totals(s))])
        })
        .into_any()
}

pub fn questions(s: Shell) -> AnyView {
    let all = live(move || everyone(s));
    let each = move |id| live(move || with_question(s, QuestionId(id), &|question| row_for(s, question)));
    let ids = move || s.own.read().questions.iter().map(|question| question.id.0).collect();
    view! { <section class="stack questions" aria-label="Questions" aria-live="polite">{all}{keyed(ids, each)}</section> }.into_any()
}
