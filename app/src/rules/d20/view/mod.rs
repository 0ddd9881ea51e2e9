//! What screens are given: derived numbers and offered actions, with no secrets but the viewer's own.

mod gm;
mod offers;
mod print;
mod scene;
mod search;
mod sheet;

pub use gm::{GmView, PrepView, entry, page};
pub use offers::{AttackView, SpellView};
pub use print::paper;
pub use scene::{Scene, Seen};
pub use search::search_results;
pub use sheet::{AbilityView, ItemView, Private, Sheet, SkillView};
