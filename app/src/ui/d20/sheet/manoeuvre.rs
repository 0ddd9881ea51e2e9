//! Pick a manoeuvre and a target. The GM, who has both sheets, sees the odds of the opposed check.

use super::attack;
use crate::dice::Chance;
use crate::rules::d20::manoeuvre::{Attempt, Manoeuvre};
use crate::ui::d20::prelude::*;

fn odds(s: Screen, sheet: &Sheet, kind: Manoeuvre, charging: bool, target: CreatureId) -> Option<Chance> {
    let (party, foes) = (s.sheets.read(), s.foes.read());
    let defender = party.iter().chain(foes.iter()).find(|it| it.id == target && s.is_gm())?;
    Some(Chance::opposed(
        sheet.manoeuvres.get(kind as usize)?.0 + 2 * i32::from(charging),
        defender.manoeuvres.get(kind as usize)?.1,
    ))
}

/// Everything on the other side that can be seen and struck.
fn things(s: Screen, sheet: &Sheet) -> Vec<(String, String)> {
    let (party, scene) = (s.sheets.read(), s.scene.read());
    let of_party =
        party.iter().filter(|_| sheet.foe).flat_map(|it| it.items.iter().map(|item| (item.id, &it.name, &item.name)));
    let of_foes = scene
        .foes
        .iter()
        .filter(|_| !sheet.foe)
        .flat_map(|it| it.things.iter().map(|(id, name)| (*id, &it.name, name)));
    let named = of_party.chain(of_foes).map(|(id, owner, name)| (id.to_string(), format!("{owner}: {name}")));
    [(String::new(), "Their weapon".into())].into_iter().chain(named).collect()
}

pub fn dialog(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Manoeuvre", move |sheet| {
        let typed = s.typed.read();
        let kind = typed.as_ref().and_then(|fields| fields.get("kind").ok()).unwrap_or(Manoeuvre::Trip);
        let runs_in = matches!(kind, Manoeuvre::BullRush | Manoeuvre::Overrun);
        let charging = runs_in && typed.as_ref().is_some_and(|fields| fields.has("charge"));
        let choice = |(kind, (bonus, _)): (&Manoeuvre, &(i32, i32))| {
            toggle(
                "radio",
                None,
                "kind",
                (kind.to_string(), format!("{kind} {}", signed(*bonus))),
                *kind == Manoeuvre::Trip,
            )
        };
        let controls = views![
            toggles("Manoeuvre", Manoeuvre::OPENINGS.iter().zip(&sheet.manoeuvres).map(choice).collect()),
            runs_in.then(|| number("Feet charged, if it is a charge", "charge", "")),
            matches!(kind, Manoeuvre::Sunder | Manoeuvre::Disarm).then(|| select("What", "item", things(s, sheet), "")),
            s.is_gm().then(|| toggles("Pace", views![tick("Skip to the outcome", "quick", "yes", false)])),
            attack::targets(s, sheet, &|target, name| odds(s, sheet, kind, charging, target)
                .map_or(name.into(), |odds| format!("{name} · wins the check {odds}"))),
        ];
        form(s, "stack", controls, move |fields| {
            let (item, charge) = (fields.maybe("item")?, fields.maybe("charge")?);
            Ok(Act::Manoeuvre(Attempt {
                kind: fields.get("kind")?,
                target: fields.pressed.parse()?,
                item,
                charge,
                quick: fields.has("quick"),
            })
            .by(who))
        })
    })
}
