//! Disguise: passing as someone else, against an observer's Spot.

use super::opposed::{self, Opponent};
use super::task::Circumstance::{self, Figure, Pick, Tick};
use super::task::Trial;
use crate::rules::d20::prelude::*;

pub const EACH_AGE_CATEGORY: i32 = -2;

const MINOR: Circumstance = Tick("Minor details only", 5);
const SEX: Circumstance = Tick("Another sex", -2);
const RACE: Circumstance = Tick("Another race", -2);
const AGE_CATEGORIES: Circumstance = Figure("Age categories apart", 0);
const FAMILIARITY: Circumstance = Pick(
    "They know the face",
    &[
        ("Not at all", 0),
        ("By sight", 4),
        ("As a friend or associate", 6),
        ("As a close friend", 8),
        ("Intimately", 10),
    ],
);
pub const FORM: &[Circumstance] = &[MINOR, SEX, RACE, AGE_CATEGORIES, FAMILIARITY];

pub fn attempt(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let age = EACH_AGE_CATEGORY * trial.worth(AGE_CATEGORIES);
    let craft = Modifier::new(trial.worth(MINOR) + trial.worth(SEX) + trial.worth(RACE) + age, "the disguise");
    let familiarity = Modifier::new(trial.worth(FAMILIARITY), "familiarity");
    let observer = Opponent::using(play.world, trial.other_than(who)?, Skill::Spot, familiarity)?;
    let (tried, won) = opposed::contest(play, who, trial, &[craft], &observer)?;
    let minutes = 10 * play.throw(&Roll::of("Minutes", &Expr::of(1, Die::D3))).total;
    let result = if won { "fools them" } else { "doesn't fool them" };
    tried.conclude(play, won, format!("It takes {minutes} minutes, and {result}."));
    Ok(())
}
