//! The reference on gear and slots.

use super::Choices;
use crate::rules::common::article::{Article, Chapter, cells};
use crate::rules::shadowdark::character::class::Ancestry;
use crate::rules::shadowdark::character::coins::Coins;
use crate::rules::shadowdark::character::item::{Grip, Item, NewItem, Purpose, Size, Ware, label};
use crate::rules::shadowdark::character::stat::Score;
use crate::rules::shadowdark::checks::check::Task;
use crate::rules::shadowdark::gear::equipment::{self, SHOP};
use crate::rules::shadowdark::gear::slots::{COINS_A_SLOT, FEWEST_SLOTS, PETTY_A_SLOT, SMALL_A_SLOT};
use crate::rules::shadowdark::prelude::*;

pub(super) fn chapter(settings: &Settings) -> Chapter {
    let articles = vec![slots(), small_items(settings), coins(), weapons(), armour(), adventuring_gear(settings)];
    Chapter { title: "Gear", articles }
}

/// Everything in the shop that is one kind of thing, with that thing.
fn singles() -> impl Iterator<Item = (&'static Ware, &'static NewItem)> {
    let wares = SHOP.iter().flat_map(|(_, wares)| wares);
    wares.filter(|ware| ware.items.len() == 1).map(|ware| (ware, &ware.items[0]))
}

/// Someone with `score` in every stat and only `items`, so that the rules themselves work out AC and slots.
fn wearing(items: &[NewItem], score: i32) -> Creature {
    let mut wearer = Creature::new(Name::of("Anyone"), Ancestry::Other, [Score::of(score); 6], 1);
    wearer.gear.items = items.iter().map(|new| Item { ready: true, ..new.clone().made(ItemId(0)) }).collect();
    wearer
}

fn room(size: Size) -> String {
    match size {
        Size::Worn => "none".to_string(),
        Size::Petty => "petty".to_string(),
        Size::Small => "small".to_string(),
        Size::Bundle(count) => format!("{count} a slot"),
        Size::Slots(slots) => slots.to_string(),
    }
}

fn slots() -> Article {
    let gist = format!(
        "A character has slots equal to their STR score, or {FEWEST_SLOTS} if that is more. Most things take one; \
         the first backpack, clothes and a little worn jewellery take none."
    );
    let gems = equipment::recognise("Gems");
    let bundles = singles().map(|(_, item)| item).chain(gems).filter_map(|item| match item.size {
        Size::Bundle(count) => Some(cells![item.name, count]),
        _ => None,
    });
    Article::new(Topic::GearSlots, gist)
        .table(&["Item", "To a slot"], bundles)
        .list([
            "A fighter adds a positive CON modifier. Talents and items can add slots, and exhaustion takes them away.",
            "Weapons and armour take their slots even when worn.",
            "Separate rows of the same item share slots.",
            "Whoever carries too much chooses what to drop. It lies on the ground for anyone to take.",
        ])
        .also("encumbrance inventory capacity carry overloaded hauler worn backpack bundle stash")
}

fn small_items(settings: &Settings) -> Article {
    let gist = format!("One slot holds {SMALL_A_SLOT} small things or {PETTY_A_SLOT} petty ones, alike or not.");
    Article::new(Topic::SmallItems, gist)
        .list([
            "Small: twine, a pot of glue, a large piece of jewellery that isn't being worn.",
            "Petty: thread, a whistle, a ring that isn't being worn.",
        ])
        .ruling("The two sizes don't share a slot, so one small thing and one petty thing take two.")
        .house_rule(settings, HouseRule::SmallItems, "A small or petty thing takes a whole slot.")
        .also("tiny trinkets jewellery jewelry rings size")
}

fn coins() -> Article {
    let gold = Coins::of([1, 0, 0]).in_copper();
    let silver = Coins::of([0, 1, 0]).in_copper();
    let gist = format!(
        "1 gp is {} sp, or {gold} cp. The first {COINS_A_SLOT} coins are carried free, and each further \
         {COINS_A_SLOT}, or part of it, takes a slot.",
        gold / silver
    );
    Article::new(Topic::Coins, gist)
        .list([
            "Coins of every kind count alike towards a slot. Paying makes change.",
            "Treasure is left on the ground for the party to pick up.",
            "A split gives each character an even share, and the odd coins stay where they were.",
        ])
        .also("money gold silver copper currency loot split share")
}

fn weapons() -> Article {
    let rows = singles().filter_map(|(ware, item)| {
        let Purpose::Weapon(weapon) = item.purpose else { return None };
        let damage = match weapon.grip {
            Grip::Versatile => format!("{} or {}", weapon.die, weapon.die.stepped_up()),
            _ => weapon.die.to_string(),
        };
        let mut notes = cells![weapon.grip];
        notes.extend(weapon.finesse.then(|| "finesse".to_string()));
        notes.extend(weapon.ammo.map(|ammo| ammo.to_string()));
        Some(cells![ware.name, damage, weapon.reach, notes.join(", "), room(item.size), ware.price])
    });
    let gist = "Where a weapon has two dice, the larger needs both hands. Reloading a crossbow takes the place of \
                moving.";
    Article::new(Topic::Weapons, gist)
        .table(&["Weapon", "Damage", "Range", "Notes", "Slots", "Price"], rows)
        .also("equipment shop buy prices sword axe bow")
}

fn armour() -> Article {
    let bare = wearing(&[], 10).ac();
    let rows = singles().filter_map(|(ware, item)| {
        let plain = wearing(&ware.items, 10);
        let nimble = wearing(&ware.items, 18);
        let ac = match item.purpose {
            Purpose::Shield => signed(plain.ac() - bare),
            Purpose::Armor { .. } if nimble.ac() > plain.ac() => format!("{} + DEX", plain.ac()),
            Purpose::Armor { .. } => plain.ac().to_string(),
            _ => return None,
        };
        let hindrance = |task: &Task| match (plain.sinks(*task), plain.hindered_by(*task)) {
            (Some(_), _) => Some(format!("no {task}")),
            (None, Some(_)) => Some(format!("{task} at disadvantage")),
            (None, None) => None,
        };
        let drawbacks: Vec<String> = Task::ALL.iter().filter_map(hindrance).collect();
        Some(cells![ware.name, ac, drawbacks.join(", "), room(item.size), ware.price])
    });
    let gist = format!("Without armour, AC is {bare} + DEX. A shield counts only while it is in hand.");
    Article::new(Topic::Armour, gist)
        .table(&["Armour", "AC", "Drawbacks", "Slots", "Price"], rows)
        .text("Mithral is four times the price, one slot lighter and no hindrance.")
        .text("A thief wears only leather or mithral chainmail, and no shield. A wizard wears no armour.")
        .also("armor class defence equipment shop buy prices stealth swim")
}

fn adventuring_gear(settings: &Settings) -> Article {
    let kit = SHOP.iter().flat_map(|(_, wares)| wares).find(|ware| ware.name == equipment::CRAWLING_KIT);
    let gist = kit.map_or_else(String::new, |kit| {
        let runs = kit.items.chunk_by(|one, next| one.name == next.name);
        let packed = runs.map(|run| label(&run[0].name, run.iter().map(|item| item.count.get()).sum()));
        let slots = wearing(&kit.items, 10).slots_used(settings);
        format!("A crawling kit costs {} and fills {slots} slots: {}.", kit.price, listed(packed).to_lowercase())
    });
    let rows = singles()
        .filter(|(_, item)| !matches!(item.purpose, Purpose::Weapon(_) | Purpose::Armor { .. } | Purpose::Shield))
        .map(|(ware, item)| cells![label(&item.name, item.count.get()), room(item.size), ware.price]);
    Article::new(Topic::AdventuringGear, gist)
        .table(&["Item", "Slots", "Price"], rows)
        .text("Type in anything that isn't listed. It works as the listed item that its name points to, or that you pick.")
        .also("equipment shop buy prices supplies crawling kit")
}
