//! The six stats, and the other bounded numbers on a sheet.

use crate::rules::engine::bounded::number;
use crate::rules::engine::words::named;

named!(Stat, "a stat" { Str = "STR", Dex = "DEX", Con = "CON", Int = "INT", Wis = "WIS", Cha = "CHA" });

number!(Score, 1..=30, "A stat");
number!(Level, 0..=10, "The level");
number!(HitPoints, 0..=999, "Hit points");
number!(ArmorClass, 0..=40, "AC");
number!(Xp, 0..=9999, "XP");

/// One value for each stat, in the order of [`Stat::ALL`].
pub type ByStat<T> = [T; 6];

pub fn modifier(score: i32) -> i32 {
    (score - 10).div_euclid(2).clamp(-4, 4)
}
