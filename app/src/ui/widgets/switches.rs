//! Advantage and secrecy: the page's switches, which hold for the next tap, and a form's own.

use crate::ui::forms::control::Control;
use crate::ui::prelude::*;

/// They belong to the `tap` form, so they count before the wasm has loaded too.
fn switch(kind: &'static str, name: &str, label: &str, on: bool, flip: impl Fn(bool) + Send + 'static) -> AnyView {
    let on_input = Box::new(move |event| flip(event_target_checked(&event)));
    Control { label: label.into(), name: name.into(), changed: false, on_input }.chip(
        kind,
        Some("tap"),
        label.into(),
        on,
    )
}

pub fn edge(s: Shell) -> AnyView {
    let radio = |&edge: &Edge| {
        switch("radio", "edge", edge.name(), s.switches.read().edge == edge, move |on| {
            if on {
                s.switches.write().edge = edge;
            }
        })
    };
    chips("Advantage", Edge::ALL.iter().map(radio).collect())
}

pub fn private(s: Shell) -> AnyView {
    switch("checkbox", "secrecy", Secrecy::Private.name(), s.switches.read().secrecy == Secrecy::Private, move |on| {
        s.switches.write().secrecy = if on { Secrecy::Private } else { Secrecy::Open };
    })
}

impl Shell {
    pub fn reset_switches(self) {
        if self.switches.get_untracked() != Manner::default() {
            self.switches.set(Manner::default());
        }
    }

    /// A form's own switch for advantage. It starts as the page's does.
    pub fn edge_in(self, form: &Form) -> Field<Edge> {
        form.radios("Advantage", Choices::of(Edge::ALL).start(self.switches.get_untracked().edge))
    }

    pub fn secrecy_in(self, form: &Form) -> Field<Secrecy> {
        form.radios("Who sees the roll", Choices::of(Secrecy::ALL).start(self.switches.get_untracked().secrecy))
    }

    /// The page's switches, but for those that a form has of its own.
    pub fn manner(self, edge: Option<&Field<Edge>>, secrecy: Option<&Field<Secrecy>>) -> Manner {
        let page = self.switches.get_untracked();
        Manner {
            edge: edge.and_then(|edge| edge.get().ok()).unwrap_or(page.edge),
            secrecy: secrecy.and_then(|secrecy| secrecy.get().ok()).unwrap_or(page.secrecy),
            ..page
        }
    }
}
