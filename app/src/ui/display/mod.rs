//! The watch-only view, for a TV, a stream or a frame in another tabletop.

use super::prelude::*;
use super::sheet::card;
use super::widgets::{clock, frame, light, log};

pub fn page(s: Screen) -> AnyView {
    let title = live(move || {
        group(
            "title",
            views![view! { <h1>{s.room.read().name.clone()}</h1> }, muted(frame::situation(s)), frame::who_is_here(s)],
        )
    });
    let show = views![
        live(move || clock::face(s)),
        live(move || clock::odds(s)),
        live(move || frame::alarm(s)),
        live(move || text("whose", format!("{}’s turn", s.scene.read().turn.name))),
        panel("Light", views![live(move || light::list(s, &|_| Vec::new()))]),
    ];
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
    let columns = views![
        group("stack show", show),
        stack(party),
        group("panel talk", views![heading("At the table"), log::whole(s)])
    ];
    frame::frame(
        s,
        "display",
        views![view! { <header>{title}{frame::status(s)}</header> }, view! { <main>{columns}</main> }],
    )
}
