//! Who a request comes from: the keys in its cookies, and the address by which it knows this server.

use super::Site;
use crate::{address, hall::Pass, secret::Secret};
use app::api::{Failure, Host, Link, LinkKind, Receipt, Role, Tap};
use app::rules::common::{bounded::Name, id::EntryId, log::Entry, log::Viewer};
use app::table::{JoinCode, RuleSet, Table, TableId};
use app::ui::pages::Origin;
use async_trait::async_trait;
use axum::extract::FromRequestParts;
use axum::http::{header, request::Parts, uri::Authority};
use axum::response::{AppendHeaders, IntoResponse, Response};
use cookie::{Cookie, SameSite, time::Duration};
use parking_lot::Mutex;
use std::{convert::Infallible, net::IpAddr};

/// The longest that browsers keep a cookie. Each visit renews it.
const KEPT_FOR: Duration = Duration::days(400);

pub struct Caller {
    pub site: Site,
    pub host: Option<Authority>,
    pub keys: Vec<(TableId, Role, Secret)>,
    given: Mutex<Vec<String>>,
}

fn cookie_prefix(role: Role) -> &'static str {
    if role == Role::Gm { "gm-" } else { "seat-" }
}

fn key_in(cookie: &Cookie) -> Option<(TableId, Role, Secret)> {
    [Role::Gm, Role::Player].into_iter().find_map(|role| {
        let table = cookie.name().strip_prefix(cookie_prefix(role))?.parse().ok()?;
        Some((TableId(table), role, Secret::presented(cookie.value())))
    })
}

impl FromRequestParts<Site> for Caller {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, site: &Site) -> Result<Caller, Infallible> {
        // Other programs on this host may have left cookies that aren't ASCII.
        let headers =
            parts.headers.get_all(header::COOKIE).iter().map(|value| String::from_utf8_lossy(value.as_bytes()));
        let keys = headers.flat_map(Cookie::split_parse).flatten().filter_map(|cookie| key_in(&cookie)).collect();
        let host = parts.headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        Ok(Caller { site: site.clone(), host, keys, given: Mutex::default() })
    }
}

impl Caller {
    pub fn key(&self, table: TableId, role: Role) -> Option<&Secret> {
        self.keys.iter().find(|key| (key.0, key.1) == (table, role)).map(|(.., secret)| secret)
    }

    pub fn pass(&self, table: TableId, role: Role) -> Pass {
        self.key(table, role).map_or(Pass::Nothing, |secret| Pass::Key(role, secret.hash()))
    }

    pub fn give_key(&self, table: TableId, role: Role, secret: &Secret) {
        let cookie = Cookie::build((format!("{}{table}", cookie_prefix(role)), secret.expose()));
        self.given.lock().push(cookie.path("/").http_only(true).same_site(SameSite::Lax).max_age(KEPT_FOR).to_string());
    }

    pub fn take_key(&self, table: TableId, role: Role) {
        self.given
            .lock()
            .push(Cookie::build(format!("{}{table}", cookie_prefix(role))).path("/").removal().to_string());
    }

    pub fn with_cookies(&self, response: impl IntoResponse) -> Response {
        let cookies = std::mem::take(&mut *self.given.lock()).into_iter().map(|cookie| (header::SET_COOKIE, cookie));
        (AppendHeaders(cookies), response).into_response()
    }

    /// The address to put in links for other devices. One that means "this computer" gives way to the network's.
    pub fn origin(&self) -> Origin {
        let is_local = |host: &&Authority| {
            let name = host.host().trim_matches(['[', ']']);
            name == "localhost"
                || name.ends_with(".localhost")
                || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified())
        };
        let as_asked = |host: &Authority| format!("http://{host}");
        let shared =
            self.host.as_ref().filter(|host| !is_local(host)).map(as_asked).or_else(|| address::lan(self.site.bound));
        Origin {
            phones_can_reach: shared.is_some(),
            url: shared.or(self.host.as_ref().map(as_asked)).unwrap_or_else(|| address::local(self.site.bound)),
        }
    }
}

#[async_trait]
impl Host for Caller {
    async fn create(&self, name: Option<Name>, rules: RuleSet) -> Result<TableId, Failure> {
        let (table, key) = self.site.hall.create(name, rules).await?;
        self.give_key(table, Role::Gm, &key);
        Ok(table)
    }

    async fn join(&self, code: JoinCode, name: Name) -> Result<TableId, Failure> {
        let table = self.site.hall.table_with(&code).await?;
        let (_, door) = self.site.hall.door(table).await?;
        // A device that already has this seat keeps its key.
        let seated_as = self.pass(table, Role::Player).viewer(&door).ok().and_then(|viewer| door.name_of(viewer));
        if !seated_as.is_some_and(|seated| name.is(seated)) {
            self.give_key(table, Role::Player, &self.site.hall.join(table, name).await?);
        }
        Ok(table)
    }

    async fn act(&self, table: TableId, role: Role, tap: Tap) -> Result<Receipt, Failure> {
        self.site.hall.act(table, self.pass(table, role), tap).await
    }

    async fn read(&self, table: TableId, role: Role) -> Result<(Table, Viewer), Failure> {
        self.site.hall.read(table, self.pass(table, role)).await
    }

    async fn own_tables(&self) -> Result<Vec<(TableId, Name)>, Failure> {
        let ids: Vec<TableId> = self.keys.iter().map(|(table, ..)| *table).collect();
        let doors = self.site.hall.store.doors(&ids).await.map_err(crate::hall::unavailable)?.into_iter();
        Ok(doors
            .filter(|(table, _, door)| self.pass(*table, Role::Gm).viewer(door).is_ok())
            .map(|(table, name, _)| (table, name))
            .collect())
    }

    async fn earlier(&self, table: TableId, role: Role, before: EntryId) -> Result<Vec<Entry>, Failure> {
        self.site.hall.earlier(table, &self.pass(table, role), before).await
    }

    async fn new_link(&self, table: TableId, role: Role, kind: LinkKind) -> Result<Link, Failure> {
        let (path, secret) = self.site.hall.new_link(table, self.pass(table, role), kind).await?;
        if kind == LinkKind::OnlyDevice {
            self.give_key(table, role, &secret);
        }
        let origin = self.origin();
        let url = origin.url + &path;
        Ok(Link { qr: address::qr_svg(&url).filter(|_| origin.phones_can_reach), url })
    }
}
