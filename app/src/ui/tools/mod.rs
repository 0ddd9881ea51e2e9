//! Search and Import. A phone fetches their wasm only when one is opened.

pub mod find;
pub mod import;

use super::prelude::*;
use crate::api::paths;

#[derive(Clone, Copy)]
pub enum Tool {
    Find,
    /// The table's spell list, for this character.
    Learn(CreatureId),
    Import,
}

#[leptos::lazy]
fn open_tool(s: Shell, tool: Tool) {
    s.open(match tool {
        Tool::Find => find::dialog(s, None),
        Tool::Learn(who) => find::dialog(s, Some(who)),
        Tool::Import => import::dialog(s),
    });
}

impl Tool {
    pub fn button(self, s: Shell, face: Vec<AnyView>) -> Button {
        Button::new(face, Does::Run(std::sync::Arc::new(move || wasm_bindgen_futures::spawn_local(open_tool(s, self)))))
    }

    pub fn opens(self, s: impl Into<Shell>, label: &'static str) -> AnyView {
        self.button(s.into(), views![label]).view()
    }
}

/// A page or a file under this screen's address. It opens beside the table, which stays live.
pub fn link(s: Shell, class: &'static str, label: &str, path: &str) -> AnyView {
    let address = format!("{}/{path}", paths::screen(s.table, s.role()));
    view! { <a class=class href=address target="_blank">{label.to_string()}</a> }.into_any()
}

/// The ways in and out for one character.
pub fn for_character(s: Shell, who: CreatureId) -> AnyView {
    let ways = views![
        link(s, "button", "Print", &format!("characters/{who}")),
        link(s, "button", "Export", &format!("characters/{who}/export")),
        Tool::Import.opens(s, "Import"),
    ];
    group("row even", ways)
}
