//! The three views of a table. The route picks the role, so one browser can hold several.

use super::{Caller, failed, html, notice};
use crate::hall::{Opening, Pass, no_such_table};
use crate::secret::Secret;
use app::api::{Failure, Receipt, Role};
use app::rules::common::refusal::Refusal;
use app::table::{Access, TableId};
use app::ui::pages::{Boot, Page};
use axum::extract::{Path, Query};
use axum::http::{StatusCode, header};
use axum::response::Response;
use serde::Deserialize;
use uuid::Uuid;

#[derive(Deserialize)]
pub struct Address {
    table: String,
    role: Option<String>,
    secret: Option<String>,
}

impl Address {
    pub fn pass(&self, caller: &Caller) -> Result<(TableId, Pass), Failure> {
        let table = TableId(self.table.parse().map_err(|_| no_such_table())?);
        match (self.role.as_deref(), &self.secret) {
            (Some("gm"), _) => Ok((table, caller.pass(table, Role::Gm))),
            (Some("play"), _) => Ok((table, caller.pass(table, Role::Player))),
            (_, Some(secret)) => Ok((table, Pass::Display(Secret::presented(secret).hash()))),
            _ => Err(Refusal::new("Check that all of it was copied.").into()),
        }
    }

    fn without_a_key(&self) -> &'static str {
        match self.role.as_deref() {
            Some("gm") => {
                "This device isn't signed in as this table's GM. Open the GM's link on it, from Invite on a device that is."
            }
            Some(_) => {
                "This device has no seat at that table. Scan the GM's QR code, or type the table's code on the home page."
            }
            None => {
                "This display link has been replaced, or only part of it was copied. The GM has the current one under Invite."
            }
        }
    }
}

#[derive(Deserialize)]
pub struct After {
    refused: Option<String>,
}

pub async fn page(
    caller: Caller,
    Path(address): Path<Address>,
    Query(after): Query<After>,
) -> Result<Response, Response> {
    let (table, pass) = address.pass(&caller).map_err(failed)?;
    let command = after.refused.and_then(|id| id.parse().ok());
    let Opening { snapshot, stamp, receipt } =
        match caller.site.hall.page(table, pass.clone(), command).await.map_err(failed)? {
            Ok(found) => found,
            Err(Access::Knocking) => {
                return Ok(notice(
                    StatusCode::ACCEPTED,
                    "Waiting for the GM",
                    "The GM has been asked to let you back into your seat.",
                ));
            }
            Err(_) => return Err(notice(StatusCode::FORBIDDEN, "You aren't at this table", address.without_a_key())),
        };
    let refusal = match receipt {
        Some(Receipt::Refused(refusal)) => Some(refusal.reason),
        None if command.is_some() => Some("That didn't reach the table. Try it again.".into()),
        _ => None,
    };
    let boot = Boot { snapshot, stamp, origin: caller.origin(), tap: Uuid::new_v4(), refusal };
    let mut response = html(StatusCode::OK, Page::Table(Box::new(boot)));
    match pass {
        Pass::Key(role, _) => caller.key(table, role).into_iter().for_each(|key| caller.give_key(table, role, key)),
        _ => drop(response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, super::policy::DISPLAYS.clone())),
    }
    Ok(caller.with_cookies(response))
}
