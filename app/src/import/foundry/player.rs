//! A Player actor, from version 3 or 4 of the Shadowdark system.

use super::effects::{self, Effect};
use super::{system, words};
use crate::import::json::Node;
use crate::import::outfit::{Outfit, armor_of_base, common_arms, common_item, one_handed};
use crate::import::{Reading, text};
use crate::rules::common::prelude::*;
use crate::rules::shadowdark::character::boost::Boost;
use crate::rules::shadowdark::character::coins::Coins;
use crate::rules::shadowdark::character::item::{Armor, Bulk, Grip, NewItem, Purpose, Reach, Size, Weapon};
use crate::rules::shadowdark::character::spell::Tier;
use crate::rules::shadowdark::character::stat::{HitPoints, Score, Stat};

/// The file names a class and an ancestry only by their ids in the system's compendium.
const IDS: [(&str, &str); 15] = [
    ("hO7KrvqDRH6kvftJ", "Fighter"),
    ("oZWzXx1WRLg286zD", "Priest"),
    ("C6wkCa2w5dlgSq7f", "Thief"),
    ("035nuVkU9q2wtMPs", "Wizard"),
    ("6LEKsG1HEw3dbo27", "Level 0"),
    ("SIEizdu3Jv9DHY1m", "Ranger"),
    ("KGnBAFiTiLHZJUND", "Witch"),
    ("waXnHdAHSHSo0dQI", "Warlock"),
    ("80h0XXptGDZvGAIZ", "Dwarf"),
    ("mpqXJtii4nj4ukKk", "Elf"),
    ("QG1lAZeLfBtXR6zh", "Goblin"),
    ("0lJ8Pj0UPsbSSUTm", "Half-orc"),
    ("rglUPGtBSAAG3dhK", "Halfling"),
    ("w3gbUH2DOBxfZPHO", "Human"),
    ("855WNm4l1T7S8akj", "Kobold"),
];

/// Features that our rules give by class or ancestry, or that need no rule.
const COVERED: [&str; 11] = [
    "Stout",
    "Mighty",
    "Hauler",
    "Backstab",
    "Thievery",
    "Keen Senses",
    "Stealthy",
    "Ambitious",
    "Turn Undead",
    "Deity",
    "Spellcasting",
];

/// A name as it is, the name behind an id, or nothing for an id that we don't know.
fn looked_up(uuid: Node) -> String {
    let uuid = uuid.text();
    let known = IDS.iter().find(|(id, _)| uuid.ends_with(id)).map(|(_, name)| name.to_string());
    known.unwrap_or(if uuid.contains("Item.") || uuid.starts_with("Compendium.") { String::new() } else { uuid })
}

pub fn read(root: Node) -> Result<Reading, Refusal> {
    let actor = system(root);
    // Version 3 stores the maximum HP with its effects in it, and version 4 without.
    let is_old = actor.get("abilities.str.base").exists();
    let mut scores = [Score::of(10); 6];
    for stat in Stat::ALL {
        let path = format!("abilities.{}", stat.name().to_lowercase());
        let score: Score = actor.needed(&format!("{path}.{}", if is_old { "base" } else { "value" }))?;
        scores[*stat as usize] = Score::of(score.get() + actor.get(&path).get("bonus").whole().unwrap_or(0));
    }
    let ancestry = looked_up(actor.get("ancestry"));
    let class = looked_up(actor.get("class"));
    let mut outfit = Outfit::new(&root.get("name").text(), &ancestry, scores, actor.needed("attributes.hp.max")?);
    (outfit.sheet.level, outfit.sheet.xp) = (actor.needed("level.value")?, actor.optional("level.xp", 0)?);
    outfit.sheet.gear.coins = Coins {
        gp: actor.optional("coins.gp", 0)?,
        sp: actor.optional("coins.sp", 0)?,
        cp: actor.optional("coins.cp", 0)?,
    };
    let items = || root.get("items").each();
    let casts = items().any(|item| item.get("type").text() == "Spell");
    let best = [Stat::Cha, Stat::Wis, Stat::Int].into_iter().max_by_key(|stat| outfit.sheet.score(*stat));
    outfit.set_class(&class, 0, best.filter(|_| casts));
    outfit.describe("Alignment", &actor.get("alignment").text());
    report_ids(&mut outfit, actor);
    outfit.sheet.notes = text::notes(&[words(actor.get("notes"))], &outfit.sheet.name, &mut outfit.warnings);

    let mut more_hp = 0;
    let is_feature = |item: &Node| !system(*item).get("slots").exists();
    for item in items().filter(is_feature) {
        more_hp += feature(&mut outfit, item, item.get("effects").each().collect());
    }
    // The actor holds copies of its items' effects too.
    for effect in root
        .get("effects")
        .each()
        .filter(|it| !it.get("origin").text().contains("Item.") && !it.get("disabled").is_true())
    {
        more_hp += feature(&mut outfit, effect, vec![effect]);
    }
    let mut gear: Vec<Node> = items().filter(|item| !is_feature(item)).collect();
    gear.sort_by_key(|item| item.get("type").text() != "Armor");
    gear.into_iter().try_for_each(|item| carry(&mut outfit, item))?;

    let sheet = &mut outfit.sheet;
    sheet.max_hp = (sheet.max_hp + if is_old { 0 } else { more_hp }).clamp(1, HitPoints::MAX);
    let hp = actor.get("attributes.hp.value").whole().unwrap_or(sheet.max_hp);
    sheet.hp = hp.clamp(1, sheet.max_hp);
    outfit.warnings.extend((hp < 1).then(|| "The character is at 0 HP in the file, and comes in at 1.".to_string()));
    if let Some(stored) = actor.get("attributes.ac.value").whole().filter(|stored| *stored != sheet.ac()) {
        outfit.warnings.push(format!("The file stores AC {stored}, and what is worn comes to {}.", sheet.ac()));
    }
    let luck = actor.get("luck.remaining").whole().unwrap_or(0).max(actor.get("luck.available").is_true().into());
    outfit.finish("Foundry character", luck)
}

fn report_ids(outfit: &mut Outfit, actor: Node) {
    let mut unknown = Vec::new();
    for key in ["ancestry", "class", "background", "deity", "patron", "languages"] {
        let ids = actor.get(key).each().chain([actor.get(key)]).filter(|id| !id.text().is_empty());
        let (names, ids): (Vec<_>, Vec<_>) = ids.partition(|id| !looked_up(*id).is_empty());
        if !["ancestry", "class"].contains(&key) {
            outfit.describe(key, &listed(names.into_iter().map(looked_up)));
        }
        outfit.describe(
            &format!("Foundry's id of the {key}"),
            &listed(ids.iter().filter_map(|id| id.text().rsplit('.').next().map(String::from))),
        );
        unknown.extend((!ids.is_empty()).then_some(key));
    }
    if !unknown.is_empty() {
        outfit.warnings.push(format!(
            "The file has only Foundry's ids for the {}. They are in the notes: type the names in.",
            listed(unknown)
        ));
    }
}

/// A spell, a talent or an ability. Gives what it adds to the maximum HP.
fn feature(outfit: &mut Outfit, item: Node, effects: Vec<Node>) -> i32 {
    let name = item.get("name").text();
    let data = system(item);
    let description = words(data.get("description"));
    if item.get("type").text() == "Spell" {
        if let Some(spell) = outfit.spell(&name, Tier::of(data.get("tier").whole().unwrap_or(1))) {
            spell.focus = data.get("duration.type").text() == "focus";
            spell.lost = data.get("lost").is_true();
            spell.text = Notes::of(&description);
        }
        return 0;
    }
    let name = if name.starts_with("Farsight") { "Farsight".into() } else { name };
    let mut all = effects::of(&outfit.sheet, &name, effects.into_iter());
    if all.is_empty() {
        let covered = COVERED.contains(&name.split(" (").next().unwrap_or_default());
        all.push(
            effects::by_name(&name).map_or(if covered { Effect::Covered } else { Effect::Unknown }, Effect::Boost),
        );
    }
    if all.iter().any(|effect| matches!(effect, Effect::Unknown)) {
        outfit.plain_talent(&name, &text::one_line(&description));
    }
    let mut more_hp = 0;
    for effect in all.into_iter().take(20) {
        match effect {
            Effect::Boost(boost) => outfit.talent(&name, Some(boost)),
            Effect::HitPoints(more) => more_hp += more,
            Effect::Covered | Effect::Unknown => {}
        }
    }
    more_hp
}

fn weapon(outfit: &mut Outfit, data: Node, name: &str) -> Weapon {
    let like = common_arms(&format!("{name} {}", data.get("baseWeapon").text()))
        .and_then(|item| item.made(ItemId(0)).weapon().copied());
    let die = |hands| data.get(hands).text().trim_start_matches('1').parse::<Die>().ok();
    let (die, grip) = match (die("damage.oneHanded"), die("damage.twoHanded")) {
        (Some(die), Some(_)) => (die, Grip::Versatile),
        (Some(die), None) => (die, Grip::OneHand),
        (None, Some(die)) => (die, Grip::TwoHands),
        (None, None) => {
            outfit.warnings.extend(
                like.is_none()
                    .then(|| format!("The file gives no single damage die for {name}, so it deals a d6. Check that.")),
            );
            return like.unwrap_or(one_handed(Die::D6));
        }
    };
    let reach = match (data.get("type").text().as_str(), data.get("range").text().as_str()) {
        ("ranged", _) => Reach::Far,
        (_, "near") => Reach::ThrownNear,
        (_, "far") => Reach::ThrownFar,
        _ => Reach::Melee,
    };
    Weapon { die, grip, ..like.unwrap_or(Weapon { reach, ..one_handed(die) }) }
}

/// With what it adds to AC beyond the common piece.
fn armor(data: Node, name: &str) -> (Purpose, i32) {
    let [base, more] = ["ac.base", "ac.modifier"].map(|key| data.get(key).whole().unwrap_or(0));
    let kind = armor_of_base(base);
    match base {
        ..=0 => (Purpose::Shield, more - 2),
        _ => {
            (Purpose::Armor { kind, mithral: name.to_lowercase().contains("mithral") }, base + more - Armor::base(kind))
        }
    }
}

fn carry(outfit: &mut Outfit, item: Node) -> Result<(), Refusal> {
    let kind = item.get("type").text();
    let data = system(item);
    let name = text::name(&item.get("name").text(), "Item", &mut outfit.warnings);
    let count = data.get("quantity").whole().unwrap_or(1);
    if count < 1 || data.get("stashed").is_true() {
        outfit.note(name.as_str(), &format!("{count}, stashed or used up, so not carried"));
        return Ok(());
    }
    if kind == "Gem" {
        // Gems pool their slots whatever they are called.
        outfit.describe("Gem", name.as_str());
        return outfit.carry(NewItem::plain("Gems", count, Size::Bundle(Bulk::of(10))), false);
    }
    let [per_slot, used, free] =
        ["per_slot", "slots_used", "free_carry"].map(|key| data.get("slots").get(key).whole().unwrap_or(0));
    let common = common_item(name.as_str());
    let mut new =
        NewItem { count: Count::of(count), ..common.clone().unwrap_or(NewItem::plain(name.as_str(), 1, Size::Worn)) };
    let first = outfit.sheet.gear.items.iter().all(|other| other.name != new.name);
    new.size = match (used, per_slot) {
        (1.., _) if new.purpose == Purpose::Backpack => Size::slots(used),
        (..=0, _) => Size::Worn,
        _ if first && free >= count => Size::Worn,
        (_, 2..) => Size::Bundle(Bulk::of(per_slot)),
        _ => Size::slots(used),
    };
    let mut by_hand = common.is_none();
    for effect in effects::of(&outfit.sheet, name.as_str(), item.get("effects").each()) {
        match effect {
            Effect::Boost(boost) => new.boosts.push(boost),
            _ => by_hand = true,
        }
    }
    if kind == "Weapon" {
        new.purpose = Purpose::Weapon(weapon(outfit, data, name.as_str()));
    } else if kind == "Armor" {
        let (purpose, more) = armor(data, name.as_str());
        new.purpose = purpose;
        new.boosts.extend((more != 0).then(|| Boost::ArmorClass(Shift::of(more))));
    }
    if by_hand {
        outfit.note(
            name.as_str(),
            &text::one_line(&format!("{} {}", data.get("spellName").text(), words(data.get("description")))),
        );
    }
    outfit.carry(new, data.get("equipped").is_true())
}
