//! What screens are given: derived numbers and offered actions, with no secrets but the viewer's own.

mod gm;
mod offers;
mod scene;
mod sheet;

pub use gm::{GmView, PrepView};
pub use offers::{AttackView, SpellView};
pub use scene::{Scene, Seen};
pub use sheet::{AbilityView, ItemView, Private, Sheet, SkillView};
