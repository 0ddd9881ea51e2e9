//! What screens are given: derived numbers and offered actions, with no secrets but the viewer's own.

mod gm;
mod hits;
mod offers;
mod paper;
mod scene;
mod sheet;

pub use gm::{GmView, PrepView, entry, page};
pub use hits::hits;
pub use offers::{AttackView, SpellView};
pub use paper::paper;
pub use scene::{Scene, Seen};
pub use sheet::{AbilityView, ItemView, Private, Sheet, SkillView};
