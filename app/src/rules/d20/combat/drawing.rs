//! Taking a weapon in hand to attack with it, and the action that this costs.

use super::action::{self, Action};
use crate::rules::d20::character::item::{Delivery, Item};
use crate::rules::d20::gear::hands;
use crate::rules::d20::prelude::*;

/// Only a fight counts actions. Shuriken are drawn as arrows are.
fn needs_drawing(world: &D20, item: &Item) -> bool {
    world.fight.on
        && !item.ready
        && !item.is_natural()
        && item.weapon().is_some_and(|weapon| weapon.delivery != Delivery::Shuriken)
}

/// It is an action, unless one has just been paid for.
fn pay_to_draw(play: &mut Play, who: CreatureId, item: &Item) -> Outcome {
    if !needs_drawing(play.world, item) {
        return Ok(());
    }
    if !play.world.creature(who)?.budget.drew {
        let it = play.world.creature(who)?;
        let cost = play.world.cost_of(it, Action::Draw);
        let record = it.record(format!("draws {}", item.name)).verdict(Tone::Plain, cost.name());
        let lacks = play.world.lacks(who, it, cost).map(|why| format!("{} has to be drawn first. {why}", item.name));
        if lacks.is_some() {
            return play.forbid(lacks);
        }
        action::pay(play, who, Action::Draw)?;
        play.log(record);
    }
    play.world.creature_mut(who)?.budget.drew = false;
    Ok(())
}

/// Any other weapon is put away.
pub fn wield(play: &mut Play, who: CreatureId, id: ItemId) -> Outcome {
    let weapon = play.world.creature(who)?.item(id)?.clone();
    if weapon.ready {
        return Ok(());
    }
    pay_to_draw(play, who, &weapon)?;
    hands::rearrange(play, who, |it| {
        for item in it.items.iter_mut().filter(|item| item.weapon().is_some() && !item.is_natural()) {
            item.ready = false;
        }
        it.ready(id)
    })
}

pub fn take_both(play: &mut Play, who: CreatureId, main: Option<ItemId>, off_hand: ItemId) -> Outcome {
    for id in main.into_iter().chain([off_hand]) {
        let weapon = play.world.creature(who)?.item(id)?.clone();
        pay_to_draw(play, who, &weapon)?;
    }
    hands::rearrange(play, who, |it| {
        for item in it.items.iter_mut().filter(|item| item.hands() > 0) {
            item.ready = item.id == off_hand || Some(item.id) == main;
        }
        Ok(())
    })
}

/// Whether what is left of the turn covers drawing `item` as well as one attack with it.
pub(crate) fn can_draw_and_attack(world: &D20, who: CreatureId, it: &Creature, item: &Item) -> bool {
    if !needs_drawing(world, item) || it.budget.drew {
        return true;
    }
    let mut afterwards = it.clone();
    if it.budget.swings.is_empty() {
        afterwards.budget.use_standard();
    }
    world.lacks(who, &afterwards, world.cost_of(it, Action::Draw)).is_none()
}
