//! A panel is redrawn in place, so when a row comes or goes, a box may stand for another field than before.

use js_sys::Reflect;
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlElement;

/// The field that is being typed in.
pub struct Focus {
    name: String,
    selection: [(&'static str, JsValue); 2],
}

impl Focus {
    pub fn now() -> Option<Focus> {
        let field = document().query_selector(".field > :focus").ok()??;
        let end = |end: &'static str| (end, Reflect::get(&field, &end.into()).unwrap_or_default());
        Some(Focus { name: field.get_attribute("name")?, selection: [end("selectionStart"), end("selectionEnd")] })
    }

    /// Follows that field to whichever box stands for it now.
    pub fn restore(self) {
        if Focus::now().is_some_and(|focus| focus.name == self.name) {
            return;
        }
        let Some(field) = document().get_elements_by_name(&self.name).get(0) else {
            // What is typed next must not land in a neighbour.
            if let Ok(Some(neighbour)) = document().query_selector(".field > :focus") {
                _ = neighbour.unchecked_into::<HtmlElement>().blur();
            }
            return;
        };
        _ = field.unchecked_ref::<HtmlElement>().focus();
        for (end, at) in self.selection {
            _ = Reflect::set(&field, &end.into(), &at);
        }
    }
}
