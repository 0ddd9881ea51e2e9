//! What ties a log entry to the rule that it comes under.

use serde::{Deserialize, Serialize};

/// An article's place in its rule set's reference. Log entries store it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor(pub String);
