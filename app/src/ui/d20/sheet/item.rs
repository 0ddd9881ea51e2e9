//! An item's editor. It starts from the item, from a common one, or from nothing, and every figure can be changed.

use crate::rules::d20::character::defences::Energy;
use crate::rules::d20::character::item::{Armor, DamageType, Delivery, Heft, Item, Kind, Make, Weapon};
use crate::rules::d20::gear::carrying::GearAct;
use crate::rules::d20::gear::equipment;
use crate::rules::engine::id::ItemId;
use crate::ui::d20::prelude::*;

/// None, until it has damage.
fn weapon(form: &Form, was: Option<&Weapon>) -> Field<Option<Weapon>> {
    let blank = Weapon { types: Vec::new(), ..Weapon::dealing(Expr::flat(0), Delivery::Melee, Heft::OneHanded) };
    let damage = form.text("Damage").hint("1d8").start_with(was.map(|it| &it.damage)).optional();
    let was = was.unwrap_or(&blank);
    let threat = form.number("Threat from").start(was.threat).read();
    let multiplier = form.number("Critical ×").start(was.multiplier).read();
    let heft = form.select("Heft", Choices::of(Heft::ALL).start(was.heft));
    let delivery = form.select("Kind", Choices::of(Delivery::ALL).start(was.delivery));
    let increment = form.number("Range, ft").start_with(was.increment).optional();
    let types = form.several("Kinds of damage", Choices::of(DamageType::ALL).starting(|it| was.types.contains(it)));
    let trips = form.tick("trips", was.trips);
    let extra = form.text("Extra dice").hint("1d6").start_with(was.extra.as_ref().map(|(dice, _)| dice)).optional();
    let energies = Choices::of(Energy::ALL).or_none("no energy");
    let energy = form.select("Of", energies.start(was.extra.as_ref().and_then(|(_, energy)| *energy)));
    let rating = form.number("Bow's Str").start(was.rating).read();
    let view = stack(views![
        row(views![damage.view(), threat.view(), multiplier.view()]),
        row(views![heft.view(), delivery.view(), increment.view()]),
        row(views![types.view(), trips.view()]),
        row(views![extra.view(), energy.view(), rating.view()]),
    ]);
    Field::of(view, || {
        let Some(damage) = damage.get()? else { return Ok(None) };
        Ok(Some(Weapon {
            damage,
            threat: threat.get()?,
            multiplier: multiplier.get()?,
            heft: heft.get()?,
            delivery: delivery.get()?,
            increment: increment.get()?,
            types: types.get()?,
            trips: trips.get()?,
            rating: rating.get()?,
            extra: extra.get()?.zip(Some(energy.get()?)),
            ..was.clone()
        }))
    })
}

/// None, until it has a bonus.
fn armor(form: &Form, was: Option<&Armor>) -> Field<Option<Armor>> {
    let bonus = form.number("AC bonus").start_with(was.map(|it| it.bonus)).optional();
    let most_dex = form.number("Max Dex").start_with(was.and_then(|it| it.most_dex)).optional();
    let penalty = form.signed("Penalty").start(0).start_with(was.map(|it| it.penalty)).read();
    let shield = form.tick("A shield", was.is_some_and(|it| it.shield));
    Field::of(group("row end", views![bonus.view(), most_dex.view(), penalty.view(), shield.view()]), || {
        let Some(bonus) = bonus.get()? else { return Ok(None) };
        Ok(Some(Armor { bonus, most_dex: most_dex.get()?, penalty: penalty.get()?, shield: shield.get()? }))
    })
}

/// All but its name and its number. A weapon isn't asked about armour, nor armour about damage.
fn figures(form: &Form, was: &Item) -> Field<Item> {
    let weight = form.signed("Pounds").start(was.weight).read();
    let make =
        form.select("Made like", Choices::of(Make::ALL).or_none("Nothing in the table of hardness").start(was.make));
    let (weapon, armor) = match &was.kind {
        Kind::Plain => (Some(weapon(form, None)), Some(armor(form, None))),
        Kind::Weapon(was) => (Some(weapon(form, Some(was))), None),
        Kind::Armor(was) => (None, Some(armor(form, Some(was)))),
    };
    let enhancement = form.number("Magic +").start(was.enhancement).read();
    let material = form.text("Material").hint("silver").start_with(was.material.as_ref()).optional();
    let masterwork = form.tick("Masterwork", was.masterwork);
    let quality = group("row end", views![enhancement.view(), material.view(), masterwork.view()]);
    let view = stack(views![
        row(views![weight.view(), make.view()]),
        weapon.as_ref().map(|weapon| fold("As a weapon", false, views![weapon.view()])),
        armor.as_ref().map(|armor| fold("As armour", false, views![armor.view()])),
        fold("Masterwork, magic and material", false, views![quality]),
    ]);
    Field::of(view, || {
        let kind = match (weapon.map_or(Ok(None), |it| it.get())?, armor.map_or(Ok(None), |it| it.get())?) {
            (Some(_), Some(_)) => return Err(Refusal::new("An item is a weapon or armour, not both.")),
            (Some(weapon), None) => Kind::Weapon(weapon),
            (None, Some(armor)) => Kind::Armor(armor),
            (None, None) => Kind::Plain,
        };
        Ok(Item {
            weight: weight.get()?,
            kind,
            make: make.get()?,
            masterwork: masterwork.get()?,
            enhancement: enhancement.get()?,
            material: material.get()?,
            ..was.clone()
        })
    })
}

pub fn dialog(s: Screen, who: CreatureId) -> Dialog {
    s.about(who, "Add an item", move |sheet| {
        let form = Form::about(s, who, "new item");
        let catalogue = equipment::catalogue().iter();
        let catalogue = catalogue.fold(Choices::default(), |all, item| all.with(item.name.as_str(), item));
        let common = form.select("A common weapon or armour", catalogue.or_none("Something else"));
        let name = form.text("Name").optional::<Name>();
        let count = form.number("How many").start(1).read();
        let start = common.get().ok().flatten().map_or(Item::plain("", 1), Item::clone).sized_for(sheet.size);
        // Each common item has figures of its own to start from.
        let form = form.part(start.name.as_str());
        let item = figures(&form, &start);
        let add = form.enter("Add", "primary", || {
            let name = name.get()?.unwrap_or(start.name.clone());
            require(!name.as_str().is_empty(), "Give it a name, or pick a common one.")?;
            Ok(GearAct::Gain(Box::new(Item { name, count: count.get()?, ..item.get()? })).by(who))
        });
        form.view("stack", views![common.view(), row(views![name.view(), count.view()]), item.view(), add])
    })
}

pub fn editor(s: Screen, who: CreatureId, id: ItemId) -> Dialog {
    s.about(who, "Edit an item", move |sheet| {
        let Some(view) = sheet.items.iter().find(|item| item.id == id) else { return muted("It is gone.") };
        let form = Form::about(s, id, "item figures");
        let seen = form.original(&view.item);
        let name = form.text("Name").start(&seen.name).read();
        let item = figures(&form, &seen);
        let save = form.enter("Save", "primary", || {
            let new = Item { name: name.get()?, ..item.get()? };
            Ok(GearAct::Revise(Box::new(Revision { seen: Some(seen), new })).by(who))
        });
        form.view("stack", views![name.view(), item.view(), save])
    })
}
