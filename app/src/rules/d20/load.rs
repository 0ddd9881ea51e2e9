//! What weight does.

use super::item::Kind;
use super::prelude::*;

named!(Load, "a load" { Light = "light", Medium = "medium", Heavy = "heavy", Over = "too heavy" });

impl Creature {
    /// In pounds.
    pub fn heaviest_load(&self) -> i64 {
        let strength = i64::from(self.score(Ability::Str).unwrap_or(0).min(99));
        let medium = match strength {
            ..=10 => 10 * strength,
            _ => {
                [115, 130, 150, 175, 200, 230, 260, 300, 350, 400][(strength as usize - 11) % 10]
                    << (2 * ((strength - 11) / 10))
            }
        };
        medium * [1, 2, 4, 6, 8, 16, 32, 64, 128][self.size as usize] / 8
    }

    /// In tenths of a pound.
    pub fn carried(&self) -> i64 {
        self.items.iter().map(|item| i64::from(item.weight.tenths()) * i64::from(item.count.get())).sum()
    }

    pub fn load(&self) -> Load {
        let (carried, most) = (self.carried(), self.heaviest_load());
        let limits = [most / 3, most * 2 / 3, most];
        Load::ALL[limits.iter().filter(|limit| carried > **limit * 10).count()]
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
        self.hindrances().map(|(cap, _)| cap).fold([i32::MAX, 3, 1, 0][self.load() as usize], i32::min)
    }

    /// The worse of the load's and the armour's.
    pub fn check_penalty(&self) -> i32 {
        self.hindrances().map(|(_, penalty)| penalty).sum::<i32>().min([0, -3, -6, -6][self.load() as usize])
    }
}
