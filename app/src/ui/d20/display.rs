//! Shadow d20 on the shared display.

use super::prelude::*;
use super::scene;

pub fn page(s: Screen) -> AnyView {
    let party = views![
        live(move || group("cards", s.sheets.read().iter().map(|sheet| scene::card(s, sheet, Vec::new())).collect())),
        live(move || scene::foes(s)),
    ];
    crate::ui::display::page(s, live(move || stack(views![scene::order(s), panel("Light", scene::lights(s))])), party)
}
