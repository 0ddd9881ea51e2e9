//! Saying no, with the reason.

use crate::dice::DiceError;
use serde::{Deserialize, Serialize};

pub const GM_ONLY: &str = "Only the GM can do that.";

/// Why a command changed nothing, in words for the one who sent it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{reason}")]
pub struct Refusal {
    pub reason: String,
    /// A rule forbids it, and the GM may do it anyway.
    pub overridable: bool,
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Refusal {
        Refusal { reason: reason.into(), overridable: false }
    }

    pub fn gone(what: &str) -> Refusal {
        Refusal::new(format!("That {what} is no longer there."))
    }
}

impl From<DiceError> for Refusal {
    fn from(error: DiceError) -> Refusal {
        Refusal::new(error.to_string())
    }
}

pub fn require(holds: bool, reason: impl Into<String>) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::new(reason)) }
}
