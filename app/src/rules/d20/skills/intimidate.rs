//! Intimidate: the target is shaken in a fight, and acts friendly outside one.

use super::opposed::{self, Opponent};
use super::task::Circumstance::{self, Figure};
use super::task::Trial;
use crate::rules::d20::character::duration::ROUNDS_A_MINUTE;
use crate::rules::d20::character::effect;
use crate::rules::d20::combat::budget;
use crate::rules::d20::prelude::*;

const AGAINST_FEAR: Circumstance = Figure("Their bonus against fear", 0);
pub const FORM: &[Circumstance] = &[AGAINST_FEAR];

pub fn attempt(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let other = trial.other_than(who)?;
    opposed::only_once(play, who, format!("intimidate {other}"))?;
    budget::spend(play, who, Cost::Standard)?;
    let target = play.world.creature(other)?;
    let terms = vec![
        Modifier::new(target.total(Total::HitDice), "HD"),
        target.named_modifier(Ability::Wis),
        Modifier::new(trial.worth(AGAINST_FEAR), "against fear"),
    ];
    let (tried, won) = opposed::contest(play, who, trial, &[], &Opponent { who: other, title: "nerve", terms })?;
    let words = if !won {
        "They are unmoved.".into()
    } else if play.world.fight.on {
        afflict(play, other, Condition::Shaken, 1)?;
        "They are shaken for a round.".into()
    } else {
        let minutes = 10 * play.throw(&Roll::of("Minutes", &Expr::of(1, Die::D6))).total;
        afflict(play, other, Condition::Friendly, i64::from(minutes) * ROUNDS_A_MINUTE)?;
        format!("They act friendly, until {minutes} minutes after you part.")
    };
    tried.conclude(play, won, words);
    Ok(())
}

fn afflict(play: &mut Play, who: CreatureId, condition: Condition, rounds: i64) -> Outcome {
    effect::give(play, who, Effect::of(condition).until(play.world.now().after(rounds)))
}
