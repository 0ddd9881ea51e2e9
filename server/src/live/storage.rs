//! What live tables need of a database. The simulator brings one of its own.

use app::api::{Failure, Receipt};
use app::rules::engine::id::EntryId;
use app::rules::engine::log::{Entry, Mark, Record, Viewer};
use app::rules::engine::time::Moment;
use app::table::{Change, Table, TableId};
use async_trait::async_trait;
use std::{collections::BTreeSet, ops::RangeInclusive};
use uuid::Uuid;

/// A table, and the version of it that a server holds.
pub type At = (TableId, i64);

/// What must be known before trusting a table that is in memory.
pub struct Glance {
    pub version: i64,
    pub last_seen: Moment,
    pub receipt: Option<Receipt>,
}

/// What other servers have done to the log.
#[derive(Default)]
pub struct News {
    /// Oldest first.
    pub records: Vec<Record>,
    pub struck: Vec<(Mark, bool)>,
}

/// What a renewal learns about a table.
pub struct Lease {
    pub table: TableId,
    pub version: i64,
    /// Those who are connected to other servers.
    pub elsewhere: BTreeSet<Viewer>,
}

/// After an error, a write may or may not have happened.
#[async_trait]
pub trait Storage: Send + Sync {
    async fn glance(&self, table: TableId, command: Option<Uuid>) -> Result<Option<Glance>, Failure>;
    /// With an older copy and its version, only what has changed is read.
    async fn load(&self, table: TableId, known: Option<(i64, Table)>) -> Result<Option<(i64, Table)>, Failure>;
    /// The entries in that range, and whatever was struck or restored since that version.
    async fn news(&self, since: At, entries: RangeInclusive<u64>) -> Result<News, Failure>;
    /// Newest first.
    async fn log_page(
        &self,
        table: TableId,
        viewer: Viewer,
        before: EntryId,
        most: usize,
    ) -> Result<Vec<Entry>, Failure>;
    /// False, with nothing written, if the table has moved on or the command has a receipt.
    async fn commit(&self, at: At, change: &Change, now: Moment, command: Option<Uuid>) -> Result<bool, Failure>;
    /// For a command that changed nothing. False as for `commit`.
    async fn file_receipt(&self, at: At, command: Uuid, receipt: &Receipt) -> Result<bool, Failure>;
    /// Records who is connected to this server.
    async fn renew(
        &self,
        server: Uuid,
        here: &[(TableId, BTreeSet<Viewer>)],
        now: Moment,
    ) -> Result<Vec<Lease>, Failure>;
}
