//! What an import adds to a table, as one step.

use crate::rules::common::prelude::*;
use crate::rules::common::update::Additions;
use crate::table::draft::only_the_gm;
use crate::table::{Draft, Table};
use crate::table::{Prep, Traveller};

/// What a file holds.
#[derive(Debug, Clone, PartialEq)]
pub enum Import {
    Character(Traveller),
    Prep(Prep),
}

impl Import {
    /// In bytes.
    pub const LARGEST: usize = 5 * 1024 * 1024;

    pub fn too_large() -> Refusal {
        Refusal::new("An import can be 5 MB at most, and this is larger. Bring it in parts.")
    }

    pub fn allows(bytes: usize) -> Result<(), Refusal> {
        if bytes <= Import::LARGEST { Ok(()) } else { Err(Import::too_large()) }
    }
}

impl Table {
    /// Characters of that name that `sender` may update.
    pub fn namesakes(&self, sender: Viewer, name: &Name) -> Vec<CreatureId> {
        self.game.namesakes(name).into_iter().filter(|who| self.seating.runs(sender, Some(*who))).collect()
    }
}

impl Draft<'_> {
    pub fn import(
        &mut self,
        sender: Viewer,
        import: &Import,
        replacing: Option<CreatureId>,
        additions: Additions,
    ) -> Result<(), Refusal> {
        self.admit(sender)?;
        match import {
            Import::Prep(prep) => {
                only_the_gm(sender)
                    .map_err(|_| Refusal::new("Only the GM can import that. Players import characters."))?;
                require(!prep.summary().is_empty(), "There is nothing in it for this table.")?;
                self.step(sender, |game, context| game.stock(context, prep, additions))
            }
            Import::Character(traveller) => {
                let updatable = self.table.namesakes(sender, traveller.clone().name());
                require(replacing.is_none_or(|who| updatable.contains(&who)), "That character isn't yours to update.")?;
                self.step(sender, |game, context| game.welcome(context, traveller, replacing, additions))
            }
        }
    }
}
