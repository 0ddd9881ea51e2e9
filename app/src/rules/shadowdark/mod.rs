//! Shadowdark with house rules, a file per rule.

mod armor;
pub mod attack;
pub mod boost;
pub mod check;
pub mod class;
pub mod coins;
pub mod command;
pub mod condition;
pub mod crawl;
pub mod creation;
pub mod creature;
mod damage;
pub mod delivery;
pub mod description;
mod dying;
pub mod edit;
pub mod encounter;
pub mod equipment;
mod exhaustion;
pub mod fight;
mod fumble;
pub mod gear;
mod hands;
pub mod horror;
pub mod item;
mod lantern;
mod levelling;
pub mod light;
mod luck;
pub mod magic;
mod mention;
pub mod monster_spell;
mod morale;
mod overload;
mod permission;
mod pile;
pub mod reference;
pub mod rest;
mod rounds;
pub mod sample;
pub mod saves;
pub mod settings;
pub mod site;
pub mod slots;
pub mod spell_list;
mod spellburn;
pub mod stat;
pub mod stat_block;
mod step;
pub mod update;
pub mod view;
mod world;
mod wounds;

pub use command::{Act, Command, GmAct};
pub use permission::permit;
pub use step::Step;
pub use world::Shadowdark;

mod prelude {
    pub use super::creature::{Creature, Life};
    pub use super::reference::Topic;
    pub use super::settings::{HouseRule, Settings, Variant};
    pub use super::stat::Stat;
    pub use super::{Act, Command, GmAct, Shadowdark, Step};
    pub use crate::rules::common::prelude::*;

    pub type Play<'a, 'c> = crate::rules::common::play::Play<'a, 'c, Shadowdark>;
}
