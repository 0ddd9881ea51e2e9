//! Search as one types. The server does the finding, so no screen carries the reference.

use crate::api;
use crate::rules::common::hit::{Hit, Sort};
use crate::ui::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

const FIRST_CONTROLS: &str = ".hits li :is(button, a):first-child";

fn hit(s: Shell, hit: &Hit) -> AnyView {
    // A bare verb needs the title to say what it does.
    let named = |offer: &Offer| match offer.detail.is_empty() {
        true => Button::offering(offer).named(format!("{}: {}", offer.label, hit.title)).view(),
        false => Button::offering(offer).view(),
    };
    let links = hit.links.iter().map(|(label, path)| super::link(s, "button", label, path));
    let head = views![text("strong", &hit.title), (hit.sort != Sort::Spell).then(|| text("badge", hit.sort.name()))];
    let what = group("what", views![row(head), muted(&hit.detail)]);
    view! { <li>{what}{row(hit.offers.iter().map(named).chain(links).collect())}</li> }.into_any()
}

/// The arrows go from result to result.
fn step(down: bool) -> Option<()> {
    let all = document().query_selector_all(&format!(".finder input, {FIRST_CONTROLS}")).ok()?;
    let within = document().active_element()?.closest("li, label").ok()??;
    let at = (0..all.length()).find(|at| within.contains(all.get(*at).as_ref()))?;
    all.get(if down { at + 1 } else { at.checked_sub(1)? })?.unchecked_into::<HtmlElement>().focus().ok()
}

pub fn dialog(s: Shell, learner: Option<CreatureId>) -> Dialog {
    let (wanted, found) = (StoredValue::new(String::new()), RwSignal::new(None::<(String, Result<Vec<Hit>, ()>)>));
    let take_first = StoredValue::new(false);
    let press_first = || {
        let first = document().query_selector(FIRST_CONTROLS).ok().flatten();
        first.into_iter().for_each(|first| first.unchecked_into::<HtmlElement>().click());
    };
    let search = move |typed: String| {
        wanted.set_value(typed.clone());
        take_first.set_value(false);
        wasm_bindgen_futures::spawn_local(async move {
            let hits = api::search(s.table, s.role(), typed.clone(), learner).await;
            // Answers may come out of order.
            if wanted.get_value() == typed {
                found.set(Some((typed, hits.map_err(drop))));
                if take_first.get_value() {
                    request_animation_frame(press_first);
                }
            }
        });
    };
    search(String::new());
    let keyed = move |event: KeyboardEvent| match event.key().as_str() {
        key @ ("ArrowDown" | "ArrowUp") => step(key == "ArrowDown").into_iter().for_each(|()| event.prevent_default()),
        // Enter means the first result for what is typed, which may still be on its way.
        "Enter"
            if event_target::<web_sys::Element>(&event).tag_name() == "INPUT"
                && !wanted.get_value().trim().is_empty() =>
        {
            match found.read_untracked().as_ref().is_some_and(|(typed, _)| *typed == wanted.get_value()) {
                true => press_first(),
                false => take_first.set_value(true),
            }
        }
        _ => {}
    };
    let results = move || match &*found.read() {
        None => muted("Looking…"),
        Some((_, Err(()))) => text("bad", "The server didn't answer. Type again to retry."),
        Some((typed, Ok(hits))) if hits.is_empty() => muted(match (learner, typed.is_empty()) {
            (Some(_), true) => "The list has no spell to add. The GM fills it by pasting spells into Import.",
            (None, true) => "Type a rule, an action, a name or some dice.",
            (_, false) => "Nothing has those words.",
        }),
        Some((_, Ok(hits))) => {
            view! { <ul class="hits">{hits.iter().map(|it| hit(s, it)).collect_view()}</ul> }.into_any()
        }
    };
    let (title, hint) = if learner.is_some() {
        ("The table's spells", "A name, a class, tier 2")
    } else {
        ("Find", "A rule, an action, a name, a chart or 2d6+1")
    };
    let dialog = Dialog::new(title, move || {
        view! {
            <div class="stack finder typing" on:input=move |event| search(event_target_value(&event)) on:keydown=keyed>
                {field("Search", "search", "", hint)}
                {live(results)}
                {learner.is_none().then(|| super::link(s, "button", "All the rules", "rules"))}
            </div>
        }
        .into_any()
    });
    dialog.classed("finding")
}
