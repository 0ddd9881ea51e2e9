//! Gear slots: how many a creature has, and how its gear fills them.

use crate::rules::shadowdark::character::boost::Boost;
use crate::rules::shadowdark::character::class::Class;
use crate::rules::shadowdark::character::item::{Item, Purpose, Size};
use crate::rules::shadowdark::prelude::*;

pub const COINS_A_SLOT: i32 = 100;
pub(crate) const SMALL_A_SLOT: i32 = 3;
pub(crate) const PETTY_A_SLOT: i32 = 10;
pub(crate) const FEWEST_SLOTS: i32 = 10;

/// Things that fill slots together.
pub struct Group<'a> {
    /// None for coins.
    pub items: Vec<&'a Item>,
    /// Without the ones that are free.
    pub count: i32,
    pub per_slot: i32,
    /// Slots that one of them takes, for large things.
    pub span: i32,
}

impl Group<'_> {
    pub fn slots(&self) -> i32 {
        (self.count + self.per_slot - 1) / self.per_slot * self.span
    }

    /// How many must go to free so many slots, or all of them.
    pub fn enough_to_free(&self, slots: i32) -> i32 {
        self.count - (self.slots() - slots).max(0) / self.span * self.per_slot
    }
}

impl Creature {
    pub fn capacity_terms(&self, settings: &Settings) -> Vec<Modifier> {
        let mut terms = vec![match (&self.npc, self.score(Stat::Str)) {
            (Some(npc), _) => Modifier::new(npc.block.slots.get(), "listed"),
            (None, strength) if strength > FEWEST_SLOTS => Modifier::new(strength, Stat::Str),
            (None, _) => Modifier::new(FEWEST_SLOTS, "at least"),
        }];
        if self.is(&Class::Fighter) && self.modifier(Stat::Con) > 0 {
            terms.push(Modifier::new(self.modifier(Stat::Con), "Hauler"));
        }
        terms.extend(self.bonuses(None, |boost| if let Boost::Slots(by) = boost { Some(by) } else { None }));
        if self.exhaustion_felt(settings) > 0 {
            terms.push(Modifier::new(-self.exhaustion, "exhaustion"));
        }
        terms
    }

    pub fn exhaustion_felt(&self, settings: &Settings) -> i32 {
        if settings.plays(HouseRule::Exhaustion) { self.exhaustion } else { 0 }
    }

    pub fn capacity(&self, settings: &Settings) -> i32 {
        Modifier::sum(&self.capacity_terms(settings)).max(0)
    }

    pub fn slots_used(&self, settings: &Settings) -> i32 {
        self.groups(settings).iter().map(Group::slots).sum()
    }

    /// What is carried, in groups that take at least one slot.
    pub fn groups(&self, settings: &Settings) -> Vec<Group<'_>> {
        let shared = settings.plays(HouseRule::SmallItems);
        let mut groups: Vec<Group> = Vec::new();
        let mut free_backpacks = 1;
        for item in &self.gear.items {
            let (per_slot, span, mixes) = match item.size {
                Size::Worn => continue,
                Size::Small if shared => (SMALL_A_SLOT, 1, true),
                Size::Petty if shared => (PETTY_A_SLOT, 1, true),
                Size::Small | Size::Petty => (1, 1, false),
                Size::Bundle(per_slot) => (per_slot.get(), 1, false),
                Size::Slots(span) => (1, span.get(), false),
            };
            let free = if item.purpose == Purpose::Backpack { std::mem::take(&mut free_backpacks) } else { 0 };
            let pools = |first: &Item| {
                first.size == item.size && (mixes || (per_slot > 1 && first.kind().is(item.kind().as_str())))
            };
            match groups.iter_mut().find(|group| pools(group.items[0])) {
                Some(group) => {
                    group.items.push(item);
                    group.count += item.count.get() - free;
                }
                None => groups.push(Group { items: vec![item], count: item.count.get() - free, per_slot, span }),
            }
        }
        groups.push(Group {
            items: Vec::new(),
            count: self.gear.coins.count() - COINS_A_SLOT,
            per_slot: COINS_A_SLOT,
            span: 1,
        });
        groups.retain(|group| group.count > 0);
        groups
    }
}
