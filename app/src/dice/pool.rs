//! The dice of one roll, how they are picked, and how they fell.

use super::{DiceError, Die, Expr, Faces};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Explosions stop here, so that a roll always ends.
const LONGEST_CHAIN: usize = 100;

/// How a pool's faces make its value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    Sum,
    Highest,
    Lowest,
    /// One die, rolled again and added for as long as it shows its top face.
    Exploding,
}

/// Dice thrown together, and how to read them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    pub dice: Vec<Die>,
    pub pick: Pick,
}

/// What someone with real dice reports.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Typed {
    Faces(Vec<i32>),
    /// With the modifiers already added.
    Total(i32),
    /// The kept d20 alone.
    Natural(i32),
}

/// A pool with the faces that it showed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thrown {
    pub pool: Pool,
    /// Empty when only a total was typed.
    pub faces: Vec<i32>,
    pub value: i32,
    pub typed: bool,
}

impl Pool {
    pub fn sum(dice: Vec<Die>) -> Pool {
        Pool { dice, pick: Pick::Sum }
    }

    /// Whether one d20 is kept, so that the roll has a natural 1 and 20.
    pub fn is_d20(&self) -> bool {
        let keeps_one = self.dice.len() == 1 || matches!(self.pick, Pick::Highest | Pick::Lowest);
        keeps_one && !self.dice.is_empty() && self.dice.iter().all(|die| *die == Die::D20)
    }

    pub fn throw(&self, source: &mut dyn Faces) -> Thrown {
        let mut faces: Vec<i32> = self.dice.iter().map(|die| source.face(*die)).collect();
        if let (Pick::Exploding, Some(&die)) = (self.pick, self.dice.first()) {
            while faces.last() == Some(&die.sides()) && faces.len() < LONGEST_CHAIN {
                faces.push(source.face(die));
            }
        }
        self.showing(faces, false)
    }

    /// Checks real dice against what this pool can show. A typed total includes `bonus`.
    pub fn read(&self, typed: &Typed, bonus: i32) -> Result<Thrown, DiceError> {
        match typed {
            Typed::Faces(faces) => self.check(faces).map(|()| self.showing(faces.clone(), true)),
            Typed::Total(total) => self.totalling(*total, bonus),
            Typed::Natural(face) if self.is_d20() => self.totalling(*face, 0),
            Typed::Natural(_) => Err(DiceError(format!("{self} has no natural roll. Type its total."))),
        }
    }

    fn showing(&self, faces: Vec<i32>, typed: bool) -> Thrown {
        let value = match self.pick {
            Pick::Sum | Pick::Exploding => faces.iter().sum(),
            Pick::Highest => faces.iter().copied().max().unwrap_or(0),
            Pick::Lowest => faces.iter().copied().min().unwrap_or(0),
        };
        Thrown { pool: self.clone(), faces, value, typed }
    }

    fn check(&self, faces: &[i32]) -> Result<(), DiceError> {
        if let (Pick::Exploding, Some(die), Some((last, earlier))) = (self.pick, self.dice.first(), faces.split_last())
        {
            if *last == die.sides() || earlier.iter().any(|face| *face != die.sides()) || faces.len() > LONGEST_CHAIN {
                return Err(DiceError(format!("Roll again after each {}, and only then.", die.sides())));
            }
        } else if faces.len() != self.dice.len() {
            return Err(DiceError(format!("Type one face for each die of {self}.")));
        }
        match faces.iter().zip(self.dice.iter().cycle()).find(|(face, die)| !(1..=die.sides()).contains(face)) {
            Some((face, die)) => Err(DiceError(format!("A {die} can't show {face}."))),
            None => Ok(()),
        }
    }

    fn totalling(&self, total: i32, bonus: i32) -> Result<Thrown, DiceError> {
        let sides = || self.dice.iter().map(|die| die.sides());
        let top = sides().max().unwrap_or(1);
        let (least, most) = match self.pick {
            Pick::Sum => (self.dice.len() as i32, sides().sum()),
            Pick::Highest | Pick::Lowest => (1, top),
            Pick::Exploding => (1, top * LONGEST_CHAIN as i32),
        };
        let value = total.saturating_sub(bonus);
        if !(least..=most).contains(&value) {
            return Err(DiceError(format!("This roll totals {} to {}, not {total}.", least + bonus, most + bonus)));
        }
        if self.pick == Pick::Exploding && value % top == 0 {
            return Err(DiceError(format!("A {top} explodes: roll again and add it.")));
        }
        Ok(Thrown { pool: self.clone(), faces: Vec::new(), value, typed: true })
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dice = Expr { dice: self.dice.clone(), flat: 0 };
        match self.pick {
            Pick::Sum => write!(f, "{dice}"),
            Pick::Highest => write!(f, "the higher of {dice}"),
            Pick::Lowest => write!(f, "the lower of {dice}"),
            Pick::Exploding => write!(f, "an exploding {dice}"),
        }
    }
}
