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

macro_rules! commit {
    ($($more:expr),*) => {
        concat!(
            "WITH bumped AS (
                UPDATE tables SET version = version + 1, code = $3, last_seen_ms = greatest(last_seen_ms, $4)
                WHERE id = $1 AND version = $2 AND NOT EXISTS (SELECT FROM receipts WHERE table_id = $1 AND id = $6)
                RETURNING id
            ), receipted AS (
                INSERT INTO receipts SELECT id, $6, $5, '\"done\"' FROM bumped WHERE $6::uuid IS NOT NULL
            ), written AS (
                INSERT INTO parts SELECT $1, name, part.id, $5, value::json, $2 + 1
                FROM bumped, unnest($7::text[], $8::bigint[], $9::text[]) AS part (name, id, value)
                ON CONFLICT (table_id, name, id) DO UPDATE SET format = $5, value = excluded.value, version = $2 + 1
            ), logged AS (
                INSERT INTO log SELECT $1, entry.id, audience, false, $5, record::json, $13
                FROM bumped, unnest($10::bigint[], $11::bigint[], $12::text[]) AS entry (id, audience, record)
            )",
            $($more,)*
            " SELECT EXISTS (SELECT FROM bumped)"
        )
    };
}

/// Each row is looked up by itself. Given a join, the planner may choose to read all of the table's parts.
macro_rules! removing {
    () => {
        ", removed AS (
            DELETE FROM parts WHERE ctid = ANY(ARRAY(
                SELECT (SELECT ctid FROM parts WHERE table_id = $1 AND name = gone.name AND id = gone.id)
                FROM bumped, unnest($14::text[], $15::bigint[]) AS gone (name, id)
            ))
        )"
    };
}

// Postgres sets up every clause on every run, whether or not it has rows, so each statement has only what it needs.
const WRITING: &str = commit!();
const REMOVING: &str = commit!(removing!());
const STRIKING: &str = commit!(
    removing!(),
    ", struck AS (
        UPDATE log SET struck = (id = ANY($17)), restruck = $2 + 1
        WHERE EXISTS (SELECT FROM bumped) AND table_id = $1 AND id = ANY($16)
    )"
);

pub async fn commit(
    database: impl PgExecutor<'_>,
    (table, version): At,
    change: &Change,
    now: Moment,
    command: Option<Uuid>,
) -> Result<bool> {
    let (records, parts) = (&change.records, || change.parts.iter());
    let written: Vec<_> = parts().filter_map(|(key, value)| Some((key, value.as_ref()?.0.get()))).collect();
    let removed: Vec<_> = parts().filter(|(_, value)| value.is_none()).map(|(key, _)| key).collect();
    let struck: BTreeMap<i64, bool> = change.struck.iter().map(|(mark, struck)| (mark.0.0 as i64, *struck)).collect();
    let (removes, strikes) = (!removed.is_empty(), !struck.is_empty());
    let statement = match (removes, strikes) {
        (_, true) => STRIKING,
        (true, false) => REMOVING,
        (false, false) => WRITING,
    };
    let mut query = sqlx::query_scalar(statement)
        .bind(table.0)
        .bind(version)
        .bind(change.table.door.code.to_string())
        .bind(now.0)
        .bind(FORMAT)
        .bind(command)
        .bind(Vec::from_iter(written.iter().map(|(key, _)| key.0.as_str())))
        .bind(Vec::from_iter(written.iter().map(|(key, _)| key.1 as i64)))
        .bind(Vec::from_iter(written.iter().map(|(_, value)| *value)))
        .bind(Vec::from_iter(records.iter().map(|record| record.id.0 as i64)))
        .bind(Vec::from_iter(records.iter().map(|record| audience_column(record.audience))))
        .bind(records.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?)
        .bind(change.table.session.number as i32);
    if removes || strikes {
        query = query
            .bind(Vec::from_iter(removed.iter().map(|key| key.0.as_str())))
            .bind(Vec::from_iter(removed.iter().map(|key| key.1 as i64)));
    }
    if strikes {
        query = query
            .bind(Vec::from_iter(struck.keys().copied()))
            .bind(Vec::from_iter(struck.iter().filter(|(_, struck)| **struck).map(|(id, _)| *id)));
    }
    Ok(query.fetch_one(database).await?)
}

pub async fn file_receipt(
    database: impl PgExecutor<'_>,
    (table, version): At,
    command: Uuid,
    receipt: &Receipt,
) -> Result<bool> {
    let insert = sqlx::query(
        "INSERT INTO receipts SELECT id, $3, $4, $5::json FROM tables WHERE id = $1 AND version = $2
         FOR KEY SHARE ON CONFLICT DO NOTHING",
    );
    let insert = insert.bind(table.0).bind(version).bind(command).bind(FORMAT).bind(serde_json::to_string(receipt)?);
    Ok(insert.execute(database).await?.rows_affected() == 1)
}
