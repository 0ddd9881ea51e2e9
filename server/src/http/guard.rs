//! What stands between the open internet and the tables: the create key, a brake on guessing, and a body's size.

use super::Caller;
use crate::allowance::Allowance;
use crate::secret::Secret;
use app::api::Failure;
use app::rules::common::refusal::Refusal;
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

#[derive(Default)]
pub struct Guesses(Mutex<HashMap<IpAddr, Allowance>>);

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
        // One household has a whole IPv6 network.
        let address = IpNet::new(self.client, if self.client.is_ipv6() { 64 } else { 32 })
            .map_or(self.client, |net| net.network());
        let (most, now, mut all) = (self.site.options.most.guesses, self.site.hall.now(), self.site.guesses.0.lock());
        if all.len() > TIDY_FROM && all.len() == all.capacity() {
            all.retain(|_, allowance| !allowance.is_whole(now));
        }
        let allowed = match found {
            Some(_) => all.get(&address).is_none_or(|allowance| allowance.has_one(most, now)),
            None => all.entry(address).or_default().spend(most, now),
        };
        allowed
            .then_some(found)
            .ok_or(Failure::TooMany("Too many wrong codes have come from this address. Wait a moment.".into()))
    }

    pub async fn table_with(&self, code: &JoinCode) -> Result<TableId, Failure> {
        let found = self.guessed(self.site.registry.store.table_with(code).await?)?;
        Ok(found.ok_or(Refusal::new(format!("No table has the code {code}. Check it with your GM.")))?)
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
    match super::upload::whole(&head.headers, body, most_kb * 1024).await {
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
