//! Keeping every screen's view current: the server's half, the browser's half, and what travels between them.

pub(crate) mod mirror;
pub(crate) mod screens;
pub mod small_json;
pub(crate) mod view;
pub(crate) mod wire;
