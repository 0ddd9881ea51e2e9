//! Getting, moving and using up gear. Moving never makes or destroys anything.

use super::coins::Coins;
use super::item::{NewItem, Purpose, Size, label};
use super::pile::Pile;
use super::prelude::*;
use super::{equipment, hands};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Creature(CreatureId),
    Ground,
    Stash,
}

/// Something that is already somewhere.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Load {
    Item(ItemId, Count),
    Coins(Coins),
}

/// Something that comes into the game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goods {
    /// The shop's item of that name if there is one, else a thing that takes one slot.
    Named(Name, Count),
    Item(NewItem),
    Coins(Coins),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GearAct {
    Gain(Goods),
    Buy(Name),
    /// The shop's ware for nothing: found, or already on a paper sheet.
    Find(Name),
    Pay(Coins),
    Give {
        load: Load,
        to: Place,
    },
    Take {
        load: Load,
        from: Place,
    },
    UseUp(ItemId, Count),
    Ready(ItemId, bool),
    /// Clears wear, or puts a disabled weapon back in use.
    Repair(ItemId),
    Relabel {
        item: ItemId,
        name: Name,
        size: Size,
    },
}

impl GearAct {
    pub fn by(self, who: CreatureId) -> Command {
        Act::Gear(self).by(who)
    }
}

impl Shadowdark {
    fn pile_mut(&mut self, place: Place) -> Result<&mut Pile, Refusal> {
        Ok(match place {
            Place::Creature(who) => &mut self.creature_mut(who)?.gear,
            Place::Ground => &mut self.ground,
            Place::Stash => &mut self.stash,
        })
    }
}

pub(super) fn handle(play: &mut Play, who: CreatureId, act: &GearAct) -> Outcome {
    let own = Place::Creature(who);
    let said = match act {
        GearAct::Give { load, to } => return carry(play, who, own, *to, load),
        GearAct::Take { load, from } => return carry(play, who, *from, own, load),
        GearAct::Ready(item, ready) => hands::set_ready(play, who, *item, *ready)?,
        GearAct::Gain(goods) => format!("gains {}", add(play, own, goods)?),
        GearAct::Buy(name) | GearAct::Find(name) => {
            let ware = equipment::find(name)?;
            let buys = matches!(act, GearAct::Buy(_));
            if buys {
                pay(play, who, ware.price)?;
            }
            for item in &ware.items {
                add(play, own, &Goods::Item(item.clone()))?;
            }
            if buys { format!("buys {} for {}", ware.name, ware.price) } else { format!("gains {}", ware.name) }
        }
        GearAct::Pay(price) => pay(play, who, *price).map(|()| format!("pays {price}"))?,
        GearAct::UseUp(item, count) => format!("uses up {}", play.world.pile_mut(own)?.take(*item, *count)?.label()),
        GearAct::Repair(item) => {
            let item = play.world.pile_mut(own)?.item_mut(*item)?;
            require(item.wear > 0 || item.disabled, format!("{} needs no repair.", item.name))?;
            let mends = std::mem::take(&mut item.disabled);
            item.wear = if mends { item.wear } else { 0 };
            if mends {
                format!("spends an action to mend {}", item.name)
            } else {
                format!("has {} repaired", item.name)
            }
        }
        GearAct::Relabel { item, name, size } => {
            let item = play.world.pile_mut(own)?.item_mut(*item)?;
            require(*size != Size::Worn || !item.can_be_readied(), "Weapons and armour always take a slot.")?;
            (item.name, item.size) = (name.clone(), *size);
            format!("repacks {name}")
        }
    };
    let record = play.world.creature(who)?.sheet_record(said);
    play.log(record);
    Ok(())
}

pub(super) fn pay(play: &mut Play, who: CreatureId, price: Coins) -> Outcome {
    require(price.count() > 0, "Say how many coins.")?;
    let buyer = play.world.creature_mut(who)?;
    let left = buyer.gear.coins.paying(price);
    let short = left.is_none().then(|| format!("That costs {price}, and {} has {}.", buyer.name, buyer.gear.coins));
    buyer.gear.coins = left.unwrap_or(buyer.gear.coins);
    play.forbid(short)
}

fn add(play: &mut Play, place: Place, goods: &Goods) -> Outcome<String> {
    let new = match goods {
        Goods::Coins(coins) => {
            require(coins.count() > 0, "Say how many coins.")?;
            let pile = play.world.pile_mut(place)?;
            pile.coins = pile.coins.plus(*coins)?;
            return Ok(coins.to_string());
        }
        Goods::Named(name, count) => {
            let known = equipment::recognise(name).cloned();
            NewItem { count: *count, ..known.unwrap_or_else(|| NewItem::plain(name.as_str(), 1, Size::slots(1))) }
        }
        Goods::Item(new) => match equipment::recognise(&new.name) {
            Some(known) if new.purpose == Purpose::Plain => NewItem { purpose: known.purpose, ..new.clone() },
            _ => new.clone(),
        },
    };
    let (world, ids) = play.world_and_ids();
    let id = world.pile_mut(place)?.add(&new, ids)?;
    if let Place::Creature(who) = place {
        world.creature_mut(who)?.ready_if_free(id);
    }
    Ok(label(&new.name, new.count.get()))
}

pub(super) fn carry(play: &mut Play, who: CreatureId, from: Place, to: Place, load: &Load) -> Outcome {
    require(from != to, "It is already there.")?;
    let what = match load {
        Load::Item(id, count) => {
            let mut item = play.world.pile_mut(from)?.take(*id, *count)?;
            if play.world.pile_mut(from)?.item(*id).is_ok() {
                item.id = play.id();
            }
            let what = item.label();
            play.world.pile_mut(to)?.put(item)?;
            what
        }
        Load::Coins(coins) => {
            require(coins.count() > 0, "Say how many coins.")?;
            move_coins(play.world, from, to, *coins)?;
            coins.to_string()
        }
    };
    let said = match (from, to) {
        (_, Place::Ground) => format!("drops {what}"),
        (_, Place::Stash) => format!("stashes {what}"),
        (_, Place::Creature(other)) if other != who => format!("gives {what} to {}", play.world.creature(other)?.name),
        (Place::Stash, _) => format!("takes {what} from the stash"),
        _ => format!("picks up {what}"),
    };
    let hidden = matches!(to, Place::Creature(other) if play.world.creature(other)?.is_hidden());
    let record = play.world.creature(who)?.record(said);
    play.log(if hidden { record.to(Audience::GmOnly) } else { record });
    Ok(())
}

fn move_coins(world: &mut Shadowdark, from: Place, to: Place, coins: Coins) -> Result<(), Refusal> {
    let source = world.pile_mut(from)?;
    source.coins = source.coins.minus(coins)?;
    let pile = world.pile_mut(to)?;
    pile.coins = pile.coins.plus(coins)?;
    Ok(())
}

impl Shadowdark {
    /// What each character gets from an even split of `coins`, if anything.
    pub(super) fn share_of(&self, coins: Coins) -> Option<Coins> {
        let heads = self.characters().count() as i32;
        Some(Coins::of(coins.each().map(|count| count.checked_div(heads).unwrap_or(0))))
            .filter(|share| share.count() > 0)
    }
}

pub(super) fn split_coins(play: &mut Play, place: Place) -> Outcome {
    let coins = play.world.pile_mut(place)?.coins;
    let share = play.world.share_of(coins).ok_or(Refusal::new("There are too few coins to go round."))?;
    let sharers: Vec<_> = play.world.characters().map(|(who, _)| who).collect();
    for who in sharers {
        move_coins(play.world, place, Place::Creature(who), share)?;
    }
    play.log(Record::new("The party splits the coins").verdict(Tone::Good, format!("{share} each")));
    Ok(())
}

pub(super) fn pass_on(play: &mut Play, who: CreatureId) -> Outcome {
    let dead = play.world.creature_mut(who)?;
    require(dead.is_dead(), format!("{} is still alive.", dead.name))?;
    require(!dead.gear.is_empty(), format!("{} carries nothing.", dead.name))?;
    let record = dead.record("leaves gear behind").line("It is on the ground, for anyone to pick up.");
    spill(play.world, who)?;
    play.log(record);
    Ok(())
}

/// Everything that `who` carries falls to the ground.
pub(super) fn spill(world: &mut Shadowdark, who: CreatureId) -> Result<(), Refusal> {
    let gear = std::mem::take(&mut world.creature_mut(who)?.gear);
    world.ground.coins = world.ground.coins.plus(gear.coins)?;
    gear.items.into_iter().try_for_each(|item| world.ground.put(item))
}

pub(super) fn leave(play: &mut Play, goods: &Goods) -> Outcome {
    let what = add(play, Place::Ground, goods)?;
    play.log(Record::new(format!("The party finds {what}")).verdict(Tone::Good, "Treasure").memorable());
    Ok(())
}

pub(super) fn clear_ground(play: &mut Play) -> Outcome {
    require(!play.world.ground.is_empty(), "Nothing is on the ground.")?;
    *play.world.ground = Pile::default();
    play.log(Record::new("What was on the ground is left behind"));
    Ok(())
}
