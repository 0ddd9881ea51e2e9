//! Getting up from prone as a swift action, by Jump or by Tumble.

use super::attempt;
use super::task::{Task, Trial};
use crate::rules::d20::combat::action::Action;
use crate::rules::d20::combat::{budget, opportunity};
use crate::rules::d20::prelude::*;

pub const KIP_UP_DC: i32 = 20;
/// For the ways that don't provoke.
pub const SAFE_DC: i32 = 25;

pub fn attempt(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let it = play.world.creature(who)?;
    require(it.is(Condition::Prone), format!("{} isn't prone.", it.name))?;
    play.forbid(play.world.lacks(who, it, Cost::Swift))?;
    let tried = attempt::roll_task(play, who, trial)?;
    let (cost, provokes) = match trial.task {
        Task::KipUp if tried.passed() => (Cost::Swift, true),
        _ if tried.passed() => (Cost::Swift, false),
        Task::KipUpDefensive if !tried.badly() => (Cost::Swift, true),
        _ => (Cost::Move, true),
    };
    if cost == Cost::Move
        && let Some(why) = play.world.lacks(who, play.world.creature(who)?, cost)
    {
        tried.conclude(play, false, format!("Stays down. {why}"));
        return Ok(());
    }
    budget::spend(play, who, cost)?;
    let danger = if provokes { "provokes" } else { "doesn't provoke" };
    tried.conclude(play, tried.passed(), format!("Stands as a {} action, and {danger}.", cost.name().to_lowercase()));
    opportunity::provoke_if(play, provokes, who, Action::Stand.name(), Step::Acted(who, Action::Stand))
}
