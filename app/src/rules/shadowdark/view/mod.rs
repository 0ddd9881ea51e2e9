//! What screens are given: derived numbers and offered actions, with no secrets but the viewer's own.

mod actions;
mod gear;
mod gm;
mod hits;
mod paper;
mod prep;
mod scene;
mod sheet;

pub use actions::{AttackView, Help, SpellView, ToDo};
pub use gear::{GearView, ItemView, Tile};
pub use gm::{EncounterView, GmView, RestRow};
pub use hits::{hits, spell_hits};
pub use paper::paper;
pub use prep::{PrepView, SettingView, SiteView, entry, page};
pub use scene::{Grave, LightView, PileView, Scene, SeenFoe, TurnView};
pub use sheet::{Private, Sheet, StatView};
