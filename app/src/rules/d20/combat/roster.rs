//! How creatures join and leave the table.

use super::fight;
use crate::rules::common::revision::merge_by_field;
use crate::rules::common::side::Background;
use crate::rules::d20::character::ability::{Feet, Points, Scores};
use crate::rules::d20::character::class::{Class, Levels, xp_for};
use crate::rules::d20::character::defences::Defences;
use crate::rules::d20::character::item::Item;
use crate::rules::d20::gear::equipment::Attacks;
use crate::rules::d20::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

ids!(BeastId);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NewCharacter {
    pub name: Name,
    pub class: Class,
    pub levels: Levels,
    pub scores: Scores,
    pub size: Size,
    pub speed: Feet,
    pub hp: Count,
}

/// A monster by its printed totals. What isn't listed is derived.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StatBlock {
    pub name: Name,
    pub hp: Count,
    pub size: Size,
    pub speed: Feet,
    pub scores: Scores,
    pub totals: BTreeMap<Total, Points>,
    pub skills: BTreeMap<Skill, Points>,
    pub feats: BTreeSet<Feat>,
    pub attacks: Attacks,
    pub defences: Defences,
    pub notes: Notes,
}

merge_by_field!(StatBlock { whole: name, hp, size, speed, scores, totals, skills, feats, attacks; merged: defences, notes });

impl StatBlock {
    pub fn summary(&self) -> String {
        format!("{} · {} HP · {}", self.size, self.hp, self.attacks)
    }
}

pub(crate) fn admit(play: &mut Play, creature: Creature) -> Outcome<CreatureId> {
    at_most(play.world.creatures.count() + 1, MOST_CREATURES, "characters and foes at a table")?;
    let who = play.id();
    play.world.creatures.insert(who, creature);
    if play.world.fight.on {
        fight::join(play, who)?;
    }
    Ok(who)
}

pub(crate) fn enter(play: &mut Play, new: &NewCharacter) -> Outcome {
    let levels = new.levels.get();
    require(levels > 0, "A character has at least one level.")?;
    let blank = Creature::new(new.name.clone(), new.scores, new.size, new.hp.get());
    play.log(blank.record("joins the party").memorable());
    let who =
        admit(play, Creature { levels: [(new.class, levels)].into(), xp: xp_for(levels), speed: new.speed, ..blank })?;
    play.created(who);
    Ok(())
}

fn entry_named(world: &D20, name: &Name) -> Option<BeastId> {
    world.bestiary.iter().find(|(_, known)| known.name.is(name.as_str())).map(|(id, _)| id)
}

/// An edit may rename its entry, but not onto another.
pub(crate) fn revise(play: &mut Play, revision: &Revision<StatBlock>) -> Outcome {
    let Some(seen) = &revision.seen else { return keep(play, &revision.new) };
    let id = entry_named(play.world, &seen.name).ok_or(Refusal::gone("bestiary entry"))?;
    let block = revision.onto(play.world.bestiary.get(id).cloned(), play)?;
    let is_free = entry_named(play.world, &block.name).is_none_or(|named| named == id);
    require(is_free, format!("The bestiary already has {}.", block.name))?;
    store(play, id, &block)
}

/// Names that differ only in case can't both be kept, and the GM may not have meant the same creature.
fn keep(play: &mut Play, block: &StatBlock) -> Outcome {
    match entry_named(play.world, &block.name) {
        Some(id) if play.world.bestiary.get(id).is_some_and(|known| known.name == block.name) => store(play, id, block),
        _ => add(play, block),
    }
}

pub(crate) fn add(play: &mut Play, block: &StatBlock) -> Outcome {
    let known = entry_named(play.world, &block.name);
    let name = known.and_then(|id| play.world.bestiary.get(id)).map(|known| &known.name);
    play.forbid(name.map(|name| format!("The bestiary already has {name}, and this would replace it.")))?;
    let id = known.unwrap_or_else(|| play.id());
    store(play, id, block)
}

/// It never takes the place of another entry.
pub(crate) fn keep_improvised(play: &mut Play, block: &StatBlock) -> Outcome {
    if play.world.bestiary.iter().any(|(_, known)| known == block) {
        return Ok(());
    }
    let name = block.name.unlike(|name| entry_named(play.world, name).is_some());
    add(play, &StatBlock { name, ..block.clone() })
}

fn store(play: &mut Play, id: BeastId, block: &StatBlock) -> Outcome {
    play.world.bestiary.insert(id, block.clone());
    play.log(Record::new(format!("Saved in the bestiary: {}", block.name)).to(Audience::GmOnly));
    Ok(at_most(play.world.bestiary.count(), MOST_BEASTS, "bestiary entries")?)
}

pub(crate) fn bring(play: &mut Play, block: &StatBlock, count: Count, arrival: Arrival) -> Outcome {
    at_most(count.get() as usize, MOST_AT_ONCE, "of one foe at a time")?;
    play.log(arrival.record(&block.name, count));
    // A 0 in a stat block stands for a score that the creature lacks.
    let scores = block.scores.map(|score| score.filter(|score| score.get() > 0));
    for _ in 0..count.get() {
        let name = free_name(play.world, &block.name, count, arrival == Arrival::Hidden);
        let mut it = Creature {
            character: false,
            side: arrival.side(),
            hidden: arrival == Arrival::Hidden,
            speed: block.speed,
            listed: block.totals.iter().map(|(total, points)| (*total, points.get())).collect(),
            listed_skills: block.skills.iter().map(|(skill, points)| (*skill, points.get())).collect(),
            feats: block.feats.clone(),
            defences: block.defences.clone(),
            notes: block.notes.clone(),
            ..Creature::new(name, scores, block.size, block.hp.get())
        };
        for attack in &block.attacks.0 {
            it.receive(Item { id: play.id(), ..attack.clone() }, true)?;
        }
        admit(play, it)?;
    }
    Ok(())
}

/// The hidden are numbered apart from those in sight, so that a number gives none of them away.
fn free_name(world: &D20, name: &Name, count: Count, hidden: bool) -> Name {
    name.numbered(count, |name| world.creatures.iter().any(|(_, it)| it.name == *name && it.hidden == hidden))
}

pub(crate) fn reveal(play: &mut Play, who: CreatureId, shown: bool) -> Outcome {
    let it = play.world.creature(who)?;
    require(shown || !it.is(Condition::Grappling), "Nobody hides from a grapple.")?;
    let name = if shown && it.hidden {
        free_name(play.world, &it.name.unnumbered(), Count::of(1), false)
    } else {
        it.name.clone()
    };
    let it = play.world.creature_mut(who)?;
    require(it.is_foe(), "Only foes can be hidden.")?;
    it.name = name;
    it.hidden = !shown;
    let record = it.record(if shown { "comes into sight" } else { "is hidden" });
    play.log(record);
    Ok(())
}

/// A blow gives away both the one who strikes and the one who is struck.
pub(crate) fn expose(play: &mut Play, who: &[CreatureId]) -> Outcome {
    who.iter().try_for_each(|who| if play.world.creature(*who)?.hidden { reveal(play, *who, true) } else { Ok(()) })
}

pub(crate) fn change_sides(play: &mut Play, who: CreatureId) -> Outcome {
    expose(play, &[who])?;
    let it = play.world.creature_mut(who)?;
    require(!it.character, "A character stays with the party.")?;
    it.side = if it.is_foe() { Side::Party } else { Side::Foes };
    Background { about: &mut it.about, known: &mut it.known_about, gms_notes: &mut it.notes }.cross_to(it.side)?;
    let record = it.record(format!("joins {}", it.side));
    super::opportunity::break_away(play.world, who);
    play.log(record);
    Ok(())
}

pub(crate) fn remove(play: &mut Play, who: CreatureId) -> Outcome {
    play.log(play.world.creature(who)?.record("leaves the table"));
    dismiss(play.world, who);
    Ok(())
}

/// Takes a creature away, with its light and its place in the fight.
pub(crate) fn dismiss(world: &mut D20, who: CreatureId) {
    super::opportunity::break_away(world, who);
    world.creatures.remove(who);
    world.lights.retain(|light| light.bearer != Some(who));
    world.fight.order.retain(|(_, other)| *other != who);
    world.fight.awaited.retain(|other| *other != who);
}
