//! Reading.

use super::{Store, audience_column};
use anyhow::{Result, ensure};
use app::api::{LOG_PAGE, Receipt};
use app::rules::common::log::{Audience, Entry, Record, Viewer};
use app::rules::common::part::{PartKey, Parts, Stored};
use app::rules::common::{bounded::Name, id::EntryId, time::Moment};
use app::table::{Door, FORMAT, JoinCode, Table, TableId};
use serde_json::value::RawValue;
use uuid::Uuid;

/// What must be known before acting on a table that is already in memory.
pub struct Glance {
    pub version: i64,
    pub last_seen: Moment,
    pub receipt: Option<Receipt>,
}

pub(super) fn readable(format: i16) -> Result<()> {
    ensure!(format <= FORMAT, "this table was saved by a newer Emberclock (format {format})");
    Ok(())
}

/// One statement, so that the parts and the version belong together.
pub(super) async fn load(database: impl sqlx::PgExecutor<'_>, id: TableId) -> Result<Option<(i64, Table)>> {
    let query = sqlx::query_as(
        "SELECT version, rules, name, parts.id, format, value::text
             FROM tables JOIN parts ON table_id = tables.id WHERE tables.id = $1",
    );
    let rows: Vec<(i64, String, String, i64, i16, String)> = query.bind(id.0).fetch_all(database).await?;
    let Some((version, rules, ..)) = rows.first() else { return Ok(None) };
    let (version, mut table) = (*version, Table::blank(rules.parse()?));
    for (.., name, id, format, value) in rows {
        readable(format)?;
        table.write(&PartKey(name, id as u64), Some(&Stored(RawValue::from_string(value)?.into())))?;
    }
    Ok(Some((version, table)))
}

impl Store {
    pub async fn glance(&self, table: TableId, command: Option<Uuid>) -> Result<Option<Glance>> {
        let query = sqlx::query_as(
            "SELECT version, last_seen_ms, (SELECT receipt::text FROM receipts WHERE table_id = $1 AND id = $2)
             FROM tables WHERE id = $1",
        );
        let row: Option<(i64, i64, Option<String>)> =
            query.bind(table.0).bind(command).fetch_optional(&self.pool).await?;
        let Some((version, last_seen, receipt)) = row else { return Ok(None) };
        let receipt = receipt.as_deref().map(serde_json::from_str).transpose()?;
        Ok(Some(Glance { version, last_seen: Moment(last_seen), receipt }))
    }

    pub async fn load(&self, id: TableId) -> Result<Option<(i64, Table)>> {
        load(&self.pool, id).await
    }

    /// Newest first.
    pub async fn log_page(&self, table: TableId, viewer: Viewer, before: Option<EntryId>) -> Result<Vec<Entry>> {
        let seat = if let Viewer::Player(seat) = viewer { Audience::Seat(seat) } else { Audience::Everyone };
        let query = sqlx::query_as(
            "SELECT format, record::text, struck FROM log
             WHERE table_id = $1 AND id < $2 AND ($3 OR audience IN (0, $4)) ORDER BY id DESC LIMIT $5",
        );
        let query = query.bind(table.0).bind(before.and_then(|id| i64::try_from(id.0).ok()).unwrap_or(i64::MAX));
        let query = query.bind(viewer == Viewer::Gm).bind(audience_column(seat)).bind(LOG_PAGE as i64);
        let rows: Vec<(i16, String, bool)> = query.fetch_all(&self.pool).await?;
        let mut entries = Vec::new();
        for (format, record, struck) in rows {
            readable(format)?;
            entries.extend(serde_json::from_str::<Record>(&record)?.shown_to(viewer, struck));
        }
        Ok(entries)
    }

    pub async fn table_with(&self, code: &JoinCode) -> Result<Option<TableId>> {
        let query = sqlx::query_scalar("SELECT id FROM tables WHERE code = $1").bind(code.to_string());
        Ok(query.fetch_optional(&self.pool).await?.map(TableId))
    }

    /// The names and doors of these tables, the most recently played first.
    pub async fn doors(&self, tables: &[TableId]) -> Result<Vec<(TableId, Name, Door)>> {
        let query = sqlx::query_as(
            "SELECT tables.id, name.value::text, door.value::text FROM tables
             JOIN parts name ON name.table_id = tables.id AND name.name = 'name'
             JOIN parts door ON door.table_id = tables.id AND door.name = 'door'
             WHERE tables.id = ANY($1) ORDER BY last_seen_ms DESC",
        );
        let ids: Vec<Uuid> = tables.iter().map(|table| table.0).collect();
        let rows: Vec<(Uuid, String, String)> = query.bind(ids).fetch_all(&self.pool).await?;
        let read = |(id, name, door): (Uuid, String, String)| {
            Ok((TableId(id), serde_json::from_str(&name)?, serde_json::from_str(&door)?))
        };
        rows.into_iter().map(read).collect()
    }
}
