//! A database, servers on it, and people with browsers.

pub use app::api::Receipt;
pub use app::rules::common::prelude::*;
pub use app::rules::shadowdark::Command;
pub use app::rules::shadowdark::crawl::crawling::CrawlAct;
pub use app::rules::shadowdark::gear::light::{LightAct, Source};
pub use app::rules::shadowdark::view::{Scene, Sheet};
pub use app::table::{self, Desk, Dispatch, Overview, SeatAct, Section, Snapshot};
pub use serde_json::{Value, json};
pub use uuid::Uuid;

use app::rules::engine::time::{MINUTE, Moment};
use app::ui::pages::Boot;
use emberclock::{Address, Options, Server, Sources, postgres::Postgres};
use futures::StreamExt;
use reqwest::cookie::{CookieStore, Jar};
use reqwest::{Client, Response};
use serde::de::DeserializeOwned;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;
use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::{self, Message, client::IntoClientRequest};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

/// Only a test that is going to fail waits this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Club {
    pub postgres: Postgres,
    pub folder: TempDir,
    now: Arc<AtomicI64>,
}

impl Club {
    /// Runs a test, and stops Postgres whether it passes or not.
    pub async fn host(test: impl AsyncFnOnce(&Club)) {
        let folder = TempDir::new().unwrap();
        let postgres = Postgres::start(folder.path()).await.unwrap();
        let club = Club { postgres, folder, now: Arc::new(1_800_000_000_000.into()) };
        let outcome = futures::FutureExt::catch_unwind(std::panic::AssertUnwindSafe(test(&club))).await;
        club.postgres.stop().await;
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }

    /// Its dice always show 3.
    pub async fn server(&self) -> Server {
        self.server_with(&[]).await
    }

    pub async fn server_with(&self, flags: &[&str]) -> Server {
        self.server_on(self.postgres.options(), flags).await
    }

    /// A d13 makes it panic.
    pub async fn server_on(&self, database: sqlx::postgres::PgConnectOptions, flags: &[&str]) -> Server {
        let now = self.now.clone();
        let face = |die: Die| if die.sides() == 13 { panic!("a planted fault") } else { 3 };
        let sources = Sources { now: Arc::new(move || Moment(now.load(Ordering::SeqCst))), face: Arc::new(face) };
        let options =
            <Options as clap::Parser>::parse_from(["emberclock", "--bind", "127.0.0.1:0"].iter().chain(flags));
        Server::start(&options, Address { options: database, folder: None }, sources).await.unwrap()
    }

    pub async fn connect(&self) -> sqlx::PgConnection {
        <sqlx::PgConnection as sqlx::Connection>::connect_with(&self.postgres.options()).await.unwrap()
    }

    pub fn socket(&self) -> std::path::PathBuf {
        self.folder.path().join("postgres/.s.PGSQL.5432")
    }

    pub fn url(&self) -> String {
        format!("postgres:///postgres?user=emberclock&host={}", self.folder.path().join("postgres").display())
    }

    pub fn set_the_clock_back(&self, minutes: i64) {
        self.now.fetch_sub(minutes * MINUTE, Ordering::SeqCst);
    }

    /// Time passes with these servers awake.
    pub async fn wait(&self, minutes: i64, servers: &[&Server]) {
        for _ in 0..minutes {
            self.now.fetch_add(MINUTE, Ordering::SeqCst);
            futures::future::join_all(servers.iter().map(|server| server.live_tables.tick())).await;
        }
    }
}

#[derive(Clone)]
pub struct Person {
    pub base: String,
    /// The page that they are on.
    pub path: String,
    jar: Arc<Jar>,
    pub client: Client,
}

impl Person {
    pub fn at(address: impl std::fmt::Display) -> Person {
        let jar = Arc::new(Jar::default());
        let client = Client::builder().no_proxy().cookie_provider(jar.clone()).build().unwrap();
        Person { base: format!("http://{address}"), path: "/".into(), jar, client }
    }

    pub fn on(&self, address: impl std::fmt::Display) -> Person {
        Person { base: format!("http://{address}"), ..self.clone() }
    }

    pub async fn gm(address: impl std::fmt::Display) -> Person {
        let mut gm = Person::at(address);
        gm.submit("sample_table", &[]).await;
        gm
    }

    pub async fn gm_of(address: impl std::fmt::Display, rules: table::RuleSet) -> Person {
        let mut gm = Person::at(address);
        gm.submit("sample_table", &[("rules", json!(rules).as_str().unwrap())]).await;
        assert_eq!(gm.snapshot().await.rules, rules);
        gm
    }

    pub fn at_page(&self, path: &str) -> Person {
        Person { path: path.into(), ..self.clone() }
    }

    pub async fn new_link(&self, kind: &str) -> String {
        let link: Value = self.call("new_link", json!({ "kind": kind })).await.json().await.unwrap();
        link["url"].as_str().unwrap().trim_start_matches(&self.base).into()
    }

    /// The ids on the public sheets, in either rule set.
    pub async fn party(&self) -> Vec<u64> {
        self.section::<Vec<Value>>(Section::Sheets).await.iter().map(|sheet| sheet["id"].as_u64().unwrap()).collect()
    }

    /// The id of whatever the GM's screen shows under that name.
    pub async fn foe(&self, name: &str) -> u64 {
        fn find(view: &Value, name: &str) -> Option<u64> {
            match view {
                Value::Object(_) if view["name"] == name && view["id"].is_u64() => view["id"].as_u64(),
                Value::Object(all) => all.values().find_map(|each| find(each, name)),
                _ => view.as_array()?.iter().find_map(|each| find(each, name)),
            }
        }
        find(&json!(self.snapshot().await.sections), name).unwrap()
    }

    pub async fn invite(&self, name: &str) -> Person {
        let code = self.section::<Desk>(Section::Desk).await.code.to_string();
        let mut player = Person::at(self.base.trim_start_matches("http://"));
        player.submit("join_table", &[("code", &code), ("name", name)]).await;
        player
    }

    pub async fn get(&self, path: &str) -> Response {
        self.client.get(format!("{}{path}", self.base)).send().await.unwrap()
    }

    /// Posts a plain form, and gives the page that it leads to.
    pub async fn submit(&mut self, function: &str, fields: &[(&str, &str)]) -> String {
        let request = self.client.post(format!("{}/api/{function}", self.base)).header("accept", "text/html");
        let response =
            request.header("referer", format!("{}{}", self.base, self.path)).form(fields).send().await.unwrap();
        self.path = response.url().path().into();
        response.text().await.unwrap()
    }

    pub fn table(&self) -> &str {
        self.path.split('/').nth(2).unwrap()
    }

    pub async fn call(&self, function: &str, arguments: Value) -> Response {
        self.try_to_call(function, arguments).await.unwrap()
    }

    async fn try_to_call(&self, function: &str, mut arguments: Value) -> reqwest::Result<Response> {
        arguments["table"] = self.table().into();
        arguments["role"] = if self.path.ends_with("/gm") { "gm" } else { "player" }.into();
        self.client.post(format!("{}/api/{function}", self.base)).json(&arguments).send().await
    }

    pub async fn post(&self, id: Uuid, sent_at: Option<i64>, order: impl Into<Order>) -> Option<Receipt> {
        let command: Value = serde_json::from_str(&order.into().0).unwrap();
        let envelope = json!({ "id": id, "sent_at": sent_at, "command": command });
        self.try_to_call("act", json!({ "envelope": envelope })).await.ok()?.json().await.ok()
    }

    pub async fn act(&self, order: impl Into<Order>) {
        let order = order.into();
        assert_eq!(self.post(Uuid::new_v4(), None, order.clone()).await, Some(Receipt::Done), "{order:?}");
    }

    pub async fn refusal(&self, order: impl Into<Order>) -> String {
        let order = order.into();
        let Some(Receipt::Refused(refusal)) = self.post(Uuid::new_v4(), None, order.clone()).await else {
            panic!("{order:?} was not refused")
        };
        refusal.reason
    }

    pub async fn over_the_socket(&self) -> Snapshot {
        let first = self.dial(&self.base).await.unwrap().hear("snapshot").await.remove(0);
        let Ok(Dispatch::Snapshot(snapshot)) = serde_json::from_str(&first) else { panic!("{first}") };
        snapshot
    }

    /// What their page comes with.
    pub async fn snapshot(&self) -> Snapshot {
        self.boot().await.snapshot
    }

    pub async fn boot(&self) -> Boot {
        let page = self.get(&self.path).await.text().await.unwrap();
        let json = page.split(r#"id="boot">"#).nth(1).and_then(|rest| rest.split("</script>").next());
        serde_json::from_str::<Boot>(json.unwrap_or_else(|| panic!("no table in {page}"))).unwrap()
    }

    pub async fn section<T: DeserializeOwned>(&self, section: Section) -> T {
        T::deserialize(&self.snapshot().await.sections[&section]).unwrap()
    }

    /// The sample table's fighter, with 19 HP.
    pub async fn hesper(&self) -> Sheet {
        self.section::<Vec<Sheet>>(Section::Sheets).await.remove(0)
    }

    pub async fn dial(&self, origin: &str) -> Result<Socket, tungstenite::Error> {
        let mut request = format!("{}{}/socket", self.base.replace("http", "ws"), self.path).into_client_request()?;
        request
            .headers_mut()
            .extend(self.jar.cookies(&self.base.parse().unwrap()).map(|cookies| (reqwest::header::COOKIE, cookies)));
        request.headers_mut().insert("origin", origin.parse().unwrap());
        Ok(Socket(tokio_tungstenite::connect_async(request).await?.0))
    }

    pub async fn watch(&self) -> Socket {
        let mut socket = self.dial(&self.base).await.unwrap();
        socket.hear("snapshot").await;
        socket.hear(r#""value":true"#).await;
        socket
    }
}

pub struct Socket(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Socket {
    /// Everything up to the first message that holds `words`.
    pub async fn hear(&mut self, words: &str) -> Vec<String> {
        let mut heard: Vec<String> = Vec::new();
        let listen = async {
            while !heard.last().is_some_and(|text| text.contains(words)) {
                if let Message::Text(text) = self.0.next().await.expect("the socket closed").unwrap() {
                    heard.push(text.to_string());
                }
            }
        };
        tokio::time::timeout(PATIENCE, listen).await.unwrap_or_else(|_| panic!("never heard {words}"));
        heard
    }
}

pub fn damage(who: CreatureId, amount: i32) -> Command {
    Command::Damage { who: vec![who], amount: Expr::flat(amount) }
}

pub fn say(text: &str) -> table::Command {
    table::Command::Say { text: text.parse().unwrap(), to: None }
}

pub async fn eventually(mut holds: impl AsyncFnMut() -> bool) {
    let poll = async {
        while !holds().await {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(PATIENCE, poll).await.expect("it never came true");
}
