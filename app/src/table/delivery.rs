//! What an import adds to a table, as one step.

use super::draft::only_the_gm;
use super::{Draft, Table};
use crate::rules::common::library::NamedChart;
use crate::rules::common::prelude::*;
use crate::rules::common::update::Additions;
use crate::rules::{d20, shadowdark};

#[derive(Debug, Clone, PartialEq)]
pub enum Delivery {
    Character(Traveller),
    Prep(Prep),
}

/// A character between tables.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Traveller {
    Shadowdark(Box<shadowdark::delivery::Newcomer>),
    D20(Box<d20::creature::Creature>),
}

/// Charts suit any table. The rest is for one rule set.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prep {
    pub charts: Vec<NamedChart>,
    pub shadowdark: shadowdark::delivery::Prep,
    pub d20: Vec<d20::roster::StatBlock>,
}

impl Delivery {
    /// In bytes.
    pub const LARGEST: usize = 5 * 1024 * 1024;

    pub fn too_large() -> Refusal {
        Refusal::new("An import can be 5 MB at most, and this is larger. Bring it in parts.")
    }

    pub fn allows(bytes: usize) -> Result<(), Refusal> {
        if bytes <= Delivery::LARGEST { Ok(()) } else { Err(Delivery::too_large()) }
    }
}

impl Traveller {
    pub fn name(&mut self) -> &mut Name {
        match self {
            Traveller::Shadowdark(newcomer) => &mut newcomer.sheet.name,
            Traveller::D20(sheet) => &mut sheet.name,
        }
    }
}

impl Prep {
    /// The names of what it holds, kind by kind, each kind with its singular and its plural.
    pub fn names(&self) -> [([&'static str; 2], Vec<&Name>); 4] {
        let beasts = self.shadowdark.bestiary.iter().map(|it| &it.name).chain(self.d20.iter().map(|it| &it.name));
        [
            (["bestiary entry", "bestiary entries"], beasts.collect()),
            (["spell", "spells"], self.shadowdark.spells.iter().map(|it| &it.name).collect()),
            (["site", "sites"], self.shadowdark.sites.iter().map(|(it, _)| &it.name).collect()),
            (["chart", "charts"], self.charts.iter().map(|it| &it.name).collect()),
        ]
    }

    /// Such as "2 spells and 1 chart". It is empty if there is nothing.
    pub fn summary(&self) -> String {
        let held = self.names().into_iter().filter(|(_, names)| !names.is_empty());
        listed(held.map(|([one, many], names)| counted(names.len() as i32, one, many)))
    }
}

impl Table {
    /// Characters of that name that `sender` may update.
    pub fn namesakes(&self, sender: Viewer, name: &Name) -> Vec<CreatureId> {
        self.game.namesakes(name).into_iter().filter(|who| self.seating.runs(sender, Some(*who))).collect()
    }
}

impl Draft<'_> {
    pub fn deliver(
        &mut self,
        sender: Viewer,
        delivery: &Delivery,
        replacing: Option<CreatureId>,
        additions: Additions,
    ) -> Result<(), Refusal> {
        self.admit(sender)?;
        match delivery {
            Delivery::Prep(prep) => {
                only_the_gm(sender)
                    .map_err(|_| Refusal::new("Only the GM can import that. Players import characters."))?;
                require(!prep.summary().is_empty(), "There is nothing in it for this table.")?;
                self.step(sender, |game, context| game.stock(context, prep, additions))
            }
            Delivery::Character(traveller) => {
                let updatable = self.table.namesakes(sender, traveller.clone().name());
                require(replacing.is_none_or(|who| updatable.contains(&who)), "That character isn't yours to update.")?;
                self.step(sender, |game, context| game.welcome(context, traveller, replacing, additions))
            }
        }
    }
}
