use super::bounded::{Message, at_most};
use super::log::Line;
use super::refusal::{Refusal, require};
use crate::dice::{Die, Expr};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

const MOST_ROWS: usize = 200;
/// A longer chart is logged as the rows around the lit one.
const ROWS_SHOWN: usize = 7;

/// Rows of results, each for a range of totals.
///
/// ```
/// let chart: app::rules::common::chart::Chart = "1-2: Rats\nBats\n4-6: Nothing".parse().unwrap();
/// assert_eq!((chart.dice().to_string().as_str(), chart.text_at(3)), ("1d6", "Bats"));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Chart(Vec<Row>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Row {
    from: i32,
    to: i32,
    text: String,
}

impl Row {
    fn range(&self) -> String {
        if self.from == self.to { self.from.to_string() } else { format!("{}–{}", self.from, self.to) }
    }
}

impl Chart {
    pub fn of(rows: &[(i32, i32, &str)]) -> Chart {
        Chart(rows.iter().map(|&(from, to, text)| Row { from, to, text: text.into() }).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The dice that span the rows: 2 to 12 is 2d6.
    pub fn dice(&self) -> Expr {
        let (least, most) = (self.0.first().map_or(1, |row| row.from), self.0.last().map_or(1, |row| row.to));
        match (Die::try_from(most / least), Die::try_from(most - least + 1)) {
            (Ok(die), _) if least <= 4 && most % least == 0 => Expr::of(least as usize, die),
            (_, Ok(die)) => Expr::of(1, die).plus(least - 1),
            _ => Expr::flat(least),
        }
    }

    /// A total past either end reads the row at that end.
    fn index_at(&self, total: i32) -> usize {
        self.0.iter().position(|row| total <= row.to).unwrap_or(self.0.len().saturating_sub(1))
    }

    pub fn text_at(&self, total: i32) -> &str {
        self.0.get(self.index_at(total)).map_or("", |row| &row.text)
    }

    pub fn lit_at(&self, total: i32) -> Line {
        let lit = self.index_at(total);
        let first = lit.saturating_sub(ROWS_SHOWN / 2).min(self.0.len().saturating_sub(ROWS_SHOWN));
        let rows = self.0.iter().skip(first).take(ROWS_SHOWN).map(|row| (row.range(), row.text.clone()));
        Line::Chart { rows: rows.collect(), lit: lit - first }
    }
}

fn numbered(line: &str) -> Option<(i32, i32, &str)> {
    let (range, text) = line.split_once([':', '\t', '.'])?;
    let (from, to) = range.split_once(['-', '–', '—']).unwrap_or((range, range));
    Some((from.trim().parse().ok()?, to.trim().parse().ok()?, text))
}

impl FromStr for Chart {
    type Err = Refusal;

    /// One row a line, as `1-2: text`. A line without a number takes the next one.
    fn from_str(text: &str) -> Result<Chart, Refusal> {
        let mut rows: Vec<Row> = Vec::new();
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let (row, next) = (rows.len() + 1, rows.last().map(|row| row.to + 1));
            let (from, to, text) = numbered(line).unwrap_or((next.unwrap_or(1), next.unwrap_or(1), line));
            require(1 <= from && from <= to && to <= 1000, format!("Row {row} needs a rising range within 1–1000."))?;
            if let Some(next) = next.filter(|next| *next != from) {
                return Err(Refusal::new(format!("Row {row} starts at {from}, but the next number is {next}.")));
            }
            let text = text.parse::<Message>().map_err(|why| Refusal::new(format!("Row {row}: {why}")))?;
            rows.push(Row { from, to, text: text.to_string() });
            at_most(rows.len(), MOST_ROWS, "rows")?;
        }
        Ok(Chart(rows))
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|row| writeln!(f, "{}: {}", row.range(), row.text))
    }
}

super::words::stored_as_text!(Chart);
