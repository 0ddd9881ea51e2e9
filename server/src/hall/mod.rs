//! The tables that this server has in memory. Each has one queue: its lock.

pub mod ledger;
mod live;
mod pass;
mod requests;
mod rounds;
mod visit;

pub use live::Feed;
pub use pass::Pass;
pub(crate) use requests::Opening;

use crate::{Sources, options::Most};
use app::api::Failure;
use app::rules::common::{refusal::Refusal, time::Moment};
use app::table::TableId;
use ledger::Ledger;
use live::Live;
use parking_lot::Mutex;
use std::collections::{BTreeMap, BTreeSet};
use std::{sync::Arc, sync::atomic::AtomicUsize, time::Duration};
use tokio::sync::{Notify, Semaphore, SemaphorePermit};
use uuid::Uuid;
use visit::Visit;

/// Without it, retries would pile up in the queue for as long as the database is away.
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// Screens that may be coming or going at once. After a restart, the rest wait their turn and play goes on.
const IN_THE_DOORWAY: usize = 8;

type Room = Arc<tokio::sync::Mutex<Option<Live>>>;

pub struct Hall {
    ledger: Arc<dyn Ledger>,
    sources: Sources,
    most: Most,
    /// Tells this server from others on the same database.
    pub id: Uuid,
    rooms: Mutex<BTreeMap<TableId, Room>>,
    /// Tables that have left since memory was last given back.
    left: AtomicUsize,
    sockets: Arc<Semaphore>,
    doorway: Semaphore,
    /// Changed tables that other servers haven't been told of yet.
    unhinted: Mutex<BTreeSet<TableId>>,
    pub(crate) hinting: Notify,
}

pub(crate) fn unavailable(error: impl Into<anyhow::Error>) -> Failure {
    tracing::error!("{:#}", error.into());
    Failure::Unavailable
}

pub(crate) fn no_such_table() -> Failure {
    Refusal::new("There is no such table on this server.").into()
}

impl Hall {
    pub fn new(ledger: Arc<dyn Ledger>, sources: Sources, most: Most) -> Arc<Hall> {
        let (rooms, left, unhinted, hinting) = Default::default();
        let (sockets, doorway) = (Arc::new(Semaphore::new(most.sockets)), Semaphore::new(IN_THE_DOORWAY));
        Arc::new(Hall { ledger, sources, most, id: Uuid::new_v4(), rooms, left, sockets, doorway, unhinted, hinting })
    }

    pub(crate) fn now(&self) -> Moment {
        (self.sources.now)()
    }

    pub(crate) fn is_unwatched(&self) -> bool {
        self.sockets.available_permits() == self.most.sockets
    }

    /// Waits for the table's queue, and runs `work` as a task of its own: a request that is abandoned can't cut it
    /// off between a commit and the telling, and a panic in it touches nothing else.
    async fn visit<T: Send + 'static, F: Future<Output = Result<T, Failure>> + Send>(
        self: &Arc<Self>,
        table: TableId,
        work: impl FnOnce(Visit) -> F + Send + 'static,
    ) -> Result<T, Failure> {
        let (hall, room) = (self.clone(), self.rooms.lock().entry(table).or_default().clone());
        let room = tokio::time::timeout(LONGEST_WAIT, room.lock_owned()).await.map_err(|_| Failure::Unavailable)?;
        tokio::spawn(async move { work(Visit { hall, table, room }).await }).await.map_err(unavailable)?
    }

    async fn doorway(&self) -> Result<SemaphorePermit<'_>, Failure> {
        let turn = tokio::time::timeout(LONGEST_WAIT, self.doorway.acquire()).await.ok().and_then(Result::ok);
        turn.ok_or_else(|| Failure::TooMany("Many screens are connecting at once. This one will be in shortly.".into()))
    }

    fn hint(&self, table: TableId) {
        self.unhinted.lock().insert(table);
        self.hinting.notify_one();
    }

    /// The tables that other servers should look at again.
    pub fn take_hints(&self) -> Vec<TableId> {
        Vec::from_iter(std::mem::take(&mut *self.unhinted.lock()))
    }
}
