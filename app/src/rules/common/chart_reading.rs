//! Reading a chart: the dice in its row are rolled, and the charts that the row calls are read in turn.

use super::chart::{Chart, bracketed_dice};
use super::library::{self, ChartId, HasCharts, NamedChart};
use super::prelude::*;
use crate::dice::{Formula, Landed};
use crate::rules::engine::play::Play;

const DEEPEST: usize = 10;
/// In one roll, so that rows that each call many still end.
const MOST_ROWS_READ: usize = 50;
const MOST_ROLLS_IN_ROWS: usize = 100;

/// A stretch of a row's text.
#[derive(Debug, PartialEq)]
pub enum Piece<'a> {
    Text(&'a str),
    /// As they are written, and as they are read.
    Dice(&'a str, Box<Formula>),
    /// `[[Name]]`.
    Call(&'a str),
}

/// The length of the dice that `text` starts with: `2d6`, `d4+1`, or `3d6 x 10`.
fn dice_at(text: &str) -> Option<(usize, Formula)> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let count = digits(text);
    let sides = Some(digits(text[count..].strip_prefix(['d', 'D'])?)).filter(|sides| *sides > 0)?;
    let mut end = count + 1 + sides;
    let mut typed = text[..end].to_string();
    for (signs, operator) in [(&['+'][..], '+'), (&['-', '−', '–'], '-'), (&['x', '×', '*'], '*')] {
        // A dash after a space starts a remark.
        let rest = if operator == '-' { &text[end..] } else { text[end..].trim_start() };
        let Some(rest) = rest.strip_prefix(signs).map(str::trim_start) else { continue };
        let mut length = digits(rest);
        if rest[length..].strip_prefix(',').is_some_and(|thousands| digits(thousands) == 3) {
            length += 4;
        }
        if length > 0 && rest[length..].strip_prefix('d').is_none_or(|after| digits(after) == 0) {
            typed = format!("({typed}){operator}{}", rest[..length].replace(',', ""));
            end = text.len() - rest.len() + length;
        }
    }
    let runs_on = text[end..].starts_with(char::is_alphanumeric) && !text[end..].get(..2).is_some_and(is_coin);
    Some((end, typed.parse().ok().filter(|_| !runs_on)?))
}

fn is_coin(unit: &str) -> bool {
    ["gp", "sp", "cp", "pp"].contains(&unit)
}

/// A row's text in pieces.
pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    let mut from = 0;
    let mut at = 0;
    let last_close = text.rfind("]]").unwrap_or(0);
    while let Some(next) = text[at..].chars().next() {
        let rest = &text[at..];
        if let Some((inner, _)) =
            rest.strip_prefix("[[").filter(|_| at < last_close).and_then(|rest| rest.split_once("]]"))
        {
            pieces.push(Piece::Text(&text[from..at]));
            match bracketed_dice(inner) {
                Some(dice) => pieces.push(Piece::Dice(inner.trim_start_matches("/r "), dice.into())),
                None => pieces.push(Piece::Call(inner.trim())),
            }
            at += inner.len() + 4;
            from = at;
        } else if let Some((length, dice)) =
            (!text[..at].ends_with(char::is_alphanumeric)).then(|| dice_at(rest)).flatten()
        {
            pieces.extend([Piece::Text(&text[from..at]), Piece::Dice(&rest[..length], dice.into())]);
            at += length;
            from = at;
        } else {
            at += next.len_utf8();
        }
    }
    pieces.push(Piece::Text(&text[from..]));
    pieces
}

/// What came of reading a chart.
#[derive(Default)]
pub struct Read {
    pub lines: Vec<Line>,
    pub gm_lines: Vec<Line>,
    /// Every row that was read, each with what its dice showed in brackets.
    pub rows: Vec<String>,
    /// The rows that led to the one being read.
    path: Vec<(Option<ChartId>, usize)>,
    rolls: usize,
    /// The rows around the lit one are not for everyone who will see it.
    veiled: bool,
    /// A player has asked for it, so charts that aren't shared are read for the GM alone.
    for_a_player: bool,
}

fn throw<W: HasCharts>(play: &mut Play<W>, dice: &Formula) -> Result<Landed, Refusal> {
    Ok(dice.roll(&mut |die| play.throw(&Roll::of("", &Expr::of(1, die))).total)?)
}

impl Read {
    fn roll<W: HasCharts>(&mut self, play: &mut Play<W>, chart: &NamedChart, note: &str) -> Result<i32, Refusal> {
        let dice = chart.formula()?;
        let landed = throw(play, &dice)?;
        self.lines.push(Line::landed(&landed, &format!("{note}{dice}")));
        Ok(landed.total.floor() as i32)
    }

    fn at<W: HasCharts>(
        &mut self,
        play: &mut Play<W>,
        id: Option<ChartId>,
        chart: &Chart,
        total: i32,
    ) -> Result<(), Refusal> {
        let lit = chart.at(total);
        if lit.is_empty() {
            self.lines.push(format!("No row has {total}.").into());
        }
        for &place in &lit {
            if self.path.contains(&(id, place)) {
                self.lines.push("That row has come up again, so the loop stops here.".into());
                continue;
            }
            if self.path.len() >= DEEPEST || self.rows.len() >= MOST_ROWS_READ {
                self.lines.push("That is as far as one roll goes.".into());
                break;
            }
            let (text, calls) = self.fill_in(play, &chart.rows()[place].text)?;
            self.lines.push(chart.lighting(place, &text, lit.len() == 1 && self.path.is_empty() && !self.veiled));
            self.rows.push(text);
            self.path.push((id, place));
            calls.into_iter().take(MOST_ROWS_READ).try_for_each(|name| self.call(play, name))?;
            self.path.pop();
        }
        Ok(())
    }

    fn fill_in<'a, W: HasCharts>(
        &mut self,
        play: &mut Play<W>,
        row: &'a str,
    ) -> Result<(String, Vec<&'a str>), Refusal> {
        let mut text = String::new();
        let mut calls = Vec::new();
        for piece in pieces(row) {
            match piece {
                Piece::Text(words) => text += words,
                Piece::Dice(written, _) if self.rolls >= MOST_ROLLS_IN_ROWS => text += written,
                Piece::Dice(written, dice) => {
                    self.rolls += 1;
                    text += &format!("{written} ({})", throw(play, &dice)?.said());
                }
                Piece::Call(name) => {
                    text += name;
                    calls.push(name);
                }
            }
        }
        Ok((text, calls))
    }

    fn call<W: HasCharts>(&mut self, play: &mut Play<W>, name: &str) -> Result<(), Refusal> {
        let library = play.world.charts().clone();
        match library::named(&library, name) {
            _ if self.rows.len() >= MOST_ROWS_READ || self.lines.len() >= 4 * MOST_ROWS_READ => {}
            Some((id, chart)) => {
                let first_line = self.lines.len();
                let total = self.roll(play, chart, &format!("{}: ", chart.name))?;
                let is_secret = self.for_a_player && !chart.shared;
                self.for_a_player &= !is_secret;
                self.at(play, Some(id), &chart.rows, total)?;
                if is_secret {
                    self.for_a_player = true;
                    self.gm_lines.extend(self.lines.split_off(first_line));
                    self.lines.push("The GM sees what comes of that.".into());
                }
            }
            None => self.lines.push(format!("No chart is named “{name}”.").into()),
        }
        Ok(())
    }
}

/// Rolls a chart, or reads it at a total from real dice. Gives what was read, and the total.
pub fn roll<W: HasCharts>(
    play: &mut Play<W>,
    chart: &NamedChart,
    typed: Option<i32>,
    open: bool,
) -> Result<(Read, i32), Refusal> {
    let mut read = Read { veiled: open && !chart.shared, for_a_player: play.sender() != Viewer::Gm, ..Read::default() };
    let id = library::named(play.world.charts(), chart.name.as_str()).map(|(id, _)| id);
    let total = match typed {
        Some(total) => {
            read.lines.push(Line::Roll { faces: Vec::new(), sum: format!("= {total}"), typed: true });
            total
        }
        None => read.roll(play, chart, "")?,
    };
    read.at(play, id, &chart.rows, total).map(|()| (read, total))
}

/// Adds a rule's roll on a chart to its record. A chart of one row needs no dice.
pub fn shown<W: HasCharts>(
    play: &mut Play<W>,
    chart: &Chart,
    rolled: Rolled,
    record: Record,
) -> Result<(Record, Vec<String>), Refusal> {
    let mut read = Read { veiled: record.audience != Audience::GmOnly, ..Read::default() };
    read.at(play, None, chart, rolled.total)?;
    let lines = (!rolled.thrown.pool.dice.is_empty()).then_some(rolled.line).into_iter().chain(read.lines);
    Ok((lines.fold(record, Record::line), read.rows))
}
