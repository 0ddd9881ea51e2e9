//! Who may send what. Checked once, before a command runs.

use super::command::Aid;
use super::edit::Edit;
use super::gear::GearAct;
use super::prelude::*;
use crate::rules::common::play::Seating;

pub fn permit(world: &D20, seating: &Seating, sender: Viewer, command: &Command) -> Result<(), Refusal> {
    if sender == Viewer::Gm {
        return Ok(());
    }
    // To a player, a hidden foe is the same as one that doesn't exist.
    let sees = |who: CreatureId| world.creatures.get(who).filter(|it| !it.hidden).ok_or(Refusal::gone("creature"));
    let runs = |who: &CreatureId| {
        let it = sees(*who)?;
        require(seating.runs(sender, Some(*who)) && !it.is_foe(), format!("You don't run {}.", it.name))
    };
    match command {
        Command::Each { who, act } => {
            who.iter().try_for_each(runs)?;
            require(!is_the_gms(world, act), GM_ONLY)?;
            // Notes on company are the GM's.
            let company = who.iter().any(|who| sees(*who).is_ok_and(|it| !it.character));
            require(!(company && matches!(act, Act::Edit(super::edit::Edit::Notes(_)))), GM_ONLY)?;
            others(act).into_iter().try_for_each(|other| sees(other).map(drop))
        }
        Command::Damage { who, .. } | Command::Heal { who, .. } => who.iter().try_for_each(runs),
        Command::EndTurn { who: Some(who), .. } => runs(who),
        Command::EnterCharacter(_) => Ok(()),
        Command::EndTurn { who: None, .. } | Command::Gm(_) => Err(Refusal::new(GM_ONLY)),
    }
}

fn is_the_gms(world: &D20, act: &Act) -> bool {
    let unshared = |buff| !world.buffs.get(buff).is_some_and(|buff| buff.shared);
    match act {
        Act::Corner | Act::Reveal(_) | Act::ChangeSides | Act::Remove => true,
        Act::Manoeuvre(attempt) => attempt.quick,
        Act::Switch(buff, _) => unshared(*buff),
        Act::Edit(Edit::AddSpell(spell)) => spell.payload.buff.is_some_and(unshared),
        // A hold is left by escaping it.
        Act::Clear(name) => [Condition::Grappling, Condition::Pinned].iter().any(|hold| name.is(hold.name())),
        _ => false,
    }
}

fn others(act: &Act) -> Vec<CreatureId> {
    match act {
        Act::Attack(attack) => Vec::from_iter(attack.target),
        Act::Manoeuvre(attempt) => vec![attempt.target],
        Act::Try(trial) => Vec::from_iter(trial.other),
        Act::Aid { ally, aid: Aid::Against(foe), .. } => vec![*ally, *foe],
        Act::Aid { ally: other, .. } | Act::Approach(other) | Act::Gear(GearAct::Give(_, Some(other))) => vec![*other],
        Act::Cast(_, others) | Act::Stand { threats: others, .. } => others.clone(),
        Act::TurnUndead(near) => near.iter().map(|(other, _)| *other).collect(),
        _ => Vec::new(),
    }
}
