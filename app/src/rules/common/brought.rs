//! What an encounter chart's editor is told of each row.

use serde::{Deserialize, Serialize};

/// What one row of a site's chart would bring to a fight.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Brought {
    pub range: String,
    /// The start of the row.
    pub text: String,
    /// Such as "1d4+2 × Bog ghoul". It is empty if the row names nobody.
    pub foes: String,
}
