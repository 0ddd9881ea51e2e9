//! All the SQL.

mod archive;
mod commit;
mod load;
mod presence;

use anyhow::{Context, Result};
use app::rules::common::log::Audience;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::{Connection, PgConnection, PgPool};
use std::time::Duration;

#[derive(Clone)]
pub struct Store {
    pool: PgPool,
}

impl Store {
    pub async fn open(options: PgConnectOptions) -> Result<Store> {
        // A pool would hide the cause of a failure behind its timeout.
        let mut first = PgConnection::connect_with(&options).await.context("can't connect to Postgres")?;
        sqlx::migrate!("../migrations").run(&mut first).await.context("can't bring the database up to date")?;
        first.close().await?;
        // Commands are retried by their id, so a dead connection costs less than testing each one.
        let pool = PgPoolOptions::new().max_connections(16).test_before_acquire(false);
        Ok(Store { pool: pool.acquire_timeout(Duration::from_secs(3)).connect_lazy_with(options) })
    }

    pub async fn is_healthy(&self) -> bool {
        let ping = sqlx::query("SELECT 1").execute(&self.pool);
        matches!(tokio::time::timeout(Duration::from_secs(3), ping).await, Ok(Ok(_)))
    }

    pub async fn sweep(&self) -> Result<()> {
        sqlx::query("DELETE FROM receipts WHERE at < now() - interval '1 day'").execute(&self.pool).await?;
        sqlx::query("DELETE FROM presence WHERE renewed_at < now() - interval '1 hour'").execute(&self.pool).await?;
        Ok(())
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}

fn audience_column(audience: Audience) -> i64 {
    match audience {
        Audience::Everyone => 0,
        Audience::GmOnly => -1,
        Audience::Seat(seat) => seat.0 as i64,
    }
}
