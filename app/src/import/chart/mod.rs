//! Charts from a spreadsheet, from Markdown or from pasted text.

mod delimited;
mod grid;
mod key;
mod pasted;
mod workbook;

use super::{Reading, text};
use crate::rules::common::chart::{Chart, MOST_ROWS, Row, TOO_MANY_ROWS};
use crate::rules::common::library::NamedChart;
use crate::rules::common::prelude::*;
use crate::table::Prep;
use key::Key;

/// A chart being read.
#[derive(Default)]
struct Sketch {
    title: String,
    /// As its heading gives them.
    dice: Option<String>,
    /// Each with its row or line in the file.
    rows: Vec<(usize, Key, String)>,
    notes: Vec<String>,
}

pub fn reading(format: &'static str, charts: Vec<NamedChart>, mut warnings: Vec<String>) -> Reading {
    for chart in &charts {
        let whose = if charts.len() > 1 { format!("{}: ", chart.name) } else { String::new() };
        warnings.extend(chart.flaws().iter().map(|flaw| format!("{whose}{flaw}")));
    }
    Reading::of_prep(format, Prep { charts, ..Prep::default() }, warnings)
}

/// Whether most of its lines start with a roll's number.
pub fn is_numbered(text: &str) -> bool {
    let lines = || text.lines().filter(|line| !line.trim().is_empty()).take(200);
    lines().filter(|line| pattern!(r#"^[\s|"]*[0-9]+(?:[-–][0-9]+)?["\s]*[\s,;|.:]"#).is_match(line)).count() * 3
        > lines().count() * 2
}

pub fn from_text(text: &str, file_name: &str) -> Result<Reading, Refusal> {
    // Cutting millions of lines into rows takes seconds, so they are counted first.
    let has_a_number =
        |line: &&str| line.trim_start_matches([' ', '\t', '|', '"']).starts_with(|c: char| c.is_ascii_digit());
    require(text.lines().filter(has_a_number).nth(grid::MOST_LINES).is_none(), TOO_MANY_ROWS)?;
    let mut warnings = Vec::new();
    let is_a_sheet = [".csv", ".tsv"].iter().any(|ending| file_name.to_lowercase().ends_with(ending));
    let sketches = match delimited::cells(text, is_a_sheet)? {
        Some(cells) => grid::read(cells, &mut warnings)?,
        None => pasted::read(text, &mut warnings)?,
    };
    finish("Chart", sketches, file_name, warnings)
}

pub fn from_workbook(bytes: &[u8], file_name: &str) -> Result<Reading, Refusal> {
    let mut sheets = workbook::sheets(bytes)?;
    let mut warnings = Vec::new();
    let mut sketches = Vec::new();
    // A sheet of remarks is no chart, unless it is all there is.
    let any_numbered = sheets.iter().any(|(_, cells)| grid::is_numbered(cells));
    for (name, _) in sheets.extract_if(.., |(_, cells)| any_numbered && !grid::is_numbered(cells)) {
        warnings.push(format!("The sheet “{name}” has no numbered rows, so it is left out."));
    }
    let several = sheets.len() > 1;
    for (name, cells) in sheets {
        let read = grid::read(cells, &mut warnings)
            .map_err(|why| if several { Refusal::new(format!("{name}: {why}")) } else { why })?;
        let title =
            |own: String| if own.is_empty() && !pattern!(r"[0-9]$").is_match(&name) { name.clone() } else { own };
        sketches.extend(read.into_iter().map(|sketch| Sketch { title: title(sketch.title), ..sketch }));
    }
    finish("Chart from a workbook", sketches, file_name, warnings)
}

fn finish(
    format: &'static str,
    sketches: Vec<Sketch>,
    file_name: &str,
    mut warnings: Vec<String>,
) -> Result<Reading, Refusal> {
    require(!sketches.is_empty(), "No rows of a chart were found in that.")?;
    at_most(sketches.len(), 500, "charts in one import")?;
    let file_name = file_name.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).replace('_', " ");
    let charts = sketches.into_iter().map(|sketch| sketch.finish(&stem, &mut warnings)).collect::<Result<_, _>>()?;
    Ok(reading(format, charts, warnings))
}

impl Sketch {
    fn add(&mut self, line: usize, key: Key, text: String) -> Result<(), Refusal> {
        self.rows.push((line, key, text));
        require(self.rows.len() <= MOST_ROWS, TOO_MANY_ROWS)
    }

    fn next(&self) -> Option<i32> {
        self.rows.last().map(|(_, key, _)| key.high.saturating_add(1))
    }

    /// A row with no number takes the next that its dice can show.
    fn add_next(&mut self, line: usize, text: String) -> Result<(), Refusal> {
        let least = self.dice.as_deref().and_then(|dice| dice.split('d').next()?.parse().ok()).unwrap_or(1);
        let number = match self.next() {
            None if self.is_d66() => 11,
            Some(next) if self.is_d66() && next % 10 == 7 => next + 4,
            next => next.unwrap_or(least),
        };
        self.add(line, Key::of(number), text)
    }

    fn is_d66(&self) -> bool {
        self.dice.as_deref().is_some_and(|dice| dice.ends_with("d66"))
    }

    /// Ends a list whose rows had no numbers.
    fn listed(self, warnings: &mut Vec<String>) -> Result<Sketch, Refusal> {
        require(!self.rows.is_empty(), "That has a heading and no rows.")?;
        warnings.extend(self.dice.is_none().then(|| "The rows have no numbers, so they are numbered in order.".into()));
        Ok(self)
    }

    fn finish(self, file_stem: &str, warnings: &mut Vec<String>) -> Result<NamedChart, Refusal> {
        let name = text::name(if self.title.is_empty() { file_stem } else { &self.title }, "Chart", warnings);
        let named = if self.is_d66() { Some("1d6*10+1d6") } else { self.dice.as_deref() };
        let dice = named.and_then(|dice| dice.parse().ok());
        if let Some(named) = named.filter(|_| dice.is_none()) {
            warnings.push(format!("{name}: “{named}” can't be rolled here, so the rows pick the dice."));
        }
        let open = self.rows.iter().find(|(_, key, _)| key.open).map(|(line, ..)| *line);
        let mut rows = Vec::new();
        for (line, key, text) in self.rows {
            let refuse = |why: Refusal| Refusal::new(format!("Row {line} {why}"));
            if key.low == 100 && key.high < 100 {
                return Err(refuse(Refusal::new(
                    "needs a rising range, and 00 is read as 100. Number the rows from 01 to 00.",
                )));
            }
            // On a d10, a 0 after the 9 is ten.
            let key = if key == Key::of(0) && rows.last().is_some_and(|last: &Row| last.high == 9) {
                Key::of(10)
            } else {
                key
            };
            let row = Row::new(key.low, key.high, &text::untagged(&text)).map_err(refuse)?;
            warnings.extend(row.text.is_empty().then(|| format!("Row {line} has a number and no text.")));
            rows.push(row);
        }
        if !self.notes.is_empty() {
            warnings
                .push(format!("Text outside the rows is kept in the notes of {name}, from “{:.60}”.", self.notes[0]));
        }
        let notes = text::notes(&self.notes, &name, warnings);
        let chart = NamedChart { notes, ..NamedChart::new(name, dice, Chart::new(rows)?) };
        if let Some(line) = open.filter(|_| chart.dice.is_none()) {
            warnings.push(format!(
                "Row {line} is open-ended and no dice are named, so {} is rolled with {}. Name others in a heading, such as “2d6”.",
                chart.name,
                chart.rows.dice()
            ));
        }
        Ok(chart)
    }
}

/// A heading such as `d12 Loot` or `Loot (2d6)`: the dice, and the other words.
fn heading(line: &str) -> Option<(String, String)> {
    let line = text::bare(line);
    let shape = pattern!(
        r"(?i)^(?:roll +)?([0-9]?d(?:[0-9]{1,5}|%))(?:[\s:.,;|]+(.*))?$|^(.*?)[\s:,–-]*\((?:roll +)?([0-9]?d(?:[0-9]{1,5}|%))\)$"
    );
    let found = shape.captures(line).filter(|_| line.len() < 200)?;
    let either = |a, b| found.get(a).or(found.get(b)).map_or("", |part| part.as_str());
    Some((either(1, 4).to_lowercase(), text::titled(either(2, 3))))
}

/// A column's heading that says nothing of the chart.
fn is_generic(title: &str) -> bool {
    pattern!(r"(?i)^(?:details?|results?|effects?|text|description|entry|outcome|roll)?$").is_match(title.trim())
}
