//! The screens.
//!
//! A panel is one reactive closure over plain functions, and Leptos rebuilds it in place, so an update from someone
//! else leaves focus and half-typed text alone. Inputs are uncontrolled, and read when their form is submitted.

/// A list of views of any types.
macro_rules! views {
    ($($view:expr),* $(,)?) => { vec![$(leptos::prelude::IntoAny::into_any($view)),*] };
}

mod d20;
mod device;
mod display;
#[cfg(feature = "ssr")]
mod document;
mod game;
mod gm;
#[cfg(feature = "hydrate")]
mod link;
#[cfg(feature = "ssr")]
mod lobby;
pub mod pages;
#[cfg(feature = "ssr")]
mod papers;
mod player;
mod send;
mod shadowdark;
mod shell;
mod tools;
mod widgets;

mod prelude {
    pub use super::game::{Game, Glance, Member, Mood, Opened};
    pub use super::pages::Boot;
    pub use super::shell::Shell;
    pub use super::tools::Tool;
    pub use super::widgets::{button::*, dialog::Dialog, form::*, input::*, layout::*};
    pub use crate::rules::common::prelude::{
        Arrival, Count, CreatureId, Dc, Edge, Expr, Name, Notes, Offer, Order, Refusal, Secrecy, Shift, Side, Tag,
        Tone, Viewer, counted, listed, require, signed,
    };
    pub use leptos::prelude::*;
}

#[cfg(feature = "hydrate")]
pub use start::hydrate;

#[cfg(feature = "hydrate")]
mod start;
