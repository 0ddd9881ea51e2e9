//! Brings a served page to life.

use super::pages::Boot;
use super::prelude::*;
use super::{display, gm, link, player};

pub fn hydrate() {
    let json = document().get_element_by_id("boot").and_then(|script| script.text_content());
    let Some(boot) = json.and_then(|json| serde_json::from_slice::<Boot>(json.as_bytes()).ok()) else { return };
    match boot.snapshot.viewer {
        Viewer::Gm => wasm_bindgen_futures::spawn_local(hydrate_gm(boot)),
        Viewer::Player(_) => hydrate_with(boot, |s, _| Some((player::page(s), Box::new(|_, _| {})))),
        Viewer::Display => hydrate_with(boot, |s, _| Some((display::page(s), Box::new(|_, _| {})))),
    }
}

/// Split off into wasm of its own, which a phone never fetches.
#[leptos::lazy]
fn hydrate_gm(boot: Boot) {
    hydrate_with(boot, |s, boot| {
        let g = gm::Gm::new(s, boot)?;
        gm::listen_for_shortcuts(s);
        Some((gm::page(g), Box::new(move |section, value| g.show(section, value))))
    });
}

fn hydrate_with(boot: Boot, page: fn(Screen, &Boot) -> Option<(AnyView, link::ShowMore)>) {
    leptos::mount::hydrate_body(move || {
        let s = Screen::new(&boot)?;
        let (view, show_more) = page(s, &boot)?;
        link::keep_up(s, boot.snapshot, show_more);
        Some(view)
    });
}
