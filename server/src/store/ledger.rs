use super::{QUICK, Store, commit, load, presence};
use crate::hall::ledger::{At, Glance, Lease, Ledger, News};
use app::api::{Failure, Receipt};
use app::rules::common::log::{Entry, Viewer};
use app::rules::common::{id::EntryId, time::Moment};
use app::table::{Change, Table, TableId};
use async_trait::async_trait;
use std::{collections::BTreeSet, ops::RangeInclusive};
use uuid::Uuid;

#[async_trait]
impl Ledger for Store {
    async fn glance(&self, table: TableId, command: Option<Uuid>) -> Result<Option<Glance>, Failure> {
        self.within(QUICK, load::glance(&self.pool(), table, command)).await
    }

    async fn load(&self, table: TableId, known: Option<(i64, Table)>) -> Result<Option<(i64, Table)>, Failure> {
        self.within(QUICK, load::load(&self.pool(), table, known)).await
    }

    async fn news(&self, since: At, entries: RangeInclusive<u64>) -> Result<News, Failure> {
        self.within(QUICK, load::news(&self.pool(), since, entries)).await
    }

    async fn log_page(
        &self,
        table: TableId,
        viewer: Viewer,
        before: EntryId,
        most: usize,
    ) -> Result<Vec<Entry>, Failure> {
        self.within(QUICK, load::log_page(&self.pool(), table, viewer, before, most)).await
    }

    async fn commit(&self, at: At, change: &Change, now: Moment, command: Option<Uuid>) -> Result<bool, Failure> {
        self.within(QUICK, commit::commit(&self.pool(), at, change, now, command)).await
    }

    async fn file_receipt(&self, at: At, command: Uuid, receipt: &Receipt) -> Result<bool, Failure> {
        self.within(QUICK, commit::file_receipt(&self.pool(), at, command, receipt)).await
    }

    async fn renew(
        &self,
        server: Uuid,
        here: &[(TableId, BTreeSet<Viewer>)],
        now: Moment,
    ) -> Result<Vec<Lease>, Failure> {
        self.within(QUICK, presence::renew(&self.pool(), server, here, now)).await
    }
}
