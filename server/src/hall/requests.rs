//! What screens ask of a live table.

use super::live::Socket;
use super::{Feed, Hall, Pass};
use crate::secret::{Secret, fresh_code};
use app::api::{Failure, LOG_PAGE, LinkKind, Receipt, Tap, paths};
use app::rules::common::prelude::*;
use app::rules::common::time::MINUTE;
use app::rules::common::update::Additions;
use app::table::{Access, Command, Delivery, Dispatch, Draft, KeyHash, Snapshot, Stamp, Table, TableId};
use std::sync::Arc;
use uuid::Uuid;

/// A command that took longer than this to arrive was meant for a moment that has passed.
const STALE_AFTER: i64 = 2 * MINUTE;
/// The entries that a phone's page comes with. Its socket brings a whole page of them.
const ENTRIES_AT_FIRST: usize = 8;

/// What a page starts from.
pub struct Opening {
    pub snapshot: Snapshot,
    pub stamp: Option<Stamp>,
    /// What became of the command that led to the page.
    pub receipt: Option<Receipt>,
}

impl Hall {
    pub async fn act(self: &Arc<Self>, table: TableId, pass: Pass, tap: Tap) -> Result<Receipt, Failure> {
        let (id, hall) = (tap.id, self.clone());
        let obey = move |draft: &mut Draft, sender| {
            let fresh = tap.sent_at.is_none_or(|sent| hall.now().0.saturating_sub(sent.0) <= STALE_AFTER);
            require(fresh, "That took over two minutes to arrive, so it wasn't done. Try again if you still want it.")?;
            hall.most.at_a_table().check_texts(&tap.command)?;
            draft.obey(sender, &Command::try_from(&tap.command)?, tap.manner)
        };
        self.visit(table, async move |mut visit| visit.act(&pass, id, obey).await).await
    }

    pub(crate) async fn deliver(
        self: &Arc<Self>,
        table: TableId,
        pass: Pass,
        id: Uuid,
        delivery: Delivery,
        replacing: Option<CreatureId>,
        additions: Additions,
    ) -> Result<Receipt, Failure> {
        let deliver = move |draft: &mut Draft, sender| draft.deliver(sender, &delivery, replacing, additions);
        self.visit(table, async move |mut visit| visit.act(&pass, id, deliver).await).await
    }

    /// The table as it is now, and who is looking at it.
    pub(crate) async fn read(self: &Arc<Self>, table: TableId, pass: Pass) -> Result<(Table, Viewer), Failure> {
        self.visit(table, async move |mut visit| {
            let viewer = visit.enter(&pass).await?;
            visit.charge(viewer)?;
            Ok((visit.live()?.table().clone(), viewer))
        })
        .await
    }

    /// `Err` holds what the pass did open.
    pub(crate) async fn page(
        self: &Arc<Self>,
        table: TableId,
        pass: Pass,
        command: Option<Uuid>,
    ) -> Result<Result<Opening, Access>, Failure> {
        self.visit(table, async move |mut visit| {
            let receipt = visit.catch_up(command).await?;
            let viewer = match pass.access(&visit.live()?.table().door) {
                Access::As(viewer) => viewer,
                access => return Ok(Err(access)),
            };
            let (sections, stamp) = visit.live()?.screens.opening_for(viewer);
            let entries = if matches!(viewer, Viewer::Player(_)) { ENTRIES_AT_FIRST } else { LOG_PAGE };
            Ok(Ok(Opening { snapshot: visit.snapshot(viewer, sections, entries).await?, stamp, receipt }))
        })
        .await
    }

    /// No change can come between the snapshot and the subscription: both happen in one turn of the queue.
    pub async fn subscribe(self: &Arc<Self>, table: TableId, pass: Pass, held: Option<Stamp>) -> Result<Feed, Failure> {
        let full = |_| Failure::TooMany(format!("This server is full: it takes {} open screens.", self.most.sockets));
        let place = self.sockets.clone().try_acquire_owned().map_err(full)?;
        let _turn = self.doorway().await?;
        self.visit(table, async move |mut visit| {
            let (viewer, most) = (visit.enter(&pass).await?, visit.hall.most.sockets_each);
            visit.live()?.drop_closed_sockets();
            if visit.live()?.sockets.iter().filter(|socket| socket.viewer == viewer).count() >= most {
                return Err(Failure::TooMany(format!("One seat can have {most} screens open. Close one.")));
            }
            let (socket, feed) = Socket::open(viewer, pass, place);
            let sections = visit.live()?.screens.sections_for(viewer, held.as_ref());
            socket.send(&Dispatch::Snapshot(visit.snapshot(viewer, sections, LOG_PAGE).await?));
            let live = visit.live()?;
            live.sockets.push(socket);
            if live.sockets.len() > 1 && live.elsewhere.is_empty() {
                // The table already has its lease, and no other server to tell.
                live.show_presence();
            } else {
                // The next round makes up for it, and a full disk is no reason not to show the table.
                _ = visit.announce(true).await;
            }
            Ok(feed)
        })
        .await
    }

    /// Call it once the feed is dropped.
    pub async fn unsubscribe(self: &Arc<Self>, table: TableId) {
        let leave = async move |mut visit: super::Visit| {
            // A laptop that slept may learn only now that its sockets died long ago.
            visit.catch_up(None).await?;
            visit.announce(true).await
        };
        // Without a turn, the next round notices that it has gone.
        if let Ok(_turn) = self.doorway().await {
            _ = self.visit(table, leave).await;
        }
    }

    /// Gives the device's new key. `held` is the one that it has, if that is a player's.
    pub(crate) async fn join(
        self: &Arc<Self>,
        table: TableId,
        name: Name,
        held: Option<KeyHash>,
    ) -> Result<(Secret, Access), Failure> {
        let key = Secret::fresh();
        let hash = key.hash();
        let join = move |draft: &mut Draft| draft.join(&name, hash.clone(), held.as_ref());
        Ok((key, self.visit(table, async move |mut visit| visit.change(join).await).await?))
    }

    pub(crate) async fn open_link(self: &Arc<Self>, table: TableId, key: KeyHash) -> Result<(), Failure> {
        let open = move |draft: &mut Draft| {
            draft.open_link(&key);
            Ok(())
        };
        self.visit(table, async move |mut visit| visit.change(open).await).await
    }

    /// Gives the new link's path, and the secret in it. With no pass, it is the operator asking for the GM.
    pub(crate) async fn new_link(
        self: &Arc<Self>,
        table: TableId,
        pass: Option<Pass>,
        kind: LinkKind,
    ) -> Result<(String, Secret), Failure> {
        let mint = move |draft: &mut Draft| {
            let viewer = pass.as_ref().map_or(Ok(Viewer::Gm), |pass| pass.viewer(&draft.table().door))?;
            require(viewer == Viewer::Gm || !matches!(kind, LinkKind::Join | LinkKind::Display), GM_ONLY)?;
            let asking = pass.as_ref().and_then(Pass::key);
            let (secret, code) = (Secret::fresh(), fresh_code());
            match kind {
                LinkKind::Device => draft.add_link(viewer, secret.hash(), asking),
                LinkKind::OnlyDevice => {
                    draft.sign_others_out(viewer, asking);
                    draft.add_link(viewer, secret.hash(), asking);
                }
                LinkKind::ThisDevice => draft.renew_key(asking.ok_or(Refusal::gone("key"))?, &secret.hash()),
                LinkKind::Join => draft.set_code(code.clone()),
                LinkKind::Display => draft.set_display(secret.expose().into()),
            }
            let path = match kind {
                LinkKind::Device | LinkKind::OnlyDevice | LinkKind::ThisDevice => paths::key(table, secret.expose()),
                LinkKind::Join => paths::join(&code),
                LinkKind::Display => paths::display(table, secret.expose()),
            };
            Ok((path, secret))
        };
        let link = self.visit(table, async move |mut visit| visit.change(mint).await).await?;
        // Sockets that it shuts out may be on servers that this one doesn't know of.
        self.hint(table);
        Ok(link)
    }

    /// After a table is deleted, so that its screens are told on every server.
    pub(crate) async fn vacate(self: &Arc<Self>, table: TableId) {
        self.refresh(table).await;
        self.hint(table);
    }
}
