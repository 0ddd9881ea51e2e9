//! Shadow d20.

mod actions;
mod aftermath;
pub mod battle;
mod foundation;
mod grapple;
mod manoeuvres;
mod modifiers;
mod properties;
mod skills;
mod turning;
