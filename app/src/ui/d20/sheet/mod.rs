//! One creature's sheet. The phone shows it as tabs, and the GM's dashboard in a dialog.

mod actions;
pub mod attack;
pub mod create;
pub mod details;
pub mod editors;
mod figures;
pub mod gear;
pub mod magic;
pub mod manoeuvre;
mod new_item;
pub mod play;
pub mod skills;
pub mod vitals;
