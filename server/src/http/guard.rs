//! What stands between the open internet and the tables: the create key, brakes on guessing and creating, and a body's size.

use super::Caller;
use crate::allowance::{Allowance, Rate};
use crate::secret::Secret;
use app::api::Failure;
use app::rules::engine::refusal::Refusal;
use app::rules::engine::time::Moment;
use app::table::{JoinCode, TableId};
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use ipnet::IpNet;
use parking_lot::Mutex;
use std::{collections::HashMap, net::IpAddr};

pub const CREATE_KEY: &str = "create-key";

/// Past so many addresses, those that have been forgiven are forgotten.
const TIDY_FROM: usize = 10_000;

/// An allowance for each address.
#[derive(Default)]
pub struct Brake(Mutex<HashMap<IpAddr, Allowance>>);

/// One household has a whole IPv6 network.
fn household(client: IpAddr) -> IpAddr {
    IpNet::new(client, if client.is_ipv6() { 64 } else { 32 }).map_or(client, |net| net.network())
}

impl Brake {
    fn has_one(&self, client: IpAddr, rate: Rate, now: Moment) -> bool {
        self.0.lock().get(&household(client)).is_none_or(|allowance| allowance.has_one(rate, now))
    }

    fn spend(&self, client: IpAddr, rate: Rate, now: Moment) -> bool {
        let mut all = self.0.lock();
        if all.len() > TIDY_FROM && all.len() == all.capacity() {
            all.retain(|_, allowance| !allowance.is_whole(now));
        }
        all.entry(household(client)).or_default().spend(rate, now)
    }
}

/// Who a request is from. Each proxy adds whom it heard from, so the last that isn't ours is the first to be believed.
pub fn client(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").iter().flat_map(|list| list.to_str().unwrap_or("?").split(','));
    let mut hops = lists.rev().map_while(|hop| hop.trim().parse::<IpAddr>().ok());
    let mut client = peer.to_canonical();
    while let Some(earlier) = proxies.iter().any(|proxy| proxy.contains(&client)).then(|| hops.next()).flatten() {
        client = earlier.to_canonical();
    }
    client
}

impl Caller {
    /// Only wrong guesses are counted, so a club at one address can join and play. Once they are spent, a right one
    /// gets the same answer as a wrong one.
    fn guessed<T>(&self, found: Option<T>) -> Result<Option<T>, Failure> {
        let rate = Rate::a_minute(self.site.options.most.guesses);
        let allowed = match found {
            Some(_) => self.site.guesses.has_one(self.client, rate, self.site.live_tables.now()),
            None => self.site.guesses.spend(self.client, rate, self.site.live_tables.now()),
        };
        allowed
            .then_some(found)
            .ok_or(Failure::TooMany("Too many wrong codes have come from this address. Wait a moment.".into()))
    }

    pub async fn table_with(&self, code: &JoinCode) -> Result<TableId, Failure> {
        let found = self.guessed(self.site.registry.store.table_with(code).await?)?;
        Ok(found.ok_or(Refusal::new(format!("No table has the code {code}. Check it with your GM.")))?)
    }

    fn too_many_tables(&self) -> Failure {
        let most = self.site.options.most.creations;
        Failure::TooMany(format!("This server makes {most} tables an hour for one address. Wait, and try again."))
    }

    pub fn has_a_creation(&self) -> Result<(), Failure> {
        let rate = Rate::an_hour(self.site.options.most.creations);
        let has_one = self.site.creations.has_one(self.client, rate, self.site.live_tables.now());
        if has_one { Ok(()) } else { Err(self.too_many_tables()) }
    }

    pub fn spend_a_creation(&self) -> Result<(), Failure> {
        let rate = Rate::an_hour(self.site.options.most.creations);
        let had_one = self.site.creations.spend(self.client, rate, self.site.live_tables.now());
        if had_one { Ok(()) } else { Err(self.too_many_tables()) }
    }

    /// By a key that was `typed`, or else by the cookie that an earlier one left.
    pub fn may_create(&self, typed: Option<&str>) -> Result<(), Failure> {
        let Some(key) = self.site.options.create_key.as_deref().filter(|key| !key.is_empty()) else { return Ok(()) };
        let wanted = Secret::presented(key).hash().0;
        let shown = typed.map(|typed| Secret::presented(typed.trim()).hash().0).or(self.create_key.clone());
        let shown = shown.ok_or(Refusal::new("Creating a table on this server takes a key. Ask whoever runs it."))?;
        // Hashes are compared, so the time taken says nothing of the key.
        let fits = Secret::presented(&shown).hash() == Secret::presented(&wanted).hash();
        self.guessed(fits.then_some(()))?.ok_or(Refusal::new("That is not this server's key."))?;
        self.set_cookie(CREATE_KEY.into(), Some(&wanted));
        Ok(())
    }
}

/// The refusal is in the form that server functions use for bad arguments, so that a screen shows it and stops trying.
pub async fn limit_body(State(most_kb): State<usize>, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    match super::upload::whole(body, most_kb * 1024).await {
        Ok(body) => next.run(Request::from_parts(head, body.into())).await,
        Err(super::upload::Unread::Broken) => StatusCode::BAD_REQUEST.into_response(),
        Err(super::upload::Unread::TooLarge) => {
            let said = format!(
                "Args|This server takes {most_kb} KB in one request, and this is more. A long chart can be imported."
            );
            (StatusCode::PAYLOAD_TOO_LARGE, [(header::CONNECTION, "close")], said).into_response()
        }
    }
}
