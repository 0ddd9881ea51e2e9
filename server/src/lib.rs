//! The server: HTTP, sockets, the store and a private Postgres. The rules are in `app`.

mod address;
mod hall;
mod http;
mod options;
pub mod postgres;
mod secret;
mod serve;
mod sources;
mod store;
pub mod tools;

pub use hall::Hall;
pub use options::Options;
pub use serve::{Server, exit_code, run};
pub use sources::Sources;
