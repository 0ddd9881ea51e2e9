//! Rows of results, each for a range of totals.

use super::bounded::at_most;
use super::log::Line;
use super::refusal::{Refusal, require};
use super::words::listed;
use crate::dice::{Die, Expr};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

pub const MOST_ROWS: usize = 10_000;
pub const TOO_MANY_ROWS: &str = "A chart has at most 10,000 rows.";
const LARGEST_TOTAL: i32 = 10_000;
const LONGEST_ROW: usize = 4000;
/// A longer chart is logged as the rows around the lit one, and those are cut short.
const ROWS_SHOWN: usize = 7;
const NEIGHBOURS_LENGTH: usize = 90;
const FLAWS_NAMED: usize = 8;

/// ```
/// let chart: app::rules::common::chart::Chart = "1-2: Rats\nBats\n4-6: Nothing".parse().unwrap();
/// assert_eq!((chart.dice().to_string().as_str(), chart.rows()[1].low), ("1d6", 3));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Chart(Vec<Row>);

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Row {
    pub low: i32,
    pub high: i32,
    pub text: String,
}

fn range(low: i32, high: i32) -> String {
    if low == high { low.to_string() } else { format!("{low}–{high}") }
}

impl Row {
    /// Its text becomes one line.
    pub fn new(low: i32, high: i32, text: &str) -> Result<Row, Refusal> {
        let fits = -LARGEST_TOTAL <= low && low <= high && high <= LARGEST_TOTAL;
        require(fits, "needs a rising range that ends by 10,000.")?;
        let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        let text = words.collect::<Vec<_>>().join(" ");
        require(text.chars().nth(LONGEST_ROW).is_none(), "is longer than 4,000 characters.")?;
        Ok(Row { low, high, text })
    }

    pub fn range(&self) -> String {
        range(self.low, self.high)
    }
}

impl Chart {
    pub fn of(rows: &[(i32, i32, &str)]) -> Chart {
        Chart(rows.iter().map(|&(low, high, text)| Row { low, high, text: text.into() }).collect())
    }

    /// Rows may overlap, and leave gaps.
    pub fn new(mut rows: Vec<Row>) -> Result<Chart, Refusal> {
        require(rows.len() <= MOST_ROWS, TOO_MANY_ROWS)?;
        rows.sort_by_key(|row| row.low);
        Ok(Chart(rows))
    }

    pub fn rows(&self) -> &[Row] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn span(&self) -> (i32, i32) {
        (self.0.first().map_or(1, |row| row.low), self.0.iter().map(|row| row.high).max().unwrap_or(1))
    }

    /// The dice that span the rows: 2 to 12 is 2d6.
    pub fn dice(&self) -> Expr {
        let (least, most) = self.span();
        match (Die::try_from(most / least.max(1)), Die::try_from(most - least + 1)) {
            (Ok(die), _) if (1..=4).contains(&least) && most % least == 0 => Expr::of(least as usize, die),
            (_, Ok(die)) => Expr::of(1, die).plus(least - 1),
            _ => Expr::flat(least),
        }
    }

    /// The places of the rows for a total. One past either end reads that end.
    pub fn at(&self, total: i32) -> Vec<usize> {
        let (least, most) = self.span();
        let total = total.clamp(least, most);
        (0..self.0.len()).filter(|at| (self.0[*at].low..=self.0[*at].high).contains(&total)).collect()
    }

    /// Shows `text` lit, in the place of that row.
    pub fn lighting(&self, lit: usize, text: &str, with_neighbours: bool) -> Line {
        let shown = if with_neighbours { ROWS_SHOWN } else { 1 };
        let first = lit.saturating_sub(shown / 2).min(self.0.len().saturating_sub(shown));
        let said = |(at, row): (usize, &Row)| match row.text.char_indices().nth(NEIGHBOURS_LENGTH) {
            _ if at == lit => (row.range(), text.into()),
            Some((end, _)) => (row.range(), format!("{}…", &row.text[..end])),
            None => (row.range(), row.text.clone()),
        };
        Line::Chart { rows: self.0.iter().enumerate().skip(first).take(shown).map(said).collect(), lit: lit - first }
    }

    /// For a chart of the rules' own, whose rows are plain text.
    pub fn lit_at(&self, total: i32) -> Line {
        let lit = self.at(total).first().copied().unwrap_or(0);
        self.lighting(lit, self.0.get(lit).map_or("", |row| &row.text), true)
    }

    /// Totals that have no row, and totals that have several. `can_come` says which the dice can show.
    pub fn flaws(&self, (least, most): (i32, i32), can_come: impl Fn(i32) -> bool) -> Vec<String> {
        let (mut gaps, mut overlaps, mut reached) = (Vec::new(), Vec::new(), None);
        for row in &self.0 {
            gaps.push((reached.map_or(least, |reached| reached + 1), row.low - 1));
            overlaps.extend(reached.map(|reached: i32| (row.low, reached.min(row.high))));
            reached = reached.max(Some(row.high));
        }
        gaps.extend(reached.map(|reached| (reached + 1, most)));
        gaps.retain(|&(low, high)| (low..=high).take(100).any(&can_come));
        let beyond = self.0.iter().filter(|row| row.high < least || row.low > most).map(|row| (row.low, row.high));
        let sentence = |mut spans: Vec<(i32, i32)>, start: &str| {
            spans.retain(|(low, high)| low <= high);
            spans.dedup();
            let more = (spans.len() > FLAWS_NAMED).then(|| format!("{} more", spans.len() - FLAWS_NAMED));
            let named = spans.iter().take(FLAWS_NAMED).map(|&(low, high)| range(low, high));
            (!spans.is_empty()).then(|| format!("{start} {}.", listed(named.chain(more))))
        };
        let all = [
            sentence(gaps, "A gap: there is no row for"),
            sentence(overlaps, "An overlap: more than one row is read on"),
            sentence(beyond.collect(), "The dice never reach"),
        ];
        all.into_iter().flatten().collect()
    }

    /// A chart that a rule rolls must have one row for each total.
    pub fn unbroken(&self) -> Result<(), Refusal> {
        self.0.windows(2).zip(2..).try_for_each(|(pair, row)| {
            let (low, next) = (pair[1].low, pair[0].high + 1);
            require(low == next, format!("Row {row} starts at {low}, but the next number is {next}."))
        })
    }
}

fn numbered(line: &str) -> Option<(i32, i32, &str)> {
    let (range, text) = line.split_once([':', '\t', '.'])?;
    // A dash at the very start is a minus sign.
    let dash = range.char_indices().skip(1).find(|(_, c)| ['-', '–', '—'].contains(c));
    let (low, high) = dash.map_or((range, range), |(at, dash)| (&range[..at], &range[at + dash.len_utf8()..]));
    let number = |digits: &str| if digits.trim() == "00" { Some(100) } else { digits.trim().parse().ok() };
    Some((number(low)?, number(high)?, text))
}

impl FromStr for Chart {
    type Err = Refusal;

    /// One row a line, as `1-2: text`. A line without a number takes the next one.
    fn from_str(text: &str) -> Result<Chart, Refusal> {
        let mut rows: Vec<Row> = Vec::new();
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let next = rows.last().map_or(1, |row| row.high + 1);
            let (low, high, text) = numbered(line).unwrap_or((next, next, line));
            rows.push(Row::new(low, high, text).map_err(|why| Refusal::new(format!("Row {} {why}", rows.len() + 1)))?);
            at_most(rows.len(), MOST_ROWS, "rows")?;
        }
        Chart::new(rows)
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|row| writeln!(f, "{}: {}", row.range(), row.text))
    }
}

super::words::stored_as_text!(Chart);
