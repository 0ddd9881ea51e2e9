//! Jump: across, up, over and down.

use super::attempt;
use super::task::Circumstance::{self, Figure, Tick};
use super::task::{DROP, Trial};
use crate::rules::d20::character::effect;
use crate::rules::d20::health::falling;
use crate::rules::d20::health::save::{Peril, Stake};
use crate::rules::d20::prelude::*;

/// For the Reflex save that catches the far edge.
pub const EDGE_DC: i32 = 15;
pub const HOP_DC: i32 = 10;
pub const DOWN_DC: i32 = 15;
pub const FENCE_DC: i32 = 20;

const ACROSS: Circumstance = Figure("Feet across", 10);
const UP: Circumstance = Figure("Feet up", 2);
const HEIGHT: Circumstance = Figure("Height in feet", 20);
const STANDING: Circumstance = Tick("No 20 ft run-up", 1);
pub const LONG_FORM: &[Circumstance] = &[ACROSS, STANDING, DROP];
pub const HIGH_FORM: &[Circumstance] = &[UP, STANDING];
pub const DOWN_FORM: &[Circumstance] = &[HEIGHT];

fn doubled_if_standing(trial: &Trial, dc: i32) -> i32 {
    if trial.has(STANDING) { 2 * dc } else { dc }
}

pub fn long_dc(trial: &Trial) -> i32 {
    doubled_if_standing(trial, trial.worth(ACROSS))
}

pub fn high_dc(trial: &Trial) -> i32 {
    doubled_if_standing(trial, 4 * trial.worth(UP))
}

pub fn across(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let tried = attempt::roll_task(play, who, trial)?;
    let drop = trial.worth(DROP);
    if tried.badly() {
        tried.conclude(play, false, "Falls short.");
        return falling::topple(play, who, drop);
    }
    if !tried.passed() {
        tried.conclude(play, false, "Just short: a Reflex save may catch the far edge.");
        let name = "Grab the edge".into();
        let peril = Peril { name, save: Total::Reflex, dc: EDGE_DC, secret_dc: false, stake: Stake::Edge(drop) };
        play.call(Step::Save(who, peril));
        return Ok(());
    }
    if !play.world.creature(who)?.is_trained(Skill::Jump) && tried.margin < 5 {
        tried.conclude(play, true, "Clears it, and lands prone.");
        return effect::give(play, who, Effect::of(Condition::Prone));
    }
    tried.conclude(play, true, "Clears it.");
    Ok(())
}

pub fn up(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let tried = attempt::roll_task(play, who, trial)?;
    tried.conclude(play, tried.passed(), if tried.passed() { "Makes it." } else { "Doesn't make it." });
    Ok(())
}

pub fn over_a_fence(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let tried = attempt::roll_task(play, who, trial)?;
    let words = if tried.badly() {
        effect::give(play, who, Effect::of(Condition::Prone))?;
        "Falls prone just past it."
    } else if tried.passed() {
        "Each square costs 5 ft."
    } else {
        "Each square costs 10 ft."
    };
    tried.conclude(play, tried.passed(), words);
    Ok(())
}

/// The feet of a fall that a jump down ignores, given how far the check beat its DC.
pub fn cushioned(margin: i32) -> i32 {
    10 + margin / 10 * 10
}

pub fn down(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let tried = attempt::roll_task(play, who, trial)?;
    tried.soften_a_fall(play, trial.worth(HEIGHT), cushioned(tried.margin));
    Ok(())
}
