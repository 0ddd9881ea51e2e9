//! Climb: a quarter of your speed, and a fall on a bad failure.

use super::attempt;
use super::task::Circumstance::{self, Pick, Tick};
use super::task::{DROP, Trial};
use crate::rules::d20::prelude::*;

const SURFACE: Circumstance = Pick(
    "Surface",
    &[
        ("Steep slope, or knotted rope by a wall", 0),
        ("Rope by a wall, knotted rope, or rope trick", 5),
        ("Ledges, or rigging", 10),
        ("Good holds, plain rope, or pulling oneself up", 15),
        ("Narrow holds: a dungeon or ruin wall", 20),
        ("Natural rock, or brick", 25),
        ("An overhang or ceiling with holds", 25),
    ],
);
const BRACED: Circumstance = Tick("Braced between two walls", -10);
const CORNER: Circumstance = Tick("In a corner", -5);
const SLIPPERY: Circumstance = Tick("Slippery", 5);
pub const FORM: &[Circumstance] = &[SURFACE, BRACED, CORNER, SLIPPERY, DROP];

pub fn dc(trial: &Trial) -> i32 {
    trial.worth(SURFACE) + trial.worth(BRACED) + trial.worth(CORNER) + trial.worth(SLIPPERY)
}

pub fn attempt(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let speed = play.world.creature(who)?.pace();
    let tried = attempt::roll_task(play, who, trial)?;
    let time = if play.world.settings.climbing_is_a_move { "a move action" } else { "a full round" };
    tried.advance_or_fall(play, format!("Climbs {} ft in {time}.", speed / 4), trial.worth(DROP))
}
