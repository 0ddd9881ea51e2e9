//! Typing and picking stat blocks. A monster needs only its printed totals.

use super::Gm;
use crate::rules::d20::creature::Feat;
use crate::rules::d20::health::Defences;
use crate::rules::d20::roster::{BeastId, StatBlock};
use crate::ui::d20::prelude::*;
use crate::ui::d20::sheet::create::{self, or_blank};
use crate::ui::gm::creatures;

fn block_fields(block: Option<&StatBlock>) -> AnyView {
    let total =
        |total: &Total| signed_number(total.name(), total.name(), or_blank(block.and_then(|it| it.totals.get(total))));
    let feat = |feat: &Feat| tick(feat.name(), "feats", feat, block.is_some_and(|it| it.feats.contains(feat)));
    let skills = block.map(|it| {
        it.skills.iter().map(|(skill, total)| format!("{skill} {:+}", total.get())).collect::<Vec<_>>().join(", ")
    });
    let (usual, rare) = Total::ALL.split_at(Total::CombatCheck as usize);
    let rest = views![
        row(rare.iter().map(total).chain([number("Speed", "speed", block.map_or(30, |it| it.speed.get()))]).collect()),
        create::score_fields(block.map(|it| &it.scores)),
        field("Skills", "skills", or_blank(skills), "Spot +5, Sense Motive +2"),
        toggles("Feats and qualities", Feat::ALL.iter().map(feat).collect()),
        create::defence_fields(block.map_or(&Defences::default(), |it| &it.defences)),
        long_field("Notes", "notes", or_blank(block.map(|it| &it.notes)), ""),
    ];
    stack(views![
        row(views![
            field("Name", "name", or_blank(block.map(|it| &it.name)), ""),
            number("HP", "hp", block.map_or(5, |it| it.hp.get())),
            select("Size", "size", options("", Size::ALL), block.map_or(Size::Medium, |it| it.size).name()),
        ]),
        group("row end", usual.iter().map(total).collect()),
        field("Attacks", "attacks", or_blank(block.map(|it| &it.attacks)), "2 Claw +4 1d4+2; Longsword +5 1d8+3"),
        fold("Abilities, skills, feats and defences", block.is_some(), rest),
    ])
}

fn read_block(fields: &Fields) -> Result<Box<StatBlock>, Refusal> {
    let totals =
        Total::ALL.iter().filter(|total| fields.has(total.name())).map(|total| Ok((*total, fields.get(total.name())?)));
    let skill = |written: &str| {
        let (name, total) = written
            .rsplit_once(' ')
            .ok_or(Refusal::new(format!("“{written}” needs a skill and a total, like Spot +5.")))?;
        Ok((name.parse()?, total.parse()?))
    };
    Ok(Box::new(StatBlock {
        name: fields.get("name")?,
        hp: fields.get("hp")?,
        size: fields.get("size")?,
        speed: fields.get("speed")?,
        scores: create::read_scores(fields)?,
        totals: totals.collect::<Result<_, Refusal>>()?,
        skills: fields
            .text("skills")
            .split(',')
            .map(str::trim)
            .filter(|each| !each.is_empty())
            .map(skill)
            .collect::<Result<_, Refusal>>()?,
        feats: fields.all("feats")?.into_iter().collect(),
        attacks: fields.get("attacks")?,
        defences: create::read_defences(fields)?,
        notes: fields.get("notes")?,
    }))
}

pub fn editor(s: Screen, known: Option<(BeastId, StatBlock)>) -> Dialog {
    Dialog::new("Bestiary entry", move || {
        let buttons = group(
            "row even",
            views![submits("Save", "primary", ""), known.as_ref().map(|(id, _)| sends("Delete", GmAct::Forget(*id)))],
        );
        form(s, "stack", views![block_fields(known.as_ref().map(|(_, block)| block)), buttons], |fields| {
            read_block(fields).map(GmAct::Keep)
        })
    })
}

pub fn add(g: Gm) -> Dialog {
    let s = g.s;
    Dialog::new("Add foes or company", move || {
        let prep = g.prep.read();
        let entry = |(id, block): &(BeastId, StatBlock)| creatures::band(id.0, &block.name, block.summary(), None);
        let known = creatures::from_the_bestiary(prep.bestiary.iter().map(entry).collect());
        let known = form(s, "stack", known, move |fields| {
            let bands = creatures::read_bands(fields, g.prep.read_untracked().bestiary.iter().map(|(id, _)| *id))?;
            Ok(match fields.pressed.parse() {
                Ok(arrival) => GmAct::Bring(bands, arrival),
                Err(_) => GmAct::Engage(bands),
            })
        });
        let typed = form(s, "stack", creatures::typed_in(block_fields(None)), |fields| {
            let (block, count) = (read_block(fields)?, fields.get("count")?);
            Ok(GmAct::Improvise { block, count, arrival: fields.pressed.parse()?, keep: fields.has("keep") })
        });
        group("columns", views![(!prep.bestiary.is_empty()).then_some(known), typed])
    })
    .wide()
}
