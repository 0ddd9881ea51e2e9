//! Escape Artist: slipping a restraint, or the ropes that someone has tied.

use super::attempt;
use super::task::Circumstance::{self, Pick};
use super::task::Trial;
use crate::rules::d20::combat::budget;
use crate::rules::d20::prelude::*;

/// What the binder adds.
pub const ROPES: i32 = 20;

const NET: (&str, i32) = ("A net or most spells: a full round", 20);
const SNARE: (&str, i32) = ("A snare spell: a full round", 23);
const TIGHT_SPACE: (&str, i32) = ("A tight space: a minute or more", 30);
const RESTRAINT: Circumstance =
    Pick("Restraint", &[NET, SNARE, ("Manacles: a minute", 30), ("Masterwork manacles: a minute", 35), TIGHT_SPACE]);
pub const FORM: &[Circumstance] = &[RESTRAINT];

pub fn dc(trial: &Trial) -> i32 {
    trial.worth(RESTRAINT)
}

pub fn attempt(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    budget::spend(play, who, Cost::FullRound)?;
    let tried = attempt::roll_task(play, who, trial)?;
    if tried.passed() {
        play.world.creature_mut(who)?.shed(Condition::Entangled);
    }
    let time = match trial.picked(RESTRAINT) {
        Some(NET | SNARE) => "a full round",
        Some(TIGHT_SPACE) => "a minute or more",
        _ => "a minute",
    };
    let result = if tried.passed() { "Free" } else { "Still held" };
    tried.conclude(play, tried.passed(), format!("{result} after {time}."));
    Ok(())
}

pub fn slip_ropes(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let other = trial.other_than(who)?;
    let binder = play.world.creature(other)?;
    let is_secret = binder.is_foe();
    let best = Modifier::sum(&binder.skill_terms(Skill::EscapeArtist)).max(binder.modifier(Ability::Dex));
    let terms = vec![Modifier::new(best, "Escape Artist or Dex"), Modifier::new(ROPES, "ropes")];
    let knots = play.roll(Some(other), d20("The knots", terms).noted("the knots"))?;

    let mut tried = attempt::roll_task(play, who, trial)?;
    tried.record = tried.record.guarded_line(is_secret, knots.line);
    let won = tried.total >= knots.total;
    tried.conclude(play, won, if won { "Free, after a minute." } else { "Still bound after a minute." });
    Ok(())
}
