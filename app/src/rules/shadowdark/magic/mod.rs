//! Characters' spells.

pub mod casting;
pub mod spell_list;
pub(crate) mod spellburn;
