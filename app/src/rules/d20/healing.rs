//! Natural healing.

use super::attempt;
use super::command::Sleep;
use super::health;
use super::prelude::*;
use super::time::{self, ROUNDS_AN_HOUR};

pub(super) const TENDING_DC: i32 = 15;

/// The hit points that one night brings back.
pub fn overnight(level: i32, constitution: i32, night: &Sleep, tended: bool) -> i32 {
    let healed = level.max(1) + if night.disturbed { 0 } else { constitution.max(0) };
    let healed = if night.bed_rest { healed * 3 / 2 } else { healed };
    if tended { healed * 2 } else { healed }
}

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

pub fn sleep(play: &mut Play, who: &[CreatureId], night: &Sleep) -> Outcome {
    play.forbid(play.world.fight.on.then_some("Nobody sleeps during a fight."))?;
    play.log(
        Record::new(if night.bed_rest { "A day and night of bed rest" } else { "Eight hours' sleep" }).memorable(),
    );
    let hours: i64 = if night.bed_rest { 24 } else { 8 };
    let mut tended = false;
    if let Some(healer) = night.tended_by {
        play.forbid(play.world.living(healer)?.unable())?;
        let tried = attempt::roll(play, healer, Skill::Heal, "Tend the sleepers", Some(TENDING_DC), Vec::new())?;
        tended = tried.passed();
        tried.conclude(play, tended, if tended { "The others heal twice as much." } else { "They heal as usual." });
    }
    for &sleeper in who {
        let it = play.world.living(sleeper)?;
        let cared_for = tended && night.tended_by != Some(sleeper);
        let healed = overnight(it.total(Total::HitDice), it.modifier(Ability::Con), night, cared_for);
        let healed = healed.min(it.max_hp - it.hp);
        let record = it.sheet_record("wakes").verdict(Tone::Good, format!("+{healed} HP"));
        health::change(play, sleeper, record, |it| {
            (it.hp, it.stable, it.turnings_used) = ((it.hp + healed).min(it.max_hp), true, 0);
            it.ability_damage = it.ability_damage.map(|damage| (damage - hours as i32 / 8).max(0));
            it.spells.iter_mut().for_each(|spell| spell.spent = 0);
            it.dailies.iter_mut().for_each(|daily| daily.used = 0);
        })?;
    }
    time::pass(play, hours * ROUNDS_AN_HOUR)
}
