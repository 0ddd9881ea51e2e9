//! Shadow d20, which is 3.5 with house rules, a file per rule.

pub mod ability;
pub mod action;
mod aid;
mod armor_class;
pub mod attack;
mod attempt;
pub mod bonus;
mod budget;
mod bull_rush;
pub mod class;
mod combat_check;
pub mod command;
pub mod condition;
mod constitution;
pub mod creature;
mod damage;
pub mod delivery;
mod disarm;
pub mod edit;
pub mod effect;
pub mod equipment;
mod falling;
mod feint;
pub mod fight;
mod footwork;
mod fumble;
pub mod gear;
mod grapple;
mod hands;
mod healing;
pub mod health;
pub mod item;
mod levelling;
pub mod light;
mod load;
pub mod manoeuvre;
mod opportunity;
mod overrun;
mod permission;
pub mod reference;
pub mod roster;
pub mod sample;
pub mod save;
mod sizing;
pub mod skill;
pub mod spell;
mod step;
mod strike;
mod sunder;
pub mod task;
pub mod time;
pub mod total;
mod trip;
mod turning;
pub mod view;
mod wits;
mod world;

pub use command::{Act, Command, GmAct};
pub use permission::permit;
pub use step::Step;
pub use world::{D20, Settings};

mod prelude {
    pub use super::ability::{Ability, Size};
    pub use super::action::Cost;
    pub use super::bonus::{Bonus, BonusType, Target};
    pub use super::condition::Condition;
    pub use super::creature::{Creature, Feat};
    pub use super::effect::Effect;
    pub use super::reference::Topic;
    pub use super::skill::Skill;
    pub use super::total::Total;
    pub use super::{Act, Command, D20, GmAct, Step};
    pub use crate::rules::common::prelude::*;
    pub(crate) use crate::rules::common::{bounded::number, id::ids, words::named};

    pub type Play<'a, 'c> = crate::rules::common::play::Play<'a, 'c, D20>;

    pub fn d20(title: impl Into<String>, modifiers: Vec<Modifier>) -> Roll {
        Roll::new(title, Pool::sum(vec![Die::D20])).plus(modifiers)
    }

    pub fn percentile(title: &str) -> Roll {
        Roll::of(title, &Expr::of(1, Die::D100))
    }
}
