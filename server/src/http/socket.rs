//! A screen's socket. It only carries news out: commands go through server functions.

use super::{Caller, Site, screens::Address};
use crate::hall::{Feed, Pass};
use app::api::Failure;
use app::table::{Dispatch, TableId};
use axum::extract::Path;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use std::{time::Duration, time::Instant};
use tokio::time::{interval, timeout};

const PING_EVERY: Duration = Duration::from_secs(10);
/// A phone that has answered no ping for this long is no longer present.
const SILENCE: Duration = Duration::from_secs(25);
/// Screens send nothing but pongs.
const LARGEST_MESSAGE: usize = 1024;

pub async fn open(
    caller: Caller,
    Path(address): Path<Address>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    // Browsers send cookies with a socket that any site opens.
    let origin = headers.get(header::ORIGIN).map(|origin| Uri::try_from(origin.as_bytes()).ok());
    let is_public = caller
        .site
        .options
        .public_url
        .as_ref()
        .is_some_and(|url| headers.get(header::ORIGIN).is_some_and(|origin| origin == url));
    if !is_public && origin.is_some_and(|origin| origin.as_ref().and_then(Uri::authority) != caller.host.as_ref()) {
        return (StatusCode::FORBIDDEN, "That socket was opened by another site.").into_response();
    }
    let Ok((table, pass)) = address.pass(&caller) else { return StatusCode::NOT_FOUND.into_response() };
    let upgrade = upgrade.read_buffer_size(LARGEST_MESSAGE).max_message_size(LARGEST_MESSAGE);
    upgrade.on_upgrade(move |socket| serve(caller.site, table, pass, socket))
}

async fn serve(Site { hall, closing, .. }: Site, table: TableId, pass: Pass, mut socket: WebSocket) {
    match hall.subscribe(table, pass).await {
        Ok(feed) => {
            if closing.run_until_cancelled(relay(feed, &mut socket)).await.is_some() {
                hall.unsubscribe(table).await;
            }
        }
        Err(failure) => {
            let why = if matches!(failure, Failure::Refused(_)) {
                Dispatch::Dismissed
            } else {
                Dispatch::Trouble(failure.to_string())
            };
            _ = socket.send(Message::text(serde_json::json!(why).to_string())).await;
        }
    }
    _ = timeout(PING_EVERY, socket.send(Message::Close(None))).await;
}

async fn relay(mut feed: Feed, socket: &mut WebSocket) {
    let (mut pings, mut heard) = (interval(PING_EVERY), Instant::now());
    loop {
        let outgoing = tokio::select! {
            news = feed.messages.recv() => news.map(Message::text),
            _ = pings.tick() => (heard.elapsed() < SILENCE).then(|| Message::Ping(Default::default())),
            incoming = socket.recv() => match incoming {
                None | Some(Err(_) | Ok(Message::Close(_))) => None,
                Some(Ok(_)) => {
                    heard = Instant::now();
                    continue;
                }
            },
        };
        let Some(message) = outgoing else { return };
        if !matches!(timeout(SILENCE, socket.send(message)).await, Ok(Ok(()))) {
            return;
        }
    }
}
