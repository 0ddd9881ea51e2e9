//! The phone.

mod table;

use super::prelude::*;
use super::sheet::{create, details, gear, play};
use super::widgets::{clock, frame, light, log, question};
use crate::rules::common::id::QuestionId;
use crate::rules::common::question::QuestionView;
use crate::rules::common::turns::Turn;
use crate::table::SeatAct;

fn top(s: Screen) -> AnyView {
    let (scene, mine) = (s.scene.read(), s.mine());
    let is_mine = |turn| matches!(turn, Turn::Of(who) if mine.contains(&who));
    let turn = &scene.turn;
    let whose = match is_mine(turn.current) {
        true if mine.len() == 1 => text("strong ember", "Your turn"),
        true => text("strong ember", format!("Your turn: {}", turn.name)),
        false => text("strong", format!("{}’s turn", turn.name)),
    };
    let next = if is_mine(turn.next) { "You are next".into() } else { format!("{} is next", turn.next_name) };
    let end = is_mine(turn.current).then(|| sends("End turn", turn.end.clone()));
    group("top", views![clock::face(s), group("what", views![whose, muted(next)]), end, light::glance(s)])
}

/// Characters that nobody plays, and ways to make one.
fn vacancies(s: Screen) -> AnyView {
    let claim = |sheet: &Sheet| {
        let button = Button::offering(&Offer::new("Play", SeatAct::Claim(sheet.id)))
            .class("primary")
            .named(format!("Play {}", sheet.name));
        line(
            &sheet.name,
            if sheet.npc { sheet.calling.clone() } else { format!("{} {}", sheet.ancestry, sheet.calling) },
            views![button.view()],
        )
    };
    let free: Vec<_> = s.sheets.read().iter().filter(|sheet| s.runner(sheet.id).is_none()).map(claim).collect();
    stack(views![group("boxes", free), create::buttons(s)])
}

fn names(s: Screen, shown: CreatureId, chosen: RwSignal<Option<CreatureId>>) -> AnyView {
    let (mine, sheets) = (s.mine(), s.sheets.read());
    let others = sheets.iter().filter(|sheet| mine.contains(&sheet.id) && sheet.id != shown).map(|sheet| {
        let id = sheet.id;
        action(&sheet.name, "", move || chosen.set(Some(id)))
    });
    let take_back = s.own.read().take_back.as_ref().map(|offer| {
        Button::new(views![icon(icondata_lu::LuUndo2)], Does::Send(offer.order.clone()))
            .class("quiet")
            .named(format!("Take back: {}", offer.detail))
            .view()
    });
    let title = s.with_sheet(shown, &|sheet| view! { <h1>{sheet.name.clone()}</h1> }.into_any());
    group("line names", views![title, row(others.chain(take_back).collect())])
}

fn character(s: Screen, who: CreatureId, chosen: RwSignal<Option<CreatureId>>) -> AnyView {
    let tab = |class, draw: fn(Screen, &Sheet) -> AnyView| {
        group(class, views![live(move || s.with_sheet(who, &|sheet| draw(s, sheet)))])
    };
    let tabs = views![
        live(move || names(s, who, chosen)),
        tab("tab play", play::play),
        tab("tab gear", gear::gear),
        tab("tab sheet", details::details),
    ];
    group("character stack", tabs)
}

/// It slides up over the sheet, and blocks nothing.
fn asked(s: Screen, id: QuestionId) -> AnyView {
    let draw = move |asked: &QuestionView| {
        let title = if s.mine().len() > 1 { format!("{}: {}", asked.asked, asked.title) } else { asked.title.clone() };
        let more = s.own.read().questions.len() - 1;
        let more = (more > 0).then(|| muted(format!("{more} more after this")));
        stack(views![group("line", views![heading(title), more]), question::answers(s, asked)])
    };
    view! { <section class="asked" aria-label="Question" aria-live="polite">{live(move || question::with_question(s, id, &draw))}</section> }.into_any()
}

pub fn page(s: Screen) -> AnyView {
    let chosen = RwSignal::new(None);
    let shown = move || {
        let mine = s.mine();
        let playing =
            s.sheets.read().iter().find(|sheet| mine.contains(&sheet.id) && !sheet.is_away()).map(|sheet| sheet.id);
        chosen.get().filter(|who| mine.contains(who)).or(playing).or(mine.first().copied())
    };
    let welcome = live(move || {
        shown()
            .is_none()
            .then(|| group("character stack", views![view! { <h1>"Who will you play?"</h1> }, vacancies(s)]))
            .into_any()
    });
    let sheet =
        keyed(move || Vec::from_iter(shown().map(|who| who.0)), move |who| character(s, CreatureId(who), chosen));
    // The newest is the one that the table is waiting for.
    let first_question = move || Vec::from_iter(s.own.read().questions.last().map(|question| question.id.0));
    // Radio buttons and CSS switch the tabs, so the whole sheet can be read before the wasm has loaded.
    let tabs = radios("Tabs", None, "tab", &["Play", "Gear", "Sheet", "Table"], &"Play");
    let status = group("line where", views![live(move || muted(frame::situation(s))), frame::status(s)]);
    frame::frame(
        s,
        "phone",
        views![
            view! { <header>{live(move || top(s))}{status}{live(move || frame::alarm(s))}</header> },
            view! { <main>{welcome}{sheet}{table::tab(s)}</main> },
            view! { <footer>{keyed(first_question, move |id| asked(s, QuestionId(id)))}{group("latest", views![log::latest(s)])}<nav>{tabs}</nav></footer> },
        ],
    )
}
