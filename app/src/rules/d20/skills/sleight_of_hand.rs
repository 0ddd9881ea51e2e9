//! Sleight of Hand: palming a thing, or lifting it from someone who may notice.

use super::attempt;
use super::opposed::{self, Opponent};
use super::task::Circumstance::{self, Tick};
use super::task::Trial;
use crate::rules::d20::prelude::*;

pub const PALM_DC: i32 = 10;
pub const LIFT_DC: i32 = 20;

const WATCHING: Circumstance = Tick("They are watching", 10);
pub const LIFT_FORM: &[Circumstance] = &[WATCHING];

pub fn palm(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let tried = attempt::roll_task(play, who, trial)?;
    let words = if tried.passed() { "It is gone from sight." } else { "It is still in sight." };
    tried.conclude(play, tried.passed(), words);
    Ok(())
}

/// Getting it and being noticed are judged apart, by the one roll.
pub fn lift(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let watching = Modifier::new(trial.worth(WATCHING), "watching");
    let target = Opponent::using(play.world, trial.other_than(who)?, Skill::Spot, watching)?;
    let mut tried = attempt::roll_task(play, who, trial)?;
    let is_unseen = opposed::oppose(play, &mut tried, &target)? == Some(true);
    let result = if tried.passed() { "Gets it" } else { "Doesn't get it" };
    let notice = if is_unseen { "isn't noticed" } else { "is noticed" };
    tried.conclude(play, tried.passed(), format!("{result}, and {notice}."));
    Ok(())
}
