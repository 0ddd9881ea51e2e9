//! One table: its state, its commands, who may send them, undo, and each viewer's view.

mod archive;
mod chat;
mod command;
mod delivery;
mod door;
mod draft;
mod game;
mod history;
mod join_code;
pub mod lean;
mod limits;
mod mirror;
mod names;
pub mod recap;
mod screens;
mod search;
mod seats;
mod session;
pub mod upgrade;
mod view;
mod wire;

pub use archive::{Archive, Holds, Logged};
pub use chat::Whisper;
pub use command::Command;
pub use delivery::{Delivery, Prep, Traveller};
pub use door::{Access, Door, KeyHash, KnockId};
pub use draft::{Change, Draft};
pub use game::{Game, RuleSet};
pub use history::StepId;
pub use join_code::JoinCode;
pub use limits::Limits;
pub use mirror::{Heard, Mirror};
pub use screens::Screens;
pub use seats::SeatAct;
pub use session::{Session, SessionAct, State};
pub use view::{Desk, Own, Room, SeatView};
pub use wire::{Changes, Dispatch, Preview, Section, Snapshot, Stamp, TableId, Update};

use crate::rules::common::bounded::Name;
use crate::rules::common::id::{EntryId, Ids};
use crate::rules::common::part::{Part, parts};
use crate::rules::common::play::Seating;
use crate::rules::common::shelf::Shelf;

/// The version of everything that is stored as JSON: parts and log records. `upgrade` brings older ones up to it.
pub const FORMAT: i16 = 2;

#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    pub name: Part<Name>,
    pub session: Part<Session>,
    pub door: Part<Door>,
    pub seating: Part<Seating>,
    ids: Part<Ids>,
    history: Shelf<StepId, history::Step>,
    pub game: Game,
}

parts!([] Table { name, session, door, seating, ids, history, ..game });

impl Table {
    pub fn latest_entry(&self) -> EntryId {
        EntryId(self.ids.latest().1)
    }

    /// A table with nothing on it: a new one, or one that stored parts are about to fill.
    pub fn blank(rules: RuleSet) -> Table {
        Table {
            name: Name::of("Table").into(),
            session: Part::default(),
            door: Part::default(),
            seating: Part::default(),
            ids: Part::default(),
            history: Shelf::default(),
            game: Game::new(rules),
        }
    }
}
