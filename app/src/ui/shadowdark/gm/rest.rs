//! Resting the party, with what it will cost each of them.

use super::Gm;
use crate::rules::shadowdark::rest::{Camp, RestAct};
use crate::rules::shadowdark::view::RestRow;
use crate::ui::shadowdark::prelude::*;

fn rest(
    g: Gm,
    title: &'static str,
    bill: impl Fn(&RestRow) -> (bool, Option<&Tag>),
    more: Vec<AnyView>,
    read: fn(&Fields) -> Result<RestAct, Refusal>,
) -> AnyView {
    let sleeper = |rest: &RestRow| {
        let (able, cost) = bill(rest);
        group("line bill", views![tick(&rest.name, "who", rest.who, able), cost.map(toned)])
    };
    let controls = views![
        heading(title),
        stack(g.view.read().rests.iter().map(sleeper).collect()),
        stack(more),
        submits(title, "primary", "")
    ];
    form(g.s, "stack", controls, read)
}

fn camp(fields: &Fields) -> Result<RestAct, Refusal> {
    let [settlement, cover, waive, interrupted] =
        ["settlement", "cover", "waive", "interrupted"].map(|name| fields.has(name));
    Ok(RestAct::Long(Camp { who: fields.all("who")?, settlement, cover, waive, interrupted }))
}

pub fn dialog(g: Gm) -> Dialog {
    Dialog::new("Rest", move || {
        let covering = g.s.typed.read().as_ref().is_none_or(|fields| fields.has("cover") || !fields.has("long"));
        let circumstances = views![
            tick("Allies cover", "cover", "yes", true),
            tick("Waive what is short", "waive", "yes", false),
            g.view.read().hard_rests.then(|| tick("In a settlement", "settlement", "yes", false)),
            tick("Interrupted", "interrupted", "yes", false),
        ];
        let short = || {
            // The unhurt keep their rations unless the GM ticks them.
            let all_well = g.view.read().rests.iter().all(|it| !it.hurt);
            rest(
                g,
                "Short rest",
                |it| (it.can_short_rest && (it.hurt || all_well), Some(&it.short)),
                views![muted("An hour, and one roll of the Crawling Die.")],
                |it| it.all("who").map(RestAct::Short),
            )
        };
        let week = muted("A week or more. It restores everything; repairs and penance are offered.");
        group(
            "columns",
            views![
                g.view.read().short_rests.then(short),
                rest(
                    g,
                    "Long rest",
                    |it| (true, Some(it.uncovered.as_ref().filter(|_| !covering).unwrap_or(&it.long))),
                    views![
                        toggles("Circumstances", circumstances),
                        view! { <input type="hidden" name="long" value="yes" /> }
                    ],
                    camp
                ),
                rest(g, "Downtime", |_| (true, None), views![week], |it| it.all("who").map(RestAct::Downtime)),
            ],
        )
    })
    .wide()
}
