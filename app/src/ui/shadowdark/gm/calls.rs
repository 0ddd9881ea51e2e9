//! What the GM asks of, or does to, several creatures at once.

use super::Gm;
use crate::ui::shadowdark::prelude::*;
use crate::ui::shadowdark::sheet::{play, vitals};

/// Boxes named `who`. With `ticked`, the characters start ticked: those on their feet, or the fallen too.
pub fn party_picker(s: Screen, ticked: bool, the_fallen_too: bool) -> AnyView {
    let pick = |sheet: &Sheet| {
        tick(&sheet.name, "who", sheet.id, ticked && !sheet.npc && (the_fallen_too || sheet.down.is_none()))
    };
    toggles("The party", s.sheets.read().iter().filter(|sheet| !sheet.is_away()).map(pick).collect())
}

fn foe_picker(s: Screen) -> AnyView {
    toggles(
        "Foes",
        s.foes.read().iter().filter(|foe| !foe.dead).map(|foe| tick(&foe.name, "who", foe.id, false)).collect(),
    )
}

pub fn check(Gm { s, .. }: Gm) -> Dialog {
    Dialog::new("Call a check", move || {
        form(s, "stack", views![party_picker(s, true, false), foe_picker(s), play::check_fields("12")], |fields| {
            Ok(GmAct::CallCheck { who: fields.all("who")?, check: play::read_check(fields)? })
        })
    })
}

pub fn horror(Gm { s, .. }: Gm) -> Dialog {
    Dialog::new("Horror Check", move || {
        let controls = views![
            party_picker(s, true, false),
            group("typing", views![number("DC", "dc", 12)]),
            edge_switch(None, Edge::Normal),
            submits("Call it", "primary", "")
        ];
        form(s, "stack", controls, |fields| {
            Ok(GmAct::CallHorror { who: fields.all("who")?, dc: fields.get::<Dc>("dc")? })
        })
    })
}

pub fn damage(Gm { s, .. }: Gm) -> Dialog {
    Dialog::new("Damage or heal several", move || {
        vitals::damage_form(s, false, Some(stack(views![party_picker(s, false, false), foe_picker(s)])), |fields| {
            fields.all("who")
        })
    })
}
