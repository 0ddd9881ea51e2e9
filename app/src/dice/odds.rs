//! Exact chances, and how they are said.

use super::{Die, Pick};
use std::fmt;

/// An exact probability, in lowest terms.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Chance {
    ways: u128,
    of: u128,
}

impl Chance {
    pub fn new(ways: u128, of: u128) -> Chance {
        let mut a = of.max(1);
        let mut b = ways;
        while b != 0 {
            (a, b) = (b, a % b);
        }
        Chance { ways: ways / a, of: of.max(1) / a }
    }

    /// That one exploding die totals `target` or more.
    pub fn exploding_reaches(die: Die, target: i32) -> Chance {
        let sides = die.sides();
        let explosions = (target.max(1) - 1) / sides;
        let last = target.max(1) - explosions * sides;
        Chance::new((sides - last + 1) as u128, (sides as u128).saturating_pow(explosions as u32 + 1))
    }

    /// That the kept d20 shows `face` or more.
    pub fn d20_reaches(face: i32, pick: Pick) -> Chance {
        let good = (21 - face).clamp(0, 20) as u128;
        match pick {
            Pick::Highest => Chance::new(400 - (20 - good).pow(2), 400),
            Pick::Lowest => Chance::new(good.pow(2), 400),
            Pick::Sum | Pick::Exploding => Chance::new(good, 20),
        }
    }

    /// That a d20 plus `own` beats a d20 plus `other`. A tie goes to the higher modifier, or is rolled again.
    pub fn opposed(own: i32, other: i32) -> Chance {
        if own == other {
            return Chance::new(1, 2);
        }
        let wins = |face| (1..=20).filter(move |rival| (face + own, own) > (rival + other, other));
        Chance::new((1..=20).flat_map(wins).count() as u128, 400)
    }

    pub fn fraction(self) -> f64 {
        self.ways as f64 / self.of as f64
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.fraction() * 100.0).round() as u32 {
            0 if self.ways > 0 => write!(f, "under 1%"),
            100 if self.ways < self.of => write!(f, "over 99%"),
            percent => write!(f, "{percent}%"),
        }
    }
}
