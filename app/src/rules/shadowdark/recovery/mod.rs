//! Losing hit points, dying, and getting them back.

pub(crate) mod dying;
pub(crate) mod exhaustion;
pub mod rest;
pub(crate) mod wounds;
