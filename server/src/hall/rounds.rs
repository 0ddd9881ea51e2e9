//! What happens with nobody asking: lights die, leases are renewed, idle tables leave memory.

use super::{Hall, Room, live::Live, visit::Visit};
use app::api::Failure;
use app::rules::common::time::MINUTE;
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

impl Hall {
    fn rooms(&self) -> Vec<(TableId, Room)> {
        self.rooms.lock().iter().map(|(table, room)| (*table, room.clone())).collect()
    }

    pub(super) async fn refresh(self: &Arc<Self>, table: TableId) {
        _ = self.visit(table, async |mut visit: Visit| visit.catch_up(None).await).await;
    }

    /// Only watched tables: with no screen there, what is due may turn out to be a pause. A busy table settles itself.
    pub async fn settle(self: &Arc<Self>) {
        let now = self.now();
        let is_due = |room: &Room| {
            room.try_lock()
                .is_ok_and(|room| room.as_ref().is_some_and(|live| !live.sockets.is_empty() && live.is_due(now)))
        };
        let due: Vec<TableId> =
            self.rooms.lock().iter().filter(|(_, room)| is_due(room)).map(|(table, _)| *table).collect();
        stream::iter(due).for_each_concurrent(AT_ONCE, |table| self.refresh(table)).await;
    }

    /// One round of upkeep, at once. Tests call it after moving their clock.
    pub async fn tick(self: &Arc<Self>) {
        self.round(Duration::ZERO).await;
    }

    /// One round of upkeep, a few tables at a time `over` a while, so that no action waits behind all of it.
    pub(crate) async fn round(self: &Arc<Self>, over: Duration) {
        let (started, rooms) = (Instant::now(), self.rooms());
        // Before the renewal, which would hide that the machine has been asleep.
        self.settle().await;
        let groups = rooms.chunks(rooms.len().div_ceil(MOST_GROUPS).max(AT_ONCE));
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
        let before = rooms.len();
        drop(rooms);
        let mut rooms = self.rooms.lock();
        rooms.retain(|_, room| Arc::strong_count(room) > 1 || room.try_lock().is_ok_and(|live| live.is_some()));
        if self.left.fetch_add(before.saturating_sub(rooms.len()), Relaxed) > rooms.len() {
            self.left.store(0, Relaxed);
            drop(rooms);
            crate::memory::give_back();
        }
    }

    async fn renew(self: &Arc<Self>, rooms: Vec<(TableId, Room)>) -> Result<(), Failure> {
        let now = self.now();
        let look = |(table, room): (TableId, Room)| async move {
            let mut room = tokio::time::timeout(PATIENCE, room.lock_owned()).await.ok()?;
            room.take_if(|live| live.sockets.is_empty() && (now.0 - live.visited.0).abs() > IDLE_AFTER);
            let is_present = |live: &&Live| !live.sockets.is_empty() && !live.table().has_a_gap(live.last_seen, now);
            room.as_ref().filter(is_present).map(|live| (table, live.watching()))
        };
        let here: Vec<_> =
            stream::iter(rooms).map(look).buffer_unordered(64).filter_map(std::future::ready).collect().await;
        if here.is_empty() {
            return Ok(());
        }
        let leases = self.ledger.renew(self.id, &here, now).await?;
        let renew = |lease: super::ledger::Lease| async move {
            let table = lease.table;
            let renewed = async move |mut visit: Visit| {
                if visit.live()?.version < lease.version {
                    visit.catch_up(None).await?;
                }
                let (beat, live) = (visit.hall.now(), visit.live()?);
                (live.elsewhere, live.last_seen) = (lease.elsewhere, live.last_seen.max(now));
                live.show_presence();
                live.beat(beat);
                Ok(())
            };
            _ = self.visit(table, renewed).await;
        };
        stream::iter(leases).for_each_concurrent(AT_ONCE, renew).await;
        Ok(())
    }

    /// In place of a beat, so that no screen passes for current.
    fn lament(&self, failure: &Failure) {
        let trouble = Dispatch::Trouble(failure.to_string());
        for (_, room) in self.rooms() {
            _ = room.try_lock().map(|mut room| room.as_mut().map(|live| live.tell_everyone(&trouble)));
        }
    }

    /// Another server says that this table has changed.
    pub async fn heed(self: &Arc<Self>, table: TableId) {
        let heed = async |mut visit: Visit| {
            if visit.live()?.sockets.is_empty() {
                return Ok(());
            }
            let version = visit.live()?.version;
            visit.catch_up(None).await?;
            // With no new version, it is who is there that has changed.
            let live = visit.live()?;
            if live.version == version || live.elsewhere.is_empty() { visit.announce(false).await } else { Ok(()) }
        };
        if self.rooms.lock().contains_key(&table) {
            _ = self.visit(table, heed).await;
        }
    }

    /// Waits for each table's queue to empty.
    pub(crate) async fn close(&self) {
        for (_, room) in self.rooms() {
            room.lock().await.take();
        }
    }
}
