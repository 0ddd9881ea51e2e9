//! Writing. A change, its log entries and its receipt go in one statement.

use super::audience_column;
use crate::hall::ledger::At;
use anyhow::Result;
use app::api::Receipt;
use app::rules::common::time::Moment;
use app::table::{Change, FORMAT};
use sqlx::PgExecutor;
use std::collections::BTreeMap;
use uuid::Uuid;

const COMMIT: &str = "
    WITH bumped AS (
        UPDATE tables SET version = version + 1, code = $3, last_seen_ms = greatest(last_seen_ms, $4)
        WHERE id = $1 AND version = $2 AND NOT EXISTS (SELECT FROM receipts WHERE table_id = $1 AND id = $14)
        RETURNING id
    ), part AS (
        SELECT * FROM unnest($6::text[], $7::bigint[], $8::text[]) AS part (name, id, value)
    ), written AS (
        INSERT INTO parts SELECT bumped.id, name, part.id, $5, value::json, $2 + 1 FROM bumped, part WHERE value IS NOT NULL
        ON CONFLICT (table_id, name, id) DO UPDATE SET format = excluded.format, value = excluded.value, version = $2 + 1
    ), removed AS (
        DELETE FROM parts USING bumped, part
        WHERE table_id = $1 AND parts.name = part.name AND parts.id = part.id AND part.value IS NULL
    ), logged AS (
        INSERT INTO log SELECT bumped.id, entry.id, audience, false, $5, record::json, $15
        FROM bumped, unnest($9::bigint[], $10::bigint[], $11::text[]) AS entry (id, audience, record)
    ), struck AS (
        UPDATE log SET struck = (log.id = ANY($13)), restruck = $2 + 1 FROM bumped WHERE table_id = $1 AND log.id = ANY($12)
    ), receipted AS (
        INSERT INTO receipts SELECT id, $14, $5, '\"done\"' FROM bumped WHERE $14::uuid IS NOT NULL
    )
    SELECT EXISTS (SELECT FROM bumped)";

pub async fn commit(
    database: impl PgExecutor<'_>,
    (table, version): At,
    change: &Change,
    now: Moment,
    command: Option<Uuid>,
) -> Result<bool> {
    let Change { parts, records, .. } = change;
    let struck: BTreeMap<i64, bool> = change.struck.iter().map(|(mark, struck)| (mark.0.0 as i64, *struck)).collect();
    let query = sqlx::query_scalar(COMMIT)
        .bind(table.0)
        .bind(version)
        .bind(change.table.door.code.to_string())
        .bind(now.0)
        .bind(FORMAT)
        .bind(parts.iter().map(|(key, _)| key.0.as_str()).collect::<Vec<_>>())
        .bind(parts.iter().map(|(key, _)| key.1 as i64).collect::<Vec<_>>())
        .bind(parts.iter().map(|(_, value)| value.as_ref().map(|value| value.0.get())).collect::<Vec<_>>())
        .bind(records.iter().map(|record| record.id.0 as i64).collect::<Vec<_>>())
        .bind(records.iter().map(|record| audience_column(record.audience)).collect::<Vec<_>>())
        .bind(records.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?)
        .bind(struck.keys().copied().collect::<Vec<_>>())
        .bind(struck.iter().filter(|(_, struck)| **struck).map(|(id, _)| *id).collect::<Vec<_>>())
        .bind(command)
        .bind(change.table.session.number as i32);
    Ok(query.fetch_one(database).await?)
}

pub async fn file_receipt(
    database: impl PgExecutor<'_>,
    (table, version): At,
    command: Uuid,
    receipt: &Receipt,
) -> Result<bool> {
    let insert = sqlx::query(
        "INSERT INTO receipts SELECT id, $3, $4, $5::json FROM tables WHERE id = $1 AND version = $2 ON CONFLICT DO NOTHING",
    );
    let insert = insert.bind(table.0).bind(version).bind(command).bind(FORMAT).bind(serde_json::to_string(receipt)?);
    Ok(insert.execute(database).await?.rows_affected() == 1)
}
