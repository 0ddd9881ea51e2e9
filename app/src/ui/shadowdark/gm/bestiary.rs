//! Typing and picking stat blocks.

use super::Gm;
use crate::rules::shadowdark::site::{Band, PrepAct};
use crate::rules::shadowdark::stat_block::{BeastId, StatBlock};
use crate::ui::gm::creatures;
use crate::ui::shadowdark::prelude::*;

pub fn block_fields(block: Option<&StatBlock>) -> AnyView {
    let or = |read: fn(&StatBlock) -> String, usual: &str| block.map_or(usual.into(), read);
    let modifier = |stat: &Stat| {
        signed_number(stat.name(), stat.name(), block.map_or(0, |block| block.modifiers[*stat as usize].get()))
    };
    let rest = views![
        group("scores", Stat::ALL.iter().map(modifier).collect()),
        number("Gear slots", "slots", or(|it| it.slots.to_string(), "10")),
        long_field("Notes", "notes", or(|it| it.notes.to_string(), ""), ""),
    ];
    stack(views![
        row(views![
            field("Name", "name", or(|it| it.name.to_string(), ""), ""),
            number("AC", "ac", or(|it| it.ac.to_string(), "12")),
            number("HP", "hp", or(|it| it.hp.to_string(), "5"))
        ]),
        field("Attacks", "attacks", or(|it| it.attacks.to_string(), ""), "Claw +2 1d6; Sling +1 1d4 ranged"),
        fold("Modifiers, slots and notes", block.is_some(), rest),
    ])
}

pub fn read_block(fields: &Fields) -> Result<StatBlock, Refusal> {
    let mut modifiers = [Shift::of(0); 6];
    for stat in Stat::ALL {
        modifiers[*stat as usize] = fields.get(stat.name())?;
    }
    Ok(StatBlock {
        name: fields.get("name")?,
        ac: fields.get("ac")?,
        hp: fields.get("hp")?,
        attacks: fields.get("attacks")?,
        modifiers,
        slots: fields.get("slots")?,
        notes: fields.get("notes")?,
    })
}

pub fn band_fields(g: Gm, bands: &[Band]) -> Vec<AnyView> {
    let entry = |(id, block): &(BeastId, StatBlock)| {
        let count = bands.iter().find(|band| band.beast == *id).map(|band| band.count);
        creatures::band(id.0, &block.name, block.summary(), count)
    };
    g.prep.read().bestiary.iter().map(entry).collect()
}

pub fn read_bands(g: Gm, fields: &Fields) -> Result<Vec<Band>, Refusal> {
    let bands = creatures::read_bands(fields, g.prep.read_untracked().bestiary.iter().map(|(id, _)| *id))?;
    Ok(bands.into_iter().map(|(beast, count)| Band { beast, count }).collect())
}

pub fn editor(s: Screen, known: Option<(BeastId, StatBlock)>) -> Dialog {
    Dialog::new("Bestiary entry", move || {
        let id = known.as_ref().map(|(id, _)| *id);
        let buttons = group(
            "row even",
            views![submits("Save", "primary", ""), id.map(|id| sends("Delete", PrepAct::DeleteBeast(id)))],
        );
        form(s, "stack", views![block_fields(known.as_ref().map(|(_, block)| block)), buttons], move |fields| {
            Ok(PrepAct::SaveBeast(id, read_block(fields)?))
        })
    })
}
