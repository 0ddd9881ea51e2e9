//! The addresses of pages.

use super::Role;
use crate::table::{JoinCode, TableId};

pub fn screen(table: TableId, role: Role) -> String {
    format!("/t/{table}/{}", if role == Role::Gm { "gm" } else { "play" })
}

pub fn display(table: TableId, secret: &str) -> String {
    format!("/t/{table}/display/{secret}")
}

/// Opening it signs a device in.
pub fn key(table: TableId, secret: &str) -> String {
    format!("/t/{table}/key/{secret}")
}

pub fn join(code: &JoinCode) -> String {
    format!("/join/{code}")
}
