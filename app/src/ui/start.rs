//! Brings a served page to life. Each kind of screen is split into wasm of its own, which the others never fetch.

use super::prelude::*;
use super::{d20, gm, link, shadowdark};
use crate::table::RuleSet;
use wasm_bindgen_futures::spawn_local;

pub fn hydrate() {
    let json = document().get_element_by_id("boot").and_then(|script| script.text_content());
    let Some(boot) = json.and_then(|json| serde_json::from_slice::<Boot>(json.as_bytes()).ok()) else { return };
    match (boot.snapshot.rules, boot.snapshot.viewer) {
        (RuleSet::Shadowdark, Viewer::Gm) => spawn_local(shadowdark_gm(boot)),
        (RuleSet::Shadowdark, _) => spawn_local(shadowdark_player(boot)),
        (RuleSet::D20, Viewer::Gm) => spawn_local(d20_gm(boot)),
        (RuleSet::D20, _) => spawn_local(d20_player(boot)),
    }
}

#[leptos::lazy]
fn shadowdark_gm(boot: Boot) {
    hydrate_with(boot, shadowdark::gm::open);
    gm::listen_for_shortcuts();
}

#[leptos::lazy]
fn shadowdark_player(boot: Boot) {
    hydrate_with(boot, shadowdark::open);
}

#[leptos::lazy]
fn d20_gm(boot: Boot) {
    hydrate_with(boot, d20::gm::open);
    gm::listen_for_shortcuts();
}

#[leptos::lazy]
fn d20_player(boot: Boot) {
    hydrate_with(boot, d20::open);
}

fn hydrate_with(boot: Boot, open: fn(Shell, &Boot) -> Option<Opened>) {
    leptos::mount::hydrate_body(move || {
        let s = Shell::new(&boot)?;
        let (view, show_more) = open(s, &boot)?;
        link::keep_up(s, boot.snapshot, show_more);
        Some(view)
    });
}
