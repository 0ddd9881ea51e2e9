//! The SRD's layout: a table of labelled rows, with a column for each creature.

use super::{Printed, is_size_line};
use crate::import::text;

const MOST_COLUMNS: usize = 12;

/// Each label, and how its variants start once they are in lower case.
const LABELS: [(&str, &[&str]); 21] = [
    ("Hit Dice", &["hit dic", "hit die"]),
    ("Initiative", &["initiative"]),
    ("Speed", &["speed"]),
    ("Armor Class", &["armor class", "armour class", "ac"]),
    ("Base Attack/Grapple", &["base attack", "base atk"]),
    ("Full Attack", &["full attack", "full atk"]),
    ("Attack", &["attack"]),
    ("Space/Reach", &["space", "face"]),
    ("Special Attacks", &["special attack"]),
    ("Special Qualities", &["special qual"]),
    ("Saves", &["saves"]),
    ("Abilities", &["abilities"]),
    ("Skills", &["skills"]),
    ("Feats", &["feats"]),
    ("Environment", &["environment", "climate"]),
    ("Organization", &["organi"]),
    ("Challenge Rating", &["challenge rating", "cr"]),
    ("Treasure", &["treasure"]),
    ("Alignment", &["alignment"]),
    ("Advancement", &["advancement"]),
    ("Level Adjustment", &["level adj"]),
];

/// A Markdown table's cells are as good as tabs.
fn cells(line: &str) -> Vec<&str> {
    let line = line.trim();
    let separator = if line.starts_with('|') { '|' } else { '\t' };
    line.trim_matches('|').split(separator).map(text::bare).collect()
}

fn labelled(line: &str) -> Option<(&'static str, Vec<&str>)> {
    let mut cells = cells(line);
    let (label, rest) = cells[0].split_once(':').or((cells.len() > 1).then_some((cells[0], "")))?;
    let label = Some(label.trim()).filter(|label| label.len() <= 22)?.to_lowercase();
    let fits = |start: &&str| if start.len() == 2 { label == *start } else { label.starts_with(start) };
    let (label, _) = LABELS.iter().find(|(_, starts)| starts.iter().any(fits))?;
    cells[0] = text::bare(rest);
    cells.drain(..usize::from(cells[0].is_empty()));
    Some((label, cells))
}

fn filled(line: &str) -> Vec<&str> {
    cells(line).into_iter().filter(|cell| !cell.chars().all(|c| "-: ".contains(c))).collect()
}

pub fn cut(lines: &[&str]) -> Vec<Printed> {
    let is_start = |at: &usize| {
        lines[*at].contains(['d', 'D']) && labelled(lines[*at]).is_some_and(|(label, _)| label == "Hit Dice")
    };
    let starts: Vec<usize> = (0..lines.len()).filter(is_start).collect();
    // Above each come its size and type, perhaps the columns' names, and a title.
    let heading = |start: usize| {
        let is_heading = |at: &usize| labelled(lines[*at]).is_none() && !lines[*at].trim_end().ends_with('.');
        (start.saturating_sub(4)..start).rev().take_while(is_heading).last().unwrap_or(start)
    };
    let ends = starts.iter().skip(1).map(|start| heading(*start)).chain([lines.len()]);
    let mut all: Vec<Printed> = starts
        .iter()
        .zip(ends)
        .flat_map(|(&start, end)| table(&lines[heading(start)..start], &lines[start..end]))
        .collect();
    if let (Some(first), Some(start)) = (all.first_mut(), starts.first()) {
        let mut above: Vec<String> = lines.iter().take(heading(*start)).map(|line| text::one_line(line)).collect();
        above.append(&mut first.above);
        first.above = above;
    }
    all
}

fn table(heading: &[&str], body: &[&str]) -> Vec<Printed> {
    let columns = labelled(body[0])
        .map_or(1, |(_, cells)| cells.iter().filter(|cell| !cell.is_empty()).count())
        .clamp(1, MOST_COLUMNS);
    let mut heading: Vec<Vec<&str>> =
        heading.iter().map(|line| filled(line)).filter(|cells| !cells.is_empty()).collect();
    let kinds = heading.pop_if(|cells| is_size_line(cells[0])).unwrap_or_default();
    let names = heading.pop().unwrap_or_default();
    let mut all: Vec<Printed> = (0..columns)
        .map(|column| Printed {
            name: text::titled(names.get(column).or(names.first()).unwrap_or(&"")),
            kind: kinds.get(column).or(kinds.first()).unwrap_or(&"").to_string(),
            ..Printed::default()
        })
        .collect();
    // A title that a column's name repeats says nothing more.
    let named = names.join(" ").to_lowercase();
    let above = heading.iter().map(|cells| cells.join(" ")).filter(|line| !named.contains(&line.to_lowercase()));
    if let Some(first) = all.first_mut() {
        first.above = above.collect();
    }
    let last_row = body
        .iter()
        .take(80)
        .rposition(|line| labelled(line).is_some_and(|(label, _)| label != "Skills" && label != "Feats"));
    for (at, line) in body.iter().enumerate() {
        let row = labelled(line).filter(|(label, _)| all[0].rows.iter().all(|(seen, _)| seen != label));
        for (column, printed) in all.iter_mut().enumerate() {
            match (&row, printed.rows.last_mut()) {
                (Some((label, cells)), _) => {
                    printed.rows.push((label.to_string(), cells.get(column).unwrap_or(&"").to_string()))
                }
                // A PDF wraps a long row.
                (None, Some((_, cell))) if Some(at) < last_row && printed.more.is_empty() => {
                    *cell += &format!(" {}", cells(line).get(column).unwrap_or(&""));
                }
                (None, _) => printed.more.push(text::one_line(line)),
            }
        }
    }
    mend(&mut all);
    all
}

/// Cells that lean on a neighbour, or have run into one.
fn mend(all: &mut [Printed]) {
    for column in 1..all.len() {
        let (before, rest) = all.split_at_mut(column);
        for (index, (label, cell)) in rest[0].rows.iter_mut().enumerate() {
            if cell.to_lowercase().contains("same as") {
                *cell = before[0].rows[index].1.clone();
            }
            let spilled = cell
                .find("Cha")
                .and_then(|at| Some(at + pattern!(r"\b(?:Dex|Con|Int|Wis|Cha)\b").find(&cell[at + 3..])?.start() + 3));
            if let Some(at) = spilled.filter(|_| label == "Abilities") {
                before[column - 1].rows[index].1 += &format!(" {}", cell.split_off(at));
            }
        }
    }
    for printed in all {
        let run_in = printed
            .rows
            .iter_mut()
            .find(|(label, _)| label.starts_with("Base"))
            .and_then(|(_, cell)| Some(cell.split_off(cell.find("Attack:")?)));
        printed.rows.extend(run_in.map(|attack| ("Attack".into(), attack["Attack:".len()..].trim().into())));
    }
}
