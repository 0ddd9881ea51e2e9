//! Hit points, AC and luck.

use crate::ui::shadowdark::prelude::*;
use crate::ui::widgets::card;

/// Hit points, or in their place that the creature is down.
pub fn health(s: Screen, sheet: &Sheet) -> AnyView {
    let known =
        s.private.read().iter().find(|private| private.who == sheet.id).and_then(|private| private.down.clone());
    let burned = if sheet.burned > 0 { format!(", {} burned", sheet.burned) } else { String::new() };
    match known.or(sheet.down.clone()) {
        Some(down) => group("health", views![text("bad strong", down)]),
        None => {
            group("health", views![text("hp", sheet.hp.to_string()), muted(format!(" / {} HP{burned}", sheet.max_hp))])
        }
    }
}

pub fn health_bar(sheet: &Sheet) -> AnyView {
    card::health_bar(sheet.hp, sheet.max_hp)
}

/// Enter does what `heals` says.
pub fn damage_form(form: &Form, heals: bool, who: &Field<Vec<CreatureId>>) -> AnyView {
    let amount = form.text("Amount").hint("5, or 2d6+1").read::<Expr>();
    let magic = form.tick("Healing is magical", true);
    let damage = || Ok(Command::Damage { who: who.get()?, amount: amount.get()? });
    let heal = || Ok(Command::Heal { who: who.get()?, amount: amount.get()?, magic: magic.get()? });
    let buttons = match heals {
        true => views![form.enter("Heal", "primary", heal), form.button("Damage", "", damage)],
        false => views![form.enter("Damage", "primary", damage), form.button("Heal", "", heal)],
    };
    let controls = views![
        who.view(),
        group("typing", views![amount.view()]),
        group("row even", buttons),
        chips("Healing", views![magic.view()]),
    ];
    form.view("stack", controls)
}

pub fn damage_dialog(s: Screen, sheet: &Sheet, heals: bool) -> Dialog {
    let who = sheet.id;
    Dialog::new(format!("{}: damage or healing", sheet.name), move || {
        damage_form(&Form::about(s, who, "damage"), heals, &Field::fixed(vec![who]))
    })
}

fn luck_dialog(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Luck", move |sheet| {
        let others = s.sheets.read();
        let others = others.iter().filter(|other| other.id != who && !other.npc && sheet.luck > 0);
        let form = Form::about(s, who, "luck");
        let source = form.text("Gain one from a spell or ability").hint("Its name").read();
        let gain = form.enter("Gain", "", || Ok(Act::GainLuck(source.get()?).by(who)));
        stack(views![
            muted(format!(
                "{}. To spend one, tap Spend luck on your latest roll.",
                counted(sheet.luck, "token", "tokens")
            )),
            row(others
                .map(|other| sends(format!("Give one to {}", other.name), Act::GiveLuck(other.id).by(who)))
                .collect()),
            form.view("row end", views![source.view(), gain]),
        ])
    })
}

pub fn luck(sheet: &Sheet) -> AnyView {
    group(
        if sheet.luck > 0 { "tokens ember" } else { "tokens" },
        views![icon(icondata_lu::LuSparkle), text("unseen", "Luck "), text("", sheet.luck.to_string())],
    )
}

pub fn armor(s: Screen, sheet: &Sheet) -> Button {
    Button::opening(
        s,
        views!["AC ", text("strong", sheet.ac.total.to_string())],
        card::sum_dialog(format!("{}’s AC", sheet.name), &sheet.ac),
    )
}

pub fn strip(s: Screen, sheet: &Sheet) -> AnyView {
    let who = vec![sheet.id];
    let amount = Expr::flat(1);
    let nudge = |face, name, command: Command| {
        Button::new(views![icon(face)], Does::Send(command.into())).named(name).stepper().view()
    };
    let gauge = Button::opening(s, views![health(s, sheet), health_bar(sheet)], damage_dialog(s, sheet, false));
    group(
        "vitals",
        views![
            nudge(icondata_lu::LuMinus, "Take 1 damage", Command::Damage { who: who.clone(), amount: amount.clone() }),
            gauge.class("gauge quiet").view(),
            nudge(icondata_lu::LuPlus, "Heal 1", Command::Heal { who, amount, magic: false }),
            armor(s, sheet).view(),
            (!sheet.npc).then(|| Button::opening(s, views![luck(sheet)], luck_dialog(s, sheet.id)).view()),
        ],
    )
}
