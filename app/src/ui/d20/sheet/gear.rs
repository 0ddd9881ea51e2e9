//! Gear, by weight.

use crate::rules::d20::equipment;
use crate::rules::d20::gear::GearAct;
use crate::rules::d20::health::Energy;
use crate::rules::d20::item::{Armor, DamageType, Delivery, Heft, Item, Kind, Make, Weapon};
use crate::rules::d20::view::ItemView;
use crate::ui::d20::prelude::*;

fn own_kind(fields: &Fields) -> Result<Kind, Refusal> {
    if let Some(damage) = fields.maybe("damage")? {
        let (threat, multiplier, increment) =
            (fields.get("threat")?, fields.get("multiplier")?, fields.maybe("increment")?);
        let plain = Weapon::dealing(damage, fields.get("delivery")?, fields.get("heft")?);
        return Ok(Kind::Weapon(Weapon {
            threat,
            multiplier,
            increment,
            types: fields.all("types")?,
            trips: fields.has("trips"),
            ..plain
        }));
    }
    let Some(bonus) = fields.maybe("bonus")? else { return Ok(Kind::Plain) };
    Ok(Kind::Armor(Armor {
        bonus,
        most_dex: fields.maybe("most_dex")?,
        penalty: fields.get("penalty")?,
        shield: fields.has("shield"),
    }))
}

fn read_item(fields: &Fields) -> Result<Item, Refusal> {
    let mut item = match equipment::find(fields.text("common")) {
        Some(common) => Item { name: fields.maybe("name")?.unwrap_or(common.name.clone()), ..common },
        None => Item {
            name: fields.get("name")?,
            weight: fields.get("weight")?,
            kind: own_kind(fields)?,
            make: fields.maybe("make")?,
            ..Item::plain("", 0)
        },
    };
    if let Kind::Weapon(weapon) = &mut item.kind {
        (weapon.rating, weapon.extra) =
            (fields.get("rating")?, fields.maybe("extra")?.zip(Some(fields.maybe("energy")?)));
    }
    Ok(Item {
        count: fields.get("count")?,
        masterwork: fields.has("masterwork"),
        enhancement: fields.get("plus")?,
        material: fields.maybe("material")?,
        ..item
    })
}

fn add(s: Screen, who: CreatureId) -> Dialog {
    Dialog::new("Add an item", move || {
        let common: Vec<_> = equipment::catalogue().into_iter().map(|item| item.name).collect();
        let quality = views![
            group(
                "row end",
                views![
                    number("Magic +", "plus", 0),
                    field("Material", "material", "", "silver"),
                    tick("Masterwork", "masterwork", "yes", false)
                ]
            ),
            row(views![
                field("Extra dice", "extra", "", "1d6"),
                select("Of", "energy", options("no energy", Energy::ALL), ""),
                number("Bow's Str", "rating", 0)
            ]),
        ];
        let weapon = views![
            row(views![
                field("Damage", "damage", "", "1d8"),
                number("Threat from", "threat", 20),
                number("Critical ×", "multiplier", 2)
            ]),
            row(views![
                select("Heft", "heft", options("", Heft::ALL), "one-handed"),
                select("Kind", "delivery", options("", Delivery::ALL), ""),
                number("Range, ft", "increment", "")
            ]),
            toggles(
                "Qualities",
                DamageType::ALL
                    .iter()
                    .map(|kind| tick(kind.name(), "types", kind, false))
                    .chain([tick("trips", "trips", "yes", false)])
                    .collect()
            ),
        ];
        let armor = views![
            number("AC bonus", "bonus", ""),
            number("Max Dex", "most_dex", ""),
            signed_number("Penalty", "penalty", 0),
            tick("A shield", "shield", "yes", false)
        ];
        let controls = views![
            select("A common weapon or armour", "common", options("Something else", &common), ""),
            row(views![
                field("Name", "name", "", ""),
                signed_number("Pounds", "weight", 1),
                number("How many", "count", 1)
            ]),
            fold("Masterwork, magic and material", false, quality),
            fold("A weapon of your own", false, weapon),
            fold("Armour of your own", false, views![group("row end", armor)]),
            select("Made like", "make", options("Nothing in the table of hardness", Make::ALL), ""),
            submits("Add", "primary", ""),
        ];
        form(s, "stack", controls, move |fields| Ok(GearAct::Gain(Box::new(read_item(fields)?)).by(who)))
    })
}

fn more(s: Screen, who: CreatureId, item: &ItemView) -> Dialog {
    let (id, count) = (item.id, item.count);
    Dialog::new(&item.name, move || {
        let party = s.sheets.read();
        let give = party
            .iter()
            .filter(|ally| ally.id != who)
            .map(|ally| sends(format!("Give to {}", ally.name), GearAct::Give(id, Some(ally.id)).by(who)));
        stack(views![
            row([sends("Drop", GearAct::Give(id, None).by(who)), sends("Use up", GearAct::Recount(id, None).by(who))]
                .into_iter()
                .chain(give)
                .collect()),
            form(s, "row end", views![number("How many", "count", count), submits("Save", "", "")], move |fields| Ok(
                GearAct::Recount(id, Some(fields.get("count")?)).by(who)
            )),
        ])
    })
}

pub fn gear(s: Screen, sheet: &Sheet) -> AnyView {
    let who = sheet.id;
    let draw = |item: &ItemView| {
        let more = Button::opening(s, views![icon(icondata_lu::LuEllipsis)], more(s, who, item))
            .named(format!("More for {}", item.name));
        let name = if item.count > 1 { format!("{} ×{}", item.name, item.count) } else { item.name.clone() };
        line(name, &item.detail, offers(&item.offers).into_iter().chain([more.view()]).collect())
    };
    let take = |(id, name): &(_, String)| {
        line(
            name,
            "",
            views![
                Button::offering(&Offer::new("Take", GearAct::PickUp(*id).by(who)))
                    .named(format!("Take {name}"))
                    .view()
            ],
        )
    };
    let ground = &s.scene.read().ground;
    stack(views![
        line("Load", &sheet.load, views![opens(s, "Add an item", add(s, who))]),
        group("boxes", sheet.items.iter().map(draw).collect()),
        (!ground.is_empty()).then(|| panel("On the ground", ground.iter().map(take).collect())),
    ])
}
