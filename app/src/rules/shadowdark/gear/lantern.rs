//! A lantern's oil. What is left when it is put out burns first the next time.

use super::carrying::{self, Place};
use crate::rules::engine::time::{HOUR, MINUTE};
use crate::rules::shadowdark::character::item::{Item, NewItem, Purpose, Size};
use crate::rules::shadowdark::prelude::*;

impl Creature {
    /// The oil that its lantern would burn next.
    pub(crate) fn oil(&self) -> Option<&Item> {
        let left = self.gear.items.iter().find(|item| matches!(item.purpose, Purpose::OilLeft(_)));
        left.or(self.gear.first(Purpose::Oil))
    }
}

/// Uses the oil up, and gives how long it burns.
pub fn fill(bearer: &mut Creature) -> Result<i64, Refusal> {
    let Some(&Item { id, purpose, .. }) = bearer.oil() else { return Ok(HOUR) };
    bearer.gear.take(id, Count::of(1))?;
    Ok(if let Purpose::OilLeft(minutes) = purpose { i64::from(minutes.get()) * MINUTE } else { HOUR })
}

/// It stays in the lantern, and so takes no slot. With no `keeper`, it is on the ground.
pub fn keep_oil(play: &mut Play, keeper: Option<CreatureId>, left: i64) -> Outcome {
    let minutes = Minutes::of((left / MINUTE).try_into().unwrap_or(0));
    if minutes.get() == 0 {
        return Ok(());
    }
    let oil = NewItem { purpose: Purpose::OilLeft(minutes), ..NewItem::plain("Oil in the lantern", 1, Size::Worn) };
    carrying::add_item(play, keeper.map_or(Place::Ground, Place::Creature), &oil).map(drop)
}

/// The oil that is left in a lantern goes with it, unless another lantern stays behind.
pub fn move_oil(world: &mut Shadowdark, from: Place, to: Place) -> Result<(), Refusal> {
    let pile = world.pile_mut(from)?;
    if pile.count(Purpose::Lantern) > 0 {
        return Ok(());
    }
    let oil = Vec::from_iter(pile.items.extract_if(.., |item| matches!(item.purpose, Purpose::OilLeft(_))));
    oil.into_iter().try_for_each(|oil| world.pile_mut(to)?.put(oil))
}
