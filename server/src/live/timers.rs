//! What happens with nobody asking: lights die, leases are renewed, idle tables leave memory.

use super::locked::Locked;
use super::table::LiveTable;
use super::{LiveTables, Queue};
use app::api::Failure;
use app::rules::engine::time::MINUTE;
use app::table::{Dispatch, TableId};
use futures::{StreamExt, stream};
use std::{sync::Arc, sync::atomic::Ordering::Relaxed, time::Duration};
use tokio::time::{Instant, sleep_until};

const IDLE_AFTER: i64 = MINUTE;
/// A table that is busier than this misses one round, rather than hold up the others.
const PATIENCE: Duration = Duration::from_secs(1);
/// Tables that a round attends to at once. More would crowd out play.
const AT_ONCE: usize = 8;
/// Each costs a statement.
const MOST_GROUPS: usize = 100;

impl LiveTables {
    fn queues(&self) -> Vec<(TableId, Queue)> {
        self.queues.lock().iter().map(|(table, queue)| (*table, queue.clone())).collect()
    }

    pub(crate) async fn refresh(self: &Arc<Self>, table: TableId) {
        _ = self.with_lock(table, async |mut locked: Locked| locked.catch_up(None).await).await;
    }

    /// Only watched tables: with no screen there, what is due may turn out to be a pause. A busy table settles itself.
    pub async fn settle(self: &Arc<Self>) {
        let now = self.now();
        let is_due = |queue: &Queue| {
            queue
                .try_lock()
                .is_ok_and(|queue| queue.as_ref().is_some_and(|live| !live.sockets.is_empty() && live.is_due(now)))
        };
        let due: Vec<TableId> =
            self.queues.lock().iter().filter(|(_, queue)| is_due(queue)).map(|(table, _)| *table).collect();
        stream::iter(due).for_each_concurrent(AT_ONCE, |table| self.refresh(table)).await;
    }

    /// One round of upkeep, at once. Tests call it after moving their clock.
    pub async fn tick(self: &Arc<Self>) {
        self.renew_leases(Duration::ZERO).await;
    }

    /// One round of upkeep, a few tables at a time `over` a while, so that no action waits behind all of it.
    pub(crate) async fn renew_leases(self: &Arc<Self>, over: Duration) {
        let started = Instant::now();
        let queues = self.queues();
        // Before the renewal, which would hide that the machine has been asleep.
        self.settle().await;
        let groups = queues.chunks(queues.len().div_ceil(MOST_GROUPS).max(AT_ONCE));
        let gap = over / groups.len().max(1) as u32;
        for (group, index) in groups.zip(1..) {
            if let Err(failure) = self.renew(group.to_vec()).await {
                self.lament(&failure);
                break;
            }
            if !gap.is_zero() {
                sleep_until(started + gap * index).await;
            }
        }
        let before = queues.len();
        drop(queues);
        let mut queues = self.queues.lock();
        queues.retain(|_, queue| Arc::strong_count(queue) > 1 || queue.try_lock().is_ok_and(|live| live.is_some()));
        if self.left.fetch_add(before.saturating_sub(queues.len()), Relaxed) > queues.len() {
            self.left.store(0, Relaxed);
            drop(queues);
            crate::memory::give_back();
        }
    }

    async fn renew(self: &Arc<Self>, queues: Vec<(TableId, Queue)>) -> Result<(), Failure> {
        let now = self.now();
        let look = |(table, queue): (TableId, Queue)| async move {
            let mut queue = tokio::time::timeout(PATIENCE, queue.lock_owned()).await.ok()?;
            queue.take_if(|live| live.sockets.is_empty() && (now.0 - live.last_used.0).abs() > IDLE_AFTER);
            let is_present =
                |live: &&LiveTable| !live.sockets.is_empty() && !live.table().has_a_gap(live.last_seen, now);
            queue.as_ref().filter(is_present).map(|live| (table, live.watching()))
        };
        let here: Vec<_> =
            stream::iter(queues).map(look).buffer_unordered(64).filter_map(std::future::ready).collect().await;
        if here.is_empty() {
            return Ok(());
        }
        let leases = self.storage.renew(self.id, &here, now).await?;
        let renew = |lease: super::storage::Lease| async move {
            let table = lease.table;
            let renewed = async move |mut locked: Locked| {
                if locked.live()?.version < lease.version {
                    locked.catch_up(None).await?;
                }
                let beat = locked.live_tables.now();
                let live = locked.live()?;
                (live.elsewhere, live.last_seen) = (lease.elsewhere, live.last_seen.max(now));
                live.show_presence();
                live.beat(beat);
                Ok(())
            };
            _ = self.with_lock(table, renewed).await;
        };
        stream::iter(leases).for_each_concurrent(AT_ONCE, renew).await;
        Ok(())
    }

    /// In place of a beat, so that no screen passes for current.
    fn lament(&self, failure: &Failure) {
        let trouble = Dispatch::Trouble(failure.to_string());
        for (_, queue) in self.queues() {
            _ = queue.try_lock().map(|mut queue| queue.as_mut().map(|live| live.tell_everyone(&trouble)));
        }
    }

    /// Another server says that this table has changed.
    pub async fn heed(self: &Arc<Self>, table: TableId) {
        let heed = async |mut locked: Locked| {
            if locked.live()?.sockets.is_empty() {
                return Ok(());
            }
            let version = locked.live()?.version;
            locked.catch_up(None).await?;
            // With no new version, it is who is there that has changed.
            let live = locked.live()?;
            if live.version == version || live.elsewhere.is_empty() { locked.announce(false).await } else { Ok(()) }
        };
        if self.queues.lock().contains_key(&table) {
            _ = self.with_lock(table, heed).await;
        }
    }

    /// Waits for each table's queue to empty.
    pub(crate) async fn close(&self) {
        for (_, queue) in self.queues() {
            queue.lock().await.take();
        }
    }
}
