//! What a natural 1 does, and the chance to negate it with luck first.

use super::luck::{self, Use};
use crate::rules::shadowdark::prelude::*;

/// Lets `effect` happen, after asking about luck if there is any to spend.
pub fn suffer(play: &mut Play, who: CreatureId, rolled: &Rolled, threat: &str, effect: Step) {
    if luck::can_negate(play.world, who) && play.manner.secrecy != Secrecy::Blind {
        let negate = Choice::new(
            "Spend luck to negate it",
            "1 token · the roll still fails",
            Step::SpendLuck(who, Use::NegateFumble),
        );
        let choices = vec![negate, Choice::new("Take the fumble", threat, effect)];
        play.ask(Question::new(Some(who), "Fumble", choices).line(rolled.line.clone()));
    } else {
        play.then(effect);
    }
}

pub fn of_check(play: &mut Play, who: CreatureId, rolled: &Rolled) -> Outcome {
    let creature = play.world.creature(who)?;
    if play.world.plays(HouseRule::Fumbles) && play.world.clock_runs() && !creature.is_foe() {
        let why = if play.is_secret() {
            "The Crawling Die rolls".into()
        } else {
            format!("{}’s fumble is heard", creature.name)
        };
        suffer(play, who, rolled, "The Crawling Die is rolled", Step::RollClock { why, roller: None });
    }
    Ok(())
}
