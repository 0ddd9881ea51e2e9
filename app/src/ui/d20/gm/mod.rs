//! The GM's dashboard.

mod bestiary;
mod creatures;
mod prep;
mod time;

use super::prelude::*;
use super::sheet::{create, magic, skills, vitals};
use crate::rules::d20::view::{GmView, PrepView};
use crate::table::Section;
use crate::ui::gm::{self, Office, Slots};
use crate::ui::shell::{replace, section};

/// A screen, and what only the GM's has.
#[derive(Clone, Copy)]
pub struct Gm {
    s: Screen,
    view: RwSignal<GmView>,
    prep: RwSignal<PrepView>,
}

pub fn open(shell: Shell, boot: &Boot) -> Option<Opened> {
    let (s, office) = (Screen::new(shell, boot)?, Office::new(shell, boot)?);
    let g = Gm { s, view: section(boot, Section::Gm)?, prep: section(boot, Section::Prep)? };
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
        let controls = views![
            s.picker("Who", true),
            row(views![field("What", "name", "A hazard", ""), number("DC", "dc", 15)]),
            magic::payload_fields(s),
            submits("Call it", "primary", "")
        ];
        form(s, "stack", controls, |it| {
            Ok(GmAct::Hazard {
                who: it.all("who")?,
                name: it.get("name")?,
                dc: it.get("dc")?,
                payload: magic::read_payload(it)?,
            })
        })
    })
}

fn award(s: Screen) -> Dialog {
    Dialog::new("Award", move || {
        let controls = views![
            s.picker("Who", true),
            group("typing", views![number("XP each", "xp", 300)]),
            submits("Award XP", "primary", "")
        ];
        form(s, "stack", controls, |it| Ok(Command::Each { who: it.all("who")?, act: Act::GainXp(it.get("xp")?) }))
    })
}

fn toolbar(g: Gm) -> AnyView {
    let s = g.s;
    let tool = |label: &'static str, key, dialog| Button::opening(s, views![label], dialog).shortcut(key).view();
    let turn = s.turn();
    let tools = views![
        tool("Call a check", "C", skills::list(s, None)),
        tool("Saves", "H", hazard(s)),
        tool("Damage", "D", vitals::damage_dialog(s, "Damage or heal several".into(), None)),
        opens(s, "Award", award(s)),
        turn.end.map(|end| Button::offering(&Offer::new("Next turn", end).detail(turn.says))
            .class("next")
            .shortcut("N")
            .view()),
    ];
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
        create: std::sync::Arc::new(move || create::button(s)),
        stand_in: ("Use for fumbles", |chart| GmAct::Fumbles(chart).into()),
        keys: "C calls a check, H saves. D deals damage, F adds foes.",
    };
    let left = views![live(move || time::panels(g))];
    gm::page(
        s,
        office,
        slots,
        left,
        views![live(move || toolbar(g))],
        views![creatures::party(s), live(move || creatures::foes(g))],
    )
}
