use super::{Office, Slots, charts, invite};
use crate::table::{self, SessionAct, State};
use crate::ui::device;
use crate::ui::prelude::*;
use crate::ui::tools::{find, link};
use crate::ui::widgets::frame;

/// A longer one wouldn't fit the button. It is at the top of the log anyway.
const LONGEST_STEP_SHOWN: usize = 48;

fn session(label: &'static str, act: SessionAct) -> Button {
    Button::offering(&Offer::new(label, table::Command::Session(act)))
}

fn menu(g: Office, slots: Slots) -> Dialog {
    let s = g.s;
    Dialog::new("Table", move || {
        stack(views![
            in_place(s, field("Name of this table", "name", &s.room.read().name, ""), |fields| fields
                .get("name")
                .map(table::Command::Rename)),
            opens(s, "House rules and settings", slots.settings.clone()),
            (slots.create)(),
            opens(s, "Dice and this device", device::dialog(s)),
            group("row even", views![link(s, "button", "Rules", "rules"), link(s, "button", "Recap", "recap")]),
            group(
                "row even",
                views![
                    link(s, "button", "Export the table", "export"),
                    view! { <a class="button" href=format!("{}/delete", crate::api::paths::screen(s.table, s.role()))>"Delete the table"</a> }
                ]
            ),
            (s.room.read().session.state != State::Ended).then(|| session("End session", SessionAct::End).view()),
            muted(format!("Keys: / finds anything. R ends the round, N the turn. Z undoes, Y redoes. {}", slots.keys)),
        ])
    })
}

fn history(offer: Option<&Offer>, verb: &'static str, key: &'static str, face: AnyView) -> AnyView {
    let does = offer.map_or(Does::Nothing, |offer| Does::Send(offer.order.clone()));
    let name = offer.map_or(verb.into(), |offer| format!("{verb}: {}", offer.detail));
    Button::new(vec![face], does).class("history").named(name).shortcut(key).view()
}

fn controls(g: Office, slots: &Slots) -> AnyView {
    let (s, desk, room) = (g.s, g.desk.read(), g.s.room.read());
    let short = desk.undo.as_ref().filter(|offer| offer.detail.chars().count() <= LONGEST_STEP_SHOWN);
    let undo = short.map_or("Undo".into(), |offer| format!("Undo: {}", offer.detail));
    let here = room.seats.iter().filter(|seat| seat.here).count() as i32;
    row(views![
        muted(counted(here, "player", "players")),
        history(desk.undo.as_ref(), "Undo", "Z", text("label", undo)),
        history(desk.redo.as_ref(), "Redo", "Y", icon(icondata_lu::LuRedo2)),
        Button::new(
            views![icon(icondata_lu::LuSearch)],
            Does::Run(std::sync::Arc::new(move || s.open(find::dialog(s, None))))
        )
        .named("Find")
        .shortcut("/")
        .view(),
        opens(s, "Invite", invite::dialog(g)),
        opens(s, "Charts", charts::dialog(g, slots.stand_in)),
        opens(s, "Prepare", slots.prepare.clone()),
        match room.session.state {
            State::Running { .. } => session("Pause", SessionAct::Pause).view(),
            State::Paused => session("Resume", SessionAct::Resume).class("primary").view(),
            State::Ended => session("Start session", SessionAct::Start).class("primary").view(),
        },
        Button::opening(s, views![icon(icondata_lu::LuMenu)], menu(g, slots.clone())).named("Menu").view(),
    ])
}

pub fn header(game: impl Game, g: Office, slots: Slots) -> AnyView {
    let s = g.s;
    let title = live(move || {
        group("title", views![view! { <h1>{s.room.read().name.clone()}</h1> }, muted(frame::situation(game))])
    });
    view! { <header>{title}{frame::status(s)}{live(move || controls(g, &slots))}</header> }.into_any()
}
