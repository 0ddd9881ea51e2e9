//! Appraise: guessing a price. The GM rolls, since the appraiser can't tell a good guess from a bad one.

use super::task::Circumstance::{self, Figure, Tick};
use super::task::Trial;
use super::{attempt, opposed};
use crate::rules::d20::prelude::*;

const COMMON_DC: i32 = 12;
const LEAST_RARE_DC: i32 = 15;

const PRICE: Circumstance = Figure("True price in gp", 100);
const RARE: Circumstance = Tick("Rare or exotic", 1);
const RARE_DC: Circumstance = Figure("DC if rare", LEAST_RARE_DC);
pub const FORM: &[Circumstance] = &[PRICE, RARE, RARE_DC];

pub fn dc(trial: &Trial) -> i32 {
    if trial.has(RARE) { trial.worth(RARE_DC).max(LEAST_RARE_DC) } else { COMMON_DC }
}

pub fn attempt(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let price = trial.worth(PRICE);
    let is_trained = play.world.creature(who)?.is_trained(Skill::Appraise);
    let subject = trial.subject.as_ref().ok_or(Refusal::new("Name what is appraised."))?;
    opposed::only_once(play, who, format!("appraise {}", subject.as_str().to_lowercase()))?;
    play.manner.secrecy = Secrecy::Blind;
    let title = format!("Appraise {subject}");
    let mut tried = attempt::roll(play, who, Skill::Appraise, &title, Some(dc(trial)), Vec::new())?;
    let estimate = match (tried.passed(), is_trained, trial.has(RARE)) {
        (true, true, _) | (true, false, false) => Some(price),
        (false, true, false) | (true, false, true) => {
            let tenths = play.throw(&Roll::of("Estimate", &Expr::of(2, Die::D6).plus(3)).noted("tenths of the price"));
            tried.record = tried.record.line(tenths.line);
            Some(price * tenths.total / 10)
        }
        _ => None,
    };
    let words = estimate.map_or("Can't put a price on it.".into(), |gp| format!("Worth about {gp} gp."));
    tried.conclude(play, tried.passed(), format!("The true price is {price} gp."));
    play.log(play.world.creature(who)?.sheet_record(format!("spends a minute on {subject}")).line(words));
    Ok(())
}
