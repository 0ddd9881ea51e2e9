//! Bluff: a lie, against Sense Motive.

use super::opposed::{self, Opponent};
use super::task::Circumstance::{self, Pick};
use super::task::Trial;
use crate::rules::d20::combat::budget;
use crate::rules::d20::prelude::*;

const STORY: Circumstance = Pick(
    "The story",
    &[
        ("Believable, and costs them little", 0),
        ("They want to believe it", -5),
        ("A little doubtful, or some risk", 5),
        ("Doubtful, or a large risk", 10),
        ("All but incredible", 20),
    ],
);
pub const FORM: &[Circumstance] = &[STORY];

pub fn attempt(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let target = trial.other_than(who)?;
    opposed::only_once(play, who, format!("bluff {target} {:?}", trial.subject))?;
    budget::spend(play, who, Cost::FullRound)?;
    let doubt = Modifier::new(trial.worth(STORY), "the story");
    let listener = Opponent::using(play.world, target, Skill::SenseMotive, doubt)?;
    let (tried, won) = opposed::contest(play, who, trial, &[], &listener)?;
    tried.conclude(play, won, if won { "They believe it." } else { "They see through it." });
    Ok(())
}
