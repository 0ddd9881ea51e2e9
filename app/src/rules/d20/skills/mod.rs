//! Skill checks, and a file for each skill that has rules of its own.

pub(crate) mod appraise;
pub mod attempt;
pub(crate) mod balance;
pub(crate) mod bluff;
pub(crate) mod climb;
pub(crate) mod disguise;
pub(crate) mod escape_artist;
pub(crate) mod heal;
pub(crate) mod intimidate;
pub(crate) mod jump;
pub(crate) mod knowledge;
pub(crate) mod listen;
mod opposed;
pub(crate) mod sleight_of_hand;
pub(crate) mod standing_up;
pub(crate) mod swim;
pub mod task;
pub(crate) mod tumble;
