//! Whole pages, and what the server hands them.

use crate::rules::common::article::{Chapter, Paper};
use crate::table::transfer::recap::Recap;
use crate::table::{JoinCode, RuleSet, Snapshot, Stamp};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// The address by which other devices reach this server.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Origin {
    pub url: String,
    pub reach: Reach,
    /// The one that the server itself listens on.
    pub port: u16,
}

/// From where an address can be opened.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reach {
    Computer,
    Network,
    Anywhere,
}

impl Origin {
    pub fn phones_can_reach(&self) -> bool {
        self.reach != Reach::Computer
    }
}

/// All that a table's page is drawn from. It is in the page too, for hydration.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Boot {
    pub snapshot: Snapshot,
    pub stamp: Option<Stamp>,
    pub origin: Origin,
    /// The id for a command sent before the page's program has loaded.
    pub tap: Uuid,
    /// Why the last such command was refused.
    pub refusal: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Typed {
    pub text: String,
    pub error: Option<String>,
}

#[derive(Default)]
pub struct Home {
    /// This device's tables: the name, who it is there, and the path.
    pub tables: Vec<(String, String, String)>,
    pub name: Typed,
    pub code: Typed,
    /// Why a table's file was refused.
    pub restore: Option<String>,
    pub largest_restore_mb: usize,
    /// Where a create key is needed and this device has shown none.
    pub locked: Option<Typed>,
}

pub struct Join {
    pub table: String,
    pub code: JoinCode,
    /// The name and the path, if this device already has a seat.
    pub seated: Option<(String, String)>,
    pub seats: Vec<String>,
    pub name: Typed,
}

pub struct Reference {
    pub rules: RuleSet,
    /// The name and the path of the table whose settings it shows.
    pub table: Option<(String, String)>,
    pub chapters: Vec<Chapter>,
}

pub struct RecapPage {
    pub recap: Recap,
    pub session: u32,
    pub sessions: u32,
    pub secrets: bool,
    /// The path of the viewer's screen.
    pub back: String,
}

pub struct Deletion {
    pub table: String,
    pub back: String,
    pub name: Typed,
}

/// A link, drawn as a button.
pub struct Way {
    pub label: String,
    pub path: String,
}

pub enum Page {
    Home(Home),
    Join(Join),
    Reference(Reference),
    Sheet {
        paper: Paper,
        back: String,
    },
    Recap(RecapPage),
    Deletion(Deletion),
    /// With `retry`, the page reloads itself until it is something else.
    Notice {
        title: String,
        text: String,
        retry: bool,
        way_on: Option<Way>,
    },
    Table(Box<Boot>),
}

#[cfg(feature = "ssr")]
pub use super::document::{Assets, render};
