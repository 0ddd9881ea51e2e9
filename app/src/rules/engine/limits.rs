//! How much a table holds, under any rule set.

/// The most that any server allows. Its own limit is checked by the table.
pub const MOST_CREATURES: usize = 2000;
pub const MOST_AT_ONCE: usize = 50;
pub const MOST_BEASTS: usize = 2000;
pub const MOST_LIGHTS: usize = 30;
