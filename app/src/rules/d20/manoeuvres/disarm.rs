//! Disarm: knocking a weapon away, or taking it.

use super::manoeuvre::{Bout, Stage};
use crate::rules::d20::gear::carrying;
use crate::rules::d20::prelude::*;

pub fn at_stake(target: &Creature, item: Option<ItemId>) -> Result<ItemId, Refusal> {
    let weapon = target.held().find(|held| held.weapon().is_some() && item.is_none_or(|item| item == held.id));
    weapon.map(|weapon| weapon.id).ok_or(Refusal::new(format!("{} holds no such weapon.", target.name)))
}

pub fn outcome(play: &mut Play, bout: &Bout, won: bool) -> Outcome {
    let attacker = play.world.creature(bout.by)?;
    let defender = play.world.creature(bout.target)?;
    if !won {
        let open = at_stake(attacker, None)
            .ok()
            .filter(|_| !bout.counter && !attacker.has_feat(Feat::ImprovedDisarm) && defender.unable().is_none());
        let Some(item) = open else { return Ok(()) };
        let counter = Bout { item: Some(item), ..bout.reversed() }.choice("Disarm them in return", Stage::Check);
        return bout.ask(play, Some(bout.target), "The disarm fails", vec![Choice::nothing("Leave it", ""), counter]);
    }
    let id = at_stake(defender, bout.item)?;
    if attacker.melee_weapon().is_some() {
        let name = carrying::drop_one(play, bout.target, id)?;
        return bout.say(play, bout.target, format!("loses {name} to the floor"));
    }
    let rest = play.id();
    let loser = play.world.creature_mut(bout.target)?;
    loser.single_out(id, rest)?;
    let weapon = loser.lose(id)?;
    let said = format!("now holds {}", weapon.name);
    let winner = play.world.creature_mut(bout.by)?;
    winner.receive(weapon, false)?;
    winner.ready(id)?;
    bout.say(play, bout.by, said)
}
