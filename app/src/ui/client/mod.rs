//! What a screen does in the browser besides drawing: it hears the table, sends to it, and remembers across a reload.

#[cfg(feature = "hydrate")]
mod focus;
pub mod outbox;
#[cfg(feature = "hydrate")]
pub mod socket;
pub mod storage;

use leptos::prelude::window;

/// The socket hangs up and dials again, with the cookie as it is now.
pub const REDIAL: &str = "emberclock-redial";

/// Raises an event on the window, for the socket or for the scripts in `public/`.
pub fn announce(name: &str) {
    if let Ok(event) = web_sys::Event::new(name) {
        _ = window().dispatch_event(&event);
    }
}
