use clap::Parser;
use emberclock::{Options, Sources};
use std::process::ExitCode;

#[tokio::main]
async fn main() -> ExitCode {
    emberclock::exit_code(emberclock::run(Options::parse(), Sources::real(), |_| {}).await)
}
