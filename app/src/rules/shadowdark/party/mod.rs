//! Making, importing, editing and levelling characters.

pub mod creation;
pub mod edit;
pub mod import;
pub(crate) mod levelling;
