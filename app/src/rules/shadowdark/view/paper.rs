//! A character sheet for printing.

use super::Sheet;
use crate::rules::common::article::{Article, Paper, cells};
use crate::rules::shadowdark::item::{Item, Size};
use crate::rules::shadowdark::prelude::*;

fn bulk(item: &Item) -> String {
    match item.size {
        Size::Worn => "none".into(),
        Size::Petty => "petty".into(),
        Size::Small => "small".into(),
        Size::Bundle(per_slot) => format!("{per_slot} to a slot"),
        Size::Slots(slots) => (slots.get() * item.count.get()).to_string(),
    }
}

pub fn paper(world: &Shadowdark, who: CreatureId, with_notes: bool) -> Option<Paper> {
    let it = world.creatures.get(who).filter(|it| it.npc.is_none())?;
    let (sheet, settings) = (Sheet::of(world, who, it), &*world.settings);
    let vitals = cells![
        format!("{} of {}", it.hp, it.max_hp),
        it.ac(),
        sheet.luck,
        format!("{} of {}", sheet.xp, sheet.xp_needed)
    ];
    let attacks = sheet.attacks.iter().map(|it| cells![it.name, signed(it.bonus), it.detail]);
    let slots = format!("{} of {} slots · {}", it.slots_used(settings), it.capacity(settings), it.gear.coins);
    let gear =
        it.gear.items.iter().map(|item| cells![item.label(), bulk(item), if item.ready { "in use" } else { "" }]);
    let casting = |view: &super::SpellView| view.offers.last().map_or(String::new(), |cast| cast.label.clone());
    let spells = sheet.spells.iter().map(|it| format!("{} ({}; {}). {}", it.name, casting(it), it.detail, it.text));
    let talents = sheet
        .features
        .iter()
        .map(|it| format!("{}{}{}", it.label, if it.detail.is_empty() { "" } else { ": " }, it.detail));
    let parts = vec![
        Article::part("In play", listed(sheet.tags.iter().map(|tag| &tag.text)))
            .table(&["HP", "AC", "Luck", "XP"], [vitals]),
        Article::part("Stats", "").table(
            &["Stat", "Score", "Modifier"],
            sheet.stats.iter().map(|it| cells![it.stat, it.score, signed(it.modifier)]),
        ),
        Article::part("Attacks", "").table(&["Weapon", "To hit", "Damage"], attacks),
        Article::part("Gear", slots).table(&["Item", "Slots", "State"], gear),
        Article::part("Talents", "").list(talents),
        Article::part("Spells", "").list(spells),
        Article::part("Background and features", it.about.as_str()),
        Article::part("Private notes", if with_notes { it.notes.as_str() } else { "" }),
    ];
    Some(Paper { title: sheet.name, subtitle: format!("{} {}", sheet.kin, sheet.calling), parts })
}
