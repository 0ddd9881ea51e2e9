//! Emberclock's rules, table and screens. With no features, only the pure part compiles.

#[cfg(feature = "ui")]
pub mod api;
pub mod dice;
#[cfg(not(target_family = "wasm"))]
pub mod import;
pub mod rules;
pub mod table;
#[cfg(feature = "ui")]
pub mod ui;
