//! What is rolled and done in play.

use super::{attack, features, vitals};
use crate::rules::shadowdark::check::{Against, Check, Task};
use crate::rules::shadowdark::saves::Save;
use crate::rules::shadowdark::view::{SpellView, StatView, ToDo};
use crate::ui::shadowdark::prelude::*;

/// The fields of a check beyond its stat. `read` takes them back.
pub fn check_fields(dc: &str) -> AnyView {
    let stats = Stat::ALL.iter().map(|stat| submits(stat.name(), "primary", stat)).collect();
    stack(views![
        row(views![number("DC", "dc", dc), select("Task", "task", options("Any", Task::ALL), "")]),
        edge_switch(None, Edge::Normal),
        radios("Who sees the roll", None, "secrecy", Secrecy::ALL, &Secrecy::Open),
        group("row even tight", stats),
        fold(
            "An old-school save",
            false,
            views![row(Save::ALL.iter().map(|save| submits(save.name(), "", save)).collect())]
        ),
    ])
}

pub fn read_check(fields: &Fields) -> Result<Check, Refusal> {
    let of = fields.pressed.parse().map(Against::Stat).or_else(|_| fields.pressed.parse().map(Against::Save))?;
    Ok(Check { of, dc: fields.maybe("dc")?, task: fields.maybe("task")? })
}

fn check_dialog(s: Screen, who: CreatureId) -> Dialog {
    Dialog::new("A check", move || {
        form(s, "stack", views![check_fields("")], move |fields| Ok(Act::Check(read_check(fields)?).by(who)))
    })
}

fn condition_dialog(s: Screen, who: CreatureId) -> Dialog {
    Dialog::new("A condition", move || {
        let controls = views![
            group("typing", views![field("Condition", "name", "", "Poisoned")]),
            number("Turns, if it wears off", "turns", ""),
            submits("Add", "primary", "")
        ];
        form(s, "stack", controls, move |fields| {
            Ok(Act::Afflict { condition: fields.get("name")?, turns: fields.maybe("turns")? }.by(who))
        })
    })
}

fn stat_button(view: &StatView) -> AnyView {
    let face = views![muted(view.stat.name()), text("modifier", signed(view.modifier))];
    Button::new(face, Does::Send(view.roll.clone())).named(format!("{} {}", view.stat, signed(view.modifier))).view()
}

fn to_do(s: Screen, sheet: &Sheet) -> AnyView {
    let draw = |to_do: &ToDo| group("to-do stack", views![text("strong", &to_do.title), row(offers(&to_do.offers))]);
    let talents = (sheet.talents_owed > 0).then(|| {
        let title = format!("{} to roll in your book", counted(sheet.talents_owed, "talent", "talents"));
        group("to-do", views![line(title, "", views![opens(s, "Add talent", features::talent_dialog(s, sheet))])])
    });
    stack(sheet.to_do.iter().take(1).map(draw).chain(talents).collect())
}

fn spells(sheet: &Sheet) -> AnyView {
    let draw = |spell: &SpellView| {
        let named = |offer: &Offer| Button::offering(offer).named(format!("{}: {}", offer.label, spell.name)).view();
        line(&spell.name, &spell.detail, spell.offers.iter().map(named).collect())
    };
    (!sheet.spells.is_empty())
        .then(|| stack(views![heading("Spells"), group("boxes", sheet.spells.iter().map(draw).collect())]))
        .into_any()
}

fn help_for_allies(s: Screen, helper: &Sheet) -> Vec<AnyView> {
    let able = helper.down.is_none() && !helper.foe;
    let button = |ally: &Sheet| {
        ally.help.map(|help| sends(format!("{help} {}", ally.name), help.given_to(ally.id).by(helper.id)))
    };
    s.sheets.read().iter().filter(|ally| able && ally.id != helper.id).filter_map(button).collect()
}

pub fn play(s: Screen, sheet: &Sheet) -> AnyView {
    let secret = toggle("checkbox", Some("tap"), "secrecy", (Secrecy::Private.to_string(), "Private".into()), false);
    stack(views![
        tags(&sheet.tags),
        vitals::strip(s, sheet),
        group("stats", sheet.stats.iter().map(stat_button).collect()),
        edge_switch(Some("tap"), Edge::Normal),
        to_do(s, sheet),
        group(
            "row even",
            help_for_allies(s, sheet).into_iter().chain(offers(&sheet.lights)).chain(offers(&sheet.actions)).collect()
        ),
        spells(sheet),
        attack::list(s, sheet),
        group(
            "row even",
            views![
                opens(s, "Check or save", check_dialog(s, sheet.id)),
                opens(s, "Condition", condition_dialog(s, sheet.id)),
                secret
            ]
        ),
    ])
}
