//! What any rule set needs. Knows none of them.

pub mod article;
pub mod bounded;
pub mod chart;
pub mod clock;
pub mod consult;
pub mod daily;
pub mod difference;
pub mod engine;
pub mod hit;
pub mod id;
pub mod library;
pub mod light;
pub mod limits;
pub mod listing;
pub mod log;
pub mod offer;
pub mod part;
pub mod play;
pub mod question;
pub mod refusal;
pub mod reroll;
pub mod revision;
pub mod roll;
pub mod shelf;
pub mod side;
pub mod time;
pub mod turns;
pub mod update;
pub mod words;

/// The names that nearly every rule uses.
pub mod prelude {
    pub use super::bounded::{Count, Dc, Message, Minutes, Name, Notes, Shift, at_most};
    pub use super::daily::Daily;
    pub use super::id::{CreatureId, EntryId, ItemId, LightId, QuestionId, SeatId, chosen};
    pub use super::limits::{MOST_AT_ONCE, MOST_BEASTS, MOST_CREATURES, MOST_LIGHTS};
    pub use super::log::{Audience, Line, Record, Tag, Tone, Viewer};
    pub use super::offer::{Offer, Order};
    pub use super::play::Outcome;
    pub use super::question::{Choice, Prompt, Question};
    pub use super::refusal::{GM_ONLY, Refusal, require};
    pub use super::revision::Revision;
    pub use super::roll::{Edge, Modifier, Roll, Rolled, Secrecy, Sum, Test};
    pub use super::side::{Arrival, Side};
    pub use super::words::{counted, listed, signed};
    pub use crate::dice::{Die, Expr, Pick, Pool};
    pub use serde::{Deserialize, Serialize};
}
