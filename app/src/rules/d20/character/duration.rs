//! When an effect ends: a round, and a place in its order.

use crate::rules::d20::prelude::*;

/// A place in the order: the total, then the modifier, then who was listed first. A larger one goes earlier.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct InitiativeCount(pub i32, pub i32, pub i32);

impl InitiativeCount {
    pub const TOP: InitiativeCount = InitiativeCount(i32::MAX, 0, 0);

    /// Room is left between ties for those who delay or ready.
    pub(crate) const APART: i32 = 1000;

    pub fn nudged(self, by: i32) -> InitiativeCount {
        InitiativeCount(self.0, self.1, self.2 + by)
    }
}

pub const ROUNDS_A_MINUTE: i64 = 10;

pub const ROUNDS_AN_HOUR: i64 = 60 * ROUNDS_A_MINUTE;

/// A round, and a count within it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Instant {
    pub round: i64,
    pub(crate) count: InitiativeCount,
}

impl Instant {
    /// Just before the same count, so many rounds on.
    pub fn after(self, rounds: i64) -> Instant {
        Instant { round: self.round + rounds, ..self }
    }

    pub fn once_the_turn_ends(self) -> Instant {
        Instant { count: self.count.nudged(-1), ..self }
    }

    pub fn has_reached(self, end: Instant) -> bool {
        self.round > end.round || (self.round == end.round && self.count <= end.count)
    }
}
