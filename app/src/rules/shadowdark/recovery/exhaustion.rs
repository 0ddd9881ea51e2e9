//! Each level costs a gear slot (see `slots.rs`). Only downtime clears it.

use super::dying;
use crate::rules::shadowdark::prelude::*;

pub const FATAL: i32 = 10;

pub fn gain(play: &mut Play, who: CreatureId, levels: i32, cause: &str) -> Outcome {
    if !play.world.plays(HouseRule::Exhaustion) || play.world.creature(who)?.npc.is_some() {
        return Ok(());
    }
    let character = play.world.creature_mut(who)?;
    character.exhaustion = (character.exhaustion + levels).clamp(0, FATAL);
    let (said, tone) = if levels > 0 { ("gains exhaustion", Tone::Bad) } else { ("sheds exhaustion", Tone::Good) };
    let level = character.exhaustion;
    let record = character.record(said).verdict(tone, format!("Exhaustion {level}")).line(cause);
    play.log(record.under(Topic::Exhaustion));
    if level == FATAL {
        dying::die(play, who, "Ten levels of exhaustion.")?;
    }
    Ok(())
}

pub fn by_the_gms_word(play: &mut Play, who: CreatureId, levels: i32) -> Outcome {
    require(play.world.plays(HouseRule::Exhaustion), "Exhaustion is switched off at this table.")?;
    require(play.world.creature(who)?.npc.is_none(), "Only characters suffer exhaustion.")?;
    gain(play, who, levels, "By the GM's word.")
}
