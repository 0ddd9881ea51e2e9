//! Spells, and turning the undead.

pub mod casting;
pub(crate) mod turning;
