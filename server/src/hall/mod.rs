//! The tables that this server has in memory. Each has one queue: its lock.

mod admission;
mod files;
mod live;
mod pass;
mod upkeep;
mod visit;

pub use live::Feed;
pub use pass::Pass;

use crate::{Sources, store::Store};
use app::api::Failure;
use app::rules::common::{refusal::Refusal, time::Moment};
use app::table::TableId;
use live::Live;
use parking_lot::Mutex;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use tokio_util::sync::CancellationToken;
use uuid::Uuid;
use visit::Visit;

type Room = Arc<tokio::sync::Mutex<Option<Live>>>;

pub struct Hall {
    pub(crate) store: Store,
    pub(crate) closing: CancellationToken,
    sources: Sources,
    /// Tells this server from others on the same database.
    id: Uuid,
    rooms: Mutex<HashMap<TableId, Room>>,
    /// Changed tables that other servers haven't been told of yet.
    unhinted: Mutex<BTreeSet<TableId>>,
    hinting: tokio::sync::Notify,
    side_work: Arc<tokio::sync::Semaphore>,
}

pub(crate) fn unavailable(error: impl Into<anyhow::Error>) -> Failure {
    tracing::error!("{:#}", error.into());
    Failure::Unavailable
}

pub(crate) fn no_such_table() -> Failure {
    Refusal::new("There is no such table on this server.").into()
}

impl Hall {
    pub(crate) fn open(store: Store, sources: Sources) -> Arc<Hall> {
        let hall = Arc::new(Hall {
            store,
            closing: CancellationToken::new(),
            sources,
            id: Uuid::new_v4(),
            rooms: Mutex::default(),
            unhinted: Mutex::default(),
            hinting: tokio::sync::Notify::new(),
            side_work: Arc::new(tokio::sync::Semaphore::new(
                std::thread::available_parallelism().map_or(1, |cores| cores.get() / 2).max(1),
            )),
        });
        upkeep::start(&hall);
        hall
    }

    pub(crate) fn now(&self) -> Moment {
        (self.sources.now)()
    }

    /// Waits for the table's queue, and runs `work` as a task of its own: a request that is abandoned can't cut it
    /// off between a commit and the telling, and a panic in it touches nothing else.
    async fn visit<T: Send + 'static, F: Future<Output = Result<T, Failure>> + Send>(
        self: &Arc<Self>,
        table: TableId,
        work: impl FnOnce(Visit) -> F + Send + 'static,
    ) -> Result<T, Failure> {
        let (hall, room) = (self.clone(), self.rooms.lock().entry(table).or_default().clone());
        let task = tokio::spawn(async move { work(Visit { hall, table, room: room.lock_owned().await }).await });
        task.await.map_err(unavailable)?
    }

    fn hint(&self, table: TableId) {
        self.unhinted.lock().insert(table);
        self.hinting.notify_one();
    }
}
