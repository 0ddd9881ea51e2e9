//! Small weapons and armour weigh half, and the weapons deal one die size less.

use super::equipment;
use crate::rules::d20::character::item::{Item, Kind, Weight};
use crate::rules::d20::prelude::*;

pub(crate) fn one_size_less(damage: &Expr) -> Expr {
    let smaller = match damage.dice[..] {
        [Die::D12] | [Die::D6, Die::D6] => Die::D10,
        [Die::D10] => Die::D8,
        [Die::D8] => Die::D6,
        [Die::D6] => Die::D4,
        [Die::D4] => Die::D3,
        [Die::D3] => Die::D2,
        [Die::D2] => return Expr::flat(1),
        _ => return damage.clone(),
    };
    Expr::of(1, smaller).plus(damage.flat)
}

impl Item {
    /// The catalogue gives Medium figures. Until an item has been made for some size, it suits whoever has it.
    fn shrinks_for(&self, size: Size) -> bool {
        size <= Size::Small && self.made_for.is_none() && equipment::has_common_figures(self)
    }

    pub(crate) fn weight_for(&self, size: Size) -> Weight {
        if self.shrinks_for(size) { self.weight.halved() } else { self.weight }
    }

    /// With its figures in the hands of someone of that size. They stay so, whoever has it next.
    pub fn sized_for(&self, size: Size) -> Item {
        let mut sized = Item { weight: self.weight_for(size), made_for: self.made_for.or(Some(size)), ..self.clone() };
        if let Kind::Weapon(weapon) = &mut sized.kind
            && self.shrinks_for(size)
        {
            weapon.damage = one_size_less(&weapon.damage);
        }
        sized
    }
}
