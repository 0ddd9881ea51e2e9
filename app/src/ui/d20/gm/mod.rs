//! The GM's dashboard.

mod bestiary;
mod creatures;
mod prep;
mod time;

use super::prelude::*;
use super::sheet::{editors, magic, skills, vitals};
use crate::rules::d20::view::{GmView, PrepView};
use crate::table::Section;
use crate::ui::gm::{self, Office, Slots, lists::Lists};
use crate::ui::shell::{replace, section};
use crate::ui::widgets::menu::items;

/// A screen, and what only the GM's has.
#[derive(Clone, Copy)]
pub struct Gm {
    s: Screen,
    view: RwSignal<GmView>,
    prep: RwSignal<PrepView>,
    lists: Lists,
}

pub fn open(shell: Shell, boot: &Boot) -> Option<Opened> {
    let s = Screen::new(shell, boot)?;
    let office = Office::new(shell, boot)?;
    let g = Gm { s, view: section(boot, Section::Gm)?, prep: section(boot, Section::Prep)?, lists: office.lists };
    let show = move |section, value: &serde_json::Value| match section {
        Section::Desk | Section::Charts => office.show(section, value),
        Section::Prep => replace(g.prep, value),
        Section::Gm => replace(g.view, value),
        _ => s.show(section, value),
    };
    Some((page(g, office), Box::new(show)))
}

fn hazard(s: Screen) -> Dialog {
    Dialog::new("One danger, many saves", move || {
        let form = Form::new(s, "hazard");
        let who = form.several("Who", s.party_first());
        let name = form.text("What").start("A hazard").read();
        let dc = form.number("DC").start(15).read();
        let payload = magic::payload(s, &form);
        let call = form.enter("Call it", "primary", || {
            Ok(GmAct::Hazard { who: who.get()?, name: name.get()?, dc: dc.get()?, payload: payload.get()? })
        });
        form.view("stack", views![who.view(), row(views![name.view(), dc.view()]), payload.view(), call])
    })
}

fn award(s: Screen) -> Dialog {
    Dialog::new("Award", move || {
        let form = Form::new(s, "award");
        let who = form.several("Who", s.party_first());
        let xp = form.number("XP each").start(300).read();
        let award =
            form.enter("Award XP", "primary", || Ok(Command::Each { who: who.get()?, act: Act::GainXp(xp.get()?) }));
        form.view("stack", views![who.view(), group("typing", views![xp.view()]), award])
    })
}

fn tools(s: Screen) -> Vec<MenuItem> {
    vec![
        MenuItem::opening("Call a check", skills::list(s, None)).shortcut("C"),
        MenuItem::opening("Saves", hazard(s)).shortcut("H"),
        MenuItem::opening("Damage", vitals::damage_dialog(s, "Damage or heal several".into(), None)).shortcut("D"),
        MenuItem::opening("Award", award(s)),
    ]
}

fn toolbar(s: Screen) -> AnyView {
    let turn = s.turn();
    let next = turn.end.map(|end| Button::offering(&Offer::new("Next turn", end).detail(turn.says)));
    let tools = views![items(*s, &tools(s)), next.map(|next| next.class("next").shortcut("N").view())];
    let passes = || {
        group(
            "panel stack encounter",
            views![text("something-comes", "Something comes"), sends("It passes", GmAct::EndEncounter)],
        )
    };
    stack(views![group("row toolbar", tools), s.mood().alarm.then(passes)])
}

fn page(g: Gm, office: Office) -> AnyView {
    let s = g.s;
    let slots = Slots {
        prepare: prep::dialog(g),
        settings: prep::settings(g),
        create: editors::new_characters(s),
        tools: std::sync::Arc::new(move || {
            [tools(s), vec![bestiary::adding(g), time::resting(s), time::lighting(s)]].concat()
        }),
        stand_in: ("Use for fumbles", |chart| GmAct::Fumbles(chart.into()).into()),
        keys: "C calls a check, H saves. D deals damage, F adds foes.",
    };
    let left = views![live(move || time::panels(g))];
    gm::page(
        s,
        office,
        slots,
        left,
        views![live(move || toolbar(s))],
        views![creatures::party(s), live(move || creatures::foes(g))],
    )
}
