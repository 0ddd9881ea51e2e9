//! How long a light has left, in real time or in rounds.

use crate::rules::engine::time::{HOUR, PlayTime};
use serde::{Deserialize, Serialize};

pub const ROUNDS_AN_HOUR: i64 = 10;

/// How long a light has left: a deadline in play time, or a count of rounds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Burn {
    Until(PlayTime),
    Rounds(i64),
}

impl Burn {
    pub fn lasting(span: i64, now: PlayTime, in_rounds: bool) -> Burn {
        if in_rounds { Burn::Rounds(as_rounds(span)) } else { Burn::Until(PlayTime(now.0 + span)) }
    }

    pub fn left(self, now: PlayTime) -> i64 {
        match self {
            Burn::Until(deadline) => (deadline.0 - now.0).max(0),
            Burn::Rounds(rounds) => rounds.max(0) * HOUR / ROUNDS_AN_HOUR,
        }
    }

    pub fn skip(&mut self, span: i64) {
        match self {
            Burn::Until(deadline) => deadline.0 -= span,
            Burn::Rounds(rounds) => *rounds -= as_rounds(span),
        }
    }
}

fn as_rounds(span: i64) -> i64 {
    (span * ROUNDS_AN_HOUR + HOUR / 2) / HOUR
}
