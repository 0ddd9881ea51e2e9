//! The phone's Table tab: the others, the lights and the log.

use crate::rules::shadowdark::view::LightView;
use crate::table::SeatAct;
use crate::ui::device;
use crate::ui::prelude::*;
use crate::ui::sheet::{card, details};
use crate::ui::widgets::{chat::chat, clock, frame, light, log, piles};

fn light_controls(s: Screen, light: &LightView) -> Vec<AnyView> {
    let Some(who) = s.mine().into_iter().find(|who| light.bearer.is_none_or(|bearer| bearer == *who)) else {
        return Vec::new();
    };
    let (id, bearer) = (light.id, light.bearer);
    let dialog = Dialog::new(&light.name, move || {
        let pass = |label: String, to| sends(label, Act::PassLight { light: id, to }.by(who));
        let others = s.sheets.read();
        let others = others
            .iter()
            .filter(|other| Some(other.id) != bearer)
            .map(|other| pass(format!("Hand to {}", other.name), Some(other.id)));
        row(others.chain([pass("Set down".into(), None), sends("Put out", Act::PutOut(id).by(who))]).collect())
    });
    views![opens(s, "Handle", dialog)]
}

fn party(s: Screen) -> AnyView {
    let mine = s.mine();
    let draw = |sheet: &Sheet| {
        let control = match mine.contains(&sheet.id) {
            true => sends("Stop playing", SeatAct::Release(sheet.id)),
            false => opens(s, "See sheet", details::read_only(s, sheet)),
        };
        card::card(s, sheet, vec![control])
    };
    group("cards", s.sheets.read().iter().map(draw).collect())
}

pub fn tab(s: Screen) -> AnyView {
    let more = Dialog::new("Another character", move || super::vacancies(s));
    group(
        "tab table stack",
        views![
            live(move || group("line", views![view! { <h1>{s.room.read().name.clone()}</h1> }, frame::who_is_here(s)])),
            live(move || clock::odds(s)),
            live(move || chat(s)),
            log::whole(s),
            live(move || card::foes_in_sight(s)),
            panel("Light", views![live(move || light::list(s, &|light| light_controls(s, light)))]),
            heading("The party"),
            live(move || party(s)),
            live(move || piles::graveyard(s)),
            group(
                "row even",
                views![opens(s, "Another character", more), opens(s, "Dice and this device", device::dialog(s))]
            ),
        ],
    )
}
