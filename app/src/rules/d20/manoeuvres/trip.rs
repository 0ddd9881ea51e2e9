//! Trip: knocking a foe down, at the risk of being tripped back.

use super::manoeuvre::{Bout, Stage};
use crate::rules::d20::character::item::Item;
use crate::rules::d20::combat::strike::Strike;
use crate::rules::d20::gear::carrying;
use crate::rules::d20::prelude::*;

impl Creature {
    pub(crate) fn tripping_weapon(&self) -> Option<&Item> {
        self.held().find(|item| item.weapon().is_some_and(|weapon| weapon.trips))
    }
}

pub fn outcome(play: &mut Play, bout: &Bout, won: bool) -> Outcome {
    let attacker = play.world.creature(bout.by)?;
    let defender = play.world.creature(bout.target)?;
    match (bout.counter, won, defender.tripping_weapon()) {
        (false, true, _) => {
            let weapon = attacker.melee_weapon().map(|item| item.id);
            if attacker.has_feat(Feat::ImprovedTrip) {
                let mut free = Strike {
                    label: "after the trip".into(),
                    quick: bout.quick,
                    ..Strike::new(bout.by, weapon, Some(bout.target))
                };
                free.swing.iterative = bout.penalty;
                play.then(Step::Strike(free));
            }
            bout.knock_down(play, bout.target)
        }
        (false, false, _) if defender.unable().is_none() => {
            let counter = bout.reversed().choice("Trip them in return", Stage::Check);
            bout.ask(play, Some(bout.target), "The trip fails", vec![Choice::nothing("Leave it", ""), counter])
        }
        (true, true, Some(weapon)) => {
            let choices =
                vec![bout.choice(format!("Drop {}", weapon.name), Stage::LetGo), bout.choice("Fall", Stage::Fall)];
            bout.ask(play, Some(bout.target), "Tripped in return", choices)
        }
        (true, true, None) => bout.knock_down(play, bout.target),
        (_, false, _) => Ok(()),
    }
}

pub fn let_go(play: &mut Play, bout: &Bout) -> Outcome {
    let Some(weapon) = play.world.creature(bout.target)?.tripping_weapon().map(|item| item.id) else {
        return bout.knock_down(play, bout.target);
    };
    let name = carrying::drop_one(play, bout.target, weapon)?;
    bout.say(play, bout.target, format!("drops {name}, and stays up"))
}
