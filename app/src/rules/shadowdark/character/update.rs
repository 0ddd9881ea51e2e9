//! Updating a character from a file. Wounds, conditions and private notes are the table's either way.

use super::boost::Talent;
use super::coins::Coins;
use super::item::Item;
use super::stat::{ByStat, Level, Score, Xp};
use crate::rules::common::update::{Additions, with_new_rows};
use crate::rules::shadowdark::prelude::*;
use std::collections::BTreeMap;

/// What a character's file said. Whatever differs from it on the sheet is the table's doing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Filed {
    level: Level,
    xp: Xp,
    max_hp: i32,
    scores: ByStat<Score>,
    coins: Coins,
    /// How many of each, by its name in lower case.
    items: BTreeMap<String, i32>,
    talents: Vec<Talent>,
    spells: Vec<Name>,
    about: Notes,
}

fn stock(items: &[Item]) -> BTreeMap<String, i32> {
    let mut stock = BTreeMap::new();
    for item in items {
        *stock.entry(item.name.key()).or_default() += item.count.get();
    }
    stock
}

impl Filed {
    pub fn of(file: &Creature) -> Filed {
        Filed {
            level: file.level,
            xp: file.xp,
            max_hp: file.max_hp,
            scores: file.scores,
            coins: file.gear.coins,
            items: stock(&file.gear.items),
            talents: file.talents.clone(),
            spells: file.spells.iter().map(|spell| spell.name.clone()).collect(),
            about: file.about.clone(),
        }
    }
}

/// Of each thing, the file's rows if only the file has changed how many there are, and else the table's.
fn gear(sheet: &[Item], file: &[Item], filed: Option<&Filed>) -> Vec<Item> {
    let Some(filed) = filed else { return with_new_rows(sheet, file, |item| &item.name) };
    let held = stock(sheet);
    let listed = stock(file);
    let follows_the_file = |item: &&Item| {
        let name = item.name.key();
        held.get(&name) == filed.items.get(&name) && listed.get(&name) != filed.items.get(&name)
    };
    sheet.iter().filter(|item| !follows_the_file(item)).chain(file.iter().filter(follows_the_file)).cloned().collect()
}

/// The file's, and then those that the table added.
fn talents(sheet: &[Talent], file: &[Talent], filed: Option<&Filed>) -> Vec<Talent> {
    let mut added = sheet.to_vec();
    let mut unmatched = file.to_vec();
    let remove =
        |from: &mut Vec<Talent>, is: &dyn Fn(&Talent) -> bool| from.iter().position(is).map(|at| from.remove(at));
    for talent in filed.iter().flat_map(|filed| &filed.talents) {
        remove(&mut added, &|it| it == talent);
        remove(&mut unmatched, &|it| it == talent);
    }
    // One that was entered in both places counts once, whatever each of them calls it.
    let is_twin =
        |one: &Talent, other: &Talent| one.boost == other.boost && (one.boost.is_some() || one.name == other.name);
    added.retain(|talent| remove(&mut unmatched, &|it| is_twin(it, talent)).is_none());
    [file, &added].concat()
}

/// `file`, with what the table has added to `sheet`.
fn with_additions(sheet: &Creature, mut file: Creature) -> Result<Creature, Refusal> {
    let filed = sheet.filed.as_deref();
    let has_levelled_here = sheet.level > file.level && filed.is_none_or(|filed| filed.level == file.level);
    if file.level <= sheet.level && filed.is_none_or(|filed| filed.xp != sheet.xp || has_levelled_here) {
        file.xp = sheet.xp;
    }
    if has_levelled_here || filed.is_some_and(|filed| filed.max_hp == file.max_hp && filed.level == file.level) {
        file.max_hp = sheet.max_hp;
    }
    if has_levelled_here {
        file.level = sheet.level;
        file.class = sheet.class.clone();
    }
    if file.level == sheet.level {
        file.talents_owed = sheet.talents_owed;
    }
    for (stat, score) in file.scores.iter_mut().enumerate() {
        if filed.is_some_and(|filed| filed.scores[stat] == *score) {
            *score = sheet.scores[stat];
        }
    }
    if filed.is_none_or(|filed| filed.coins != sheet.gear.coins) {
        file.gear.coins = sheet.gear.coins;
    }
    file.gear.items = gear(&sheet.gear.items, &file.gear.items, filed);
    file.talents = talents(&sheet.talents, &file.talents, filed);

    let mut learned = sheet.spells.clone();
    learned.retain(|spell| filed.is_none_or(|filed| !filed.spells.contains(&spell.name)));
    file.spells = with_new_rows(&file.spells, &learned, |spell| &spell.name);
    file.about = match filed {
        Some(filed) if filed.about == file.about => sheet.about.clone(),
        Some(filed) => file.about.with_lines_of(&sheet.about.without_lines_of(&filed.about))?,
        None => sheet.about.with_lines_of(&file.about)?,
    };
    Ok(file)
}

pub fn updated(sheet: &Creature, file: Creature, additions: Additions) -> Result<Creature, Refusal> {
    let filed = Some(Box::new(Filed::of(&file)));
    let mut new = match additions {
        Additions::Kept => with_additions(sheet, Creature { talents_owed: 0, ..file })?,
        Additions::Replaced => Creature { talents_owed: 0, ..file },
    };
    for spell in &mut new.spells {
        if let Some(known) = sheet.spells.iter().find(|known| known.name.is(spell.name.as_str())) {
            spell.id = known.id;
            spell.lost = known.lost;
            spell.needs_penance = known.needs_penance;
            if spell.text.is_empty() {
                spell.tier = known.tier;
                spell.focus = known.focus;
                spell.text = known.text.clone();
            }
        }
    }
    let hp = if sheet.hp == 0 { 0 } else { (new.max_hp - (sheet.max_hp - sheet.hp)).max(1) };
    let mut updated = Creature {
        ancestry: new.ancestry,
        kin: new.kin,
        class: new.class,
        level: new.level,
        xp: new.xp,
        scores: new.scores,
        hp,
        max_hp: new.max_hp,
        burned: sheet.burned.min(new.max_hp - hp),
        gear: new.gear,
        talents: new.talents,
        talents_owed: new.talents_owed,
        focus: sheet.focus.filter(|held| new.spells.iter().any(|spell| spell.id == *held)),
        spells: new.spells,
        dailies: with_new_rows(&sheet.dailies, &new.dailies, |daily| &daily.name),
        about: new.about,
        filed,
        ..sheet.clone()
    };
    // What the file has in use makes way for what is in use at the table.
    let is_new = |item: &&mut Item| additions == Additions::Kept && sheet.gear.item(item.id).is_err();
    let wanted = updated
        .gear
        .items
        .iter_mut()
        .filter(is_new)
        .filter_map(|item| std::mem::take(&mut item.ready).then_some(item.id));
    for id in Vec::from_iter(wanted) {
        updated.ready_if_free(id);
    }
    Ok(updated)
}
