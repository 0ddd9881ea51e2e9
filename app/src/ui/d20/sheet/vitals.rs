use crate::rules::d20::health::{Energy, Nature};
use crate::ui::d20::prelude::*;
use crate::ui::d20::scene;
use crate::ui::widgets::card::{health_bar, sum_dialog};

fn nature(fields: &Fields) -> Result<Nature, Refusal> {
    Ok(match fields.text("nature") {
        "" => Nature::Other,
        "Nonlethal" => Nature::Nonlethal,
        "A plain weapon" => Nature::Weapon(Vec::new()),
        "A magic weapon" => Nature::Weapon(vec!["magic".into()]),
        _ => Nature::Energy(fields.get("nature")?),
    })
}

/// With nobody named, it asks who.
pub fn damage_dialog(s: Screen, title: String, who: Option<CreatureId>) -> Dialog {
    Dialog::new(title, move || {
        let natures =
            [options("As typed", &["Nonlethal", "A plain weapon", "A magic weapon"]), options("", Energy::ALL)]
                .concat();
        let controls = views![
            who.is_none().then(|| s.picker("Who", false)),
            group(
                "row typing",
                views![field("Amount", "amount", "", "5, or 2d6+1"), select("Kind of damage", "nature", natures, "")]
            ),
            group(
                "row even",
                views![
                    submits("Damage", "primary", "damage"),
                    submits("Heal", "", "heal"),
                    submits("Temporary HP", "", "temporary")
                ]
            ),
        ];
        form(s, "stack", controls, move |fields| {
            let (who, amount) = (who.map_or_else(|| fields.all("who"), |who| Ok(vec![who]))?, fields.get("amount")?);
            Ok(match fields.pressed.as_str() {
                "heal" | "temporary" => Command::Heal { who, amount, temporary: fields.pressed == "temporary" },
                _ => Command::Damage { who, amount, nature: nature(fields)? },
            })
        })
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
