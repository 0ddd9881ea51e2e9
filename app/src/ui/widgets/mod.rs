//! What the three screens share.

pub mod button;
pub mod card;
pub mod chat;
pub mod clock;
pub mod dialog;
pub mod form;
pub mod frame;
pub mod input;
pub mod layout;
pub mod log;
pub mod question;
