//! Changing what the GM has prepared.

use super::character::effect::{Buff, BuffId};
use super::prelude::*;

pub(crate) fn prepare(play: &mut Play, change: impl FnOnce(&mut D20) -> Result<(), Refusal>) -> Outcome {
    play.log(Record::new("Your preparations are saved").to(Audience::GmOnly));
    Ok(change(play.world)?)
}

const MOST_BUFFS: usize = 200;

pub(crate) fn save(play: &mut Play, id: Option<BuffId>, revision: &Revision<Buff>) -> Outcome {
    let buff = revision.onto(id.and_then(|id| play.world.buffs.get(id)).cloned(), play)?;
    require(id.is_none_or(|id| play.world.buffs.get(id).is_some()), "That effect is no longer there.")?;
    require(
        buff.conditions.iter().all(|given| Condition::plain().any(|plain| plain == *given)),
        "Holds and stances come only from the rules.",
    )?;
    let id = id.unwrap_or_else(|| play.id());
    prepare(play, |world| {
        world.buffs.insert(id, buff);
        at_most(world.buffs.count(), MOST_BUFFS, "saved effects")
    })
}
