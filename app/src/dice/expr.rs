//! Dice and a number, such as 2d6+1, as the rules write them.

use super::{DiceError, Die};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

const MOST_DICE: usize = 100;
const LARGEST_NUMBER: i32 = 10_000;

/// Dice to add up, and a number on top.
///
/// ```
/// let blow: app::dice::Expr = "d8 + 2d6 - 1".parse().unwrap();
/// assert_eq!(blow.to_string(), "1d8+2d6-1");
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Expr {
    pub dice: Vec<Die>,
    pub flat: i32,
}

impl Expr {
    pub fn flat(flat: i32) -> Expr {
        Expr { dice: Vec::new(), flat }
    }

    pub fn of(count: usize, die: Die) -> Expr {
        Expr { dice: vec![die; count], flat: 0 }
    }

    pub fn plus(self, flat: i32) -> Expr {
        Expr { flat: self.flat + flat, ..self }
    }

    fn add_term(&mut self, term: &str, negative: bool) -> Result<(), DiceError> {
        let number = |digits: &str| match digits.parse::<i32>() {
            Ok(number @ 0..=LARGEST_NUMBER) => Ok(number),
            Ok(_) => Err(DiceError(format!("{digits} is too large. The most is {LARGEST_NUMBER}."))),
            Err(_) => Err(DiceError(format!("“{term}” is neither dice nor a number. Write them like 2d6+1."))),
        };
        let Some((count, sides)) = term.split_once(['d', 'D']) else {
            self.flat += if negative { -number(term)? } else { number(term)? };
            return match self.flat.abs() {
                0..=LARGEST_NUMBER => Ok(()),
                _ => Err(DiceError(format!("The numbers add up to more than {LARGEST_NUMBER}."))),
            };
        };
        let count = if count.is_empty() { 1 } else { number(count)? as usize };
        let die = Die::try_from(number(sides)?)?;
        if negative {
            return Err(DiceError("Dice can be added, but not taken away.".into()));
        }
        if count == 0 || self.dice.len() + count > MOST_DICE {
            return Err(DiceError(format!("Roll 1 to {MOST_DICE} dice at a time.")));
        }
        self.dice.extend(std::iter::repeat_n(die, count));
        Ok(())
    }
}

impl FromStr for Expr {
    type Err = DiceError;

    fn from_str(text: &str) -> Result<Expr, DiceError> {
        let text = text.replace(['−', '–'], "-").replace("+ -", "-").replace("+-", "-").replace('-', "+-");
        let text = text.trim();
        let mut expr = Expr::flat(0);
        for term in text.strip_prefix('+').unwrap_or(text).split('+').map(str::trim) {
            match term.strip_prefix('-') {
                Some(term) => expr.add_term(term.trim(), true)?,
                None if term.is_empty() => return Err(DiceError("Type a number, or dice like 2d6+1.".into())),
                None => expr.add_term(term, false)?,
            }
        }
        Ok(expr)
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, run) in self.dice.chunk_by(|a, b| a == b).enumerate() {
            write!(f, "{}{}{}", if index == 0 { "" } else { "+" }, run.len(), run[0])?;
        }
        match self.flat {
            flat if self.dice.is_empty() => write!(f, "{flat}"),
            0 => Ok(()),
            flat => write!(f, "{flat:+}"),
        }
    }
}

impl TryFrom<String> for Expr {
    type Error = DiceError;

    fn try_from(text: String) -> Result<Expr, DiceError> {
        text.parse()
    }
}

impl From<Expr> for String {
    fn from(expr: Expr) -> String {
        expr.to_string()
    }
}
