//! Resting the party, with what it will cost each of them.

use super::Gm;
use crate::rules::shadowdark::recovery::rest::{Camp, RestAct};
use crate::rules::shadowdark::view::RestRow;
use crate::ui::shadowdark::prelude::*;

/// A box for each of the party, beside what `cost` says that this rest costs them.
fn sleepers(
    form: &Form,
    rests: &[RestRow],
    ticked: &dyn Fn(&RestRow) -> bool,
    cost: &dyn Fn(&RestRow) -> Option<&Tag>,
) -> Field<Vec<CreatureId>> {
    let party = Choices::named(rests.iter().map(|rest| (rest.who, rest.name.clone())));
    let party = party.starting(|who| rests.iter().any(|rest| rest.who == *who && ticked(rest)));
    form.several_in("Who rests", party, &|boxes| {
        let bill = |(index, tick)| group("line bill", views![tick, rests.get(index).and_then(cost).map(toned)]);
        stack(boxes.into_iter().enumerate().map(bill).collect())
    })
}

fn short(s: Screen, rests: &[RestRow]) -> AnyView {
    let form = Form::new(s, "short rest");
    // The unhurt keep their rations unless the GM ticks them.
    let all_well = rests.iter().all(|it| !it.hurt);
    let who = sleepers(&form, rests, &|it| it.can_short_rest && (it.hurt || all_well), &|it| Some(&it.short));
    let rest = form.enter("Short rest", "primary", || who.get().map(RestAct::Short));
    form.view(
        "stack",
        views![heading("Short rest"), who.view(), muted("An hour, and one roll of the Crawling Die."), rest],
    )
}

fn long(s: Screen, rests: &[RestRow], hard_rests: bool) -> AnyView {
    let form = Form::new(s, "long rest");
    let cover = form.tick("Allies cover", true);
    let waive = form.tick("Waive what is short", false);
    let settlement = hard_rests.then(|| form.tick("In a settlement", false));
    let interrupted = form.tick("Interrupted", false);
    let in_a_settlement = settlement.as_ref().is_some_and(Field::is_on);
    let who = sleepers(&form, rests, &|_| true, &|it| match &it.uncovered {
        _ if in_a_settlement => None,
        Some(uncovered) if !cover.is_on() => Some(uncovered),
        _ => Some(&it.long),
    });
    let rest = form.enter("Long rest", "primary", || {
        let cover = cover.get()?;
        let waive = waive.get()?;
        let interrupted = interrupted.get()?;
        Ok(RestAct::Long(Camp { who: who.get()?, settlement: in_a_settlement, cover, waive, interrupted }))
    });
    let circumstances = views![cover.view(), waive.view(), settlement.as_ref().map(Field::view), interrupted.view()];
    form.view("stack", views![heading("Long rest"), who.view(), chips("Circumstances", circumstances), rest])
}

fn downtime(s: Screen, rests: &[RestRow]) -> AnyView {
    let form = Form::new(s, "downtime");
    let who = sleepers(&form, rests, &|_| true, &|_| None);
    let week = muted("A week or more. It restores everything; repairs and penance are offered.");
    let rest = form.enter("Downtime", "primary", || who.get().map(RestAct::Downtime));
    form.view("stack", views![heading("Downtime"), who.view(), week, rest])
}

pub fn dialog(Gm { s, view, .. }: Gm) -> Dialog {
    Dialog::new("Rest", move || {
        let view = view.read();
        let short = view.short_rests.then(|| short(s, &view.rests));
        group("columns", views![short, long(s, &view.rests, view.hard_rests), downtime(s, &view.rests)])
    })
    .wide()
}
