//! The GM's dashboard.

mod award;
mod bestiary;
mod calls;
mod crawl;
mod creature;
mod foes;
mod header;
mod invite;
mod lights;
mod prep;
mod rest;
mod settings;
mod waiting;

use super::pages::Boot;
use super::prelude::*;
use super::screen::section;
use super::sheet::create;
use super::widgets::{chat::chat, frame, log, piles};
use crate::rules::shadowdark::gear::Place;
use crate::rules::shadowdark::view::{GmView, PrepView};
use crate::table::{Desk, Section};

/// A screen, and what only the GM's has.
#[derive(Clone, Copy)]
pub struct Gm {
    s: Screen,
    desk: RwSignal<Desk>,
    view: RwSignal<GmView>,
    prep: RwSignal<PrepView>,
}

impl Gm {
    pub fn new(s: Screen, boot: &Boot) -> Option<Gm> {
        let g = Gm {
            s,
            desk: section(boot, Section::Desk)?,
            view: section(boot, Section::Gm)?,
            prep: section(boot, Section::Prep)?,
        };
        g.share_foes();
        Some(g)
    }

    fn share_foes(self) {
        self.s.foes.set(self.view.read_untracked().foes.clone());
    }

    #[cfg(feature = "hydrate")]
    pub fn show(self, section: Section, value: &serde_json::Value) {
        use super::screen::replace;
        match section {
            Section::Desk => replace(self.desk, value),
            Section::Prep => replace(self.prep, value),
            _ => {
                replace(self.view, value);
                self.share_foes();
            }
        }
    }
}

/// A key presses the button that declares it.
#[cfg(feature = "hydrate")]
pub fn listen_for_shortcuts(s: Screen) {
    use wasm_bindgen::JsCast;
    window_event_listener(leptos::ev::keydown, move |event| {
        let typing = document().active_element().is_some_and(|it| it.matches("input, textarea, select") == Ok(true));
        let plain = !(event.ctrl_key() || event.meta_key() || event.alt_key() || event.repeat());
        let key = event.key().to_uppercase();
        if typing || !plain || !key.chars().all(char::is_alphabetic) || !s.dialogs.read_untracked().is_empty() {
            return;
        }
        if let Ok(Some(button)) = document().query_selector(&format!("[aria-keyshortcuts='{key}']")) {
            event.prevent_default();
            button.unchecked_into::<web_sys::HtmlElement>().click();
        }
    });
}

fn toolbar(g: Gm) -> AnyView {
    let s = g.s;
    let tool = |label: &'static str, key, dialog| Button::opening(s, views![label], dialog).shortcut(key).view();
    let turn = s.scene.read().turn.clone();
    let next = Button::offering(&Offer::new("Next turn", turn.end).detail(format!("now: {}", turn.name)));
    group(
        "row toolbar",
        views![
            tool("Call a check", "C", calls::check(g)),
            g.view.read().horror.then(|| tool("Horror", "H", calls::horror(g))),
            tool("Damage", "D", calls::damage(g)),
            opens(s, "Rest", rest::dialog(g)),
            opens(s, "Award", award::dialog(g)),
            next.class("next").shortcut("N").view(),
        ],
    )
}

fn party(g: Gm) -> AnyView {
    let s = g.s;
    let card = move |who| live(move || s.with_sheet(CreatureId(who), &|sheet| creature::card(g, sheet)));
    let empty = move || {
        let hint =
            muted("Nobody is here yet. Invite your players to make characters on their phones, or add some yourself.");
        s.sheets.read().is_empty().then(|| panel("The party", views![hint, create::buttons(s)])).into_any()
    };
    stack(views![
        live(empty),
        group("cards", views![keyed(move || s.sheets.read().iter().map(|sheet| sheet.id.0).collect(), card)])
    ])
}

fn piles(s: Screen) -> AnyView {
    let scene = s.scene.read();
    let (mut ground, stash) =
        (piles::pile(s, &scene.ground, Place::Ground, None), piles::pile(s, &scene.stash, Place::Stash, None));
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

pub fn page(g: Gm) -> AnyView {
    let s = g.s;
    let left = views![live(move || crawl::panel(g)), live(move || lights::panel(g)), live(move || piles(s))];
    let middle = views![
        live(move || toolbar(g)),
        live(move || invite::knocks(g)),
        live(move || crawl::encounter(g)),
        waiting::questions(g),
        party(g),
        live(move || foes::panel(g)),
    ];
    let right = views![heading("At the table"), log::whole(s), live(move || chat(s))];
    let columns = views![group("stack column", left), group("stack column", middle), group("panel talk", right)];
    frame::frame(s, "dashboard", views![header::header(g), view! { <main>{columns}</main> }])
}
