//! The least that any durable live table could do: one POST, one insert, and 400 bytes to each socket.

use anyhow::Result;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::serve::ListenerExt;
use axum::{Json, Router, http::StatusCode, routing::get, routing::post};
use parking_lot::Mutex;
use sqlx::{PgPool, postgres::PgPoolOptions};
use std::{collections::HashMap, sync::Arc};
use tokio::{net::TcpListener, sync::mpsc};
use uuid::Uuid;

struct Relay {
    pool: PgPool,
    sockets: Mutex<HashMap<Uuid, Vec<mpsc::UnboundedSender<Message>>>>,
}

#[derive(serde::Deserialize)]
struct Posted {
    table: Uuid,
}

async fn act(
    State(relay): State<Arc<Relay>>,
    Json(Posted { table }): Json<Posted>,
) -> Result<&'static str, StatusCode> {
    let message = format!("{:400}", r#"{"update":[1,{"log":[]}]}"#);
    let insert = sqlx::query("INSERT INTO relayed (table_id, message) VALUES ($1, $2)").bind(table).bind(&message);
    insert.execute(&relay.pool).await.map_err(|_| StatusCode::SERVICE_UNAVAILABLE)?;
    let message = Message::text(message);
    relay.sockets.lock().entry(table).or_default().retain(|socket| socket.send(message.clone()).is_ok());
    Ok("\"done\"")
}

async fn watch(relay: Arc<Relay>, table: Uuid, mut socket: WebSocket) {
    let (sender, mut messages) = mpsc::unbounded_channel();
    _ = sender.send(Message::text(r#"{"snapshot":null}"#));
    relay.sockets.lock().entry(table).or_default().push(sender);
    while let Some(message) = messages.recv().await {
        if socket.send(message).await.is_err() {
            return;
        }
    }
}

pub async fn serve() -> Result<()> {
    let pool = PgPoolOptions::new().max_connections(16).test_before_acquire(false);
    let pool = pool.connect(&std::env::var("DATABASE_URL")?).await?;
    sqlx::query("CREATE TABLE relayed (id bigserial PRIMARY KEY, table_id uuid, message text)").execute(&pool).await?;
    let open = async |State(relay), Path((table, _)): Path<(Uuid, String)>, upgrade: WebSocketUpgrade| {
        upgrade.read_buffer_size(1024).on_upgrade(move |socket| watch(relay, table, socket))
    };
    let router = Router::new().route("/api/act", post(act)).route("/t/{table}/{role}/socket", get(open));
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("http://{}", listener.local_addr()?);
    let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
    Ok(axum::serve(listener, router.with_state(Arc::new(Relay { pool, sockets: Mutex::default() }))).await?)
}
