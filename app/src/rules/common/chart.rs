//! Rows of results, each for a range of totals.

use crate::dice::{Die, Expr, Formula};
use crate::rules::engine::bounded::at_most;
use crate::rules::engine::log::Line;
use crate::rules::engine::refusal::{Refusal, require};
use crate::rules::engine::words::listed;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, fmt, str::FromStr};

pub const MOST_ROWS: usize = 10_000;
pub const TOO_MANY_ROWS: &str = "A chart has at most 10,000 rows.";
const LARGEST_TOTAL: i32 = 10_000;
const LONGEST_ROW: usize = 4000;
/// A longer chart is logged as the rows around the lit one, and those are cut short.
const ROWS_SHOWN: usize = 7;
const NEIGHBOURS_LENGTH: usize = 90;
const FLAWS_NAMED: usize = 8;
const DASHES: [char; 3] = ['-', '–', '—'];

/// ```
/// let chart: app::rules::common::chart::Chart = "1-2: Rats\nBats\n4-6: Nothing".parse().unwrap();
/// assert_eq!((chart.dice().to_string().as_str(), chart.rows()[1].low), ("1d6", 3));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Chart {
    rows: Vec<Row>,
    /// Found once, since every list of charts looks for loops.
    calls: BTreeSet<String>,
}

/// The text for a range of totals.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Row {
    pub low: i32,
    pub high: i32,
    pub text: String,
}

fn range(low: i32, high: i32) -> String {
    if low == high { low.to_string() } else { format!("{low}–{high}") }
}

/// What is between `[[` and `]]` is dice, or else the name of a chart.
pub fn bracketed_dice(inner: &str) -> Option<Formula> {
    let could_be = inner.contains(['d', 'D']) && inner.contains(|c: char| c.is_ascii_digit() || c == '%' || c == 'F');
    could_be.then(|| inner.parse::<Formula>().ok()).flatten().filter(|dice| dice.has_dice() && dice.comment.is_empty())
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
        Chart::sorted(rows.iter().map(|&(low, high, text)| Row { low, high, text: text.into() }).collect())
    }

    fn sorted(rows: Vec<Row>) -> Chart {
        let bracketed =
            rows.iter().flat_map(|row| row.text.split("[[").skip(1)).filter_map(|rest| rest.split_once("]]"));
        let names = bracketed.map(|(inner, _)| inner).filter(|inner| bracketed_dice(inner).is_none());
        Chart { calls: names.map(|name| name.trim().to_lowercase()).collect(), rows }
    }

    /// The names of the charts that its rows call, in lower case.
    pub fn calls(&self) -> &BTreeSet<String> {
        &self.calls
    }

    /// Rows may overlap, and leave gaps.
    pub fn new(mut rows: Vec<Row>) -> Result<Chart, Refusal> {
        require(rows.len() <= MOST_ROWS, TOO_MANY_ROWS)?;
        rows.sort_by_key(|row| row.low);
        Ok(Chart::sorted(rows))
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn span(&self) -> (i32, i32) {
        (self.rows.first().map_or(1, |row| row.low), self.rows.iter().map(|row| row.high).max().unwrap_or(1))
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
        (0..self.rows.len()).filter(|at| (self.rows[*at].low..=self.rows[*at].high).contains(&total)).collect()
    }

    /// Shows `text` lit, in the place of that row.
    pub fn lighting(&self, lit: usize, text: &str, with_neighbours: bool) -> Line {
        let shown = if with_neighbours { ROWS_SHOWN } else { 1 };
        let first = lit.saturating_sub(shown / 2).min(self.rows.len().saturating_sub(shown));
        let said = |(at, row): (usize, &Row)| match row.text.char_indices().nth(NEIGHBOURS_LENGTH) {
            _ if at == lit => (row.range(), text.into()),
            Some((end, _)) => (row.range(), format!("{}…", &row.text[..end])),
            None => (row.range(), row.text.clone()),
        };
        Line::Chart { rows: self.rows.iter().enumerate().skip(first).take(shown).map(said).collect(), lit: lit - first }
    }

    /// For a chart of the rules' own, whose rows are plain text.
    pub fn lit_at(&self, total: i32) -> Line {
        let lit = self.at(total).first().copied().unwrap_or(0);
        self.lighting(lit, self.rows.get(lit).map_or("", |row| &row.text), true)
    }

    /// Totals that have no row, and totals that have several. `can_come` says which the dice can show.
    pub fn flaws(&self, (least, most): (i32, i32), can_come: impl Fn(i32) -> bool) -> Vec<String> {
        let mut gaps = Vec::new();
        let mut overlaps = Vec::new();
        let mut reached = None;
        for row in &self.rows {
            gaps.push((reached.map_or(least, |reached| reached + 1), row.low - 1));
            overlaps.extend(reached.map(|reached: i32| (row.low, reached.min(row.high))));
            reached = reached.max(Some(row.high));
        }
        gaps.extend(reached.map(|reached| (reached + 1, most)));
        gaps.retain(|&(low, high)| (low..=high).take(100).any(&can_come));
        let beyond = self.rows.iter().filter(|row| row.high < least || row.low > most).map(|row| (row.low, row.high));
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
        self.rows.windows(2).zip(2..).try_for_each(|(pair, row)| {
            let low = pair[1].low;
            let next = pair[0].high + 1;
            require(low == next, format!("Row {row} starts at {low}, but the next number is {next}."))
        })
    }
}

fn number(digits: &str) -> Option<i32> {
    if digits.trim() == "00" { Some(100) } else { digits.trim().parse().ok() }
}

fn span_in(range: &str) -> Option<(i32, i32)> {
    // A dash at the very start is a minus sign.
    let dash = range.char_indices().skip(1).find(|(_, c)| DASHES.contains(c));
    let (low, high) = dash.map_or((range, range), |(at, dash)| (&range[..at], &range[at + dash.len_utf8()..]));
    number(low).zip(number(high))
}

/// A line that starts with its number or range.
struct Numbered<'a> {
    low: i32,
    high: i32,
    text: &'a str,
    /// Only a space follows the number, so it could be the 3 of "3 wolves".
    is_bare: bool,
}

fn numbered(line: &str) -> Option<Numbered<'_>> {
    let set_off = line.split_once([':', '\t', '.', ')', '|']).and_then(|(range, text)| Some((span_in(range)?, text)));
    if let Some(((low, high), text)) = set_off {
        return Some(Numbered { low, high, text, is_bare: false });
    }
    // A range is three words at most, as in "1 - 2".
    let mut ends: Vec<usize> = line.match_indices(char::is_whitespace).map(|(at, _)| at).take(3).collect();
    ends.reverse();
    let ((low, high), rest) = ends.into_iter().find_map(|at| Some((span_in(&line[..at])?, line[at..].trim_start())))?;
    let dashed = rest.strip_prefix(DASHES).filter(|text| text.starts_with(' '));
    Some(Numbered { low, high, text: dashed.unwrap_or(rest), is_bare: low == high && dashed.is_none() })
}

impl FromStr for Chart {
    type Err = Refusal;

    /// One row a line, as `1-2: text` or `1-2 text`. A line without a number takes the next one.
    fn from_str(text: &str) -> Result<Chart, Refusal> {
        let mut rows: Vec<Row> = Vec::new();
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
        while let Some(line) = lines.next() {
            let next = rows.last().map_or(1, |row| row.high + 1);
            let following = lines.peek().and_then(|line| numbered(line)).map(|row| row.low);
            let is_in_turn =
                |row: &Numbered| row.low == next || (rows.is_empty() && following == row.low.checked_add(1));
            let (low, high, text) = match numbered(line) {
                Some(row) if !row.is_bare || is_in_turn(&row) => (row.low, row.high, row.text),
                _ => (next, next, line),
            };
            rows.push(Row::new(low, high, text).map_err(|why| Refusal::new(format!("Row {} {why}", rows.len() + 1)))?);
            at_most(rows.len(), MOST_ROWS, "rows")?;
        }
        Chart::new(rows)
    }
}

impl fmt::Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.rows.iter().try_for_each(|row| writeln!(f, "{}: {}", row.range(), row.text))
    }
}

crate::rules::engine::words::stored_as_text!(Chart);
