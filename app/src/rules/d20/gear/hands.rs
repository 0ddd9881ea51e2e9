//! What becomes of the shield when both hands are needed.

use crate::rules::d20::character::item::Item;
use crate::rules::d20::prelude::*;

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
