//! An NPC actor, as a bestiary entry.

use super::{system, words};
use crate::import::json::Node;
use crate::import::{Reading, shadowdark_block, text};
use crate::rules::common::prelude::*;
use crate::rules::shadowdark::character::stat::{HitPoints, Stat};
use crate::rules::shadowdark::character::stat_block::{Capacity, StatBlock};

/// As a stat block prints it.
fn attack(item: Node) -> String {
    let data = system(item);
    let ranges = data.get("ranges").each().map(Node::text).collect::<Vec<_>>().join("/");
    let count = Some(data.get("attack.num").text()).filter(|count| !count.is_empty()).unwrap_or("1".into());
    let is_special = item.get("type").text() != "NPC Attack";
    let bonus = data.get("bonuses.attackBonus").whole().filter(|bonus| !is_special || *bonus != 0);
    let more = data.get("bonuses.damageBonus").whole().filter(|more| *more != 0).map(|more| more.to_string());
    let damage = [data.get("damage.value").text(), more.unwrap_or_default(), data.get("damage.special").text()];
    let damage = damage.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" + ");
    let bracketed = |text: String| if text.is_empty() { text } else { format!(" ({text})") };
    let bonus = bonus.map_or(String::new(), |bonus| format!(" {bonus:+}"));
    format!("{count} {}{}{bonus}{}", item.get("name").text(), bracketed(ranges), bracketed(damage))
}

pub fn read(root: Node) -> Result<Reading, Refusal> {
    let actor = system(root);
    let mut warnings = Vec::new();
    let name = text::name(&root.get("name").text(), "Unnamed", &mut warnings);
    let mut modifiers = [Shift::of(0); 6];
    for stat in Stat::ALL {
        modifiers[*stat as usize] = actor.needed(&format!("abilities.{}.mod", stat.name().to_lowercase()))?;
    }
    let (attacks, features): (Vec<_>, Vec<_>) =
        root.get("items").each().partition(|item| item.get("type").text().ends_with("Attack"));
    let mut printed: Vec<String> = attacks.iter().copied().map(attack).collect();
    let casting = |new, old| actor.get(new).or(actor.get(old)).whole();
    if let Some(count @ 1..) = casting("spellcasting.attacks", "spellcastingAttackNum") {
        printed.push(format!("{count} spell {:+}", casting("spellcasting.bonus", "spellcastingBonus").unwrap_or(0)));
    }
    let mut notes = vec![words(actor.get("notes"))];
    if !notes[0].contains("ATK") {
        let [level, speed, how, alignment] =
            ["level.value", "move", "moveNote", "alignment"].map(|key| actor.get(key).text());
        notes.push(text::one_line(&format!("ATK {}, MV {speed} {how}, {alignment}, LV {level}", printed.join(" or "))));
    }
    for item in attacks.into_iter().chain(features) {
        let title = item.get("name").text();
        let data = system(item);
        let dc = data.get("dc").whole().map_or(String::new(), |dc| format!("DC {dc}. "));
        // A book monster's notes hold its whole printed block.
        let is_told = [". ", " ("].iter().any(|after| notes[0].contains(&format!("{title}{after}")));
        let description = words(data.get("description"));
        notes.extend(
            (!is_told && (!description.is_empty() || !data.get("attack").exists()))
                .then(|| format!("{title}. {dc}{description}")),
        );
    }
    let hp: HitPoints = actor.needed("attributes.hp.max")?;
    warnings
        .extend((hp.get() == 0).then(|| format!("{name}: the file gives 0 HP, so it has 1. Set it in the bestiary.")));
    let block = StatBlock {
        ac: actor.needed("attributes.ac.value")?,
        hp: hp.max(HitPoints::of(1)),
        attacks: shadowdark_block::attacks::read(printed.iter().map(String::as_str), &name, 0, &mut warnings),
        modifiers,
        slots: Capacity::of(10),
        notes: text::notes(&notes, &name, &mut warnings),
        name,
    };
    Ok(shadowdark_block::reading("Foundry monster", vec![block], warnings))
}
