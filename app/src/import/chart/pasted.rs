//! A chart as running text. Lines wrap, and a wrapped line may itself start with a number.

use super::key::{self, Key};
use super::{Sketch, heading, is_generic};
use crate::import::text;
use crate::rules::common::prelude::*;

/// How many lines ahead to look for the key that should come next.
const LOOK_AHEAD: usize = 12;
const NOT_RECOGNISED: &str = "That isn't a character, a stat block, a spell or a chart that Import knows. A stat block \
    needs its line from AC to LV, or its Hit Dice. A chart needs numbered rows, or a first line such as “d6 Loot”.";

struct Line<'a> {
    number: usize,
    whole: &'a str,
    start: Option<Start<'a>>,
}

/// A line that starts with what could be a key.
#[derive(Clone, Copy)]
struct Start<'a> {
    key: Key,
    rest: &'a str,
    /// A colon, a full stop or a tab sets the key off.
    marked: bool,
}

fn start(line: &str) -> Option<Start<'_>> {
    let shape = pattern!(
        r"^(?:[-*•] +)?(?:\*\*)?(\d{1,5}(?:(?: ?[-–—−] ?| to )\d{1,5}\b|\+)?)(?:\*\*)?(?:([.:)]+(?:\*\*)?(?:\s+|$)|:|\s*\t\s*|\s+[-–—]\s+)|\s+|$)"
    );
    let open = pattern!(
        r"(?i)^(?:[-*•] +)?(?:\*\*)?((?:up to |[≤≥] ?|[<>]= ?)\d{1,5}|\d{1,5} (?:or (?:more|less|higher|lower)|and up))(?:\*\*)?(?:([.:)]+(?:\*\*)?(?:\s+|$)|:|\s*\t\s*|\s+[-–—]\s+)|\s+|$)"
    );
    // In “up to 3 times”, the words are part of a sentence.
    let stands_alone =
        |found: &regex::Captures| found.get(2).is_some() || !line[found[0].len()..].starts_with(char::is_lowercase);
    let found = open.captures(line).filter(stands_alone).or_else(|| shape.captures(line))?;
    Some(Start { key: Key::read(&found[1])?, rest: &line[found[0].len()..], marked: found.get(2).is_some() })
}

fn bulleted(line: &str) -> Option<&str> {
    line.strip_prefix(['-', '*', '•']).filter(|rest| rest.starts_with(' '))
}

fn sides(sketch: &Sketch) -> Option<i32> {
    let (count, sides) = sketch.dice.as_deref()?.split_once('d')?;
    Some(count.parse().unwrap_or(1) * sides.parse().unwrap_or(100))
}

/// Whether the last row ends with a word that needs another.
fn breaks_off(sketch: &Sketch) -> bool {
    let above = sketch.rows.last().map_or("", |(.., text)| text.as_str());
    [" of", " with", " and", " or", " for", " worth"].iter().any(|word| above.ends_with(*word))
}

/// Whether a line that starts with a number starts a row. None if it can't be told, and it is taken as not.
fn starts_a_row(sketch: &Sketch, this: Start, ahead: &[Line]) -> Option<bool> {
    let Some(next) = sketch.next() else { return Some(true) };
    let later = || ahead.iter().take(LOOK_AHEAD).filter_map(|line| line.start);
    let runs_on = this.rest.starts_with(char::is_lowercase);
    let comes_later = later().any(|it| it.key.low == next);
    let is_single = this.key.low == this.key.high;
    let stands_out = !runs_on && !this.rest.is_empty();
    let followed_by = |low: i32| later().next().is_some_and(|it| it.key.low == low);
    Some(match this.key.low {
        _ if this.marked => true,
        low if low == next && stands_out && breaks_off(sketch) && followed_by(low) => return None,
        low if low == next || (low, next) == (0, 10) => !(runs_on && followed_by(low)),
        // Either this line or the row above may be the one that wrapped.
        low if comes_later && is_single && stands_out && low + 1 == next => return None,
        _ if comes_later => this.key.high > this.key.low && !runs_on && this.key.high + 1 == next,
        low if stands_out && is_single && sides(sketch).is_some_and(|sides| low > sides) && !followed_by(low + 1) => {
            return None;
        }
        _ if stands_out => true,
        low if sides(sketch).is_some_and(|sides| low > sides) => false,
        _ if followed_by(this.key.high + 1) => true,
        _ if this.key.high > this.key.low && sides(sketch) == Some(this.key.high) => true,
        _ => return None,
    })
}

pub fn read(text: &str, warnings: &mut Vec<String>) -> Result<Vec<Sketch>, Refusal> {
    let lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
    let lines: Vec<Line> = lines.map(|(whole, number)| Line { number, whole, start: start(whole) }).collect();
    if !is_numbered(&lines) {
        return bare_list(&lines, warnings).map(|sketch| vec![sketch]);
    }
    let (mut done, mut sketch, mut above): (Vec<Sketch>, Sketch, Vec<&str>) = Default::default();
    for (at, line) in lines.iter().enumerate() {
        let ahead = &lines[at + 1..];
        let first_word = line.whole.split_whitespace().next().unwrap_or_default();
        require(
            line.start.is_some() || !key::is_date(first_word) || first_word.contains('/') && first_word.len() < 6,
            key::refusal(line.number, first_word).reason,
        )?;
        let coming = ahead.iter().take(3).find_map(|line| line.start).map(|start| start.key.low);
        let restarts = |low: Option<i32>| {
            low.is_some_and(|low| {
                sketch.rows.first().is_some_and(|(_, first, _)| low <= first.low.max(2)) && Some(low) != sketch.next()
            })
        };
        let is_heading = |line: &Line| {
            line.whole.starts_with('#')
                || heading(line.whole).is_some_and(|(_, rest)| !rest.starts_with(char::is_lowercase))
        };
        let leads_a_heading = line.start.is_none()
            && !line.whole.ends_with('.')
            && !line.whole.contains(char::is_lowercase)
            && ahead.first().is_some_and(is_heading);
        if restarts(coming) && (is_heading(line) || leads_a_heading) {
            done.push(std::mem::take(&mut sketch));
            above.clear();
        }
        match line.start.map(|start| (start, starts_a_row(&sketch, start, ahead))) {
            Some((start, Some(true))) => {
                if sketch.rows.is_empty() {
                    head(&mut sketch, &above);
                }
                sketch.add(line.number, start.key, start.rest.into())?;
            }
            _ if sketch.rows.is_empty() => above.push(line.whole),
            // A page break repeats the headings, beside the page's number.
            _ if above.iter().rev().take(4).any(|it| *it == line.whole)
                && (!breaks_off(&sketch) || is_heading(line) || ahead.first().is_some_and(|it| it.start.is_none())) => {
            }
            Some((start, _))
                if start.rest.is_empty()
                    && ahead.first().is_some_and(|it| above.iter().rev().take(4).any(|head| *head == it.whole)) => {}
            unsure => {
                if let Some((_, None)) = unsure {
                    warnings.push(format!(
                        "Line {} starts with a number that is out of turn, so it is read as more of the row above.",
                        line.number
                    ));
                }
                if let Some((.., text)) = sketch.rows.last_mut() {
                    *text += &format!(" {}", line.whole);
                }
            }
        }
    }
    done.extend((!sketch.rows.is_empty()).then_some(sketch));
    Ok(done)
}

/// Some keys follow one another. In a bare list, an entry or two may happen to start with a number.
fn is_numbered(lines: &[Line]) -> bool {
    let keys: Vec<Start> = lines.iter().filter_map(|line| line.start).collect();
    let follows = |at: usize| keys[at + 1..].iter().take(3).any(|it| it.key.low == keys[at].key.high + 1);
    let headed = lines.iter().position(|line| heading(line.whole).is_some());
    // With a line for each face and some lines unnumbered, “2 goblins” is a count.
    let fills_the_die = headed.filter(|at| *at < 3).is_some_and(|at| {
        let entries = lines.len() - at - 1;
        let dice = lines.get(at).and_then(|line| heading(line.whole)).map(|(dice, _)| dice).unwrap_or_default();
        keys.len() < entries && dice.trim_start_matches('1') == format!("d{entries}")
    });
    let is_a_count = |it: &Start| !it.marked && it.key.low == it.key.high && it.rest.starts_with(char::is_lowercase);
    if fills_the_die && keys.iter().all(is_a_count) {
        return false;
    }
    let starts_at_once = lines.get(headed.map_or(0, |at| at + 1)).is_some_and(|line| line.start.is_some());
    let following = (0..keys.len()).filter(|at| follows(*at)).count();
    let is_plainly_one = keys.first().is_some_and(|it| it.key.low <= 1 && (it.marked || it.key.high > it.key.low));
    (following > 0 && (starts_at_once || following * 8 > lines.len()))
        || (is_plainly_one && (starts_at_once || keys.len() > 1))
        || (keys.len() > 1 && keys.len() + 1 >= lines.len())
}

fn head(sketch: &mut Sketch, above: &[&str]) {
    let mut titles = Vec::new();
    for line in above {
        match heading(line) {
            Some((dice, title)) => {
                sketch.dice = Some(dice);
                sketch.title = if is_generic(&title) { std::mem::take(&mut sketch.title) } else { title };
            }
            None if line.split_whitespace().all(is_generic) => {}
            None => titles.push(text::titled(line)),
        }
    }
    titles.dedup();
    if titles.first().is_some_and(|first| first.len() <= 60 && (sketch.title.is_empty() || !first.ends_with('.'))) {
        sketch.title = titles.remove(0);
    }
    sketch.notes = titles;
}

/// Entries without numbers, under a heading that names dice, or with bullets.
fn bare_list(lines: &[Line], warnings: &mut Vec<String>) -> Result<Sketch, Refusal> {
    let bullets = lines.iter().filter(|line| bulleted(line.whole).is_some()).count();
    let headed = lines.iter().take(3).position(|line| heading(line.whole).is_some()).map(|at| at + 1);
    let first = headed.or(lines
        .iter()
        .position(|line| bulleted(line.whole).is_some())
        .filter(|_| bullets > 1 && bullets * 2 > lines.len()));
    let (above, entries) = lines.split_at(first.ok_or(Refusal::new(NOT_RECOGNISED))?);
    let mut sketch = Sketch::default();
    head(&mut sketch, &above.iter().map(|line| line.whole).collect::<Vec<_>>());
    // Blank lines may part entries that wrap.
    let by_blanks = entries.windows(2).filter(|pair| pair[1].number > pair[0].number + 1).count() as i32 + 1;
    let in_paragraphs = Some(by_blanks) == sides(&sketch);
    for (at, line) in entries.iter().enumerate() {
        let goes_on = match at.checked_sub(1).map(|before| entries[before].number + 1 == line.number) {
            _ if bullets > 1 => bulleted(line.whole).is_none(),
            adjoins => adjoins == Some(true) && in_paragraphs,
        };
        match sketch.rows.last_mut().filter(|_| goes_on) {
            Some((.., text)) => *text += &format!(" {}", line.whole),
            None => sketch.add_next(line.number, bulleted(line.whole).unwrap_or(line.whole).into())?,
        }
    }
    sketch.listed(warnings)
}
