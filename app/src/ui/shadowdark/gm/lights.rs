use super::Gm;
use crate::rules::common::bounded::Minutes;
use crate::rules::shadowdark::light::{LightAct, Source};
use crate::rules::shadowdark::view::LightView;
use crate::ui::shadowdark::light;
use crate::ui::shadowdark::prelude::*;

fn one_light(s: Screen, light: &LightView) -> Dialog {
    let (id, bearer) = (light.id, light.bearer);
    Dialog::new(format!("{} · {}", light.name, light.carried_by), move || {
        let hand = |to: &Sheet| {
            sends(
                format!("Hand to {}", to.name),
                Act::PassLight { light: id, to: Some(to.id) }.by(bearer.unwrap_or(to.id)),
            )
        };
        let set = views![number("Minutes left", "minutes", ""), submits("Set", "", "")];
        stack(views![
            form(s, "row end typing", set, move |fields| Ok(LightAct::SetLeft(id, fields.get("minutes")?))),
            row(s.sheets.read().iter().filter(|sheet| Some(sheet.id) != bearer).map(hand).collect()),
            sends("Put out", LightAct::PutOut(id))
        ])
    })
}

fn more(s: Screen) -> Dialog {
    Dialog::new("Light", move || {
        let (party, foes, ambient) = (s.sheets.read(), s.foes.read(), s.scene.read().ambient);
        let own = |sheet: &Sheet| (!sheet.lights.is_empty()).then(|| line(&sheet.name, "", offers(&sheet.lights)));
        let bearers = party
            .iter()
            .chain(foes.iter().filter(|foe| !foe.dead))
            .map(|sheet| (sheet.id.to_string(), sheet.name.clone()));
        let free = views![
            select("Light", "source", options("", Source::ALL), ""),
            select("Carried by", "bearer", [(String::new(), "Nobody".into())].into_iter().chain(bearers).collect(), ""),
            submits("Add", "", ""),
        ];
        let place = |label, on| (Offer::new(label, LightAct::Ambient(on)), on == ambient);
        stack(views![
            stack(party.iter().filter_map(own).collect()),
            heading("A light that costs no gear"),
            form(s, "row end", free, |fields| Ok(LightAct::Add(fields.get("source")?, fields.maybe("bearer")?))),
            form(s, "row end", views![number("Minutes", "minutes", 30), submits("Skip ahead", "", "")], |fields| {
                fields.get("minutes").map(LightAct::Skip)
            }),
            switcher("This place", &[place("This place is unlit", false), place("It has light of its own", true)]),
        ])
    })
}

pub fn panel(g: Gm) -> AnyView {
    let s = g.s;
    let change = |light: &LightView| {
        let button = Button::opening(s, views![icon(icondata_lu::LuEllipsis)], one_light(s, light));
        views![button.class("quiet").named(format!("Change {}, {}", light.name, light.carried_by)).view()]
    };
    let controls = views![sends("Skip 10 min", LightAct::Skip(Minutes::of(10))), opens(s, "Light one", more(s))];
    crate::ui::shadowdark::prelude::panel("Light", views![light::list(s, &change), group("row even", controls)])
}
