//! Why something wasn't done, said beside the control that asked for it.

use crate::ui::client::outbox::Request;
use crate::ui::prelude::*;
use crate::ui::shell::Link;
use web_sys::Element;

#[derive(Clone)]
pub struct Notice {
    pub reason: String,
    /// What the GM's "do it anyway" sends.
    pub anyway: Option<Request>,
    /// The middle, top and bottom of the control.
    pub beside: Option<(i32, i32, i32)>,
}

impl Notice {
    pub fn adrift(reason: String) -> Notice {
        Notice { reason, anyway: None, beside: None }
    }

    pub fn beside(control: Option<&Element>, reason: String) -> Notice {
        let edges = control.map(Element::get_bounding_client_rect).filter(|edges| edges.width() > 0.0);
        let place = |edges: web_sys::DomRect| {
            ((edges.left() + edges.width() / 2.0) as i32, edges.top() as i32, edges.bottom() as i32)
        };
        Notice { reason, anyway: None, beside: edges.map(place) }
    }
}

impl Shell {
    pub fn say_no_answer(self) {
        self.notice.set(Some(Notice::adrift("The server didn't answer. Try again.".into())));
    }
}

/// What is wrong, where more is known than that the socket is down.
fn trouble(s: Shell) -> AnyView {
    let held_up = s.held_up.get().filter(|_| s.link.get() == Link::Live);
    let said =
        |what: String| view! { <p class="trouble" role="alert">{what + " Taps and typing are kept meanwhile."}</p> };
    s.trouble.get().or(held_up).map(said).into_any()
}

pub fn view(s: Shell) -> AnyView {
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
    let anyway = notice.anyway.map(|request| {
        let send = move |control| s.send(request.clone(), Some(control));
        Button::new(views!["Do it anyway"], Does::Run(std::sync::Arc::new(send))).class("primary").view()
    });
    let controls = row(views![anyway, action("OK", "", move || s.notice.set(None))]);
    view! { <div class="notice" role="alert" prop:style=place.unwrap_or_default()><p>{notice.reason}</p>{controls}</div> }
        .into_any()
}
