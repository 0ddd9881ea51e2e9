//! The server against a real Postgres, used as named people would use it.

#[path = "../common/catalogue.rs"]
mod catalogue;
mod club;
mod commands;
mod crashes;
mod daybook;
mod dice;
mod doors;
mod files;
mod hosting;
mod manual;
mod outages;
mod process;
mod program;
mod roles;
mod secrets;
mod time;
mod tools;
mod upgrades;
