//! Shadow d20.

mod actions;
mod aftermath;
mod battle;
mod foundation;
mod grapple;
mod manoeuvres;
mod modifiers;
mod properties;
mod skills;
mod turning;
