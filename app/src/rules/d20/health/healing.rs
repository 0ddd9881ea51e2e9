//! Healing that comes with time alone.

use crate::rules::d20::prelude::*;

/// Nonlethal damage heals a point a level each hour, and fast healing works every round.
pub fn pass_time(world: &mut D20, who: CreatureId, rounds: i64, hours: i64) -> Result<(), Refusal> {
    let it = world.creature(who)?;
    let fast = it.defences.fast_healing.map_or(0, |each| (i64::from(each.get()) * rounds).min(99_999) as i32);
    let eased = (i64::from(it.total(Total::HitDice).max(1)) * hours).min(it.nonlethal.into()) as i32;
    if !it.is_dead() && (fast > 0 || eased > 0) {
        let it = world.creature_mut(who)?;
        it.nonlethal -= eased;
        if fast > 0 {
            it.regain(fast);
        }
    }
    Ok(())
}
