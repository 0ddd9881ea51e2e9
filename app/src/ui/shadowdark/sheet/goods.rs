//! New gear: from the shop, or typed in.

use super::features;
use crate::dice::Die;
use crate::rules::shadowdark::coins::Coins;
use crate::rules::shadowdark::equipment::SHOP;
use crate::rules::shadowdark::gear::{GearAct, Goods};
use crate::rules::shadowdark::item::{Ammo, Armor, Grip, NewItem, Purpose, Reach, Size, Ware, Weapon};
use crate::ui::shadowdark::prelude::*;

pub fn size_fields(s: Screen, size: Option<Size>) -> AnyView {
    let (kind, bulk) = match size {
        None => ("", 1),
        Some(Size::Worn) => ("worn", 1),
        Some(Size::Petty) => ("petty", 1),
        Some(Size::Small) => ("small", 1),
        Some(Size::Bundle(per_slot)) => ("bundle", per_slot.get()),
        Some(Size::Slots(slots)) => ("slots", slots.get()),
    };
    let shared = s.scene.read().small_items;
    let kinds = [
        ("", "As usual", size.is_none()),
        ("small", "Small: 3 a slot", shared),
        ("petty", "Petty: 10 a slot", shared),
        ("worn", "Worn: no slot", true),
        ("slots", "Takes N slots", true),
        ("bundle", "N fit in a slot", true),
    ];
    let kinds = kinds.into_iter().filter(|(value, _, offered)| *offered || (*value == kind && size.is_some()));
    row(views![
        select("Size", "size", kinds.map(|(value, label, _)| (value.into(), label.into())).collect(), kind),
        number("N", "bulk", bulk)
    ])
}

pub fn read_size(fields: &Fields) -> Result<Size, Refusal> {
    Ok(match fields.text("size") {
        "worn" => Size::Worn,
        "petty" => Size::Petty,
        "small" => Size::Small,
        "bundle" => Size::Bundle(fields.get("bulk")?),
        _ => Size::Slots(fields.get("bulk")?),
    })
}

/// `read_goods` takes them back.
pub fn goods_fields(s: Screen) -> AnyView {
    let arms = views![
        row(views![
            select("Damage die", "die", options("No weapon", &Die::LADDER), ""),
            select("Held in", "grip", options("", Grip::ALL), "")
        ]),
        row(views![
            select("Reach", "reach", options("", Reach::ALL), ""),
            select("Shoots", "ammo", options("nothing", Ammo::ALL), "")
        ]),
        group(
            "row end",
            views![
                select("Counts as", "armor", [options("No armour", Armor::ALL), options("", &["Shield"])].concat(), ""),
                tick("Finesse", "finesse", "yes", false),
                tick("Mithral", "mithral", "yes", false)
            ]
        ),
    ];
    stack(views![
        group(
            "row typing",
            views![field("Item", "name", "", "Torch, silver ring, gems"), number("How many", "count", 1)]
        ),
        size_fields(s, None),
        fold("A weapon or armour of your own", false, arms),
        fold("A magic bonus", false, views![features::boost_fields()]),
    ])
}

fn read_purpose(fields: &Fields) -> Result<Purpose, Refusal> {
    if let Some(die) = fields.maybe("die")? {
        let (grip, reach, ammo) = (fields.get("grip")?, fields.get("reach")?, fields.maybe("ammo")?);
        return Ok(Purpose::Weapon(Weapon { die, grip, reach, finesse: fields.has("finesse"), ammo }));
    }
    Ok(match fields.text("armor") {
        "" => Purpose::Plain,
        "Shield" => Purpose::Shield,
        _ => Purpose::Armor { kind: fields.get("armor")?, mithral: fields.has("mithral") },
    })
}

pub fn read_goods(fields: &Fields) -> Result<Goods, Refusal> {
    let (name, count, purpose) = (fields.get("name")?, fields.get("count")?, read_purpose(fields)?);
    let boosts = Vec::from_iter(features::read_boost(fields)?);
    if !fields.has("size") && purpose == Purpose::Plain && boosts.is_empty() {
        return Ok(Goods::Named(name, count));
    }
    Ok(Goods::Item(NewItem { name, count, size: read_size(fields)?, purpose, boosts }))
}

pub fn dialog(s: Screen, who: CreatureId) -> Dialog {
    Dialog::new("Add an item", move || {
        form(s, "stack", views![goods_fields(s), submits("Add", "primary", "")], move |fields| {
            Ok(GearAct::Gain(read_goods(fields)?).by(who))
        })
    })
}

fn about(ware: &Ware) -> String {
    match ware.items.as_slice() {
        [NewItem { purpose: Purpose::Weapon(weapon), .. }] => {
            format!("{}, {}, {}", weapon.die, weapon.grip, weapon.reach)
        }
        [item] if item.count.get() > 1 => format!("{} of them", item.count),
        [_] => String::new(),
        kit => listed(kit.iter().map(|item| item.name.as_str().to_lowercase())),
    }
}

pub fn shop(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Shop", move |sheet| {
        let ware = |ware: &Ware| {
            let name = Name::of(&ware.name);
            let buy = Offer::new(ware.price.to_string(), GearAct::Buy(name.clone()).by(who))
                .barred(sheet.gear.coins.paying(ware.price).is_none());
            let find = Button::offering(&Offer::new("Free", GearAct::Find(name).by(who))).class("quiet");
            let buy = Button::offering(&buy).named(format!("Buy {} for {}", ware.name, ware.price));
            line(&ware.name, about(ware), views![find.named(format!("Free {}", ware.name)).view(), buy.view()])
        };
        let shelves =
            SHOP.iter().map(|(shelf, wares)| stack(views![heading(*shelf), stack(wares.iter().map(ware).collect())]));
        let means = format!("{} · {} of {} slots", sheet.gear.coins, sheet.gear.used, sheet.gear.capacity.total);
        stack([text("means", means)].into_iter().chain(shelves).collect())
    })
    .staying()
}

pub fn coin_fields() -> AnyView {
    row(["gp", "sp", "cp"].into_iter().map(|name| number(name, name, "")).collect())
}

impl Fields {
    pub fn coins(&self) -> Result<Coins, Refusal> {
        let none = Coins::default().gp;
        let count = |kind| Ok::<_, Refusal>(self.maybe(kind)?.unwrap_or(none));
        Ok(Coins { gp: count("gp")?, sp: count("sp")?, cp: count("cp")? })
    }
}
