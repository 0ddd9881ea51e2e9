//! Hit points and AC.

use crate::rules::d20::character::defences::{Energy, Nature};
use crate::ui::d20::prelude::*;
use crate::ui::d20::scene;
use crate::ui::widgets::card::{health_bar, sum_dialog};

fn natures() -> Choices<Nature> {
    Choices::default()
        .with("As typed", Nature::Other)
        .with("Nonlethal", Nature::Nonlethal)
        .with("A plain weapon", Nature::Weapon(Vec::new()))
        .with("A magic weapon", Nature::Weapon(vec!["magic".into()]))
        .with_all(Energy::ALL, Nature::Energy)
}

/// With nobody named, it asks who.
pub fn damage_dialog(s: Screen, title: String, who: Option<CreatureId>) -> Dialog {
    Dialog::new(title, move || {
        let form = Form::editor(s, who, "damage");
        let who = who.map_or_else(|| form.several("Who", s.anyone()), |who| Field::fixed(vec![who]));
        let amount = form.text("Amount").hint("5, or 2d6+1").read::<Expr>();
        let nature = form.select("Kind of damage", natures());
        let damage = || Ok(Command::Damage { who: who.get()?, amount: amount.get()?, nature: nature.get()? });
        let heal = |temporary| Ok(Command::Heal { who: who.get()?, amount: amount.get()?, temporary });
        let buttons = views![
            form.enter("Damage", "primary", damage),
            form.button("Heal", "", || heal(false)),
            form.button("Temporary HP", "", || heal(true)),
        ];
        let what = group("row typing", views![amount.view(), nature.view()]);
        form.view("stack", views![who.view(), what, group("row even", buttons)])
    })
}

pub fn strip(s: Screen, sheet: &Sheet) -> AnyView {
    let gauge = Button::opening(
        s,
        views![scene::health(sheet), health_bar(sheet.hp, sheet.max_hp)],
        damage_dialog(s, sheet.name.clone(), Some(sheet.id)),
    );
    let armor = |total: Total, label: &'static str| {
        let sum = sheet.totals.get(total as usize)?;
        Some(
            Button::opening(
                s,
                views![muted(label), text("strong", sum.total.to_string())],
                sum_dialog(total.to_string(), sum),
            )
            .view(),
        )
    };
    group(
        "vitals",
        views![
            gauge.class("gauge quiet").view(),
            armor(Total::Ac, "AC"),
            armor(Total::Touch, "Touch"),
            armor(Total::FlatFooted, "Flat")
        ],
    )
}
