//! Who may send what. Checked once, before a command runs.

use super::edit::Edit;
use super::gear::{GearAct, Place};
use super::prelude::*;
use crate::rules::common::play::Seating;
use crate::rules::common::turns::Turn;

pub fn permit(world: &Shadowdark, seating: &Seating, sender: Viewer, command: &Command) -> Result<(), Refusal> {
    if sender == Viewer::Gm {
        return Ok(());
    }
    // To a player, a hidden foe is the same as one that doesn't exist.
    let sees = |who: CreatureId| world.creatures.get(who).filter(|it| !it.is_hidden()).ok_or(Refusal::gone("creature"));
    let runs = |who: &CreatureId| {
        let creature = sees(*who)?;
        require(seating.runs(sender, Some(*who)) && !creature.is_foe(), format!("You don't run {}.", creature.name))
    };
    match command {
        Command::Each { who, act } => {
            who.iter().try_for_each(runs)?;
            require(!is_the_gms(act), GM_ONLY)?;
            // Notes on company are the GM's.
            let company = who.iter().any(|who| sees(*who).is_ok_and(|it| it.npc.is_some()));
            require(!(company && matches!(act, Act::Edit(Edit::Notes(_)))), GM_ONLY)?;
            other_creature(act).map_or(Ok(()), |other| sees(other).map(drop))
        }
        Command::Damage { who, .. } | Command::Heal { who, .. } => who.iter().try_for_each(runs),
        Command::EndTurn { turn: Turn::Of(who), .. } => runs(who),
        Command::PassGearOn(who) => require(!sees(*who)?.is_foe(), GM_ONLY),
        Command::SplitCoins(Place::Creature(who)) => runs(who),
        Command::RollCharacter { .. } | Command::EnterCharacter(_) | Command::SplitCoins(_) => Ok(()),
        Command::EndTurn { turn: Turn::Gm, .. } | Command::Gm(_) => Err(Refusal::new(GM_ONLY)),
    }
}

fn is_the_gms(act: &Act) -> bool {
    matches!(
        act,
        Act::Clear(_)
            | Act::AwardLuck(_)
            | Act::Exhaust(_)
            | Act::DamageStat { .. }
            | Act::MoveSeat(_)
            | Act::Kill
            | Act::Remove
            | Act::Edit(Edit::ArmorClass(_))
            | Act::Gear(GearAct::Take { from: Place::Creature(_), .. })
    )
}

fn other_creature(act: &Act) -> Option<CreatureId> {
    match act {
        Act::Attack(attack) => attack.target,
        Act::Rally(other) | Act::FirstAid(other) | Act::GiveLuck(other) => Some(*other),
        Act::PassLight { to, .. } => *to,
        Act::Gear(GearAct::Give { to: Place::Creature(other), .. }) => Some(*other),
        _ => None,
    }
}
