//! The GM's dashboard.

mod award;
mod bestiary;
mod calls;
mod crawl;
mod creature;
mod foes;
mod lights;
mod prep;
mod rest;
mod settings;
mod site;

use super::piles;
use super::prelude::*;
use super::sheet::create;
use crate::rules::shadowdark::gear::carrying::Place;
use crate::rules::shadowdark::view::{GmView, PrepView};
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

fn tools(g: Gm) -> Vec<MenuItem> {
    let horror = g.view.read().horror.then(|| MenuItem::opening("Horror", calls::horror(g)).shortcut("H"));
    let rest = [
        MenuItem::opening("Damage", calls::damage(g)).shortcut("D"),
        MenuItem::opening("Rest", rest::dialog(g)),
        MenuItem::opening("Award", award::dialog(g)),
    ];
    [MenuItem::opening("Call a check", calls::check(g)).shortcut("C")].into_iter().chain(horror).chain(rest).collect()
}

fn toolbar(g: Gm) -> AnyView {
    let turn = g.s.scene.read().turn.clone();
    let next = Button::offering(&Offer::new("Next turn", turn.end).detail(format!("now: {}", turn.name)));
    group("row toolbar", views![items(*g.s, &tools(g)), next.class("next").shortcut("N").view()])
}

fn party(g: Gm) -> AnyView {
    let s = g.s;
    let card = move |who| s.with_sheet(who, &|sheet| creature::card(g, sheet));
    gm::creatures::party(
        move || s.sheets.read().iter().map(|sheet| sheet.id.0).collect(),
        card,
        move || group("row even", items(*s, &create::ways(s))),
    )
}

fn piles(s: Screen) -> AnyView {
    let scene = s.scene.read();
    let mut ground = piles::pile(s, &scene.ground, Place::Ground, None);
    let stash = piles::pile(s, &scene.stash, Place::Stash, None);
    ground.push(if ground.is_empty() {
        muted("What is dropped or found lands here.")
    } else {
        sends("Leave it all behind", GmAct::ClearGround)
    });
    stack(views![
        panel("On the ground", ground),
        (!stash.is_empty()).then(|| panel("In the stash", stash)),
        piles::graveyard(s)
    ])
}

fn page(g: Gm, office: Office) -> AnyView {
    let s = g.s;
    let slots = Slots {
        prepare: prep::dialog(g),
        settings: settings::dialog(g),
        create: create::ways(s),
        tools: std::sync::Arc::new(move || [tools(g), vec![foes::adding(g), lights::adding(s)]].concat()),
        stand_in: ("Use for mishaps", |chart| {
            crate::rules::shadowdark::crawl::site::PrepAct::Mishaps(chart.into()).into()
        }),
        keys: "C calls a check, H a Horror Check. D deals damage, F adds foes.",
    };
    let left = views![live(move || crawl::panel(g)), live(move || lights::panel(g)), live(move || piles(s))];
    let above = views![live(move || toolbar(g)), live(move || crawl::encounter(g))];
    gm::page(s, office, slots, left, above, views![party(g), live(move || foes::panel(g))])
}
