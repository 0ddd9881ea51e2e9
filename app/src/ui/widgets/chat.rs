use crate::rules::common::bounded::Message;
use crate::table::{self, Whisper};
use crate::ui::prelude::*;

/// One box for talk and dice: what reads as dice is rolled.
pub fn chat(s: Shell) -> AnyView {
    let mut hearers = options("Everyone", &["The GM only"]);
    if s.is_gm() {
        hearers.extend(s.room.read().seats.iter().map(|seat| (seat.id.to_string(), seat.name.clone())));
    }
    let send = Button::new(views![icon(icondata_lu::LuSend)], Does::Submit(String::new())).named("Send").view();
    let controls = views![
        field("Roll or say something", "text", "", "Roll or say something: 2d6+1"),
        send,
        select("Heard by", "to", hearers, ""),
        sends("d20", table::Command::Chat { text: Message::of("1d20"), to: None }),
    ];
    form(s, "chat", controls, |fields| {
        let to = fields.has("to").then(|| fields.get("to").map_or(Whisper::Gm, Whisper::Seat));
        Ok(table::Command::Chat { text: fields.get("text")?, to })
    })
}
