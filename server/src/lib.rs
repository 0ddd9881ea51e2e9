//! The server: HTTP, sockets, the store and a private Postgres. The rules are in `app`.

mod address;
mod allowance;
mod database;
pub mod hall;
mod http;
mod memory;
pub mod operator;
mod options;
pub mod postgres;
mod registry;
mod secret;
mod serve;
mod sources;
mod store;
pub mod tools;
mod upkeep;

pub use hall::Hall;
pub use options::Options;
pub use secret::Secret;
pub use serve::{Server, exit_code, run, start_logging};
pub use sources::Sources;
pub use store::Address;
