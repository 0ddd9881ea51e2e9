//! Cuts CSV, TSV and Markdown tables into cells. The separator is the one that leaves a column of keys.

use super::grid::{self, Cells, MOST_COLUMNS, MOST_LINES};
use crate::import::text;
use crate::rules::common::chart::TOO_MANY_ROWS;
use crate::rules::common::prelude::*;

const SAMPLE_LINES: usize = 200;

fn has_quoting(text: &str, separator: u8) -> bool {
    // A tab-separated paste has no quoting, and may start a row with a quotation.
    let pairs_up = |line: &str| {
        line.split('\t').all(|cell| !cell.starts_with('"') || cell.ends_with('"') || cell.matches('"').count() % 2 == 1)
    };
    separator != b'\t' || text.lines().all(pairs_up)
}

/// The line of a quotation mark that takes in the rows below, up to the end or to the mark that opens another cell.
fn unclosed(text: &str, separator: u8) -> Option<usize> {
    let mut bytes = text.trim_end().bytes().peekable();
    let mut line = 1;
    let mut starts_a_cell = true;
    let mut opened: Option<usize> = None;
    while let Some(byte) = bytes.next() {
        if byte == b'"' && opened.is_none() {
            opened = starts_a_cell.then_some(line);
        } else if byte == b'"' && bytes.next_if_eq(&b'"').is_none() {
            let ends_a_cell = bytes.peek().is_none_or(|next| [separator, b'\n', b' '].contains(next));
            if !ends_a_cell && opened != Some(line) {
                return opened;
            }
            opened = None;
        }
        line += usize::from(byte == b'\n');
        starts_a_cell = byte == separator || byte == b'\n';
    }
    opened.filter(|from| *from < line)
}

fn separated(text: &str, separator: u8, most: usize) -> Cells {
    let quoting = has_quoting(text, separator);
    let spaced = format!("{} \"", char::from(separator));
    let text =
        if text.lines().take(SAMPLE_LINES).any(|line| line.starts_with('"') && line.contains(&format!("\"{spaced}")))
            || is_spaced(text, &spaced)
        {
            text.replace(&spaced, &spaced.replace(' ', ""))
        } else {
            text.into()
        };
    let mut reader = csv::ReaderBuilder::new();
    let reader =
        reader.has_headers(false).flexible(true).quoting(quoting).delimiter(separator).from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        // The reader counts from the end of the record before, so blank lines between them are added here.
        let (byte, line) = record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
        let blank = text.as_bytes().iter().skip(byte).take_while(|byte| **byte == b'\n').count();
        (line + blank, record.iter().map(|cell| cell.trim().to_string()).collect())
    };
    reader.into_records().flatten().take(most).map(row).collect()
}

/// Whether a space follows the separator even before a quoted cell, as in `1, "Rats, many"`.
fn is_spaced(text: &str, spaced: &str) -> bool {
    text.lines().take(SAMPLE_LINES).any(|line| {
        line.split_once(spaced).is_some_and(|(before, _)| !before.contains('"') && line.trim_end().ends_with('"'))
    })
}

fn piped(text: &str, most: usize) -> Cells {
    let cells = |line: &str| {
        let line = line.trim().replace("\\|", "\u{1}");
        let line = line.strip_prefix('|').map_or(line.as_str(), |inner| inner.strip_suffix('|').unwrap_or(inner));
        line.split('|').map(|cell| unmarked(&cell.replace('\u{1}', "|"))).collect()
    };
    let is_rule = |line: &str| line.contains("--") && line.chars().all(|c| "|-:+= ".contains(c));
    text.lines()
        .zip(1..)
        .filter(|(line, _)| !is_rule(line))
        .take(most)
        .map(|(line, number)| (number, cells(line)))
        .collect()
}

fn unmarked(cell: &str) -> String {
    let cell = pattern!(r"\*\*([^*]+)\*\*|__([^_]+)__|\*([^* ][^*]*)\*|`([^`]+)`").replace_all(cell, "$1$2$3$4");
    text::one_line(&pattern!(r"\\([\\*_\[\]#])").replace_all(&cell, "$1"))
}

/// None if it is running text.
pub fn cells(text: &str, is_a_sheet: bool) -> Result<Option<Cells>, Refusal> {
    let declared = pattern!(r#"\A"?sep=([,;\t|])"?"#).captures(text);
    let text = declared.as_ref().map_or(text, |found| &text[found[0].len()..]);
    let cut = |separator, most| if separator == b'|' { piped(text, most) } else { separated(text, separator, most) };
    let candidates = declared.map_or(b",;|\t".to_vec(), |found| found[1].bytes().collect());
    // A table may be a small part of a Markdown page.
    let is_markdown = pattern!(r"(?m)^ *\|? *:?-{2,}:? *\|").is_match(text);
    let scored =
        candidates.iter().filter(|it| text.as_bytes().contains(it)).map(|&it| (grid::fit(&cut(it, SAMPLE_LINES)), it));
    let separator = match scored.max() {
        _ if is_markdown => b'|',
        Some((fit, separator)) if fit >= 40 => separator,
        _ if is_a_sheet && !super::is_numbered(text) => {
            let used = |separator: &u8| {
                text.lines().take(SAMPLE_LINES).filter(|line| line.as_bytes().contains(separator)).count()
            };
            let lines = text.lines().take(SAMPLE_LINES).filter(|line| !line.trim().is_empty()).count();
            // In a list of one column, a comma is part of the text.
            candidates.into_iter().find(|separator| used(separator) >= lines).unwrap_or(0)
        }
        _ => return Ok(None),
    };
    if let Some(line) = unclosed(text, separator).filter(|_| separator != b'|' && has_quoting(text, separator)) {
        return Err(Refusal::new(format!(
            "Row {line} opens a quotation mark and never closes it, which would swallow the rows below. Close it or take it out."
        )));
    }
    let mut cells = cut(separator, usize::MAX);
    cells.retain(|(_, row)| row.iter().any(|cell| !cell.is_empty()));
    require(cells.len() <= MOST_LINES, TOO_MANY_ROWS)?;
    for (line, row) in &mut cells {
        row.truncate(row.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        require(row.len() <= MOST_COLUMNS, format!("Row {line} has more than {MOST_COLUMNS} cells."))?;
    }
    // Typed by hand, a row's own commas have no quotes around them.
    let width = cells.iter().map(|(_, row)| row.len()).filter(|width| *width > 1).min().unwrap_or(0);
    if width == 2 && b",;".contains(&separator) {
        let glue = format!("{} ", char::from(separator));
        let is_keyed = |row: &[String]| {
            super::Key::read(&row[0]).is_some()
                && row[2..].iter().all(|cell| !cell.is_empty() && super::Key::read(cell).is_none())
        };
        let has_wide_heading = cells.iter().any(|(_, row)| row.len() > 2 && super::Key::read(&row[0]).is_none());
        for (_, row) in cells.iter_mut().filter(|(_, row)| !has_wide_heading && row.len() > 2 && is_keyed(row)) {
            *row = vec![row[0].clone(), row[1..].join(&glue)];
        }
    }
    Ok(Some(cells))
}
