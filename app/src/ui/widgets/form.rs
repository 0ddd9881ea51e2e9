//! Forms whose fields make an order. What was typed stays until the order is done.

use crate::rules::common::roll::Manner;
use crate::ui::prelude::*;
use crate::ui::send::Notice;
use std::{fmt::Display, str::FromStr};
use wasm_bindgen::JsCast;
use web_sys::{FormData, HtmlFormElement, SubmitEvent};

/// A submitted form's values.
#[derive(Default, PartialEq)]
pub struct Fields {
    values: Vec<(String, String)>,
    /// The value of the button that submitted it.
    pub pressed: String,
}

fn refusal(error: impl Display) -> Refusal {
    Refusal::new(error.to_string())
}

impl Fields {
    pub fn of(form: &HtmlFormElement) -> Fields {
        let entries = FormData::new_with_form(form).ok().map(|data| js_sys::Array::from(&data)).unwrap_or_default();
        let pair = |entry| {
            let entry = js_sys::Array::from(&entry);
            Some((entry.get(0).as_string()?, entry.get(1).as_string()?))
        };
        Fields { values: entries.iter().filter_map(pair).collect(), pressed: String::new() }
    }

    /// The page's advantage and secrecy switches.
    pub fn of_the_page() -> Fields {
        tap_form().map(|form| Fields::of(&form)).unwrap_or_default()
    }

    pub fn text(&self, name: &str) -> &str {
        self.values.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value.trim())
    }

    pub fn has(&self, name: &str) -> bool {
        !self.text(name).is_empty()
    }

    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, Refusal> {
        self.text(name).parse().map_err(refusal)
    }

    pub fn maybe<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>, Refusal> {
        self.has(name).then(|| self.get(name)).transpose()
    }

    pub fn all<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Vec<T>, Refusal> {
        self.values.iter().filter(|(key, _)| key == name).map(|(_, value)| value.parse().map_err(refusal)).collect()
    }

    /// Its own switches, where it has them, come before the page's.
    pub fn manner(&self) -> Manner {
        let (page, usual) = (Fields::of_the_page(), Manner::default());
        Manner {
            edge: self.get("edge").or_else(|_| page.get("edge")).unwrap_or(usual.edge),
            secrecy: self.get("secrecy").or_else(|_| page.get("secrecy")).unwrap_or(usual.secrecy),
            ..usual
        }
    }
}

fn tap_form() -> Option<HtmlFormElement> {
    document().get_element_by_id("tap")?.dyn_into().ok()
}

/// Advantage and secrecy hold for one tap.
pub fn reset_switches() {
    tap_form().iter().for_each(HtmlFormElement::reset);
}

type Read = Box<dyn Fn(&Fields) -> Result<Order, Refusal> + Send + Sync>;

fn submit(s: Shell, event: &SubmitEvent, read: &Read) {
    event.prevent_default();
    let form: HtmlFormElement = event_target(event);
    let control = event.submitter().map_or_else(|| form.clone().into(), web_sys::Element::from);
    if control.has_attribute("aria-busy") {
        return;
    }
    let sent = Fields::of(&form);
    let fields = Fields { values: sent.values.clone(), pressed: control.get_attribute("value").unwrap_or_default() };
    match read(&fields) {
        Ok(order) => {
            let manner = fields.manner();
            reset_switches();
            let clear = move || {
                // More may have been typed while it was on its way.
                if Fields::of(&form) == sent {
                    form.reset();
                }
            };
            s.send(order, manner, control, Box::new(clear));
        }
        Err(refusal) => s.notice.set(Some(Notice::beside(&control, refusal.reason))),
    }
}

fn draw(s: Shell, class: &'static str, children: Vec<AnyView>, read: Read, on_change: bool) -> AnyView {
    let changed = move |event: web_sys::Event| {
        if let Some(form) = event.current_target().filter(|_| on_change) {
            _ = form.unchecked_into::<HtmlFormElement>().request_submit();
        }
    };
    // With this method, a form that is submitted before the wasm has loaded goes nowhere and keeps its text.
    view! { <form method="dialog" class=class novalidate on:submit=move |event| submit(s, &event, &read) on:change=changed>{children}</form> }
        .into_any()
}

pub fn form<O: Into<Order>>(
    s: impl Into<Shell>,
    class: &'static str,
    children: Vec<AnyView>,
    read: impl Fn(&Fields) -> Result<O, Refusal> + Send + Sync + 'static,
) -> AnyView {
    draw(s.into(), class, children, Box::new(move |fields| read(fields).map(Into::into)), false)
}

/// One field, saved as soon as it is changed.
pub fn in_place<O: Into<Order>>(
    s: impl Into<Shell>,
    field: AnyView,
    read: impl Fn(&Fields) -> Result<O, Refusal> + Send + Sync + 'static,
) -> AnyView {
    draw(s.into(), "in-place", vec![field], Box::new(move |fields| read(fields).map(Into::into)), true)
}
