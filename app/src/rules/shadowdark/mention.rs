//! Finds the bestiary's entries in a row of a chart, each with how many: "1d4+2 hungry bog ghouls", "Three wolves".

use super::prelude::*;
use super::stat_block::BeastId;
use crate::rules::common::consult::{self, Piece};
use std::collections::HashMap;

const NUMBERS: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
const OTHER_NUMBERS: [(&str, i32); 7] =
    [("a", 1), ("an", 1), ("pair", 2), ("couple", 2), ("trio", 3), ("dozen", 12), ("score", 20)];
/// Each plural's ending, and its singular's.
const ENDINGS: [(&str, &str); 14] = [
    ("", ""),
    ("s", ""),
    ("es", ""),
    ("ves", "f"),
    ("ves", "fe"),
    ("ies", "y"),
    ("men", "man"),
    ("ice", "ouse"),
    ("eese", "oose"),
    ("en", ""),
    ("ren", ""),
    ("i", "us"),
    ("ae", "a"),
    ("es", "s"),
];
/// A number before one of these counts something else.
const LINKS: [&str; 14] =
    ["and", "or", "with", "by", "in", "on", "at", "to", "from", "near", "beside", "then", "plus", "the"];
const UNITS: [&str; 10] = ["gp", "sp", "cp", "ft", "feet", "hp", "rounds", "minutes", "hours", "days"];
const MOST_ADJECTIVES: usize = 4;

#[derive(Debug, Clone, PartialEq)]
pub enum HowMany {
    Exactly(i32),
    /// Dice that haven't been rolled, as they are written.
    Dice(String),
}

#[derive(Debug, Clone, PartialEq)]
enum Token {
    Word(String),
    Number(HowMany),
    /// An opening bracket, or the x of "rats x3".
    Times,
    Stop,
}

fn words(text: &str) -> Vec<String> {
    text.to_lowercase().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(Into::into).collect()
}

fn push_text(tokens: &mut Vec<Token>, text: &str) {
    for piece in text.to_lowercase().split_inclusive(|c: char| !c.is_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        let number = |digits: &str| Some(Token::Number(HowMany::Exactly(digits.parse().ok()?)));
        match (word.strip_prefix('x').and_then(number), number(word)) {
            (Some(times), _) => tokens.extend([Token::Times, times]),
            (_, Some(number)) => tokens.push(number),
            _ if word == "x" => tokens.push(Token::Times),
            _ => tokens.extend((!word.is_empty()).then(|| Token::Word(word.into()))),
        }
        match &piece[word.len()..] {
            "(" | "×" => tokens.push(Token::Times),
            "." | ";" | "!" | "?" => tokens.push(Token::Stop),
            _ => {}
        }
    }
}

/// In a row that has been `rolled`, each dice's total follows it in brackets.
fn tokens(row: &str, rolled: bool) -> Vec<Token> {
    let mut tokens = Vec::new();
    for piece in consult::pieces(row) {
        match piece {
            Piece::Text(text) | Piece::Call(text) => push_text(&mut tokens, text),
            Piece::Dice(..) if rolled => {}
            Piece::Dice(written, _) => tokens.push(Token::Number(HowMany::Dice(written.into()))),
        }
    }
    tokens
}

fn singulars(word: &str) -> impl Iterator<Item = String> {
    ENDINGS.iter().filter_map(move |(plural, singular)| Some(format!("{}{singular}", word.strip_suffix(plural)?)))
}

fn as_a_number(token: &Token) -> Option<HowMany> {
    match token {
        Token::Number(number) => Some(number.clone()),
        Token::Word(word) => {
            let mut all = NUMBERS.into_iter().zip(1..).chain(OTHER_NUMBERS);
            all.find(|(name, _)| name == word).map(|(_, number)| HowMany::Exactly(number))
        }
        Token::Times | Token::Stop => None,
    }
}

/// The number that ends `before`, or that only adjectives follow.
fn number_before(before: &[Token]) -> Option<HowMany> {
    let ends_the_phrase = |token: &Token| match token {
        Token::Word(word) => LINKS.contains(&word.as_str()) || UNITS.contains(&word.as_str()),
        other => *other == Token::Stop,
    };
    before.iter().rev().take(MOST_ADJECTIVES + 1).take_while(|token| !ends_the_phrase(token)).find_map(as_a_number)
}

/// "(1d4+2)" or "×3" at the start of `after`, and how many tokens that is. "(9 hp)" is no count.
fn number_after(after: &[Token]) -> Option<(HowMany, usize)> {
    let marks = after.iter().take_while(|token| **token == Token::Times).count();
    let Token::Number(number) = after.get(marks).filter(|_| marks > 0)? else { return None };
    let has_a_unit = matches!(after.get(marks + 1), Some(Token::Word(unit)) if UNITS.contains(&unit.as_str()));
    (!has_a_unit).then(|| (number.clone(), marks + 1))
}

/// The bestiary's names, by their first word.
pub struct Names(HashMap<String, Vec<(Vec<String>, BeastId)>>);

impl Names {
    pub fn of(world: &Shadowdark) -> Names {
        let mut names: HashMap<String, Vec<_>> = HashMap::new();
        for (id, block) in world.bestiary.iter() {
            let name = block.name.as_str();
            // "Wolf, Dire" is a dire wolf.
            let turned = name.split_once(',').map(|(noun, sort)| words(&format!("{sort} {noun}")));
            for name in [words(name)].into_iter().chain(turned) {
                if let Some(first) = name.first() {
                    names.entry(first.clone()).or_default().push((name, id));
                }
            }
        }
        Names(names)
    }

    /// The longest name that `tokens` start with, so that a giant rat is no giant, and how many tokens it is.
    fn at(&self, tokens: &[Token]) -> Option<(usize, BeastId)> {
        let forms = |token: &Token| match token {
            Token::Word(word) => singulars(word).collect(),
            Token::Number(HowMany::Exactly(number)) => vec![number.to_string()],
            _ => Vec::new(),
        };
        let length = |name: &[String]| {
            let mut rest = tokens.iter().enumerate().filter(|(at, token)| *at == 0 || **token != Token::Times);
            name.iter().try_fold(0, |_, word| {
                rest.next().filter(|(_, token)| forms(token).contains(word)).map(|(at, _)| at + 1)
            })
        };
        let firsts = forms(tokens.first()?);
        let candidates = firsts.iter().filter_map(|first| self.0.get(first)).flatten();
        // Of two that are as long, the first is the one that is spelled as written.
        candidates
            .filter_map(|(name, id)| Some((length(name)?, *id)))
            .min_by_key(|(length, _)| std::cmp::Reverse(*length))
    }

    pub fn in_row(&self, row: &str, rolled: bool) -> Vec<(BeastId, HowMany)> {
        let tokens = tokens(row, rolled);
        let mut found = Vec::new();
        let mut phrase = 0;
        let mut at = 0;
        while at < tokens.len() {
            let Some((length, beast)) = self.at(&tokens[at..]) else {
                at += 1;
                continue;
            };
            let after = number_after(&tokens[at + length..]);
            let used = after.as_ref().map_or(0, |(_, used)| *used);
            let how_many = after.map(|(number, _)| number).or_else(|| number_before(&tokens[phrase..at]));
            found.push((beast, how_many.unwrap_or(HowMany::Exactly(1))));
            at += length + used;
            phrase = at;
        }
        found
    }
}
