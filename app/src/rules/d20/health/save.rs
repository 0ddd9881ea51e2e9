//! Saving throws, and what hangs on them.

use super::{falling, hit_points};
use crate::rules::d20::character::defences::Nature;
use crate::rules::d20::character::effect::{self, BuffId};
use crate::rules::d20::prelude::*;

/// A saving throw that is called for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Peril {
    pub name: String,
    pub save: Total,
    pub dc: i32,
    /// It is a foe's DC.
    pub secret_dc: bool,
    pub stake: Stake,
}

/// What failing the save costs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stake {
    Life,
    /// Grabbing the far edge, above a drop of so many feet.
    Edge(i32),
    /// Damage already rolled, whether a save halves rather than negates it, and an effect for those who fail.
    Harm {
        amount: i32,
        nature: Nature,
        halves: bool,
        buff: Option<BuffId>,
    },
}

pub(crate) fn make(play: &mut Play, who: CreatureId, peril: &Peril) -> Outcome {
    let dc = format!("DC {}", peril.dc);
    let title = format!("{} save: {}", peril.save, peril.name);
    let rolled = play.roll(Some(who), d20(&title, play.world.creature(who)?.terms(peril.save)))?;
    let it = play.world.creature(who)?;
    let saved = rolled.meets(peril.dc);
    let record = it.showing(it.record(format!("· {title}")), &rolled).guarded_line(peril.secret_dc, dc);
    play.log_roll(who, if saved { record.verdict(Tone::Good, "Saved") } else { record.verdict(Tone::Bad, "Failed") });
    suffer(play, who, peril, saved)
}

pub(crate) fn suffer(play: &mut Play, who: CreatureId, peril: &Peril, saved: bool) -> Outcome {
    let it = play.world.creature(who)?;
    let record = it.record(format!("· {}", peril.name));
    match &peril.stake {
        Stake::Life | Stake::Edge(_) if saved => Ok(()),
        Stake::Life => hit_points::change(play, who, record, Creature::die),
        Stake::Edge(feet) => falling::topple(play, who, *feet),
        Stake::Harm { amount, nature, halves, buff } => {
            let evades = peril.save == Total::Reflex && it.has_feat(Feat::Evasion) && !it.is_helpless();
            let share = if !saved {
                *amount
            } else if *halves && !evades {
                amount / 2
            } else {
                0
            };
            let dealt = it.after_defences(share, nature);
            if *amount > 0 {
                let (told, record) = it.tell_damage(record, share, dealt);
                hit_points::hurt(
                    play,
                    who,
                    dealt,
                    *nature == Nature::Nonlethal,
                    record.verdict(Tone::Bad, format!("{told} damage")),
                )?;
            }
            buff.filter(|buff| !saved && play.world.buffs.get(*buff).is_some())
                .map_or(Ok(()), |buff| effect::switch(play, who, buff, true))
        }
    }
}
