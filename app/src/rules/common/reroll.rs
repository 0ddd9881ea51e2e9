use super::id::EntryId;
use super::log::Mark;
use super::part::{PartKey, Saved};
use super::question::Run;
use serde::{Deserialize, Serialize};

/// What it takes to make a creature's latest roll again, and to take back all that it caused.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reroll<S> {
    /// The log entry that shows the roll.
    pub entry: EntryId,
    pub natural: Option<i32>,
    /// The step, with the throws that came before the roll.
    pub run: Run<S>,
    pub before: Saved,
    pub caused: Vec<Mark>,
}

impl<S> Reroll<S> {
    /// Once a later step writes a part that this one wrote, something has built on the result.
    pub fn wrote_any(&self, keys: &[PartKey]) -> bool {
        self.before.iter().any(|(key, _)| keys.contains(key))
    }
}
