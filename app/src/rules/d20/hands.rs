//! Taking a weapon in hand to attack with it, and what becomes of the shield.

use super::action::{self, Action};
use super::item::{Delivery, Item};
use super::prelude::*;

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

/// Changes what is in `who`'s hands. A shield that has to make way is back as soon as a hand is free.
pub fn rearrange(
    play: &mut Play,
    who: CreatureId,
    change: impl FnOnce(&mut Creature) -> Result<(), Refusal>,
) -> Outcome {
    let it = play.world.creature_mut(who)?;
    let shield = it.held().find(|item| item.is_shield()).map(|item| item.id);
    change(it)?;
    let has_a_shield = it.held().any(Item::is_shield);
    let has_a_free_hand = it.held().map(Item::hands).sum::<i32>() < 2;
    let slung = it.slung.and_then(|id| it.item(id).ok()).filter(|item| !item.is_destroyed()).map(|item| item.id);
    let said = match (shield, slung) {
        _ if has_a_shield => {
            it.slung = None;
            return Ok(());
        }
        (Some(id), _) if !has_a_free_hand => {
            it.slung = Some(id);
            format!("slings {} to free both hands", it.item(id)?.name)
        }
        (None, Some(id)) if has_a_free_hand => {
            it.slung = None;
            it.ready(id)?;
            format!("takes {} up again", it.item(id)?.name)
        }
        _ => return Ok(()),
    };
    let record = it.record(said).guarded_line(it.is_foe(), format!("AC is now {}.", it.total(Total::Ac)));
    play.log(record);
    Ok(())
}

/// Any other weapon is put away.
pub fn wield(play: &mut Play, who: CreatureId, id: ItemId) -> Outcome {
    let weapon = play.world.creature(who)?.item(id)?.clone();
    if weapon.ready {
        return Ok(());
    }
    pay_to_draw(play, who, &weapon)?;
    rearrange(play, who, |it| {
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
    rearrange(play, who, |it| {
        for item in it.items.iter_mut().filter(|item| item.hands() > 0) {
            item.ready = item.id == off_hand || Some(item.id) == main;
        }
        Ok(())
    })
}

/// Whether what is left of the turn covers drawing `item` as well as one attack with it.
pub(super) fn can_draw_and_attack(world: &D20, who: CreatureId, it: &Creature, item: &Item) -> bool {
    if !needs_drawing(world, item) || it.budget.drew {
        return true;
    }
    let mut afterwards = it.clone();
    if it.budget.swings.is_empty() {
        afterwards.budget.use_standard();
    }
    world.lacks(who, &afterwards, world.cost_of(it, Action::Draw)).is_none()
}
