//! Dice: expressions, sources of faces and exact odds. Knows no game.

mod die;
mod expr;
pub mod formula;
mod odds;
mod pool;

pub use die::{Die, Faces};
pub use expr::Expr;
pub use formula::{Formula, Landed};
pub use odds::Chance;
pub use pool::{Pick, Pool, Thrown, Typed};

/// Why some dice, or what was typed for them, can't be.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct DiceError(String);
