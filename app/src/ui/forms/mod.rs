//! Forms that own their state.
//!
//! A panel declares a [`Form`] and its fields each time it is drawn. A declaration gives a [`Field`]: the control, and
//! the typed value that the control shows. Buttons make their orders from those values, so what is sent is what was
//! shown. What has been entered lives in a draft that no update from the table touches.

mod choice;
pub mod control;
mod draft;
mod field;
mod figures;
mod form;
mod in_place;
mod targets;
mod text;

pub use choice::Choices;
pub use draft::{Drafts, Snapshot};
pub use field::Field;
pub use figures::Figure;
pub use form::Form;
pub use text::{Text, maybe};
