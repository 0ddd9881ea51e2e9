//! The rule sets. They are pure: dice and time are passed in.

pub mod common;
pub mod d20;
pub mod engine;
pub mod shadowdark;
