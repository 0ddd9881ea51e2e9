//! Who is at a table: joining, keys, names, and who runs whom.

pub(crate) mod admission;
pub(crate) mod join_code;
pub(crate) mod names;
pub(crate) mod seats;
