//! What weight does.

use crate::rules::d20::character::item::Kind;
use crate::rules::d20::prelude::*;

named!(Load, "a load" { Light = "light", Medium = "medium", Heavy = "heavy", Over = "too heavy" });

impl Load {
    pub(crate) fn dexterity_cap(self) -> Option<i32> {
        [None, Some(3), Some(1), Some(0)][self as usize]
    }

    pub(crate) fn check_penalty(self) -> i32 {
        [0, -3, -6, -6][self as usize]
    }
}

/// Light armour takes no more than this off checks. Medium and heavy armour all take more.
const LIGHT_ARMOR_PENALTY: i32 = 2;

/// Two thirds, up to the next 5 ft: 30 is 20, and 20 is 15.
pub(crate) fn slowed(speed: i32) -> i32 {
    (speed * 2 + 14) / 15 * 5
}

/// In pounds: the most that is light, medium and heavy.
pub fn limits(strength: i32, size: Size) -> [i64; 3] {
    let strength = i64::from(strength.min(99));
    let medium = match strength {
        ..=10 => 10 * strength,
        _ => {
            [115, 130, 150, 175, 200, 230, 260, 300, 350, 400][(strength as usize - 11) % 10]
                << (2 * ((strength - 11) / 10))
        }
    };
    let most = medium * [1, 2, 4, 6, 8, 16, 32, 64, 128][size as usize] / 8;
    [most / 3, most * 2 / 3, most]
}

impl Creature {
    fn load_limits(&self) -> [i64; 3] {
        limits(self.score(Ability::Str).unwrap_or(0), self.size)
    }

    /// In pounds.
    pub fn heaviest_load(&self) -> i64 {
        self.load_limits()[Load::Heavy as usize]
    }

    /// In tenths of a pound.
    pub fn carried(&self) -> i64 {
        self.items.iter().map(|item| i64::from(item.weight_for(self.size).tenths()) * i64::from(item.count.get())).sum()
    }

    pub fn load(&self) -> Load {
        let carried = self.carried();
        let limits = self.load_limits();
        Load::ALL[limits.iter().filter(|limit| carried > **limit * 10).count()]
    }

    /// Its speed in feet, in its armour and under its load. A stat block's printed speed already allows for those.
    pub fn pace(&self) -> i32 {
        let is_bulky = |item: &crate::rules::d20::character::item::Item| matches!(&item.kind, Kind::Armor(armor) if !armor.shield && armor.penalty.get().abs() > LIGHT_ARMOR_PENALTY);
        let is_burdened = || self.items.iter().any(|item| item.ready && is_bulky(item)) || self.load() != Load::Light;
        match self.character && !self.has_feat(Feat::Dwarf) && is_burdened() {
            true => slowed(self.speed.get()).min(self.speed.get()),
            false => self.speed.get(),
        }
    }

    /// The Dex cap and check penalty of each piece worn. Masterwork and magic armour hinders one less.
    fn hindrances(&self) -> impl Iterator<Item = (i32, i32)> {
        self.items.iter().filter(|item| item.ready).filter_map(|item| match &item.kind {
            Kind::Armor(armor) => Some((
                armor.most_dex.map_or(i32::MAX, Shift::get),
                (i32::from(item.is_masterwork()) - armor.penalty.get().abs()).min(0),
            )),
            _ => None,
        })
    }

    pub fn dexterity_cap(&self) -> i32 {
        self.hindrances().map(|(cap, _)| cap).fold(self.load().dexterity_cap().unwrap_or(i32::MAX), i32::min)
    }

    /// The worse of the load's and the armour's.
    pub fn check_penalty(&self) -> i32 {
        self.hindrances().map(|(_, penalty)| penalty).sum::<i32>().min(self.load().check_penalty())
    }
}
