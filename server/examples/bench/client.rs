//! A person's browser: server functions and a socket, with a cookie.

use anyhow::{Context, Result, ensure};
use app::api::Receipt;
use futures::StreamExt;
use reqwest::{RequestBuilder, header, redirect};
use serde_json::{Value, json};
use std::sync::LazyLock;
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::{client::IntoClientRequest, protocol::WebSocketConfig};
use uuid::Uuid;

static HTTP: LazyLock<reqwest::Client> = LazyLock::new(|| {
    reqwest::Client::builder().no_proxy().redirect(redirect::Policy::none()).build().expect("it has no TLS to set up")
});

#[derive(Clone)]
pub struct Person {
    pub address: String,
    pub table: String,
    /// What follows the table's id in their page's path.
    pub screen: String,
    pub cookie: String,
}

impl Person {
    /// Posts one of the forms that give a key.
    pub async fn enter(address: &str, function: &str, fields: &[(&str, &str)], screen: &str) -> Result<Person> {
        let response = HTTP.post(format!("http://{address}/api/{function}")).form(fields).send().await?;
        let cookie = response.headers().get(header::SET_COOKIE).context("no key was given")?.to_str()?;
        let cookie = cookie.split(';').next().unwrap_or_default().into();
        Ok(Person { address: address.into(), table: response.json().await?, screen: screen.into(), cookie })
    }

    pub fn path(&self) -> String {
        format!("/t/{}/{}", self.table, self.screen)
    }

    /// For their page, or for something under it.
    pub fn get(&self, under: &str) -> RequestBuilder {
        HTTP.get(format!("http://{}{}{under}", self.address, self.path())).header(header::COOKIE, &self.cookie)
    }

    pub fn post(&self, path: &str) -> RequestBuilder {
        HTTP.post(format!("http://{}{path}", self.address)).header(header::COOKIE, &self.cookie)
    }

    pub fn request(&self, command: &Value) -> RequestBuilder {
        let role = if self.screen == "gm" { "gm" } else { "player" };
        let envelope = json!({ "id": Uuid::new_v4(), "command": command });
        self.post("/api/act").json(&json!({ "table": self.table, "role": role, "envelope": envelope }))
    }

    pub async fn act(&self, command: Value) -> Result<()> {
        let receipt: Receipt = self.request(&command).send().await?.json().await?;
        ensure!(receipt == Receipt::Done, "{command} was {receipt:?}");
        Ok(())
    }

    pub async fn dial(&self) -> Result<WebSocketStream<TcpStream>> {
        let mut request = format!("ws://{}{}/socket", self.address, self.path()).into_client_request()?;
        request.headers_mut().insert(header::COOKIE, self.cookie.parse()?);
        let (stream, config) = (TcpStream::connect(&self.address).await?, WebSocketConfig::default());
        Ok(tokio_tungstenite::client_async_with_config(request, stream, Some(config.read_buffer_size(2048))).await?.0)
    }

    pub async fn sections(&self) -> Result<Value> {
        let first = self.dial().await?.next().await.context("the socket closed")??;
        Ok(serde_json::from_str::<Value>(first.to_text()?)?["snapshot"]["sections"].take())
    }
}
