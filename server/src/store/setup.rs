//! What a database has to be, and what is done to it, before a server plays on it.

use super::{Address, MIGRATIONS, backup, upgrade};
use anyhow::{Context, Result, anyhow, ensure};
use sqlx::{Executor, PgConnection, migrate::MigrateError};

/// The first with `plan_cache_mode`.
const OLDEST_POSTGRES: i32 = 12;

/// Every other value waits for the disk, and some for a standby too.
const DURABLE: &str =
    "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'";

/// The key of an advisory lock that every server's connections share, and that a restore takes alone.
const SERVED: i64 = 0x456d_6265_7263_6c6b;

/// An action is acknowledged only once it is on disk, whatever the operator's default.
pub async fn make_durable(connection: &mut PgConnection) -> sqlx::Result<()> {
    connection.execute(DURABLE).await.map(drop)
}

/// It waits for a restore that is under way.
pub async fn mark_as_served(connection: &mut PgConnection) -> sqlx::Result<()> {
    sqlx::query("SELECT pg_advisory_lock_shared($1)").bind(SERVED).execute(connection).await.map(drop)
}

/// No server can start on it until this transaction ends.
pub async fn require_unserved(transaction: &mut PgConnection) -> Result<()> {
    let lock = sqlx::query_scalar("SELECT pg_try_advisory_xact_lock($1)").bind(SERVED);
    let is_free: bool = lock.fetch_one(transaction).await?;
    ensure!(is_free, "an Emberclock server is using this database. Stop it first. Nothing was changed");
    Ok(())
}

async fn require_fit(database: &mut PgConnection) -> Result<()> {
    let settings = "SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding')";
    let (version, encoding): (i32, String) = sqlx::query_as(settings).fetch_one(database).await?;
    ensure!(version >= OLDEST_POSTGRES, "this is Postgres {version}, and Emberclock needs {OLDEST_POSTGRES} or later");
    ensure!(
        encoding == "UTF8",
        "this database's encoding is {encoding}, and Emberclock needs UTF8 to hold what people type. Make one with \
         `createdb --encoding=UTF8 --template=template0`, and move any tables with `backup` and `restore`"
    );
    Ok(())
}

pub fn newest_schema() -> i64 {
    MIGRATIONS.iter().map(|migration| migration.version).max().unwrap_or(0)
}

/// None, if Emberclock has never used it.
pub async fn schema_of(database: &mut PgConnection) -> Result<Option<i64>> {
    let is_used = sqlx::query_scalar("SELECT to_regclass('_sqlx_migrations') IS NOT NULL");
    if !is_used.fetch_one(&mut *database).await? {
        return Ok(None);
    }
    Ok(sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations").fetch_one(database).await?)
}

pub async fn migrate(database: &mut PgConnection) -> Result<()> {
    require_fit(database).await?;
    MIGRATIONS.run(&mut *database).await.map_err(|error| match error {
        MigrateError::VersionMissing(version) => {
            anyhow!(
                "a newer Emberclock has used this database (schema {version}). Nothing was changed: run that version"
            )
        }
        error => anyhow!(error).context("can't bring the database up to date"),
    })?;
    upgrade::outdated_tables(database).await
}

/// Nobody else backs the private database up.
pub async fn back_up_before_migrating(address: &Address, database: &mut PgConnection) -> Result<()> {
    let outdated = schema_of(database).await?.filter(|schema| *schema < newest_schema());
    if let (Some(folder), Some(schema)) = (&address.folder, outdated) {
        let saved = backup::save(database, &folder.join(format!("schema-{schema}.backup"))).await;
        saved.context("can't back the tables up before upgrading them. Nothing was changed")?;
    }
    Ok(())
}
