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

/// `chosen` says who is hurt or healed. Enter does what `heals` says.
pub fn damage_form(
    s: Screen,
    heals: bool,
    more: Option<AnyView>,
    chosen: impl Fn(&Fields) -> Result<Vec<CreatureId>, Refusal> + Send + Sync + 'static,
) -> AnyView {
    let mut buttons = views![
        submits("Damage", if heals { "" } else { "primary" }, "damage"),
        submits("Heal", if heals { "primary" } else { "" }, "heal")
    ];
    buttons.rotate_left(usize::from(heals));
    let controls = views![
        more,
        group("typing", views![field("Amount", "amount", "", "5, or 2d6+1")]),
        group("row even", buttons),
        toggles("Healing", views![tick("Healing is magical", "magic", "yes", true)]),
    ];
    form(s, "stack", controls, move |fields| {
        let (who, amount) = (chosen(fields)?, fields.get("amount")?);
        Ok(if fields.pressed == "heal" {
            Command::Heal { who, amount, magic: fields.has("magic") }
        } else {
            Command::Damage { who, amount }
        })
    })
}

pub fn damage_dialog(s: Screen, sheet: &Sheet, heals: bool) -> Dialog {
    let who = sheet.id;
    Dialog::new(format!("{}: damage or healing", sheet.name), move || {
        damage_form(s, heals, None, move |_| Ok(vec![who]))
    })
}

fn luck_dialog(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Luck", move |sheet| {
        let others = s.sheets.read();
        let others = others.iter().filter(|other| other.id != who && !other.npc && sheet.luck > 0);
        let gain = views![field("Gain one from a spell or ability", "source", "", "Its name"), submits("Gain", "", "")];
        stack(views![
            muted(format!(
                "{}. To spend one, tap Spend luck on your latest roll.",
                counted(sheet.luck, "token", "tokens")
            )),
            row(others
                .map(|other| sends(format!("Give one to {}", other.name), Act::GiveLuck(other.id).by(who)))
                .collect()),
            form(s, "row end", gain, move |fields| Ok(Act::GainLuck(fields.get("source")?).by(who))),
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
    let (who, amount) = (vec![sheet.id], Expr::flat(1));
    let nudge =
        |face, name, command: Command| Button::new(views![icon(face)], Does::Send(command.into())).named(name).view();
    let gauge = Button::opening(s, views![health(s, sheet), health_bar(sheet)], damage_dialog(s, sheet, false));
    group(
        "vitals",
        views![
            nudge(icondata_lu::LuMinus, "Take 1 damage", Command::Damage { who: who.clone(), amount: amount.clone() }),
            gauge.class("gauge quiet").view(),
            nudge(icondata_lu::LuPlus, "Heal 1", Command::Heal { who, amount, magic: true }),
            armor(s, sheet).view(),
            (!sheet.npc).then(|| Button::opening(s, views![luck(sheet)], luck_dialog(s, sheet.id)).view()),
        ],
    )
}
