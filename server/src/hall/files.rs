//! Imports, exports and restores. Their slow work is done on threads of its own, outside any table's queue.

use super::admission::CODES_TO_TRY;
use super::{Hall, Pass, no_such_table, unavailable};
use crate::secret::{Secret, fresh_code};
use app::api::{Failure, Receipt};
use app::rules::common::prelude::*;
use app::table::{Archive, Delivery, Table, TableId};
use std::sync::Arc;
use uuid::Uuid;

impl Hall {
    /// The table as it is now, and who is looking at it.
    pub(crate) async fn read(self: &Arc<Self>, table: TableId, pass: Pass) -> Result<(Table, Viewer), Failure> {
        self.visit(table, async move |mut visit| {
            let viewer = visit.enter(&pass).await?;
            Ok((visit.live()?.table().clone(), viewer))
        })
        .await
    }

    /// Only so much of it runs at once, which leaves a core for play.
    pub(crate) async fn aside<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let turn = self.side_work.clone().acquire_owned().await.map_err(unavailable)?;
        let done = tokio::task::spawn_blocking(move || (work(), turn).0).await;
        done.map_err(|_| {
            Refusal::new("That file could not be read, through a fault in Emberclock. Nothing was changed.").into()
        })
    }

    pub(crate) async fn deliver(
        self: &Arc<Self>,
        table: TableId,
        pass: Pass,
        id: Uuid,
        delivery: Delivery,
        replacing: Option<CreatureId>,
    ) -> Result<Receipt, Failure> {
        self.visit(table, async move |mut visit| {
            visit.act(&pass, id, |draft, sender| draft.deliver(sender, &delivery, replacing)).await
        })
        .await
    }

    pub(crate) async fn export(&self, table: TableId) -> Result<Vec<u8>, Failure> {
        let archive = self.store.export(table, self.now()).await.map_err(unavailable)?.ok_or_else(no_such_table)?;
        self.aside(|| archive.write()).await?.map_err(unavailable)
    }

    /// Gives the new table, and its GM's key.
    pub(crate) async fn restore(&self, file: axum::body::Bytes) -> Result<(TableId, Secret), Failure> {
        let mut archive = self.aside(move || Archive::read(&app::import::decode(&file)?)).await??;
        archive.exported_at = archive.exported_at.min(self.now());
        let (id, key) = (TableId(Uuid::new_v4()), Secret::fresh());
        for _ in 0..CODES_TO_TRY {
            archive.table.door.fit(key.hash(), fresh_code(), Secret::fresh().expose().into());
            if self.store.restore(id, &archive).await.map_err(unavailable)? {
                return Ok((id, key));
            }
        }
        Err(unavailable(anyhow::anyhow!("no free join code was found")))
    }

    /// For good. `name` must be the table's, typed out.
    pub(crate) async fn delete(self: &Arc<Self>, table: TableId, pass: Pass, name: String) -> Result<(), Failure> {
        self.visit(table, async move |mut visit| {
            require(visit.enter(&pass).await? == Viewer::Gm, "Only the GM can do that.")?;
            require(
                visit.live()?.table().name.is(name.trim()),
                "That isn't this table's name, so nothing was deleted.",
            )?;
            visit.hall.store.delete(table).await.map_err(unavailable)?;
            visit.vacate();
            visit.hall.hint(table);
            Ok(())
        })
        .await
    }
}
