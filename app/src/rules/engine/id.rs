//! Ids, and the counter that hands them out without giving secrets away.

use super::bounded::at_most;
use super::refusal::{Refusal, require};
use super::time::Moment;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

macro_rules! ids {
    ($($name:ident),+) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub struct $name(pub u64);

        impl From<u64> for $name {
            fn from(number: u64) -> $name {
                $name(number)
            }
        }

        impl From<$name> for u64 {
            fn from(id: $name) -> u64 {
                id.0
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::rules::engine::refusal::Refusal;

            fn from_str(text: &str) -> Result<$name, Self::Err> {
                text.parse().map($name).map_err(|_| Self::Err::new("Pick one from the list."))
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    )+};
}
pub(crate) use ids;

ids!(CreatureId, EntryId, ItemId, LightId, QuestionId, SeatId);

/// A list of creatures with none twice, and at least one.
pub fn chosen(who: &[CreatureId]) -> Result<Vec<CreatureId>, Refusal> {
    require(!who.is_empty(), "Pick at least one creature.")?;
    at_most(who.len(), super::limits::MOST_CREATURES, "creatures")?;
    Ok(who.iter().enumerate().filter(|(index, each)| !who[..*index].contains(each)).map(|(_, each)| *each).collect())
}

/// Public log entries are numbered this far apart. Secret ones go in between, so they leave no gap.
pub const ENTRY_STRIDE: u64 = 1000;

/// Hands out a table's ids. Undo never winds it back, so no id is used twice.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ids {
    thing: u64,
    entry: u64,
    /// How many private entries each seat has had since the latest public one.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    private: BTreeMap<SeatId, u64>,
}

impl Ids {
    /// Ids follow the clock, so that players can't count hidden things from the gaps.
    pub fn catch_up(&mut self, now: Moment) {
        self.thing = self.thing.max(now.0.unsigned_abs() / 1000);
    }

    /// The latest id given to a thing, and to a log entry.
    pub fn latest(&self) -> (u64, u64) {
        (self.thing, self.entry)
    }

    pub fn fresh<T: From<u64>>(&mut self) -> T {
        self.thing += 1;
        self.thing.into()
    }

    pub fn entry(&mut self, public: bool) -> EntryId {
        self.entry = if public { (self.entry / ENTRY_STRIDE + 1) * ENTRY_STRIDE } else { self.entry + 1 };
        if self.entry.is_multiple_of(ENTRY_STRIDE) {
            self.private.clear();
        }
        EntryId(self.entry)
    }

    /// The number that `seat` sees on the latest entry. It counts only what that seat has seen.
    pub fn entry_for(&mut self, seat: SeatId) -> EntryId {
        let seen = self.private.entry(seat).or_default();
        *seen += u64::from(!self.entry.is_multiple_of(ENTRY_STRIDE));
        EntryId(self.entry / ENTRY_STRIDE * ENTRY_STRIDE + *seen)
    }
}
