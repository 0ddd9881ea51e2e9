//! Talents, spells and daily uses.

use crate::rules::shadowdark::boost::{Boost, Scope, Talent};
use crate::rules::shadowdark::edit::Edit;
use crate::ui::shadowdark::prelude::*;

const EFFECTS: [(&str, &str); 9] = [
    ("", "None that the app applies"),
    ("both", "Attack and damage"),
    ("attack", "Attack"),
    ("damage", "Damage"),
    ("ac", "AC"),
    ("casting", "Casting"),
    ("slots", "Gear slots"),
    ("backstab", "Backstab dice"),
    ("advantage", "Advantage on a named roll"),
];

pub fn boost_fields() -> AnyView {
    let effects = EFFECTS.map(|(value, label)| (value.into(), label.into()));
    let effects =
        [&effects[..], &options("", Stat::ALL), &[("mastery".into(), "Mastery of a named weapon".into())]].concat();
    stack(views![
        row(views![select("Bonus to", "effect", effects, ""), signed_number("By", "by", 1)]),
        row(views![
            select("Which attacks", "scope", options("", Scope::ALL), ""),
            field("Named roll or weapon", "subject", "", "initiative, a spell")
        ]),
    ])
}

pub fn read_boost(fields: &Fields) -> Result<Option<Boost>, Refusal> {
    let (by, scope) = (|| fields.get("by"), || fields.get("scope"));
    Ok(Some(match fields.text("effect") {
        "" => return Ok(None),
        "both" => Boost::AttackAndDamage(scope()?, by()?),
        "attack" => Boost::Attack(scope()?, by()?),
        "damage" => Boost::Damage(scope()?, by()?),
        "ac" => Boost::ArmorClass(by()?),
        "casting" => Boost::Casting(by()?),
        "slots" => Boost::Slots(by()?),
        "backstab" => Boost::BackstabDice(by()?),
        "advantage" => Boost::Advantage(fields.get("subject")?),
        "mastery" => Boost::Mastery(fields.get("subject")?),
        _ => Boost::Stat(fields.get("effect")?, by()?),
    }))
}

fn name_field(label: &'static str) -> AnyView {
    group("typing", views![field(label, "name", "", "")])
}

pub fn talent_dialog(s: Screen, sheet: &Sheet) -> Dialog {
    let (who, earned) = (sheet.id, sheet.talents_owed > 0);
    Dialog::new("A talent", move || {
        form(s, "stack", views![name_field("Talent"), boost_fields(), submits("Add", "primary", "")], move |fields| {
            Ok(Edit::AddTalent { talent: Talent { name: fields.get("name")?, boost: read_boost(fields)? }, earned }
                .of(who))
        })
    })
}

fn spell_dialog(s: Screen, who: CreatureId) -> Dialog {
    Dialog::new("A spell", move || {
        let controls = views![
            name_field("Spell"),
            group("row end", views![number("Tier", "tier", 1), tick("Needs focus", "focus", "yes", false)]),
            long_field("What it does", "text", "", ""),
            submits("Add", "primary", ""),
        ];
        form(s, "stack", controls, move |fields| {
            Ok(Edit::AddSpell {
                name: fields.get("name")?,
                tier: fields.get("tier")?,
                focus: fields.has("focus"),
                text: fields.get("text")?,
            }
            .of(who))
        })
    })
}

fn daily_dialog(s: Screen, who: CreatureId) -> Dialog {
    Dialog::new("A daily use", move || {
        form(
            s,
            "stack",
            views![name_field("Ability"), number("Uses a day", "uses", 1), submits("Add", "primary", "")],
            move |fields| Ok(Edit::AddDaily { name: fields.get("name")?, uses: fields.get("uses")? }.of(who)),
        )
    })
}

pub fn list(s: Screen, sheet: &Sheet, editable: bool) -> AnyView {
    let draw = |name: &str, detail: String, remove: &Order| {
        let remove = Button::new(views![icon(icondata_lu::LuX)], Does::Send(remove.clone())).class("quiet");
        line(name, detail, views![editable.then(|| remove.named(format!("Remove {name}")).view())])
    };
    let features = sheet.features.iter().map(|feature| draw(&feature.label, feature.detail.clone(), &feature.order));
    let spells =
        sheet.spells.iter().map(|spell| draw(&spell.name, format!("{}\n{}", spell.detail, spell.text), &spell.remove));
    let add = views![
        opens(s, "Add talent", talent_dialog(s, sheet)),
        opens(s, "Add spell", spell_dialog(s, sheet.id)),
        Tool::Learn(sheet.id).opens(s, "Pick a spell"),
        opens(s, "Add daily use", daily_dialog(s, sheet.id)),
    ];
    stack(views![
        heading("Talents and spells"),
        stack(features.chain(spells).collect()),
        editable.then(|| group("row even", add))
    ])
}
