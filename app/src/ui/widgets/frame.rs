//! What every table screen has around its content: the `tap` form, the dialog, refusals and the link's state.

use super::dialog;
use crate::table::State;
use crate::ui::prelude::*;
use crate::ui::shell::Link;
use web_sys::SubmitEvent;

pub fn frame(game: impl Game, kind: &'static str, children: Vec<AnyView>) -> AnyView {
    around(*game, kind, Box::new(move || game.mood()), children)
}

fn around(s: Shell, kind: &'static str, mood: Box<dyn Fn() -> Mood + Send + Sync>, children: Vec<AnyView>) -> AnyView {
    let tapped = move |event: SubmitEvent| {
        event.prevent_default();
        if let Some((order, button)) =
            event.submitter().and_then(|button| Some((button.get_attribute("value")?, button)))
        {
            let manner = Fields::default().manner();
            reset_switches();
            s.send(Order(order), manner, button.into(), Box::new(|| {}));
        }
    };
    let class = move || {
        let Mood { dark, alarm } = mood();
        format!("screen {kind}{}{}", if dark { " dark" } else { "" }, if alarm { " alarm" } else { "" })
    };
    let hidden = |name: &'static str, value: String| view! { <input type="hidden" name=name value=value /> };
    view! {
        <div class=class>{children}</div>
        <form id="tap" method="post" action="/api/act_form" on:submit=tapped>
            {hidden("table", s.table.to_string())}
            {hidden("role", if s.is_gm() { "gm" } else { "player" }.into())}
            {hidden("id", s.first_tap.to_string())}
        </form>
        {dialog::host(s)}
        // An open dialog makes the rest of the page inert, so it shows refusals itself.
        {live(move || s.dialogs.read().is_empty().then(|| notice(s)).into_any())}
    }
    .into_any()
}

/// What is wrong, where more is known than that the socket is down.
fn trouble(s: Shell) -> AnyView {
    let held_up = s.held_up.get().filter(|_| s.link.get() == Link::Live);
    let said =
        |what: String| view! { <p class="trouble" role="alert">{what + " Taps and typing are kept meanwhile."}</p> };
    s.trouble.get().or(held_up).map(said).into_any()
}

pub fn notice(s: Shell) -> AnyView {
    let Some(notice) = s.notice.get() else { return trouble(s) };
    let place = notice.beside.map(|(middle, top, bottom)| {
        let low = window()
            .inner_height()
            .ok()
            .and_then(|height| height.as_f64())
            .is_some_and(|height| f64::from(bottom) > height * 0.7);
        if low {
            format!("--x:{middle}px;top:auto;bottom:calc(100% - {top}px + 6px)")
        } else {
            format!("--x:{middle}px;top:{}px", bottom + 6)
        }
    });
    let anyway = notice.anyway.map(|(order, manner)| {
        action("Do it anyway", "primary", move || {
            let control = document().active_element().or(document().document_element());
            control.into_iter().for_each(|control| s.send(order.clone(), manner, control, Box::new(|| {})));
        })
    });
    let controls = row(views![anyway, action("OK", "", move || s.notice.set(None))]);
    view! { <div class="notice" role="alert" prop:style=place.unwrap_or_default()><p>{notice.reason}</p>{controls}</div> }
        .into_any()
}

pub fn status(s: Shell) -> AnyView {
    let state = move || match s.link.get() {
        Link::Connecting => ("status", "Connecting".into()),
        Link::Live if s.held_up.read().is_some() => ("status bad", "Not saved yet".into()),
        Link::Live => ("status good", "Live".into()),
        Link::Dropped => match s.unanswered.get() {
            0 => ("status bad", "Reconnecting".into()),
            taps => ("status bad", format!("Reconnecting, {} waiting", counted(taps, "tap", "taps"))),
        },
    };
    view! { <span role="status" class=move || state().0>{move || -> String { state().1 }}</span> }.into_any()
}

/// Where play stands, in a few words.
pub fn situation(game: impl Game) -> String {
    let (doing, round) = game.doing();
    let doing = match game.room.read().session.state {
        State::Paused => Some("Paused".into()),
        State::Ended => Some("Between sessions".into()),
        State::Running { .. } => doing,
    };
    doing.map_or(round.clone(), |doing| format!("{doing} · {round}"))
}

pub fn alarm(game: impl Game) -> AnyView {
    game.mood().alarm.then(|| view! { <p class="something-comes" role="alert">"Something comes"</p> }).into_any()
}

pub fn who_is_here(s: Shell) -> AnyView {
    let room = s.room.read();
    let all = [("GM", room.gm_here)].into_iter().chain(room.seats.iter().map(|seat| (seat.name.as_str(), seat.here)));
    tags(
        &all.map(|(name, here)| if here { Tone::Good.says(name) } else { Tone::Plain.says(format!("{name}, away")) })
            .collect::<Vec<_>>(),
    )
}
