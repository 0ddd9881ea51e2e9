//! Real time, and the play time that stops when a session does.

use serde::{Deserialize, Serialize};

/// In milliseconds, as all spans of time are.
pub const MINUTE: i64 = 60_000;
pub const HOUR: i64 = 60 * MINUTE;

/// Milliseconds since 1970, by the server's clock.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(pub i64);

/// Milliseconds that a table has been in play. It stands still during a pause.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayTime(pub i64);
