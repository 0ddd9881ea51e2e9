//! The `emberclock` program: it serves, unless it is given another command.

use clap::Parser;
use emberclock::cli::offline;
use emberclock::cli::operator::Chore;
use emberclock::{Options, Sources};
use std::{io::Write, process::ExitCode};
use tokio::runtime::{Builder, Runtime};

/// A live shared table for role-playing games. Run it, open the address that it prints, and invite your players.
#[derive(Parser)]
#[command(name = "emberclock", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Roll dice, and show how they were read.
    Roll(offline::Roll),
    /// Show what Import would read from a file.
    Inspect(offline::Inspect),
    #[command(flatten)]
    Chore(Chore),
}

/// One core is left for Postgres. On two, a second worker would mostly wake the first and cool its caches.
fn runtime() -> std::io::Result<Runtime> {
    let mut runtime = Builder::new_multi_thread();
    if std::env::var_os("TOKIO_WORKER_THREADS").is_none() {
        runtime.worker_threads(std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1));
    }
    runtime.enable_all().build()
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match runtime() {
        Ok(runtime) => runtime.block_on(obey(arguments)),
        Err(error) => emberclock::exit_code(Err(error.into())),
    }
}

async fn obey(Arguments { command, options }: Arguments) -> ExitCode {
    emberclock::start_logging(options.log);
    let printed = match command {
        None => return emberclock::exit_code(emberclock::run(options, Sources::real(), |_| {}).await),
        Some(Command::Roll(roll)) => roll.run(&Sources::real()),
        Some(Command::Inspect(inspect)) => inspect.run(),
        Some(Command::Chore(chore)) => chore.run(&options).await,
    };
    // A reader that closes the pipe has had all that it wants.
    emberclock::exit_code(printed.map(|text| _ = writeln!(std::io::stdout(), "{text}")))
}
