//! The page's one `dialog` element. A dialog opened from another takes its place until it closes.

use super::frame;
use crate::ui::prelude::*;
use std::sync::Arc;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};

#[derive(Clone)]
pub struct Dialog {
    title: String,
    body: Arc<dyn Fn() -> AnyView + Send + Sync>,
    /// It stays open after an order from it is done.
    pub stays: bool,
    class: &'static str,
    /// Which opening this is.
    number: u64,
}

impl Dialog {
    /// `body` is drawn again, in place, whenever what it read changes.
    pub fn new(title: impl Into<String>, body: impl Fn() -> AnyView + Send + Sync + 'static) -> Dialog {
        Dialog { title: title.into(), body: Arc::new(body), stays: false, class: "", number: 0 }
    }

    pub fn staying(self) -> Dialog {
        Dialog { stays: true, ..self }
    }

    pub fn wide(self) -> Dialog {
        self.classed("wide")
    }

    pub fn classed(self, class: &'static str) -> Dialog {
        Dialog { class, ..self }
    }
}

fn element() -> Option<HtmlDialogElement> {
    document().query_selector("dialog").ok()??.dyn_into().ok()
}

impl Shell {
    pub fn open(self, dialog: Dialog) {
        self.notice.set(None);
        self.typed.set(None);
        self.dialogs.write().push(Dialog { number: js_sys::Date::now() as u64, ..dialog });
        request_animation_frame(move || {
            let Some(element) = element().filter(|_| !self.dialogs.read_untracked().is_empty()) else { return };
            _ = element.show_modal();
            let first =
                element.query_selector(".typing input").ok().flatten().or(element.query_selector("h2").ok().flatten());
            _ = first.map(|first| first.unchecked_into::<HtmlElement>().focus());
        });
    }

    pub fn close(self, dialog: &Dialog) {
        self.dialogs.write().retain(|open| open.number != dialog.number);
        self.notice.set(None);
        if self.dialogs.read_untracked().is_empty() {
            element().iter().for_each(HtmlDialogElement::close);
        }
    }

    /// Goes on from one dialog to the next, with no way back.
    pub fn move_on(self, dialog: Dialog) {
        self.dialogs.write().pop();
        self.open(dialog);
    }

    fn close_top(self) {
        let top = self.dialogs.read_untracked().last().cloned();
        top.iter().for_each(|top| self.close(top));
    }
}

pub fn host(s: Shell) -> AnyView {
    let content = move |_| {
        let Some(Dialog { title, body, .. }) = s.dialogs.read_untracked().last().cloned() else { return ().into_any() };
        let close = Button::new(views![icon(icondata_lu::LuX)], Does::Run(Arc::new(move || s.close_top())));
        view! {
            <header><h2 id="dialog-title" tabindex="-1">{title}</h2>{close.class("quiet").named("Close").view()}</header>
            {group("body", views![live(move || body())])}
            {live(move || frame::notice(s))}
        }
        .into_any()
    };
    let escape = move |event: web_sys::Event| {
        event.prevent_default();
        s.close_top();
    };
    // The browser may close it without asking.
    let closed = move |_: web_sys::Event| {
        if element().is_some_and(|element| !element.open()) && !s.dialogs.read_untracked().is_empty() {
            s.dialogs.set(Vec::new());
        }
    };
    let typed = move |event: web_sys::Event| {
        let form = event_target::<web_sys::Element>(&event).closest("form").ok().flatten();
        s.typed.set(form.map(|form| Fields::of(form.unchecked_ref())));
    };
    let class = move || s.dialogs.read().last().map_or("", |dialog| dialog.class);
    view! {
        <dialog class=class aria-labelledby="dialog-title" on:cancel=escape on:close=closed on:input=typed>
            {keyed(move || Vec::from_iter(s.dialogs.read().last().map(|dialog| dialog.number)), content)}
        </dialog>
    }
    .into_any()
}
