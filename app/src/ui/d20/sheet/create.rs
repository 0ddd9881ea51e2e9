//! A new character, and fields that a stat block shares with it.

use crate::rules::d20::ability::Scores;
use crate::rules::d20::class::Class;
use crate::rules::d20::health::{Defences, Energy};
use crate::rules::d20::roster::NewCharacter;
use crate::ui::d20::prelude::*;

pub fn or_blank(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

/// An empty box is a score that the creature lacks.
pub fn score_fields(scores: Option<&Scores>) -> AnyView {
    group(
        "scores",
        Ability::ALL
            .iter()
            .map(|it| number(it.name(), it.name(), scores.map_or("10".into(), |all| or_blank(all[*it as usize]))))
            .collect(),
    )
}

pub fn read_scores(fields: &Fields) -> Result<Scores, Refusal> {
    let mut scores = Scores::default();
    for ability in Ability::ALL {
        scores[*ability as usize] = fields.maybe(ability.name())?;
    }
    Ok(scores)
}

pub fn defence_fields(now: &Defences) -> AnyView {
    stack(views![
        row(views![
            number("DR", "reduction", or_blank(now.reduction)),
            field("Overcome by", "overcome_by", or_blank(now.overcome_by.as_ref()), "magic, or silver or good")
        ]),
        row(views![
            number("Spell resistance", "sr", or_blank(now.spell_resistance)),
            number("Fast healing", "fast", or_blank(now.fast_healing))
        ]),
        row(Energy::ALL
            .iter()
            .map(|energy| number(format!("Resist {energy}"), energy.name(), or_blank(now.resistances.get(energy))))
            .collect()),
    ])
}

pub fn read_defences(fields: &Fields) -> Result<Defences, Refusal> {
    let resisted = Energy::ALL
        .iter()
        .filter(|energy| fields.has(energy.name()))
        .map(|energy| Ok((*energy, fields.get(energy.name())?)));
    Ok(Defences {
        reduction: fields.maybe("reduction")?,
        overcome_by: fields.maybe("overcome_by")?,
        resistances: resisted.collect::<Result<_, Refusal>>()?,
        spell_resistance: fields.maybe("sr")?,
        fast_healing: fields.maybe("fast")?,
    })
}

pub fn button(s: Screen) -> AnyView {
    let dialog = Dialog::new("A new character", move || {
        let controls = views![
            group("typing", views![field("Character's name", "name", "", "")]),
            row(views![
                select("Class", "class", options("", Class::ALL), "Fighter"),
                number("Levels", "levels", 1),
                number("Max HP", "hp", 8)
            ]),
            row(views![select("Size", "size", options("", Size::ALL), "Medium"), number("Speed", "speed", 30)]),
            score_fields(None),
            submits("Add character", "primary", ""),
        ];
        form(s, "stack", controls, |fields| {
            let (name, class, levels, hp) =
                (fields.get("name")?, fields.get("class")?, fields.get("levels")?, fields.get("hp")?);
            Ok(Command::EnterCharacter(NewCharacter {
                name,
                class,
                levels,
                scores: read_scores(fields)?,
                size: fields.get("size")?,
                speed: fields.get("speed")?,
                hp,
            }))
        })
    });
    group("row even", views![opens(s, "Type in a character", dialog), Tool::Import.opens(s, "Import")])
}
