//! Heal: stabilising someone who is dying.

use super::attempt;
use super::task::{Task, Trial};
use crate::rules::d20::combat::action::{self, Action};
use crate::rules::d20::combat::opportunity;
use crate::rules::d20::health::hit_points::{self, State};
use crate::rules::d20::prelude::*;

pub const STABILISE_DC: i32 = 15;

/// It provokes, so the roll is a step of its own.
pub fn attempt(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let other = trial.other_than(who)?;
    let patient = play.world.creature(other)?;
    require(patient.state() == State::Dying, format!("{} isn't dying.", patient.name))?;
    action::pay(play, who, Action::Stabilise)?;
    opportunity::provoke_if(play, true, who, Action::Stabilise.name(), Step::Stabilise(who, other))
}

pub fn stabilise(play: &mut Play, who: CreatureId, patient: CreatureId) -> Outcome {
    let tried = attempt::roll(play, who, Skill::Heal, Task::Stabilise.name(), Some(STABILISE_DC), Vec::new())?;
    if !tried.passed() {
        tried.conclude(play, false, "The bleeding goes on.");
        return Ok(());
    }
    let record = play.as_secret_as_asked(who, tried.record.verdict(Tone::Good, "Success"));
    hit_points::change(play, patient, record, |patient| patient.stable = true)
}
