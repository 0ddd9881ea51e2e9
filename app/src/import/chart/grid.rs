//! Finds charts among cells: titles and headings above, keys in any column, and several pairs of columns side by side.

use super::key::{self, Key};
use super::{Sketch, heading, is_generic};
use crate::import::text;
use crate::rules::common::prelude::*;
use std::collections::HashSet;

pub const MOST_COLUMNS: usize = 100;
/// Room for a full chart with its headings and wrapped lines.
pub const MOST_LINES: usize = 30_000;

/// Rows of cells, each with its number in the file.
pub type Cells = Vec<(usize, Vec<String>)>;
type Line = (usize, Vec<String>);

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}

fn filled(row: &[String]) -> Vec<&str> {
    row.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
}

fn is_keyed(cell: &str) -> bool {
    Key::read(cell).is_some() || key::is_date(cell)
}

/// Of a hundred rows, how many have a key and something beside it.
pub fn fit(rows: &[Line]) -> usize {
    let rows: Vec<Vec<&str>> = rows.iter().map(|(_, row)| filled(row)).filter(|row| !row.is_empty()).collect();
    let keyed =
        rows.iter().filter(|row| row.len() > 1 && row.iter().take(MOST_COLUMNS).any(|cell| is_keyed(cell))).count();
    let tabbed_throughout = keyed > 1
        && rows.iter().all(|row| row.len() > 1 || Key::read(row[0].split(' ').next().unwrap_or_default()).is_none());
    (100 * keyed / rows.len().max(1)).max(if tabbed_throughout && keyed * 5 > rows.len() { 40 } else { 0 })
}

pub fn is_numbered(rows: &[Line]) -> bool {
    fit(&rows[..rows.len().min(200)]) >= 40
}

fn is_key_heading(cell: &str) -> bool {
    heading(cell).is_some_and(|(_, rest)| is_generic(&rest))
        || pattern!(r"(?i)^(?:roll|die|dice|range|total|#|no\.?|number|low|min|from)$").is_match(cell)
}

/// How a column's cells read as keys.
#[derive(Clone, Copy)]
struct Column {
    keys: Option<Key>,
    /// Each key follows the one before, but for a few.
    runs_on: bool,
    headed: bool,
}

fn column(rows: &[Line], at: usize) -> Column {
    let cells = || rows.iter().map(|(_, row)| cell(row, at)).filter(|cell| !cell.is_empty());
    let keys: Vec<Key> = cells().filter_map(Key::read).collect();
    let dates = cells().filter(|cell| key::is_date(cell)).count();
    let body = cells().skip_while(|cell| !is_keyed(cell)).count();
    let mostly = (keys.len() + dates) * 3 > body && body > 0;
    let following = keys.windows(2).filter(|pair| pair[1].low == pair[0].high + 1).count();
    let span =
        Key { low: keys.first().map_or(0, |key| key.low), high: keys.last().map_or(0, |key| key.high), open: false };
    Column {
        keys: mostly.then_some(span),
        runs_on: (following + dates) * 2 >= keys.len() + dates && following > 0,
        headed: cells().take_while(|cell| !is_keyed(cell)).any(is_key_heading),
    }
}

/// One set of columns: the keys, perhaps the ranges' upper ends, and the text.
struct Set {
    keys: usize,
    highs: Option<usize>,
    texts: Vec<usize>,
}

fn sets(rows: &[Line]) -> Vec<Set> {
    let width = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
    let columns: Vec<Column> = (0..width).map(|at| column(rows, at)).collect();
    let leftmost = (0..width).find(|at| rows.iter().any(|(_, row)| !cell(row, *at).is_empty()));
    let keyed = || (0..width).filter(|at| columns[*at].keys.is_some());
    let first = (keyed().find(|at| columns[*at].headed))
        .or_else(|| keyed().find(|at| Some(*at) == leftmost || columns[*at].runs_on));
    let Some(first) = first.filter(|_| width > 1) else { return Vec::new() };
    // Two columns that meet end to end, row after row, are the ends of ranges.
    let ends = |low: usize, high: usize| {
        let pairs: Vec<_> =
            rows.iter().filter_map(|(_, row)| Key::read(cell(row, low)).zip(Key::read(cell(row, high)))).collect();
        let meeting = pairs.windows(2).filter(|pair| pair[1].0.low == pair[0].1.high + 1).count();
        meeting > 0
            && meeting * 2 >= pairs.len()
            && pairs.iter().all(|(low, high)| low.low == low.high && low.low <= high.low)
    };
    let highs_of = |keys: usize| Some(keys + 1).filter(|high| width > 2 && *high < width && ends(keys, *high));
    let mut starts = vec![first];
    for at in keyed().filter(|at| *at > first + 1) {
        let last = starts[starts.len() - 1];
        let goes_on = columns[last]
            .keys
            .zip(columns[at].keys)
            .is_some_and(|(a, b)| b.low == a.high + 1 || (b.low == a.low && columns[at].runs_on));
        let has_text = at + 1 < width && at > highs_of(last).unwrap_or(last) + 1;
        starts.extend((has_text && (columns[at].headed || goes_on)).then_some(at));
    }
    let set = |(index, &keys): (usize, &usize)| {
        let highs = highs_of(keys);
        let end = starts.get(index + 1).copied().unwrap_or(width);
        Set {
            keys,
            highs,
            texts: (if index == 0 { 0 } else { keys }..end).filter(|at| *at != keys && Some(*at) != highs).collect(),
        }
    };
    starts.iter().enumerate().map(set).collect()
}

pub fn read(rows: Cells, warnings: &mut Vec<String>) -> Result<Vec<Sketch>, Refusal> {
    let sets = sets(&rows);
    if sets.is_empty() {
        return unnumbered(&rows, warnings).map(|sketch| vec![sketch]);
    }
    let mut sketches: Vec<Sketch> = Vec::new();
    for set in &sets {
        for sketch in down(&rows, set, warnings)? {
            match sketches.last_mut() {
                // A long chart is printed in several columns.
                Some(last) if sets.len() > 1 && last.next() == sketch.rows.first().map(|(_, key, _)| key.low) => {
                    let known: HashSet<String> = last.notes.iter().cloned().collect();
                    last.notes.extend(sketch.notes.into_iter().filter(|note| !known.contains(note)));
                    sketch.rows.into_iter().try_for_each(|(line, key, text)| last.add(line, key, text))?
                }
                _ => sketches.push(sketch),
            }
        }
    }
    if let [set] = sets.as_slice() {
        heed_heading(&rows, set, &mut sketches, warnings);
    }
    Ok(sketches)
}

/// The heading over the keys may say that they are something else: weights, or prices that happen to rise by one.
fn heed_heading(rows: &[Line], set: &Set, sketches: &mut [Sketch], warnings: &mut Vec<String>) {
    let above = rows.iter().take_while(|(_, row)| !is_keyed(cell(row, set.keys)));
    let Some((line, row)) = above.filter(|(_, row)| !cell(row, set.keys).is_empty()).last() else { return };
    let title = cell(row, set.keys);
    let says_weights = filled(row).len() > 1 && pattern!(r"(?i)^(?:weights?|weighting|frequency)$").is_match(title);
    let can_weigh = sketches.iter().flat_map(|it| &it.rows).all(|(_, key, _)| key.low > 0 && key.low == key.high);
    let follows_text = row.iter().take(set.keys).any(|it| !it.is_empty());
    if says_weights && can_weigh {
        for sketch in sketches {
            let mut reached: i32 = 0;
            for (_, key, _) in &mut sketch.rows {
                *key = Key { low: reached.saturating_add(1), high: reached.saturating_add(key.low), open: false };
                reached = key.high;
            }
        }
        warnings
            .push(format!("Row {line}: “{title}” is read as weights, so a row of weight 3 comes up on three numbers."));
    } else if says_weights || (follows_text && !is_key_heading(title)) {
        warnings.push(format!(
            "Row {line}: the column “{title:.40}” is read as the numbers rolled. If it is not, add a column headed “Roll”."
        ));
    }
}

/// Takes in what stood above a chart's first row. The last line with several cells holds the columns' headings.
fn head(sketch: &mut Sketch, above: &[&Line], set: &Set) {
    let headings = above.iter().rposition(|(_, row)| filled(row).len() > 1 || is_key_heading(cell(row, set.keys)));
    let mut titles: Vec<String> = Vec::new();
    for (index, (_, row)) in above.iter().enumerate() {
        if Some(index) == headings {
            sketch.dice = heading(cell(row, set.keys)).map(|(dice, _)| dice).or(sketch.dice.take());
        } else if titles.last() != Some(&filled(row).join(" ")) {
            titles.push(filled(row).join(" "));
        }
    }
    let title = titles
        .iter()
        .rposition(|line| line.starts_with('#'))
        .or((!titles.is_empty()).then_some(0))
        .map(|at| titles.remove(at));
    let column = headings
        .and_then(|at| set.texts.iter().map(|column| cell(&above[at].1, *column)).find(|cell| !cell.is_empty()));
    let title = title.or(column.filter(|title| !is_generic(title)).map(String::from)).unwrap_or_default();
    let (dice, title) =
        heading(&title).map_or((None, text::titled(&text::untagged(&title))), |(dice, title)| (Some(dice), title));
    (sketch.title, sketch.dice) = (title, sketch.dice.take().or(dice));
    sketch.notes.extend(titles);
}

/// The charts in one set of columns. Another starts where the keys start again under a heading.
fn down(rows: &[Line], set: &Set, warnings: &mut Vec<String>) -> Result<Vec<Sketch>, Refusal> {
    let words = |row: &[String]| {
        set.texts.iter().map(|at| cell(row, *at)).filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(" · ")
    };
    let (mut sketches, mut pending, mut seen): (Vec<Sketch>, Vec<&Line>, Vec<&Line>) = Default::default();
    for line @ (number, row) in rows {
        let keys = cell(row, set.keys);
        let Some(mut key) = Key::read(keys).filter(|_| !(sketches.is_empty() && is_a_year(keys, row))) else {
            if (key::is_date(keys) && !words(row).is_empty()) || (sketches.is_empty() && is_a_slip(keys, row, &pending))
            {
                return Err(key::refusal(*number, keys));
            }
            pending.extend((!keys.is_empty() || !words(row).is_empty()).then_some(line));
            continue;
        };
        if let Some(high) = set.highs.map(|at| cell(row, at)).filter(|high| !high.is_empty()) {
            key.high = Key::read(high).ok_or_else(|| key::refusal(*number, high))?.high;
        }
        match sketches.last_mut() {
            Some(sketch) if pending.is_empty() || sketch.rows.last().is_some_and(|(_, last, _)| key.low > last.low) => {
                // A page break repeats the headings.
                for (number, row) in pending.drain(..).filter(|line| seen.iter().all(|heading| heading.1 != line.1)) {
                    let keys = cell(row, set.keys);
                    require(keys.is_empty() || words(row).is_empty(), key::refusal(*number, keys).reason)?;
                    warnings.push(format!("Row {number} has no number, so it is read as more of the row above."));
                    if let Some((.., text)) = sketch.rows.last_mut() {
                        *text += &format!(" {keys}{}", words(row));
                    }
                }
            }
            _ => {
                seen = std::mem::take(&mut pending);
                seen.drain(..seen.len().saturating_sub(1000));
                sketches.push(Sketch::default());
                if let Some(sketch) = sketches.last_mut() {
                    head(sketch, &seen, set);
                }
            }
        }
        sketches.last_mut().into_iter().try_for_each(|sketch| sketch.add(*number, key, words(row)))?;
    }
    for (number, row) in pending {
        let keys = cell(row, set.keys);
        require(
            !keys.contains(char::is_numeric) || keys.len() > 20 || words(row).is_empty(),
            key::refusal(*number, keys).reason,
        )?;
        if let Some(sketch) = sketches.last_mut() {
            sketch.notes.push(filled(row).join(" "));
        }
    }
    Ok(sketches)
}

/// A title row may be no more than a year.
fn is_a_year(keys: &str, row: &[String]) -> bool {
    keys.len() == 4 && keys.starts_with("20") && filled(row).len() == 1
}

/// Under the columns' headings, a cell with digits in it was meant as a key.
fn is_a_slip(keys: &str, row: &[String], above: &[&Line]) -> bool {
    let headed = above.last().is_some_and(|(_, row)| row.iter().any(|cell| is_key_heading(cell)));
    keys.starts_with(|c: char| c.is_numeric() || "#<>≤≥".contains(c))
        && filled(row).len() > 1
        && !is_key_heading(keys)
        && (headed || heading(keys).is_none())
}

/// A plain list. Its first row is a heading if it names dice, or says nothing.
fn unnumbered(rows: &[Line], warnings: &mut Vec<String>) -> Result<Sketch, Refusal> {
    let mut sketch = Sketch::default();
    let mut rows = rows.iter().map(|(line, row)| (*line, filled(row))).peekable();
    if let Some((line, first)) =
        rows.next_if(|(_, row)| heading(row[0]).is_some() || row.iter().any(|cell| is_generic(cell)))
    {
        (sketch.dice, sketch.title) =
            heading(&first.join(" ")).map_or((None, String::new()), |(dice, title)| (Some(dice), title));
        if sketch.dice.is_none() && !first.iter().all(|cell| is_generic(cell)) {
            warnings.push(format!("Row {line}, “{:.60}”, is read as the columns' headings.", first.join(" · ")));
        }
    }
    for (line, row) in rows {
        let is_threshold = row.len() > 1 && row[0].starts_with(['<', '>', '≤', '≥']);
        require(!is_threshold && !key::is_date(row[0]), key::refusal(line, row[0]).reason)?;
        sketch.add_next(line, row.join(" · "))?;
    }
    sketch.listed(warnings)
}
