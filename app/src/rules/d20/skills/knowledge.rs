//! Knowledge: naming a creature, and recalling facts about it.

use super::task::Circumstance::{self, Figure, Pick};
use super::task::Trial;
use super::{attempt, opposed};
use crate::rules::d20::prelude::*;

/// Plus the creature's HD.
pub const KNOWLEDGE_DC: i32 = 10;
pub const MARGIN_A_FACT: i32 = 5;

/// Each row is worth the number of its skill.
const AREA: Circumstance = Pick(
    "Area",
    &[
        ("Arcana: old mysteries, magic, constructs, dragons, magical beasts", Skill::Arcana as i32),
        ("Architecture: buildings, bridges, aqueducts, forts", Skill::Architecture as i32),
        ("Dungeoneering: caves, aberrations, oozes", Skill::Dungeoneering as i32),
        ("Geography: lands, terrain, climate, peoples", Skill::Geography as i32),
        ("History: crowns, wars, colonies, migrations, cities' founding", Skill::History as i32),
        ("Local: legends, laws, customs, notables, humanoids", Skill::Local as i32),
        ("Nature: animals, plants, fey, giants, monstrous humanoids, vermin, weather", Skill::Nature as i32),
        ("Nobility: lineages, heraldry, mottoes", Skill::Nobility as i32),
        ("Religion: gods, myth, rites, holy symbols, undead", Skill::Religion as i32),
        ("The planes: other planes and their magic, outsiders, elementals", Skill::Planes as i32),
        ("Monsters: how to fight any creature, but not its culture", Skill::Monsters as i32),
    ],
);
const HIT_DICE: Circumstance = Figure("The creature's HD, if it isn't on the table", 1);
pub const FORM: &[Circumstance] = &[AREA, HIT_DICE];

pub fn skill(trial: &Trial) -> Skill {
    trial.picked(AREA).map_or(Skill::Arcana, |(_, number)| Skill::ALL[number as usize])
}

/// None for a creature on the table, since the DC would give its HD away.
pub fn dc(trial: &Trial) -> Option<i32> {
    trial.other.is_none().then(|| KNOWLEDGE_DC + trial.worth(HIT_DICE))
}

pub fn attempt(play: &mut Play, who: CreatureId, trial: &Trial) -> Outcome {
    let skill = skill(trial);
    let mut hit_dice = trial.worth(HIT_DICE);
    if let Some(other) = trial.other {
        opposed::only_once(play, who, format!("{skill} {other}"))?;
        hit_dice = play.world.creature(other)?.total(Total::HitDice);
    }
    let mut tried = attempt::roll(play, who, skill, skill.name(), None, Vec::new())?;
    tried.margin -= KNOWLEDGE_DC + hit_dice;
    let words = if tried.passed() {
        format!("Names it, and knows {}.", counted(tried.margin / MARGIN_A_FACT, "useful fact", "useful facts"))
    } else {
        "Doesn't know it.".into()
    };
    tried.conclude(play, tried.passed(), words);
    Ok(())
}
