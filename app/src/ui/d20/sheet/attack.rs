//! Weapon, target, done. In place of a map, the footing is remembered from last time.

use crate::rules::d20::attack::{Attack, Concealment, Footing, Style};
use crate::rules::d20::view::AttackView;
use crate::ui::d20::prelude::*;

pub fn footing_fields(footing: Footing) -> AnyView {
    let Footing { feet, flanking, higher_ground, cover, concealment } = footing;
    stack(views![
        toggles(
            "Footing",
            views![
                tick("Flanking", "flanking", "yes", flanking),
                tick("Higher ground", "higher", "yes", higher_ground),
                tick("Cover", "cover", "yes", cover)
            ]
        ),
        row(views![
            number("Feet away", "feet", feet),
            select("Target is", "concealment", options("", Concealment::ALL), concealment.name())
        ]),
    ])
}

pub fn read_footing(fields: &Fields) -> Result<Footing, Refusal> {
    let [flanking, higher_ground, cover] = ["flanking", "higher", "cover"].map(|name| fields.has(name));
    Ok(Footing { feet: fields.get("feet")?, flanking, higher_ground, cover, concealment: fields.get("concealment")? })
}

pub fn targets(s: Screen, sheet: &Sheet, label: &dyn Fn(CreatureId, &str) -> String) -> AnyView {
    let all = s.others(sheet);
    let side = |enemies, class| {
        all.iter().filter(|it| it.2 == enemies).map(|(id, name, _)| submits(label(*id, name), class, id)).collect()
    };
    stack(views![
        group("choices", side(true, "choice primary")),
        fold("One of your own side", false, views![row(side(false, ""))])
    ])
}

fn dialog(s: Screen, sheet: &Sheet, attack: &AttackView) -> Dialog {
    let (who, weapon, styles) = (sheet.id, attack.weapon, attack.styles.clone());
    s.about(who, format!("{}: at whom?", attack.name), move |sheet| {
        let style = |(index, (label, _)): (usize, &(String, Style))| {
            toggle("radio", None, "style", (index.to_string(), label.clone()), index == 0)
        };
        let controls = views![
            toggles(
                "Kind of attack",
                styles
                    .iter()
                    .enumerate()
                    .map(style)
                    .chain([tick("Defensively", "defensively", "yes", false)])
                    .collect()
            ),
            footing_fields(sheet.footing),
            targets(s, sheet, &|_, name| name.into()),
            submits("Just roll", "", ""),
        ];
        let styles = styles.clone();
        form(s, "stack", controls, move |fields| {
            let mut footing = read_footing(fields)?;
            let style = match styles.get(fields.get::<usize>("style")?).map_or(Style::Single, |(_, style)| *style) {
                // The charge covers the distance.
                Style::Charge(_) => Style::Charge(std::mem::replace(&mut footing.feet, Footing::default().feet)),
                style => style,
            };
            Ok(Act::Attack(Attack {
                weapon,
                target: fields.pressed.parse().ok(),
                style,
                footing: Some(footing),
                defensively: fields.has("defensively"),
            })
            .by(who))
        })
    })
}

pub fn button(s: Screen, sheet: &Sheet, attack: &AttackView, label: &str) -> Button {
    let button = Button::opening(s, views![format!("{label} {}", signed(attack.bonus))], dialog(s, sheet, attack));
    button.attacking(attack.barred, attack.in_hand && !sheet.foe)
}

pub fn list(s: Screen, sheet: &Sheet) -> AnyView {
    let draw = |attack: &AttackView| {
        let name = format!("Attack {} with {}", signed(attack.bonus), attack.name);
        line(&attack.name, &attack.detail, views![button(s, sheet, attack, "Attack").named(name).view()])
    };
    group("boxes", sheet.attacks.iter().map(draw).collect())
}
