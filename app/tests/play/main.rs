//! The rules and the table, played through real commands with scripted dice and time.

mod by_the_book;
mod characters;
mod charts;
mod checks;
mod clock;
mod combat;
mod company;
mod d20;
mod dying;
mod evening;
mod exports;
mod gear;
mod harness;
mod horror;
mod imports;
mod input;
mod light;
mod luck;
mod magic;
mod properties;
mod reference;
mod resting;
mod secrets;
mod table;
mod watchers;
