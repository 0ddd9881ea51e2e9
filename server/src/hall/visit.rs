//! One turn in a table's queue: read, decide, commit, then tell.

use super::live::{Live, Socket};
use super::{Feed, Hall, Pass, no_such_table, unavailable};
use crate::http::assets::BUILD;
use app::api::{Failure, Receipt, Tap};
use app::rules::common::log::Viewer;
use app::rules::common::refusal::{Refusal, require};
use app::rules::common::time::{MINUTE, Moment};
use app::table::{Change, Command, Draft, Screens, Snapshot, TableId};
use std::{sync::Arc, time::Instant};
use tokio::sync::OwnedMutexGuard;
use uuid::Uuid;

/// A command that took longer than this to arrive was meant for a moment that has passed.
const STALE_AFTER: i64 = 2 * MINUTE;
/// How often to start again when another server gets its commit in first.
const ATTEMPTS: usize = 20;

pub struct Visit {
    pub hall: Arc<Hall>,
    pub table: TableId,
    pub room: OwnedMutexGuard<Option<Live>>,
}

fn too_busy() -> Failure {
    unavailable(anyhow::anyhow!("other servers kept changing the table"))
}

impl Visit {
    pub fn live(&mut self) -> Result<&mut Live, Failure> {
        self.room.as_mut().ok_or_else(no_such_table)
    }

    fn draft<T>(&mut self, work: impl FnOnce(&mut Draft) -> Result<T, Refusal>) -> Result<(T, Change), Failure> {
        let (now, source) = (self.hall.now(), self.hall.sources.face.clone());
        let (table, mut faces) = (self.live()?.table(), |die| source(die));
        let mut draft = Draft::on(table, now, &mut faces);
        Ok((work(&mut draft)?, draft.finish(Some(table))))
    }

    /// After an error the outcome is unknown; the next visit sees the version and reloads if it must.
    async fn commit(&mut self, change: Change, command: Option<Uuid>) -> Result<bool, Failure> {
        let (at, now) = ((self.table, self.live()?.version), self.hall.now());
        let committed = self.hall.store.commit(at, &change, now, command).await.map_err(unavailable)?;
        if committed {
            self.live()?.show(change);
            self.hall.hint(self.table);
        }
        Ok(committed)
    }

    /// Brings the table up to date with the database and the clock, and looks up a command's receipt.
    pub async fn catch_up(&mut self, command: Option<Uuid>) -> Result<Option<Receipt>, Failure> {
        for _ in 0..ATTEMPTS {
            let Some(glance) = self.hall.store.glance(self.table, command).await.map_err(unavailable)? else {
                self.vacate();
                return Err(no_such_table());
            };
            if self.room.as_ref().is_none_or(|live| live.version != glance.version) {
                self.reload().await?;
            }
            let (now, live) = (self.hall.now(), self.live()?);
            (live.last_seen, live.visited) = (glance.last_seen, Instant::now());
            if live.version != glance.version {
                continue;
            }
            if !live.is_due(now) {
                return Ok(glance.receipt);
            }
            let ((), change) = self.draft(|draft| {
                draft.pause_if_deserted(glance.last_seen);
                draft.settle();
                Ok(())
            })?;
            if self.commit(change, None).await? {
                return Ok(glance.receipt);
            }
        }
        Err(too_busy())
    }

    /// The table is gone.
    pub fn vacate(&mut self) {
        self.room.take().into_iter().for_each(Live::dismiss_everyone);
    }

    async fn reload(&mut self) -> Result<(), Failure> {
        let (version, table) =
            self.hall.store.load(self.table).await.map_err(unavailable)?.ok_or_else(no_such_table)?;
        let (sockets, elsewhere, present) = match self.room.take() {
            Some(mut old) => {
                old.dismiss_strangers(&table);
                (old.sockets, old.elsewhere, old.screens.present().clone())
            }
            None => Default::default(),
        };
        let mut screens = Screens::new(table);
        screens.show_presence(present, &Default::default());
        *self.room = Some(Live {
            version,
            last_seen: Moment(0),
            screens,
            sockets: Vec::new(),
            elsewhere,
            visited: Instant::now(),
        });
        for socket in sockets {
            self.attach(socket).await?;
        }
        Ok(())
    }

    pub async fn snapshot(&mut self, viewer: Viewer) -> Result<Snapshot, Failure> {
        let log = self.hall.store.log_page(self.table, viewer, None).await.map_err(unavailable)?;
        let (table, now, live) = (self.table, self.hall.now(), self.live()?);
        let (rules, sections) = (live.table().game.rules(), live.screens.sections_for(viewer));
        Ok(Snapshot { table, rules, viewer, now, build: BUILD.into(), sections, log })
    }

    /// No change can come between the snapshot and the subscription: both happen in this turn of the queue.
    async fn attach(&mut self, mut socket: Socket) -> Result<(), Failure> {
        if socket.restart(self.snapshot(socket.viewer).await?) {
            self.live()?.sockets.push(socket);
        }
        Ok(())
    }

    pub async fn enter(&mut self, pass: &Pass) -> Result<Viewer, Failure> {
        self.catch_up(None).await?;
        Ok(pass.viewer(&self.live()?.table().door)?)
    }

    /// A change that isn't a command: joining, or a new link.
    pub async fn change<T>(&mut self, work: impl Fn(&mut Draft) -> Result<T, Refusal>) -> Result<T, Failure> {
        for _ in 0..ATTEMPTS {
            self.catch_up(None).await?;
            let (result, change) = self.draft(&work)?;
            if self.commit(change, None).await? {
                return Ok(result);
            }
        }
        Err(too_busy())
    }

    /// Does `work` once for this `id`, however often it is asked for.
    pub async fn act(
        &mut self,
        pass: &Pass,
        id: Uuid,
        work: impl Fn(&mut Draft, Viewer) -> Result<(), Refusal>,
    ) -> Result<Receipt, Failure> {
        for _ in 0..ATTEMPTS {
            let earlier = self.catch_up(Some(id)).await?;
            let sender = pass.viewer(&self.live()?.table().door)?;
            if let Some(receipt) = earlier {
                return Ok(receipt);
            }
            let drafted = self.draft(|draft| work(draft, sender));
            let receipt = match drafted {
                Ok(((), change)) if change.is_empty() => Receipt::Done,
                Ok(((), change)) => match self.commit(change, Some(id)).await? {
                    true => return Ok(Receipt::Done),
                    false => continue,
                },
                Err(Failure::Refused(refusal)) => Receipt::Refused(refusal),
                Err(failure) => return Err(failure),
            };
            if self.hall.store.file_receipt(self.table, id, &receipt).await.map_err(unavailable)? {
                return Ok(receipt);
            }
        }
        Err(too_busy())
    }

    /// Tells the database and every screen who is here now.
    pub async fn announce(&mut self) -> Result<(), Failure> {
        self.live()?.show_presence();
        let here = [(self.table, self.live()?.watching())];
        let lease = self.hall.store.renew(self.hall.id, &here, self.hall.now()).await.map_err(unavailable)?.pop();
        let live = self.live()?;
        live.elsewhere = lease.map(|lease| lease.elsewhere).unwrap_or_default();
        live.show_presence();
        Ok(())
    }
}

impl Live {
    pub fn is_due(&self, now: Moment) -> bool {
        self.table().is_due(now) || self.table().was_deserted(self.last_seen, now)
    }
}

impl Hall {
    pub(crate) async fn act(self: &Arc<Self>, table: TableId, pass: Pass, tap: Tap) -> Result<Receipt, Failure> {
        let (id, hall) = (tap.id, self.clone());
        let obey = move |draft: &mut Draft, sender| {
            let fresh = tap.sent_at.is_none_or(|sent| hall.now().0.saturating_sub(sent.0) <= STALE_AFTER);
            require(fresh, "That took over two minutes to arrive, so it wasn't done. Try again if you still want it.")?;
            draft.obey(sender, &Command::try_from(&tap.command)?, tap.manner)
        };
        self.visit(table, async move |mut visit| visit.act(&pass, id, obey).await).await
    }

    pub(crate) async fn subscribe(self: &Arc<Self>, table: TableId, pass: Pass) -> Result<Feed, Failure> {
        self.visit(table, async move |mut visit| {
            let (socket, feed) = Socket::open(visit.enter(&pass).await?, pass);
            visit.attach(socket).await?;
            visit.announce().await?;
            visit.hall.hint(table);
            Ok(feed)
        })
        .await
    }

    /// Call it once the feed is dropped.
    pub(crate) async fn unsubscribe(self: &Arc<Self>, table: TableId) {
        let leave = async move |mut visit: Visit| {
            // A laptop that slept may learn only now that its sockets died long ago.
            visit.catch_up(None).await?;
            visit.announce().await?;
            visit.hall.hint(table);
            Ok(())
        };
        _ = self.visit(table, leave).await;
    }
}
