//! Choices that belong to a device rather than to the table. `public/early.js` reads the theme before the wasm loads.

use super::prelude::*;
use crate::api::{self, Link, LinkKind};
use crate::table::SeatAct;

const LIGHT_THEME: &str = "light-theme";
const ALERTS: &str = "alerts";

fn is_on(choice: &str) -> bool {
    window().local_storage().ok().flatten().and_then(|storage| storage.get_item(choice).ok()?).as_deref() == Some("on")
}

fn switch(label: &'static str, choice: &'static str) -> AnyView {
    let flip = move |event| {
        let on = event_target_checked(&event);
        _ = window()
            .local_storage()
            .ok()
            .flatten()
            .map(|storage| storage.set_item(choice, if on { "on" } else { "off" }));
        _ = document().document_element().map(|root| root.class_list().toggle_with_force(choice, on));
    };
    view! { <label class="tick"><input type="checkbox" checked=is_on(choice) on:change=flip />{label}</label> }
        .into_any()
}

/// A buzz and a low note, for those who have asked for them.
#[cfg(feature = "hydrate")]
pub fn alert() {
    fn chime() -> Result<(), wasm_bindgen::JsValue> {
        let audio = web_sys::AudioContext::new()?;
        let (note, volume) = (audio.create_oscillator()?, audio.create_gain()?);
        note.frequency().set_value(196.0);
        volume.gain().set_value_at_time(0.3, 0.0)?.exponential_ramp_to_value_at_time(0.001, 0.9)?;
        note.connect_with_audio_node(&volume)?.connect_with_audio_node(&audio.destination())?;
        set_timeout(move || _ = audio.close(), std::time::Duration::from_secs(1));
        note.start()
    }
    if is_on(ALERTS) {
        _ = chime();
        if js_sys::Reflect::has(&window().navigator(), &"vibrate".into()) == Ok(true) {
            window().navigator().vibrate_with_duration(200);
        }
    }
}

pub fn ask_for_link(s: Shell, kind: LinkKind) {
    wasm_bindgen_futures::spawn_local(async move {
        match api::new_link(s.table, s.role(), kind).await {
            Ok(link) if matches!(kind, LinkKind::Device | LinkKind::OnlyDevice) => s.open(link_dialog(link)),
            Ok(_) => {}
            Err(_) => s.say_no_answer(),
        }
    });
}

fn link_dialog(Link { url, qr }: Link) -> Dialog {
    Dialog::new("Open on another device", move || {
        stack(views![
            qr.clone()
                .map(|svg| view! { <div class="qr" role="img" aria-label="QR code of the link" inner_html=svg /> }),
            view! { <a class="url" href=url.clone()>{url.clone()}</a> },
            muted("Whoever has this link is you at this table. Keep it to yourself; it is shown only now."),
        ])
    })
}

pub fn dialog(s: Shell) -> Dialog {
    Dialog::new("Dice and this device", move || {
        let real = s.own.read().real_dice;
        let dice = |label, on| (Offer::new(label, SeatAct::RealDice(on)), real == on);
        stack(views![
            switcher("Dice", &[dice("The app rolls", false), dice("I roll real dice", true)]),
            switch("Light theme", LIGHT_THEME),
            switch("Sound and vibration for encounters and questions", ALERTS),
            action("Open on another device", "", move || ask_for_link(s, LinkKind::Device)),
            action("Sign out my other devices", "", move || ask_for_link(s, LinkKind::OnlyDevice)),
            view! { <a class="button" href="/">"Home"</a> },
        ])
    })
    .staying()
}
