//! The reference on weapons, armour and loads.

use super::prelude::*;
use crate::rules::d20::character::item::{Item, Kind, Make, Plus};
use crate::rules::d20::combat::attack::{BROKEN, TOWER_SHIELD};
use crate::rules::d20::gear::equipment;
use crate::rules::d20::gear::load::{self, Load};

pub fn articles() -> Vec<Article> {
    vec![weapons(), armour(), hardness(), carrying()]
}

fn weapons() -> Article {
    let row = |item: &Item| {
        let weapon = item.weapon()?;
        let threat = if weapon.threat.get() < 20 { format!("{}–20/", weapon.threat) } else { String::new() };
        let critical = format!("{threat}×{}", weapon.multiplier);
        let range = weapon.increment.map_or(BLANK.to_string(), |feet| format!("{feet} ft"));
        let kind = format!("{}; {}{}", weapon.heft, listed(&weapon.types), if weapon.trips { "; trips" } else { "" });
        Some(cells![item.name, weapon.damage, critical, range, kind, item.weight])
    };
    Article::new(
        Topic::Weapons,
        "The damage is for a Medium wielder. A melee weapon with a range increment can be thrown.",
    )
    .table(&["Weapon", "Damage", "Critical", "Increment", "Kind", "lb"], equipment::catalogue().iter().filter_map(row))
    .text("A Small weapon weighs half, and deals one die size less: a d6 becomes a d4.")
    .also("arms equipment gear")
}

fn armour() -> Article {
    let row = |item: &Item| {
        let Kind::Armor(armor) = &item.kind else { return None };
        let cap = armor.most_dex.map_or(BLANK.to_string(), |most| signed(most.get()));
        Some(cells![item.name, signed(armor.bonus.get()), cap, signed(armor.penalty.get()), item.weight])
    };
    Article::new(
        Topic::Armour,
        "Armour and a shield each add to AC, and their check penalties add up. A masterwork or magic piece has 1 less \
         penalty.",
    )
    .table(&["Piece", "AC", "Most Dex", "Check penalty", "lb"], equipment::catalogue().iter().filter_map(row))
    .text(format!("Small armour weighs half. Behind a tower shield, attacks are at {}.", signed(TOWER_SHIELD)))
    .also("armor shield ACP max dex equipment gear")
}

fn hardness() -> Article {
    let toughness = |make: Make, plus: i32| {
        Item { make: Some(make), enhancement: Plus::of(plus), ..Item::plain(make.name(), 0) }.toughness()
    };
    let catalogue = equipment::catalogue();
    let row = |make: &Make| {
        let (hardness, hp) = toughness(*make, 0);
        let hp = if *make == Make::Armor { format!("{hp} × its AC bonus") } else { hp.to_string() };
        let like = catalogue.iter().find(|item| item.make == Some(*make) && item.weapon().is_some());
        cells![
            like.map_or(make.to_string(), |item| format!("{make} ({})", item.name.as_str().to_lowercase())),
            hardness,
            hp
        ]
    };
    let plain = toughness(Make::Buckler, 0);
    let magic = toughness(Make::Buckler, 1);
    Article::new(
        Topic::Hardness,
        format!(
            "Hardness comes off each blow; an item that loses any HP is broken, and one with none left is destroyed. \
             Each +1 of magic adds {} hardness and {} HP.",
            magic.0 - plain.0,
            magic.1 - plain.1,
        ),
    )
    .table(&["Item", "Hardness", "HP"], Make::ALL.iter().map(row))
    .ruling("Exactly 0 HP is destroyed, not just broken.")
    .ruling(format!(
        "A broken weapon has {} to attack and damage, and its criticals are 20/×2. Broken armour or a broken shield \
         gives half its bonus.",
        signed(BROKEN),
    ))
    .also("object hit points sunder destroyed repair armor")
}

fn carrying() -> Article {
    let hindrance = |load: &Load| {
        cells![load, load.dexterity_cap().map_or(BLANK.to_string(), signed), signed(load.check_penalty())]
    };
    let limits = |strength: i32| {
        let [light, medium, heavy] = load::limits(strength, Size::Medium);
        cells![strength, light, medium, heavy]
    };
    Article::new(
        Topic::Load,
        "Over a third of the most you can carry is a medium load, and over two thirds a heavy one. Take the worse of \
         the load's and the armour's limits, not both.",
    )
    .table(&["Load", "Most Dex", "Check penalty"], Load::ALL.iter().map(hindrance))
    .table(&["Str", "Light, in lb", "Medium", "Heavy"], (1..=20).map(limits))
    .text("Each further 10 Str carries four times as much. The Small carry three quarters, and the Large double.")
    .text(format!(
        "Medium or heavy armour or load slows 30 ft to {}, and 20 ft to {}. Dwarves keep their speed.",
        load::slowed(30),
        load::slowed(20)
    ))
    .also("encumbrance carrying capacity weight speed")
}
