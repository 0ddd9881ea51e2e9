//! Feint: catching a foe off guard.

use super::manoeuvre::{Bout, Manoeuvre, Stage};
use crate::rules::d20::character::effect;
use crate::rules::d20::prelude::*;

impl Creature {
    pub(crate) fn is_mindless(&self) -> bool {
        self.has_feat(Feat::Mindless) || self.scores[Ability::Int as usize].is_none()
    }
}

/// The target picks how to see through it. The better way is the usual one.
pub fn ask_how(play: &mut Play, bout: &Bout, total: i32, modifier: i32) -> Outcome {
    let target = play.world.creature(bout.target)?;
    let mut ways = [
        (Modifier::sum(&target.skill_terms(Skill::SenseMotive)), Skill::SenseMotive.name(), true),
        (Modifier::sum(&target.combat_terms(Manoeuvre::Feint, false, None)), "Combat Attack Check", false),
    ];
    ways.sort();
    let choice = |(bonus, name, with_skill)| {
        bout.choice(format!("{name} {}", signed(bonus)), Stage::Resist { total, modifier, with_skill })
    };
    bout.ask(play, Some(bout.target), "See through the feint with", ways.map(choice).into())
}

pub fn outcome(play: &mut Play, bout: &Bout, won: bool) -> Outcome {
    if !won {
        return Ok(());
    }
    let end = play.world.now().after(1).once_the_turn_ends();
    effect::give(play, bout.by, Effect::of(Condition::Feinting).with(bout.target).until(end))?;
    bout.say(play, bout.target, "is fooled, and loses Dex against the next melee attack")
}
