//! Reading what people bring, a file per outside format. What can't be mapped is kept as a note, and reported.
//!
//! The formats share `text`, `json` and `outfit`. `preview` and `inspect` say what was read.

/// A regular expression, compiled once.
macro_rules! pattern {
    ($source:expr) => {{
        static COMPILED: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the patterns are constants"));
        &*COMPILED
    }};
}

mod changes;
mod chart;
mod d20_block;
mod foundry;
mod inspect;
mod json;
mod outfit;
mod preview;
mod shadowdark_block;
mod shadowdarklings;
mod spells;
mod text;

pub use text::decode;

use crate::rules::common::prelude::*;
use crate::table::{Archive, Game, Import, Prep, Table, Traveller};
use std::collections::{HashMap, HashSet};

const TABLE: &str = "Emberclock table";
const MOST_WARNINGS: usize = 100;

/// What Import made of a file, before it is added to a table.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    /// What it was taken for, such as "Shadowdarklings character".
    pub format: &'static str,
    pub import: Import,
    pub warnings: Vec<String>,
    /// It is a character with no name, and one is to be asked for.
    pub unnamed: bool,
}

/// The format is told from the content. `file_name` only names a chart that has no title.
pub fn read(bytes: &[u8], file_name: &str) -> Result<Reading, Refusal> {
    Import::allows(bytes.len())?;
    let reading = match bytes.starts_with(b"PK\x03\x04") {
        true => chart::from_workbook(bytes, file_name)?,
        false => read_text(text::unfenced(&decode(bytes)?), file_name)?,
    };
    Ok(reading.tidied())
}

fn read_text(text: &str, file_name: &str) -> Result<Reading, Refusal> {
    require(!text.trim().is_empty(), "There is nothing in that to import.")?;
    if json::is_meant_by(text) {
        return read_json(text);
    }
    // A chart's rows may hold stat blocks.
    if chart::is_numbered(text) {
        return chart::from_text(text, file_name);
    }
    let plain = text::plain(text);
    let found = spells::read(&plain).or_else(|| d20_block::read(&plain)).or_else(|| shadowdark_block::read(&plain));
    found.unwrap_or_else(|| chart::from_text(text, file_name))
}

fn read_json(text: &str) -> Result<Reading, Refusal> {
    let (document, repairs) = json::parse(text)?;
    let root = json::Node::root(&document)?;
    let mut reading = match root.get("emberclock").text().as_str() {
        "table" => Reading::of_table(&Archive::read(text)?.table.game),
        "character" => Reading::of_export(Traveller::read(text)?),
        _ if shadowdarklings::recognises(root) => shadowdarklings::read(root)?,
        _ => foundry::read(root).ok_or(Refusal::new(
            "That is JSON, but not a Shadowdarklings character, a Foundry actor or roll table, or an Emberclock export.",
        ))??,
    };
    reading.warnings.extend(repairs);
    Ok(reading)
}

impl Reading {
    fn of_prep(format: &'static str, prep: Prep, warnings: Vec<String>) -> Reading {
        Reading { format, import: Import::Prep(prep), warnings, unnamed: false }
    }

    pub fn of_table(game: &Game) -> Reading {
        Reading::of_prep(TABLE, game.prepared(), Vec::new())
    }

    fn of_export(mut traveller: Traveller) -> Reading {
        let lost = if let Traveller::D20(sheet) = &mut traveller { sheet.leave_its_table() } else { Vec::new() };
        let warnings = (!lost.is_empty()).then(|| format!("Left at the table that it came from: {}.", listed(lost)));
        Reading {
            format: "Emberclock character",
            import: Import::Character(traveller),
            warnings: Vec::from_iter(warnings),
            unnamed: false,
        }
    }

    /// Keeps what `table` can use, under the `name` that was typed for a character or a lone chart.
    pub fn for_table(mut self, table: &Table, name: Option<Name>) -> Result<Reading, Refusal> {
        let rules = table.game.rules();
        match &mut self.import {
            Import::Character(traveller) if traveller.rules() != rules => {
                return Err(rules.refuses(&format!("a {} character", traveller.rules())));
            }
            Import::Character(traveller) => {
                if let Some(name) = name {
                    *traveller.name() = name;
                }
            }
            Import::Prep(prep) => {
                let unusable = prep.narrow_to(rules).summary();
                match (unusable.is_empty(), prep.summary().is_empty()) {
                    (true, true) => {
                        return Err(Refusal::new("That table has no bestiary entries, charts, spells or sites."));
                    }
                    (false, true) => return Err(rules.refuses(&format!("for another rule set ({unusable})"))),
                    (false, false) => self.warnings.push(format!("Left out, as this table plays {rules}: {unusable}.")),
                    (true, false) => {}
                }
                if let ([chart], Some(name)) = (prep.charts.as_mut_slice(), name) {
                    chart.name = name;
                }
            }
        }
        Ok(self)
    }

    /// Things are known by their names, so a second of one name is numbered rather than lost.
    fn tidied(mut self) -> Reading {
        if let Import::Prep(Prep { charts, shadowdark, d20 }) = &mut self.import {
            let beasts =
                shadowdark.bestiary.iter_mut().map(|it| &mut it.name).chain(d20.iter_mut().map(|it| &mut it.name));
            let spells = shadowdark.spells.iter_mut().map(|it| &mut it.name);
            for names in [Vec::from_iter(beasts), spells.collect(), charts.iter_mut().map(|it| &mut it.name).collect()]
            {
                self.warnings.extend(number_twins(names));
            }
        }
        if self.warnings.len() > MOST_WARNINGS {
            let more = self.warnings.split_off(MOST_WARNINGS).len();
            self.warnings.push(format!("There are {more} more warnings."));
        }
        self
    }
}

fn number_twins(names: Vec<&mut Name>) -> Option<String> {
    let mut taken: HashSet<String> = names.iter().map(|name| name.key()).collect();
    let mut seen = HashSet::new();
    let mut counts = HashMap::new();
    let mut first = None;
    for name in names {
        if !seen.insert(name.key()) {
            let stem = format!("{:.50}", name.as_str());
            let (count, numbered) =
                (counts.entry(stem.to_lowercase()).or_insert(2), |count| Name::of(&format!("{stem} ({count})")));
            while !taken.insert(numbered(*count).key()) {
                *count += 1;
            }
            *name = numbered(*count);
            first = first.or(Some(name.clone()));
        }
    }
    first.map(|name| format!("Some names come more than once, so the later ones are numbered, as in “{name}”."))
}

/// What could be read of many things. The others become warnings; with none read, the first cause is the refusal.
fn gather<T>(each: impl Iterator<Item = Result<T, Refusal>>, warnings: &mut Vec<String>) -> Result<Vec<T>, Refusal> {
    let mut read = Vec::new();
    let mut causes = Vec::new();
    for one in each {
        one.map_or_else(|why| causes.push(why), |one| read.push(one));
    }
    if read.is_empty() {
        return Err(causes.into_iter().next().unwrap_or(Refusal::new("There is nothing in that to import.")));
    }
    warnings.splice(..0, causes.iter().map(|why| format!("Left out. {why}")));
    Ok(read)
}
