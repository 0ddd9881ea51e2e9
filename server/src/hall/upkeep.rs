//! What happens with nobody asking: lights die, leases are renewed, servers tell each other, idle tables leave memory.

use super::{Hall, Room, live::Live, visit::Visit};
use app::table::TableId;
use std::{sync::Arc, time::Duration};
use tokio::time::sleep;

const SETTLE_EVERY: Duration = Duration::from_millis(250);
const RENEW_EVERY: Duration = Duration::from_secs(4);
const SWEEP_EVERY: Duration = Duration::from_secs(3600);
/// Hints wait this long, so that many share one notification.
const HINT_AFTER: Duration = Duration::from_millis(20);
const IDLE_AFTER: Duration = Duration::from_secs(60);

pub fn start(hall: &Arc<Hall>) {
    repeat(hall, SETTLE_EVERY, |hall| async move { hall.settle().await });
    repeat(hall, RENEW_EVERY, |hall| async move { hall.tick().await });
    repeat(hall, SWEEP_EVERY, |hall| async move { _ = hall.store.sweep().await });
    repeat(hall, Duration::ZERO, |hall| async move {
        hall.hinting.notified().await;
        sleep(HINT_AFTER).await;
        let tables = Vec::from_iter(std::mem::take(&mut *hall.unhinted.lock()));
        _ = hall.store.hint(hall.id, &tables).await;
    });
    repeat(hall, Duration::from_secs(1), |hall| async move { _ = hall.heed_hints().await });
}

fn repeat<F: Future<Output = ()> + Send>(
    hall: &Arc<Hall>,
    pause: Duration,
    work: impl Fn(Arc<Hall>) -> F + Send + 'static,
) {
    let hall = hall.clone();
    tokio::spawn(hall.closing.clone().run_until_cancelled_owned(async move {
        loop {
            work(hall.clone()).await;
            sleep(pause).await;
        }
    }));
}

impl Hall {
    fn rooms(&self) -> Vec<(TableId, Room)> {
        self.rooms.lock().iter().map(|(table, room)| (*table, room.clone())).collect()
    }

    async fn refresh(self: &Arc<Self>, table: TableId) {
        _ = self.visit(table, async |mut visit: Visit| visit.catch_up(None).await).await;
    }

    /// Only watched tables: with no screen there, what is due may turn out to be a pause.
    async fn settle(self: &Arc<Self>) {
        for (table, room) in self.rooms() {
            // A table that is busy settles itself, and must not hold up the others.
            let is_due = |live: &Live| !live.sockets.is_empty() && live.is_due(self.now());
            let due = room.try_lock().is_ok_and(|room| room.as_ref().is_some_and(is_due));
            if due {
                self.refresh(table).await;
            }
        }
    }

    /// One round of upkeep. It runs by itself; tests call it after moving their clock.
    pub async fn tick(self: &Arc<Self>) {
        let now = self.now();
        // Before the renewal, which would hide that the machine has been asleep.
        self.settle().await;
        let mut here = Vec::new();
        for (table, room) in self.rooms() {
            let mut room = room.lock().await;
            if room.as_ref().is_some_and(|live| live.sockets.is_empty() && live.visited.elapsed() > IDLE_AFTER) {
                *room = None;
            }
            let watched = room.as_ref().filter(|live| !live.sockets.is_empty() && !live.is_due(now));
            here.extend(watched.map(|live| (table, live.watching())));
        }
        self.rooms
            .lock()
            .retain(|_, room| Arc::strong_count(room) > 1 || room.try_lock().is_ok_and(|live| live.is_some()));
        if here.is_empty() {
            return;
        }
        // With the database gone there are no beats, so screens say that they aren't live.
        for lease in self.store.renew(self.id, &here, now).await.unwrap_or_default() {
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
            _ = self.visit(lease.table, renewed).await;
        }
    }

    async fn heed_hints(self: &Arc<Self>) -> anyhow::Result<()> {
        let mut hints = self.store.hints(self.id).await?;
        loop {
            for table in hints.next().await? {
                let heed = async |mut visit: Visit| {
                    if visit.live()?.sockets.is_empty() {
                        return Ok(());
                    }
                    visit.catch_up(None).await?;
                    visit.announce().await
                };
                if self.rooms.lock().contains_key(&table) {
                    _ = self.visit(table, heed).await;
                }
            }
        }
    }

    /// Waits for each table's queue to empty, and lets go of the database.
    pub(crate) async fn close(&self) {
        for (_, room) in self.rooms() {
            room.lock().await.take();
        }
        self.store.close().await;
    }
}
