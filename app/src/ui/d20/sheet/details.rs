//! The written sheet, edited in place.

use super::create::{self, or_blank};
use super::magic;
use crate::rules::d20::class::Class;
use crate::rules::d20::creature::Feat;
use crate::ui::d20::prelude::*;
use crate::ui::d20::scene;
use crate::ui::widgets::card::{notes, sum_dialog};

fn editing(
    s: Screen,
    who: CreatureId,
    field: AnyView,
    read: impl Fn(&Fields) -> Result<Edit, Refusal> + Send + Sync + 'static,
) -> AnyView {
    in_place(s, field, move |fields| Ok(read(fields)?.of(who)))
}

fn totals(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Totals", move |sheet| {
        let draw = |(&total, sum): (&Total, _)| {
            let listed = signed_number(format!("Override {total}"), "value", or_blank(sheet.listed.get(&total)));
            let figure = opens(s, sheet.total(total).to_string(), sum_dialog(total.to_string(), sum));
            line(
                total.name(),
                "",
                views![figure, editing(s, who, listed, move |it| Ok(Edit::Total(total, it.maybe("value")?)))],
            )
        };
        stack(views![
            muted("Type a figure in a box to override that total. Effects still count on top."),
            group("stack boxed", Total::ALL.iter().zip(&sheet.totals).map(draw).collect())
        ])
    })
    .staying()
}

fn ranks(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Skill ranks", move |sheet| {
        let draw = |(&skill, view): (&Skill, &crate::rules::d20::view::SkillView)| {
            let ranks = editing(s, who, number(format!("Ranks in {skill}"), "value", view.1), move |it| {
                Ok(Edit::Ranks(skill, it.get("value")?))
            });
            let listed = signed_number(format!("Override {skill}"), "value", or_blank(view.2));
            let trade = if skill == Skill::Monsters && sheet.knows_monsters { " · a class skill" } else { "" };
            let detail = format!("{} {}{trade}", skill.ability(), signed(view.0));
            line(
                skill.name(),
                detail,
                views![ranks, editing(s, who, listed, move |it| Ok(Edit::SkillTotal(skill, it.maybe("value")?)))],
            )
        };
        stack(views![
            muted("The first box is ranks. The second overrides the total."),
            group("stack boxed", Skill::ALL.iter().zip(&sheet.skills).map(draw).collect())
        ])
    })
    .staying()
}

fn feats(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Feats and qualities", move |sheet| {
        let feat = |&feat: &Feat| {
            let has = sheet.feats.contains(&feat);
            Button::offering(&Offer::new(feat.name(), Edit::Feat(feat, !has).of(who))).pressed(has).view()
        };
        let focus = |it: &Fields| {
            it.text("value")
                .split(',')
                .filter(|each| !each.trim().is_empty())
                .map(str::parse)
                .collect::<Result<_, _>>()
                .map(Edit::WeaponFocus)
        };
        stack(views![
            row(Feat::ALL.iter().map(feat).collect()),
            editing(s, who, field("Weapon Focus", "value", &sheet.weapon_focus, "Flail, Unarmed strike"), focus)
        ])
    })
    .staying()
}

fn dialogs(s: Screen, who: CreatureId) -> AnyView {
    let defences = s.about(who, "Defences", move |sheet| {
        form(s, "stack", views![create::defence_fields(&sheet.defences), submits("Save", "primary", "")], move |it| {
            Ok(Edit::Defences(create::read_defences(it)?).of(who))
        })
    });
    let levels = Dialog::new("Class levels", move || {
        let controls = views![
            select("Class", "class", options("", Class::ALL), ""),
            number("Levels", "levels", 1),
            submits("Set", "primary", "")
        ];
        form(s, "row end", controls, move |it| Ok(Edit::Levels(it.get("class")?, it.get("levels")?).of(who)))
    });
    let daily = Dialog::new("A daily use", move || {
        let controls =
            views![field("Ability", "name", "", ""), number("Uses a day", "uses", 1), submits("Add", "primary", "")];
        form(s, "row end typing", controls, move |it| Ok(Edit::Daily(it.get("name")?, Some(it.get("uses")?)).of(who)))
    });
    let all = [
        ("Totals", totals(s, who)),
        ("Skill ranks", ranks(s, who)),
        ("Feats", feats(s, who)),
        ("Defences", defences),
        ("Class levels", levels),
        ("Prepare a spell", magic::prepare(s, who)),
        ("Add daily use", daily),
    ];
    group("row even", all.into_iter().map(|(label, dialog)| opens(s, label, dialog)).collect())
}

pub fn details(s: Screen, sheet: &Sheet) -> AnyView {
    let who = sheet.id;
    let edit = |field, read: fn(&Fields) -> Result<Edit, Refusal>| editing(s, who, field, read);
    let abilities = || Ability::ALL.iter().copied().zip(&sheet.abilities);
    let scores = abilities().map(|(ability, view)| {
        editing(s, who, number(ability.name(), "value", or_blank(view.base)), move |it| {
            Ok(Edit::Score(ability, it.maybe("value")?))
        })
    });
    let damage = abilities().map(|(ability, view)| {
        editing(s, who, number(format!("{ability} lost"), "value", view.damage), move |it| {
            Ok(Edit::AbilityDamage(ability, it.get("value")?))
        })
    });
    let removable = |name: &str, edit: Edit| {
        line(
            name,
            "",
            views![
                Button::new(views![icon(icondata_lu::LuX)], Does::Send(edit.of(who).into()))
                    .class("quiet")
                    .named(format!("Remove {name}"))
                    .view()
            ],
        )
    };
    let spells = sheet.spells.iter().map(|spell| removable(&spell.name, Edit::RemoveSpell(spell.id)));
    let dailies = sheet.dailies.iter().map(|name| removable(name.as_str(), Edit::Daily(name.clone(), None)));
    let private = s.private.read().iter().find(|private| private.who == who).map(|private| private.notes.clone());
    stack(views![
        muted(format!(
            "{} · BAB {} · {} of {} XP",
            sheet.calling,
            signed(sheet.total(Total::BaseAttack)),
            sheet.xp.0,
            sheet.xp.1
        )),
        row(views![
            edit(field("Name", "value", &sheet.name, ""), |it| it.get("value").map(Edit::Name)),
            edit(signed_number("HP", "value", sheet.hp), |it| it.get("value").map(Edit::Hp)),
            edit(number("Max HP", "value", sheet.max_hp), |it| it.get("value").map(Edit::MaxHp)),
        ]),
        row(views![
            edit(select("Size", "value", options("", Size::ALL), sheet.size.name()), |it| it
                .get("value")
                .map(Edit::Size)),
            edit(number("Speed", "value", sheet.speed), |it| it.get("value").map(Edit::Speed)),
            edit(number("Nonlethal", "value", sheet.nonlethal), |it| it.get("value").map(Edit::Nonlethal)),
        ]),
        group("scores", scores.collect()),
        fold("Ability damage", false, views![group("scores", damage.collect())]),
        dialogs(s, who),
        muted(listed(&sheet.feats)),
        stack(spells.chain(dailies).collect()),
        notes(*s, "Other feats and features", sheet.about.clone(), move |text| Edit::About(text).of(who).into()),
        private.map(|private| notes(*s, "Private notes", private, move |text| Edit::Notes(text).of(who).into())),
        sheet.character.then(|| crate::ui::tools::for_character(*s, who)),
    ])
}

/// Someone else's sheet.
pub fn read_only(s: Screen, sheet: &Sheet) -> Dialog {
    s.visiting(sheet, |_, sheet| {
        let figures = |all: Vec<String>| all.join(" · ");
        let scores = Ability::ALL
            .iter()
            .zip(&sheet.abilities)
            .map(|(ability, view)| format!("{ability} {}", view.base.map_or("–".into(), |base| base.to_string())));
        let skills = Skill::ALL
            .iter()
            .zip(&sheet.skills)
            .filter(|(_, view)| view.1 > 0 || view.2.is_some())
            .map(|(skill, view)| format!("{skill} {}", signed(view.0)));
        let rows = [
            (sheet.calling.as_str(), figures(scores.collect())),
            (
                "Defences",
                figures(
                    [scene::armor(sheet)]
                        .into_iter()
                        .chain(Total::SAVES.map(|save| format!("{save} {}", signed(sheet.total(save)))))
                        .collect(),
                ),
            ),
            (
                "Attacks",
                figures(
                    sheet.attacks.iter().map(|attack| format!("{} {}", attack.name, signed(attack.bonus))).collect(),
                ),
            ),
            ("Skills", figures(skills.collect())),
            ("Feats", listed(&sheet.feats)),
            ("Spells", listed(sheet.spells.iter().map(|spell| &spell.name))),
            ("Gear", listed(sheet.items.iter().map(|item| &item.name))),
            ("Features", sheet.about.clone()),
        ];
        stack(
            rows.into_iter()
                .filter(|(_, detail)| !detail.is_empty())
                .map(|(name, detail)| line(name, detail, Vec::new()))
                .collect(),
        )
    })
}
