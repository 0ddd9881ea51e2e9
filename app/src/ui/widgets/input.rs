//! Labelled inputs. Each is given its starting value, and is then the user's.

use crate::ui::prelude::*;
use std::fmt::Display;

fn labelled(class: &'static str, label: String, control: AnyView) -> AnyView {
    view! { <label class=class><span>{label}</span>{control}</label> }.into_any()
}

fn input(
    class: &'static str,
    label: String,
    name: String,
    value: String,
    mode: &'static str,
    hint: &'static str,
) -> AnyView {
    labelled(
        class,
        label,
        view! { <input name=name value=value inputmode=mode placeholder=hint autocomplete="off" /> }.into_any(),
    )
}

pub fn field(label: impl Into<String>, name: impl Into<String>, value: impl ToString, hint: &'static str) -> AnyView {
    input("field", label.into(), name.into(), value.to_string(), "text", hint)
}

pub fn number(label: impl Into<String>, name: impl Into<String>, value: impl ToString) -> AnyView {
    input("field number", label.into(), name.into(), value.to_string(), "numeric", "")
}

/// A phone's number pad has no minus sign.
pub fn signed_number(label: impl Into<String>, name: impl Into<String>, value: impl ToString) -> AnyView {
    input("field number", label.into(), name.into(), value.to_string(), "text", "")
}

/// Only for dialogs: its text is set by script, because Leptos doesn't escape a served `textarea`.
pub fn long_field(label: &'static str, name: &'static str, value: impl ToString, hint: &'static str) -> AnyView {
    labelled(
        "field",
        label.into(),
        view! { <textarea name=name rows="6" placeholder=hint prop:defaultValue=value.to_string() /> }.into_any(),
    )
}

/// Options are a value and its label.
pub fn select(label: &'static str, name: &'static str, options: Vec<(String, String)>, chosen: &str) -> AnyView {
    let option = |(value, label): (String, String)| {
        let selected = value == chosen;
        view! { <option value=value selected=selected>{label}</option> }
    };
    labelled(
        "field",
        label.into(),
        view! { <select name=name>{options.into_iter().map(option).collect_view()}</select> }.into_any(),
    )
}

/// Options whose labels are their values, after one for none of them if that has a label.
pub fn options<T: Display>(none: &str, all: &[T]) -> Vec<(String, String)> {
    let none = (!none.is_empty()).then(|| (String::new(), none.into()));
    none.into_iter().chain(all.iter().map(|each| (each.to_string(), each.to_string()))).collect()
}

pub fn toggle(
    kind: &'static str,
    form: Option<&'static str>,
    name: &'static str,
    (value, label): (String, String),
    on: bool,
) -> AnyView {
    view! { <label class="chip"><input type=kind form=form name=name value=value checked=on /><span>{label}</span></label> }.into_any()
}

pub fn tick(label: impl Into<String>, name: &'static str, value: impl ToString, on: bool) -> AnyView {
    toggle("checkbox", None, name, (value.to_string(), label.into()), on)
}

pub fn toggles(label: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class="row chips" role="group" aria-label=label>{children}</div> }.into_any()
}

pub fn radios<T: Display + PartialEq>(
    label: &'static str,
    form: Option<&'static str>,
    name: &'static str,
    all: &[T],
    chosen: &T,
) -> AnyView {
    toggles(
        label,
        all.iter()
            .map(|each| toggle("radio", form, name, (each.to_string(), each.to_string()), each == chosen))
            .collect(),
    )
}

pub fn edge_switch(form: Option<&'static str>, chosen: Edge) -> AnyView {
    radios("Advantage", form, "edge", Edge::ALL, &chosen)
}
