//! The command line: its options, and the commands other than serving.

pub mod offline;
pub mod operator;
pub(crate) mod options;
