//! A new item: a common one, or one that is typed in.

use crate::rules::d20::equipment;
use crate::rules::d20::gear::GearAct;
use crate::rules::d20::health::Energy;
use crate::rules::d20::item::{Armor, DamageType, Delivery, Heft, Item, Kind, Make, Weapon};
use crate::ui::d20::prelude::*;

/// None, until it has damage.
fn own_weapon(form: &Form) -> Field<Option<Weapon>> {
    let damage = form.text("Damage").hint("1d8").optional();
    let threat = form.number("Threat from").start(20).read();
    let multiplier = form.number("Critical ×").start(2).read();
    let heft = form.select("Heft", Choices::of(Heft::ALL).start(Heft::OneHanded));
    let delivery = form.select("Kind", Choices::of(Delivery::ALL));
    let increment = form.number("Range, ft").optional();
    let types = form.several("Kinds of damage", Choices::of(DamageType::ALL));
    let trips = form.tick("trips", false);
    let view = stack(views![
        row(views![damage.view(), threat.view(), multiplier.view()]),
        row(views![heft.view(), delivery.view(), increment.view()]),
        row(views![types.view(), trips.view()]),
    ]);
    Field::of(view, || {
        let Some(damage) = damage.get()? else { return Ok(None) };
        Ok(Some(Weapon {
            threat: threat.get()?,
            multiplier: multiplier.get()?,
            increment: increment.get()?,
            types: types.get()?,
            trips: trips.get()?,
            ..Weapon::dealing(damage, delivery.get()?, heft.get()?)
        }))
    })
}

/// None, until it has a bonus.
fn own_armor(form: &Form) -> Field<Option<Armor>> {
    let bonus = form.number("AC bonus").optional();
    let most_dex = form.number("Max Dex").optional();
    let penalty = form.signed("Penalty").start(0).read();
    let shield = form.tick("A shield", false);
    Field::of(group("row end", views![bonus.view(), most_dex.view(), penalty.view(), shield.view()]), || {
        let Some(bonus) = bonus.get()? else { return Ok(None) };
        Ok(Some(Armor { bonus, most_dex: most_dex.get()?, penalty: penalty.get()?, shield: shield.get()? }))
    })
}

/// What only an item that isn't a common one is asked.
fn own_item(form: &Form) -> Field<Item> {
    let weight = form.signed("Pounds").start(1).read();
    let weapon = own_weapon(form);
    let armor = own_armor(form);
    let make = form.select("Made like", Choices::of(Make::ALL).or_none("Nothing in the table of hardness"));
    let view = stack(views![
        row(views![weight.view(), make.view()]),
        fold("A weapon of your own", false, views![weapon.view()]),
        fold("Armour of your own", false, views![armor.view()]),
    ]);
    Field::of(view, || {
        let kind = match (weapon.get()?, armor.get()?) {
            (Some(_), Some(_)) => return Err(Refusal::new("An item is a weapon or armour, not both.")),
            (Some(weapon), None) => Kind::Weapon(weapon),
            (None, Some(armor)) => Kind::Armor(armor),
            (None, None) => Kind::Plain,
        };
        Ok(Item { weight: weight.get()?, kind, make: make.get()?, ..Item::plain("", 0) })
    })
}

/// `plain`, with its craft and magic.
fn with_quality(form: &Form, plain: Result<Item, Refusal>) -> Field<Item> {
    let enhancement = form.number("Magic +").start(0).read();
    let material = form.text("Material").hint("silver").optional();
    let masterwork = form.tick("Masterwork", false);
    let extra = form.text("Extra dice").hint("1d6").optional();
    let energy = form.select("Of", Choices::of(Energy::ALL).or_none("no energy"));
    let rating = form.number("Bow's Str").start(0).read();
    let view = stack(views![
        group("row end", views![enhancement.view(), material.view(), masterwork.view()]),
        row(views![extra.view(), energy.view(), rating.view()]),
    ]);
    Field::of(view, || {
        let mut item = plain?;
        if let Kind::Weapon(weapon) = &mut item.kind {
            weapon.rating = rating.get()?;
            weapon.extra = extra.get()?.zip(Some(energy.get()?));
        }
        Ok(Item { masterwork: masterwork.get()?, enhancement: enhancement.get()?, material: material.get()?, ..item })
    })
}

pub fn dialog(s: Screen, who: CreatureId) -> Dialog {
    Dialog::new("Add an item", move || {
        let form = Form::about(s, who, "new item");
        let catalogue = equipment::catalogue().into_iter();
        let catalogue = catalogue.fold(Choices::default(), |all, item| all.with(&item.name.to_string(), item));
        let common = form.select("A common weapon or armour", catalogue.or_none("Something else"));
        let name = form.text("Name").optional::<Name>();
        let count = form.number("How many").start(1).read();
        let plain = match common.get() {
            Ok(Some(common)) => Field::fixed(common),
            _ => own_item(&form),
        };
        let item = with_quality(&form, plain.get());
        let add = form.enter("Add", "primary", || {
            let item = item.get()?;
            let name = name.get()?.unwrap_or(item.name.clone());
            require(!name.as_str().is_empty(), "Give it a name, or pick a common one.")?;
            Ok(GearAct::Gain(Box::new(Item { name, count: count.get()?, ..item })).by(who))
        });
        let controls = views![
            common.view(),
            row(views![name.view(), count.view()]),
            plain.view(),
            fold("Masterwork, magic and material", false, views![item.view()]),
            add,
        ];
        form.view("stack", controls)
    })
}
