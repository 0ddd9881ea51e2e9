//! Getting players and displays to the table.

use super::{Office, online};
use crate::api::{LinkKind, paths};
use crate::table::{SeatAct, SeatView};
use crate::ui::device::ask_for_link;
use crate::ui::prelude::*;

fn link(name: &'static str, url: String) -> AnyView {
    view! { <a class="url" href=url.clone() target="_blank"><b>{name}</b>" "{url.clone()}</a> }.into_any()
}

fn seat(seat: &SeatView) -> AnyView {
    let remove =
        Button::offering(&Offer::new("Remove", SeatAct::Remove(seat.id))).named(format!("Remove {}", seat.name));
    line(&seat.name, if seat.here { "connected" } else { "away" }, views![remove.view()])
}

pub fn dialog(g: Office) -> Dialog {
    let s = g.s;
    Dialog::new("Invite", move || {
        let (desk, origin, room) = (g.desk.read(), s.origin.get_value(), s.room.read());
        let join = paths::join(&desk.code);
        let scan = || view! { <img class="qr" src=format!("{join}/qr.svg") alt="QR code of the join link" /> };
        let door = |label, locked| (Offer::new(label, SeatAct::Lock(locked)), locked == desk.locked);
        let replace = |label: &'static str, kind| action(label, "", move || ask_for_link(s, kind));
        let ways_in = views![
            origin.phones_can_reach().then(scan),
            text("code", desk.code.to_string()),
            link("Join link", origin.url.clone() + &join),
            link("Display link", origin.url.clone() + &paths::display(s.table, &desk.display)),
            muted("Players scan the code, or type it on the home page. The display only watches: put it on a TV, a stream or in a frame."),
        ];
        let seats = views![
            heading("Who can reach it"),
            online::reach(&origin),
            online::recipe(&origin),
            heading("Seats"),
            knocks(g),
            if room.seats.is_empty() { muted("Nobody has joined yet.") } else { stack(room.seats.iter().map(seat).collect()) },
            switcher("New players", &[door("Open to new players", false), door("Locked", true)]),
            heading("Links"),
            row(views![replace("Replace the join code", LinkKind::Join), replace("Replace the display link", LinkKind::Display)]),
            replace("The GM's link, to keep or to open elsewhere", LinkKind::Device),
        ];
        group("columns", views![stack(ways_in), stack(seats)])
    })
    .staying()
    .wide()
}

pub fn knocks(g: Office) -> AnyView {
    let knock = |(name, admit, refuse): &(String, Order, Order)| {
        let answers = views![sends("Let in", admit.clone()), sends("Turn away", refuse.clone())];
        group("waiting", views![line(format!("{name} is back"), "A new device asks for this seat.", answers)])
    };
    stack(g.desk.read().knocks.iter().map(knock).collect())
}
