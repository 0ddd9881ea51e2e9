//! What the GM asks of, or does to, several creatures at once.

use super::Gm;
use crate::ui::shadowdark::prelude::*;
use crate::ui::shadowdark::sheet::{play, vitals};

/// Those who are here. The characters for whom `ticked` holds start ticked.
pub fn party(s: Screen, form: &Form, ticked: fn(&Sheet) -> bool) -> Field<Vec<CreatureId>> {
    let party = s.sheets.read();
    let here = party.iter().filter(|sheet| !sheet.is_away()).map(|sheet| (sheet.id, sheet.name.clone()));
    let is_ticked = |who: &CreatureId| party.iter().any(|sheet| sheet.id == *who && !sheet.npc && ticked(sheet));
    form.several("The party", Choices::named(here).starting(is_ticked))
}

fn anyone(s: Screen, form: &Form, ticked: fn(&Sheet) -> bool) -> Field<Vec<CreatureId>> {
    let party = party(s, form, ticked);
    let living = Choices::named(s.foes.read().iter().filter(|foe| !foe.dead).map(|foe| (foe.id, foe.name.clone())));
    let foes = form.several("Foes", living);
    Field::of(stack(views![party.view(), foes.view()]), || Ok([party.get()?, foes.get()?].concat()))
}

fn is_standing(sheet: &Sheet) -> bool {
    sheet.down.is_none()
}

pub fn check(Gm { s, .. }: Gm) -> Dialog {
    Dialog::new("Call a check", move || {
        let form = Form::new(s, "call a check");
        let who = anyone(s, &form, is_standing);
        let call = |check| Ok(GmAct::CallCheck { who: who.get()?, check }.into());
        form.view("stack", views![who.view(), play::check_controls(s, &form, "12", &call)])
    })
}

pub fn horror(Gm { s, .. }: Gm) -> Dialog {
    Dialog::new("Horror Check", move || {
        let form = Form::new(s, "horror");
        let who = party(s, &form, is_standing);
        let dc = form.number("DC").start(12).read::<Dc>();
        let edge = s.edge_in(&form);
        let call = || Ok(GmAct::CallHorror { who: who.get()?, dc: dc.get()? });
        let call = form.rolling(s.manner(Some(&edge), None)).enter("Call it", "primary", call);
        form.view("stack", views![who.view(), group("typing", views![dc.view()]), edge.view(), call])
    })
}

pub fn damage(Gm { s, .. }: Gm) -> Dialog {
    Dialog::new("Damage or heal several", move || {
        let form = Form::new(s, "damage several");
        vitals::damage_form(&form, false, &anyone(s, &form, |_| false))
    })
}
