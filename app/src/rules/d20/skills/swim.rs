//! Swim: a bad failure goes under.

use super::attempt;
use super::task::Circumstance::{self, Pick};
use super::task::Trial;
use crate::rules::d20::character::effect;
use crate::rules::d20::prelude::*;

const WATER: Circumstance = Pick("Water", &[("Calm", 10), ("Rough", 15), ("Stormy", 20)]);
pub const FORM: &[Circumstance] = &[WATER];

pub fn dc(trial: &Trial) -> i32 {
    trial.worth(WATER)
}

pub fn attempt(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let speed = play.world.creature(who)?.pace();
    let tried = attempt::roll_task(play, who, trial)?;
    let words = if tried.passed() {
        play.world.creature_mut(who)?.shed(Condition::Underwater);
        format!("Swims {} ft as a move action, or {} ft in a full round.", speed / 4, speed / 2)
    } else if tried.badly() {
        effect::give(play, who, Effect::of(Condition::Underwater))?;
        "Goes under.".into()
    } else {
        "No progress this round.".into()
    };
    tried.conclude(play, tried.passed(), words);
    Ok(())
}
