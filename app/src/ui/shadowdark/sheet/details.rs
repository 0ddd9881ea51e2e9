//! The written sheet, edited in place.

use super::{create, features, gear};
use crate::rules::shadowdark::class::Ancestry;
use crate::rules::shadowdark::creature::Attendance;
use crate::rules::shadowdark::edit::Edit;
use crate::rules::shadowdark::view::StatView;
use crate::ui::shadowdark::prelude::*;
use crate::ui::widgets::card::notes;

fn class_dialog(s: Screen, sheet: &Sheet) -> Dialog {
    let (who, first) = (sheet.id, sheet.class.is_none());
    Dialog::new("Class", move || {
        form(s, "stack", views![create::class_fields(""), submits("Save", "primary", "")], move |fields| {
            let class = create::read_class(fields)?.ok_or(Refusal::new("Pick a class."))?;
            Ok(if first { Act::ChooseClass(class).by(who) } else { Edit::Class(class).of(who) })
        })
    })
}

pub fn details(s: Screen, sheet: &Sheet) -> AnyView {
    let who = sheet.id;
    let edit =
        |field, read: fn(&Fields) -> Result<Edit, Refusal>| in_place(s, field, move |fields| Ok(read(fields)?.of(who)));
    let score =
        |view: &StatView| {
            let stat = view.stat;
            let label = if view.score == view.base { stat.to_string() } else { format!("{stat}, now {}", view.score) };
            in_place(s, number(label, "value", view.base), move |fields| {
                Ok(Edit::Score(stat, fields.get("value")?).of(who))
            })
        };
    let character = || {
        let class = format!("Class: {}", sheet.class.as_deref().unwrap_or("none yet"));
        stack(views![
            group(
                "row end",
                views![
                    edit(select("Ancestry", "value", options("", Ancestry::ALL), sheet.ancestry.name()), |it| it
                        .get("value")
                        .map(Edit::Ancestry)),
                    opens(s, class, class_dialog(s, sheet)),
                ]
            ),
            row(views![
                edit(number("Level", "value", sheet.level), |it| it.get("value").map(Edit::Level)),
                edit(number(format!("XP, of {}", sheet.xp_needed), "value", sheet.xp), |it| it
                    .get("value")
                    .map(Edit::Xp)),
            ]),
            group("scores", sheet.stats.iter().map(score).collect()),
        ])
    };
    let attend = |&attendance: &Attendance| {
        (Offer::new(attendance.name(), Act::Attend(attendance).by(who)), attendance == sheet.attendance)
    };
    let private = s.private.read().iter().find(|private| private.who == who).map(|private| private.notes.clone());
    stack(views![
        row(views![
            edit(field("Name", "value", &sheet.name, ""), |it| it.get("value").map(Edit::Name)),
            edit(number("HP", "value", sheet.hp), |it| it.get("value").map(Edit::Hp)),
            edit(number("Max HP", "value", sheet.max_hp), |it| it.get("value").map(Edit::MaxHp)),
        ]),
        (!sheet.npc).then(character),
        features::list(s, sheet, true),
        notes(*s, "Background and features", sheet.about.clone(), move |text| Edit::About(text).of(who).into()),
        notes(*s, "Private notes", private.unwrap_or_default(), move |text| Edit::Notes(text).of(who).into()),
        (!sheet.foe).then(|| switcher("Tonight", &Attendance::ALL.iter().map(attend).collect::<Vec<_>>())),
        (!sheet.npc).then(|| crate::ui::tools::for_character(*s, who)),
    ])
}

/// Someone else's sheet.
pub fn read_only(s: Screen, sheet: &Sheet) -> Dialog {
    s.visiting(sheet, |s, sheet| {
        let stat = |view: &StatView| {
            group(
                "score",
                views![
                    muted(view.stat.name()),
                    text("modifier", signed(view.modifier)),
                    (!sheet.npc).then(|| muted(view.score.to_string()))
                ],
            )
        };
        stack(views![
            (!sheet.npc)
                .then(|| muted(format!("{} {} · {} of {} XP", sheet.kin, sheet.calling, sheet.xp, sheet.xp_needed))),
            group("stats", sheet.stats.iter().map(stat).collect()),
            stack(
                sheet
                    .attacks
                    .iter()
                    .map(|attack| line(&attack.name, &attack.detail, views![text("", signed(attack.bonus))]))
                    .collect()
            ),
            gear::slots(s, sheet, false),
            features::list(s, sheet, false),
            text("said", &sheet.about),
        ])
    })
}
