//! Shadowdark on the shared display.

use super::light;
use super::prelude::*;
use super::sheet::card;

pub fn page(s: Screen) -> AnyView {
    let party = views![
        live(move || group(
            "cards",
            s.sheets
                .read()
                .iter()
                .filter(|sheet| !sheet.is_away())
                .map(|sheet| card::card(s, sheet, Vec::new()))
                .collect()
        )),
        live(move || card::foes_in_sight(s)),
    ];
    crate::ui::display::page(s, panel("Light", views![live(move || light::list(s, &|_| Vec::new()))]), party)
}
