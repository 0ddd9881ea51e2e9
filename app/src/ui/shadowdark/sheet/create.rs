//! A new character: rolled here, or typed in from paper.

use crate::dice::Die;
use crate::rules::shadowdark::class::{Ancestry, Class};
use crate::rules::shadowdark::creation::NewCharacter;
use crate::rules::shadowdark::stat::{Level, Score};
use crate::ui::shadowdark::prelude::*;

pub fn class_fields(none: &str) -> AnyView {
    let own = views![
        field("Class name", "class_name", "", "Ranger"),
        row(views![
            select("Hit die", "hit_die", options("", &Die::LADDER), "d6"),
            select("Casts with", "casting", options("No spells", Stat::ALL), "")
        ]),
    ];
    let standard = Class::STANDARD.map(|class| class.name().to_string());
    stack(views![
        select("Class", "class", options(none, &standard), "Fighter"),
        fold("A home-made class instead", false, own)
    ])
}

pub fn read_class(fields: &Fields) -> Result<Option<Class>, Refusal> {
    Ok(match fields.maybe("class_name")? {
        Some(name) => {
            Some(Class::HomeMade { name, hit_die: fields.get("hit_die")?, casting: fields.maybe("casting")? })
        }
        None => Class::STANDARD.into_iter().find(|class| class.name() == fields.text("class")),
    })
}

fn identity() -> AnyView {
    group(
        "row typing",
        views![
            field("Character's name", "name", "", ""),
            select("Ancestry", "ancestry", options("", Ancestry::ALL), "")
        ],
    )
}

pub fn roll_dialog(s: Screen) -> Dialog {
    Dialog::new("Roll a character", move || {
        let controls = views![
            identity(),
            muted("3d6 for each stat, in order. You choose a class once you have seen them."),
            submits("Roll", "primary", "")
        ];
        form(s, "stack", controls, |fields| {
            Ok(Command::RollCharacter { name: fields.get("name")?, ancestry: fields.get("ancestry")? })
        })
    })
}

fn read_character(fields: &Fields) -> Result<NewCharacter, Refusal> {
    let (name, class, mut scores) = (fields.get("name")?, read_class(fields)?, [Score::of(10); 6]);
    for stat in Stat::ALL {
        scores[*stat as usize] = fields.get(stat.name())?;
    }
    let level = if class.is_some() { fields.get("level")? } else { Level::of(0) };
    Ok(NewCharacter { name, ancestry: fields.get("ancestry")?, class, level, scores, max_hp: fields.get("hp")? })
}

pub fn enter_dialog(s: Screen) -> Dialog {
    Dialog::new("Type in a character", move || {
        let controls = views![
            identity(),
            class_fields("None: level 0"),
            row(views![number("Level", "level", 1), number("Max HP", "hp", 4)]),
            group("scores", Stat::ALL.iter().map(|stat| number(stat.name(), stat.name(), 10)).collect()),
            submits("Add character", "primary", ""),
        ];
        form(s, "stack", controls, |fields| read_character(fields).map(Command::EnterCharacter))
    })
}

pub fn buttons(s: Screen) -> AnyView {
    group(
        "row even",
        views![
            opens(s, "Roll a character", roll_dialog(s)),
            opens(s, "Type one in", enter_dialog(s)),
            Tool::Import.opens(s, "Import")
        ],
    )
}
