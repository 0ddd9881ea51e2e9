//! Shadowdark stat blocks as a PDF gives them up: a name, flavour, the line from AC to LV wrapped anywhere, and traits.

pub mod attacks;

use super::{Reading, gather, text};
use crate::rules::common::prelude::*;
use crate::rules::shadowdark::character::stat::{HitPoints, Stat};
use crate::rules::shadowdark::character::stat_block::{Capacity, StatBlock};
use crate::rules::shadowdark::party::import;
use crate::table::Prep;

const LONGEST_STAT_LINE: usize = 1500;
const STAT_LABELS: [&[&str]; 6] =
    [&["S", "STR"], &["D", "DEX"], &["C", "CON"], &["I", "INT"], &["W", "WIS"], &["CH", "CHA", "X", "Z"]];

pub fn reading(format: &'static str, bestiary: Vec<StatBlock>, warnings: Vec<String>) -> Reading {
    Reading::of_prep(
        format,
        Prep { shadowdark: import::Prep { bestiary, ..Default::default() }, ..Prep::default() },
        warnings,
    )
}

fn stat_line() -> &'static regex::Regex {
    // A trait may speak of AC and HP, but not of ATK straight after them.
    pattern!(r"\bAC:?\s*[0-9*]+[^.;]{0,120}?\bHP:?[^.;,A-Z]{0,30}[,;|]?\s*(?:ATK|MV)\b")
}

pub fn is_in(page: &str) -> bool {
    stat_line().is_match(page)
}

/// None if there is no stat line in it.
pub fn read(page: &str) -> Option<Result<Reading, Refusal>> {
    let starts: Vec<usize> = stat_line().find_iter(page).map(|found| found.start()).collect();
    let mut heading = heading_in(&page[..*starts.first()?]);
    let mut warnings = Vec::new();
    let mut blocks = Vec::new();
    if !heading.before.is_empty() {
        warnings.push("The text before the first name is kept in that entry's notes.".into());
    }
    let mut preface = std::mem::take(&mut heading.before);
    for (index, &from) in starts.iter().enumerate() {
        let rest = &page[from..starts.get(index + 1).copied().unwrap_or(page.len())];
        let end = pattern!(r"\bLV:?\s*(?:[0-9]+(?:\s*/\s*[0-9]+)*|\*)").find(rest).map(|found| found.end());
        let end = end.filter(|end| {
            *end <= LONGEST_STAT_LINE && !pattern!(r"\bLV:?\s+[A-Za-z]|\.\s").is_match(&rest[..*end].replace("ft.", ""))
        });
        let after = rest[end.unwrap_or(0)..].trim_start_matches(['.', ',']);
        let mut next = if index + 1 < starts.len() {
            heading_in(after)
        } else {
            Heading { before: after.lines().collect(), ..Heading::default() }
        };
        let traits = [std::mem::take(&mut next.before), vec![""], std::mem::take(&mut preface)].concat();
        let this = std::mem::replace(&mut heading, next);
        let mut own = Vec::new();
        let name = text::name(&text::titled(&this.name), "Unnamed", &mut own);
        own.extend(
            this.name.is_empty().then(|| "A stat block has no name above it, so it is called Unnamed.".to_string()),
        );
        let line = end
            .map(|end| text::one_line(&rest[..end]))
            .ok_or(Refusal::new("there is no level. The stat line must end like “LV 3”."));
        let read = line.and_then(|line| sizes(&name, &this.flavour, &line, &traits, &mut own));
        warnings.extend(own.into_iter().filter(|_| read.is_ok()));
        blocks.push(read.map_err(|why| Refusal::new(format!("{name}: {why}"))));
    }
    Some(
        gather(blocks.into_iter(), &mut warnings)
            .map(|blocks| reading("Shadowdark stat blocks", blocks.concat(), warnings)),
    )
}

#[derive(Default)]
struct Heading<'a> {
    /// The traits of the block before.
    before: Vec<&'a str>,
    name: String,
    flavour: Vec<&'a str>,
}

/// Finds the name among the lines that lead up to a stat line.
fn heading_in(text: &str) -> Heading<'_> {
    let lines: Vec<&str> = text.lines().collect();
    let is_title = |at: usize| {
        let line = text::bare(lines[at]);
        let minor = |word: &str| ["of", "the", "and", "in", "de", "von"].contains(&word);
        let capital = |word: &str| !word.starts_with(char::is_lowercase) || minor(word);
        let is_short = line.starts_with(char::is_uppercase)
            && line.len() <= 70
            && !line.ends_with(['.', '!', '?', ':'])
            && !line.contains(". ");
        is_short && line.split_whitespace().all(capital)
    };
    let is_capitals = |at: usize| is_title(at) && !lines[at].contains(|c: char| c.is_lowercase() || c.is_ascii_digit());
    let stands_apart = |at: &usize| {
        *at == 0
            || text::bare(lines[at - 1]).is_empty()
            || lines[at - 1].trim_end().ends_with(['.', '!', '?', ')', '"', '”'])
    };
    let places = || (0..lines.len()).rev().take(200);
    let found = (places().filter(stands_apart).find(|at| is_capitals(*at)))
        .or_else(|| places().filter(stands_apart).find(|at| is_title(*at)))
        .or_else(|| places().find(|at| is_title(*at)))
        .or_else(|| {
            places()
                .filter(stands_apart)
                .rfind(|at| (1..40).contains(&text::bare(lines[*at]).len()) && !lines[*at].contains('.'))
        });
    let Some(at) = found else { return Heading { flavour: lines, ..Heading::default() } };
    let wraps = at + 1 < lines.len() && is_capitals(at) && is_capitals(at + 1) && lines.get(at) != lines.get(at + 1);
    let end = at + 1 + usize::from(wraps);
    let before = lines[..at].iter().copied().skip_while(|line| line.trim().is_empty()).collect();
    Heading { before, name: lines[at..end].join(" "), flavour: lines[end..].to_vec() }
}

/// One entry, or one for each size where the figures come in pairs such as `HP 29/42`.
fn sizes(
    name: &Name,
    flavour: &[&str],
    line: &str,
    traits: &[&str],
    warnings: &mut Vec<String>,
) -> Result<Vec<StatBlock>, Refusal> {
    let line = line.replace('—', "-");
    let figures = |label: &regex::Regex| {
        label.captures(&line).map_or(Vec::new(), |found| found[1].split('/').map(|it| it.trim().to_string()).collect())
    };
    let ac = figures(pattern!(r"^AC:? ?([0-9*]+(?: ?/ ?[0-9]+)*)"));
    let hp = figures(pattern!(r"\bHP:? ?([0-9*]+(?: ?/ ?[0-9]+)*)"));
    let levels = figures(pattern!(r"\bLV:? ?([0-9*/ ]+)$"));
    let printed =
        pattern!(r"\bATK:? ?(.*?)[,;|]? ?\bMV\b").captures(&line).map_or(String::new(), |found| found[1].to_string());
    // A plus joins two attacks only between the damage of one and the name and bonus of the next.
    let joined = pattern!(r"(\([0-9][^()]*\)) ?\+ ?((?:[0-9]+ +)?[A-Za-z][A-Za-z '-]*(?:\([^()]*\) *)?[+-] ?[0-9])");
    let printed = joined.replace_all(&printed, "${1} and ${2}").into_owned();
    let after_moves = line.split_once("MV").ok_or(Refusal::new("there is no MV after the attacks."))?.1;
    let given: Vec<_> = pattern!(r"\b([A-Za-z]{1,3}):? ?([+-]?) ?([0-9]+)\b").captures_iter(after_moves).collect();
    let mut modifiers = [Shift::of(0); 6];
    for (stat, labels) in Stat::ALL.iter().zip(STAT_LABELS) {
        let found = given.iter().find(|found| labels.contains(&found[1].to_uppercase().as_str()));
        let found = found.ok_or_else(|| {
            Refusal::new(format!("there is no {stat} modifier, such as “{} +1”.", text::titled(labels[0])))
        })?;
        modifiers[*stat as usize] = format!("{}{}", &found[2], &found[3]).parse()?;
    }
    let is_trait = |line: &str| pattern!(r"^[A-Z][^.]{0,50}[a-z)][.:](?: |$)").is_match(line);
    let traits = text::paragraphs(traits.iter().copied(), is_trait);
    let notes = [text::paragraphs(flavour.iter().copied(), |_| false), vec![line.clone()], traits.clone()].concat();
    if notes.iter().any(|note| *note != line && pattern!(r"\bAC:? ?[0-9].*\bHP\b.*\bATK\b").is_match(note)) {
        warnings
            .push(format!("{name}: its notes hold another stat line, which couldn't be read. Check its AC and HP."));
    }
    let notes = text::notes(&notes, name, warnings);
    at_most(hp.len(), 4, "sizes in one stat block")?;
    require(!hp.is_empty(), "there is no figure after HP.")?;
    let size = |(index, points): (usize, &String)| {
        let level = levels.get(index).map_or(format!("{}", index + 1), |level| format!("LV {level}"));
        let name = if hp.len() > 1 { Name::of(&format!("{:.48} ({level})", name.as_str())) } else { name.clone() };
        let hp = match points.as_str() {
            "*" => {
                let told =
                    traits.iter().find_map(|it| pattern!(r"\bHP ([1-9][0-9]{0,2})\b").captures(it)?[1].parse().ok());
                let hp = told.unwrap_or(HitPoints::of(1));
                warnings.push(format!("{name}: its HP is “*”, for the GM to work out. It has {hp} until you set it."));
                hp
            }
            points => points.parse()?,
        };
        require(hp.get() > 0, "a stat block needs at least 1 HP.")?;
        let attacks = attacks::read(
            text::split_outside(&printed, &[" or ", " and ", " OR ", " AND ", ", "]).into_iter(),
            &name,
            index,
            warnings,
        );
        let ac = ac.get(index).or(ac.first()).map_or("", String::as_str).parse()?;
        Ok(StatBlock { name, ac, hp, attacks, modifiers, slots: Capacity::of(10), notes: notes.clone() })
    };
    hp.iter().enumerate().map(size).collect()
}
