//! Acting at 0 HP costs a hit point, once the act is over.

use crate::rules::d20::health::hit_points;
use crate::rules::d20::prelude::*;

/// Whether `step` is still part of something that `who` is doing.
fn carries_on(step: &Step, who: CreatureId) -> bool {
    let strikes = |strike: &super::strike::Strike| {
        strike.by == who || strike.after.as_deref().is_some_and(|after| carries_on(after, who))
    };
    match step {
        Step::Provoke(held) | Step::Opportunity(_, held) => held.who == who,
        Step::Strike(strike) => strikes(strike),
        Step::Hit(hit) | Step::GiveUp(_, hit) => strikes(&hit.strike),
        Step::Bout(bout, _) => bout.by == who || bout.target == who,
        Step::Acted(actor, _) | Step::Aid(actor, ..) | Step::Spell(actor, ..) | Step::Stabilise(actor, _) => {
            *actor == who
        }
        _ => false,
    }
}

/// Someone who acted at 0 HP, and whose act waits for nothing more.
pub(crate) fn strain_due(world: &D20) -> Option<Step> {
    let is_over = |who| !world.questions.iter().flat_map(|(_, it)| it.steps()).any(|step| carries_on(step, who));
    world.creatures.iter().find(|(who, it)| it.strained && is_over(*who)).map(|(who, _)| Step::Strain(who))
}

/// An act that healed them costs nothing.
pub(crate) fn strain(play: &mut Play, who: CreatureId) -> Outcome {
    let it = play.world.creature_mut(who)?;
    it.strained = false;
    if it.hp > 0 || it.is_dead() {
        return Ok(());
    }
    let record = it.sheet_record("strains at 0 HP").verdict(Tone::Bad, "1 damage").under(Topic::Dying);
    hit_points::hurt(play, who, 1, false, record)
}
