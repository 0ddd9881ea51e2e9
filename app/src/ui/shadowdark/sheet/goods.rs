//! New gear: from the shop, or typed in.

use super::features;
use crate::dice::Die;
use crate::rules::shadowdark::coins::Coins;
use crate::rules::shadowdark::equipment::SHOP;
use crate::rules::shadowdark::gear::{GearAct, Goods};
use crate::rules::shadowdark::item::{Ammo, Armor, Bulk, Grip, NewItem, Purpose, Reach, Size, Ware, Weapon};
use crate::ui::shadowdark::prelude::*;

/// A [`Size`], before its number is known.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Exactly(Size),
    Slots,
    Bundle,
}

/// A new item may be left as usual for its name, which reads as none.
pub fn size(s: Screen, form: &Form, was: Option<Size>) -> Field<Option<Size>> {
    let (start, number) = match was {
        Some(Size::Slots(slots)) => (Some(Fit::Slots), slots.get()),
        Some(Size::Bundle(per_slot)) => (Some(Fit::Bundle), per_slot.get()),
        size => (size.map(Fit::Exactly), 1),
    };
    let mut fits = if was.is_none() { Choices::default().with("As usual", None) } else { Choices::default() };
    for (label, size) in [("Small: 3 a slot", Size::Small), ("Petty: 10 a slot", Size::Petty)] {
        if s.scene.read().small_items || was == Some(size) {
            fits = fits.with(label, Some(Fit::Exactly(size)));
        }
    }
    let fits = fits
        .with("Worn: no slot", Some(Fit::Exactly(Size::Worn)))
        .with("Takes N slots", Some(Fit::Slots))
        .with("N fit in a slot", Some(Fit::Bundle));
    let fit = form.select("Size", fits.start(start));
    let number = form.number("N").start(number).read::<String>();
    let is_numbered = matches!(fit.get(), Ok(Some(Fit::Slots | Fit::Bundle)));
    Field::of(row(views![fit.view(), is_numbered.then(|| number.view())]), || {
        Ok(match fit.get()? {
            None => None,
            Some(Fit::Exactly(size)) => Some(size),
            Some(Fit::Slots) => Some(Size::Slots(number.get()?.parse()?)),
            Some(Fit::Bundle) => Some(Size::Bundle(number.get()?.parse()?)),
        })
    })
}

#[derive(Clone, Copy)]
enum Protection {
    Armor(Armor),
    Shield,
}

fn purpose(form: &Form) -> Field<Purpose> {
    let die = form.select("Damage die", Choices::of(&Die::LADDER).or_none("No weapon"));
    let grip = form.select("Held in", Choices::of(Grip::ALL));
    let reach = form.select("Reach", Choices::of(Reach::ALL));
    let ammo = form.select("Shoots", Choices::of(Ammo::ALL).or_none("nothing"));
    let protections = Choices::default().with_all(Armor::ALL, Protection::Armor).with("Shield", Protection::Shield);
    let protection = form.select("Counts as", protections.or_none("No armour"));
    let finesse = form.tick("Finesse", false);
    let mithral = form.tick("Mithral", false);
    let view = stack(views![
        row(views![die.view(), grip.view()]),
        row(views![reach.view(), ammo.view()]),
        group("row end", views![protection.view(), finesse.view(), mithral.view()]),
    ]);
    Field::of(view, || match (die.get()?, protection.get()?) {
        (Some(_), Some(_)) => Err(Refusal::new("An item is a weapon or armour, not both.")),
        (Some(die), None) => Ok(Purpose::Weapon(Weapon {
            die,
            grip: grip.get()?,
            reach: reach.get()?,
            finesse: finesse.get()?,
            ammo: ammo.get()?,
        })),
        (None, Some(Protection::Armor(kind))) => Ok(Purpose::Armor { kind, mithral: mithral.get()? }),
        (None, Some(Protection::Shield)) => Ok(Purpose::Shield),
        (None, None) => Ok(Purpose::Plain),
    })
}

pub fn goods(s: Screen, form: &Form) -> Field<Goods> {
    let name = form.text("Item").hint("Torch, silver ring, gems").read();
    let count = form.number("How many").start(1).read();
    let size = size(s, form, None);
    let purpose = purpose(form);
    let boost = features::boost(form);
    let view = stack(views![
        group("row typing", views![name.view(), count.view()]),
        size.view(),
        fold("A weapon or armour of your own", false, views![purpose.view()]),
        fold("A magic bonus", false, views![boost.view()]),
    ]);
    Field::of(view, || {
        let (name, count) = (name.get()?, count.get()?);
        Ok(match (size.get()?, purpose.get()?, boost.get()?) {
            (None, Purpose::Plain, None) => Goods::Named(name, count),
            (size, purpose, boost) => {
                let size = size.unwrap_or(Size::Slots(Bulk::of(1)));
                Goods::Item(NewItem { name, count, size, purpose, boosts: Vec::from_iter(boost) })
            }
        })
    })
}

pub fn dialog(s: Screen, who: CreatureId) -> Dialog {
    Dialog::new("Add an item", move || {
        let form = Form::about(s, who, "new item");
        let goods = goods(s, &form);
        form.view(
            "stack",
            views![goods.view(), form.enter("Add", "primary", || Ok(GearAct::Gain(goods.get()?).by(who)))],
        )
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

pub fn coins(form: &Form) -> Field<Coins> {
    let none = Coins::default().gp;
    let count = |index: usize| form.number(["gp", "sp", "cp"][index]).optional().map(|count| count.unwrap_or(none));
    Field::array("row", count).map(|[gp, sp, cp]| Coins { gp, sp, cp })
}
