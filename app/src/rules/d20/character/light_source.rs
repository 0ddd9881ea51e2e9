//! What a creature or its spell can light, how far that reaches and how long it lasts.

use super::duration::{ROUNDS_A_MINUTE, ROUNDS_AN_HOUR};
use crate::rules::d20::prelude::*;

named!(Source, "a light" {
    Candle = "Candle", Torch = "Torch", Lamp = "Common lamp", Bullseye = "Bullseye lantern", Hooded = "Hooded lantern",
    Sunrod = "Sunrod", ContinualFlame = "Continual flame", DancingLights = "Dancing lights", Daylight = "Daylight", Light = "Light",
});

impl Source {
    pub fn is_spell(self) -> bool {
        self >= Source::ContinualFlame
    }

    pub fn reach(self) -> String {
        let (bright, shape) = match self {
            Source::Candle => return "shadowy 5 ft".into(),
            Source::Lamp => (15, ""),
            Source::Torch | Source::ContinualFlame | Source::Light => (20, ""),
            Source::DancingLights => (20, " each"),
            Source::Hooded | Source::Sunrod => (30, ""),
            Source::Bullseye => (60, " cone"),
            Source::Daylight => (60, ""),
        };
        format!("bright {bright} ft, shadowy {} ft{shape}", 2 * bright)
    }

    /// In rounds. Light and daylight go by the caster's level, where that is known.
    pub(crate) fn lasts(self, caster_level: i64) -> Option<i64> {
        Some(match self {
            Source::ContinualFlame => return None,
            Source::Light | Source::Daylight if caster_level > 0 => 10 * caster_level * ROUNDS_A_MINUTE,
            Source::Light => 10 * ROUNDS_A_MINUTE,
            Source::Daylight => 30 * ROUNDS_A_MINUTE,
            Source::DancingLights => ROUNDS_A_MINUTE,
            Source::Candle | Source::Torch => ROUNDS_AN_HOUR,
            Source::Lamp | Source::Bullseye | Source::Hooded | Source::Sunrod => 6 * ROUNDS_AN_HOUR,
        })
    }
}
