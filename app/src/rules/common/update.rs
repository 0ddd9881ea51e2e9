//! Bringing something in from a file when the table already has it.

use super::prelude::*;

/// What becomes of all that the table has added since.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Additions {
    #[default]
    Kept,
    Replaced,
}

impl Additions {
    /// The notes for something that is imported again.
    pub fn notes(self, tables: &Notes, files: &Notes) -> Result<Notes, Refusal> {
        match self {
            Additions::Kept => files.with_lines_of(tables),
            Additions::Replaced => Ok(files.clone()),
        }
    }
}

/// The table's rows, and then the file's of other names.
pub fn with_new_rows<T: Clone>(tables: &[T], files: &[T], name: impl Fn(&T) -> &Name) -> Vec<T> {
    let known = std::collections::BTreeSet::from_iter(tables.iter().map(|row| name(row).key()));
    tables.iter().chain(files.iter().filter(|row| !known.contains(&name(row).key()))).cloned().collect()
}
