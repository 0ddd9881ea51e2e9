//! Making tables, and getting in at their doors.

use super::{Hall, Pass, unavailable};
use crate::secret::{Secret, fresh_code};
use app::api::{Failure, LinkKind, Receipt, paths};
use app::rules::common::log::{Entry, Viewer};
use app::rules::common::refusal::{Refusal, require};
use app::rules::common::{bounded::Name, id::EntryId};
use app::table::{Access, Door, Draft, JoinCode, RuleSet, Snapshot, TableId};
use std::sync::Arc;
use uuid::Uuid;

/// Fresh codes to try, should one be taken.
pub(super) const CODES_TO_TRY: usize = 10;

impl Hall {
    /// Gives the table, and its GM's key. With no name, it is the sample table.
    pub(crate) async fn create(&self, name: Option<Name>, rules: RuleSet) -> Result<(TableId, Secret), Failure> {
        let (id, key, now) = (TableId(Uuid::new_v4()), Secret::fresh(), self.now());
        for _ in 0..CODES_TO_TRY {
            let change = {
                let mut faces = |die| (self.sources.face)(die);
                let mut draft = match &name {
                    Some(name) => Draft::founding(name.clone(), rules, now, &mut faces)?,
                    None => Draft::sample(rules, now, &mut faces)?,
                };
                draft.add_key(Viewer::Gm, key.hash());
                draft.set_code(fresh_code());
                draft.set_display(Secret::fresh().expose().into());
                draft.finish(None)
            };
            if self.store.create(id, &change, now, name.is_none()).await.map_err(unavailable)? {
                return Ok((id, key));
            }
        }
        Err(unavailable(anyhow::anyhow!("no free join code was found")))
    }

    pub(crate) async fn door(&self, table: TableId) -> Result<(Name, Door), Failure> {
        let found = self.store.doors(&[table]).await.map_err(unavailable)?.pop();
        found.map(|(_, name, door)| (name, door)).ok_or_else(super::no_such_table)
    }

    pub(crate) async fn table_with(&self, code: &JoinCode) -> Result<TableId, Failure> {
        let unknown = Refusal::new(format!("No table has the code {code}. Check it with your GM."));
        Ok(self.store.table_with(code).await.map_err(unavailable)?.ok_or(unknown)?)
    }

    pub(crate) async fn join(self: &Arc<Self>, table: TableId, name: Name) -> Result<Secret, Failure> {
        let key = Secret::fresh();
        let hash = key.hash();
        self.visit(table, async move |mut visit| visit.change(|draft| draft.join(&name, hash.clone())).await).await?;
        Ok(key)
    }

    /// What a page starts from, and what became of the command that led to it. `Err` holds what the pass did open.
    pub(crate) async fn page(
        self: &Arc<Self>,
        table: TableId,
        pass: Pass,
        command: Option<Uuid>,
    ) -> Result<Result<(Snapshot, Option<Receipt>), Access>, Failure> {
        self.visit(table, async move |mut visit| {
            let receipt = visit.catch_up(command).await?;
            match pass.access(&visit.live()?.table().door) {
                Access::As(viewer) => Ok(Ok((visit.snapshot(viewer).await?, receipt))),
                access => Ok(Err(access)),
            }
        })
        .await
    }

    pub(crate) async fn earlier(&self, table: TableId, pass: &Pass, before: EntryId) -> Result<Vec<Entry>, Failure> {
        let viewer = pass.viewer(&self.door(table).await?.1)?;
        self.store.log_page(table, viewer, Some(before)).await.map_err(unavailable)
    }

    /// Gives the new link's path, and the secret in it.
    pub(crate) async fn new_link(
        self: &Arc<Self>,
        table: TableId,
        pass: Pass,
        kind: LinkKind,
    ) -> Result<(String, Secret), Failure> {
        let mint = move |draft: &mut Draft| {
            let (viewer, secret, code) = (pass.viewer(&draft.table().door)?, Secret::fresh(), fresh_code());
            require(
                viewer == Viewer::Gm || matches!(kind, LinkKind::Device | LinkKind::OnlyDevice),
                "Only the GM can do that.",
            )?;
            match kind {
                LinkKind::Device => draft.add_key(viewer, secret.hash()),
                LinkKind::OnlyDevice => draft.replace_keys(viewer, secret.hash()),
                LinkKind::Join => draft.set_code(code.clone()),
                LinkKind::Display => draft.set_display(secret.expose().into()),
            }
            let path = match kind {
                LinkKind::Device | LinkKind::OnlyDevice => paths::key(table, secret.expose()),
                LinkKind::Join => paths::join(&code),
                LinkKind::Display => paths::display(table, secret.expose()),
            };
            Ok((path, secret))
        };
        self.visit(table, async move |mut visit| visit.change(mint).await).await
    }
}
