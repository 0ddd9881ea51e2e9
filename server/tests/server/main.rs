//! The server against a real Postgres, used as named people would use it.

mod club;
mod commands;
mod doors;
mod files;
mod program;
mod time;
mod tools;
