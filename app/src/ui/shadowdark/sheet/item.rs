//! What can be done with the things in a slot.

use super::goods;
use crate::rules::common::id::ItemId;
use crate::rules::shadowdark::gear::{GearAct, Goods, Load, Place};
use crate::rules::shadowdark::view::ItemView;
use crate::ui::shadowdark::prelude::*;

/// Buttons for everywhere that something can go. `destination` reads which was pressed.
fn destinations(s: Screen, from: CreatureId) -> AnyView {
    let allies = s.sheets.read();
    let allies =
        allies.iter().filter(|ally| ally.id != from).map(|ally| submits(format!("Give to {}", ally.name), "", ally.id));
    row([submits("Drop", "", "ground"), submits("Stash", "", "stash")].into_iter().chain(allies).collect())
}

fn destination(fields: &Fields) -> Result<Place, Refusal> {
    match fields.pressed.as_str() {
        "ground" => Ok(Place::Ground),
        "stash" => Ok(Place::Stash),
        ally => ally.parse().map(Place::Creature),
    }
}

fn one(s: Screen, who: CreatureId, item: &ItemView) -> AnyView {
    let id = item.id;
    let how_many = (item.count > 1).then(|| number(format!("How many, of {}", item.count), "count", 1));
    let relabel =
        views![field("Name", "name", &item.name, ""), goods::size_fields(s, Some(item.size)), submits("Save", "", "")];
    stack(views![
        line(&item.name, &item.note, offers(&item.offers)),
        form(
            s,
            "stack",
            views![group("row end", views![how_many, submits("Use up", "", "use")]), destinations(s, who)],
            move |fields| {
                let count = fields.maybe("count")?.unwrap_or(Count::of(1));
                Ok(if fields.pressed == "use" {
                    GearAct::UseUp(id, count)
                } else {
                    GearAct::Give { load: Load::Item(id, count), to: destination(fields)? }
                }
                .by(who))
            }
        ),
        fold(
            "Rename or resize",
            false,
            views![form(s, "stack", relabel, move |fields| Ok(GearAct::Relabel {
                item: id,
                name: fields.get("name")?,
                size: goods::read_size(fields)?
            }
            .by(who)))]
        ),
    ])
}

pub fn dialog(s: Screen, who: CreatureId, title: &str, ids: Vec<ItemId>) -> Dialog {
    s.about(who, title, move |sheet| {
        let row = |id: &ItemId| {
            sheet
                .gear
                .items
                .iter()
                .find(|item| item.id == *id)
                .map_or_else(|| muted("It is gone."), |item| one(s, who, item))
        };
        stack(ids.iter().map(row).collect())
    })
}

pub fn coins_dialog(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Coins", move |sheet| {
        let controls = views![
            muted(format!("{} has {}.", sheet.name, sheet.gear.coins)),
            goods::coin_fields(),
            group("row even", views![submits("Gain", "primary", "gain"), submits("Pay", "", "pay")]),
            destinations(s, who),
        ];
        form(s, "stack", controls, move |fields| {
            let coins = fields.coins()?;
            let act = match fields.pressed.as_str() {
                "gain" => GearAct::Gain(Goods::Coins(coins)),
                "pay" => GearAct::Pay(coins),
                _ => GearAct::Give { load: Load::Coins(coins), to: destination(fields)? },
            };
            Ok(act.by(who))
        })
    })
}
