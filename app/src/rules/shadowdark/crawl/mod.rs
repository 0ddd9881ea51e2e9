//! Exploring a site in rounds, and what is met there.

pub mod crawling;
pub mod encounter;
pub mod initiative;
pub(crate) mod mention;
pub(crate) mod rounds;
pub mod site;
