use clap::Parser;
use emberclock::{Options, Sources, operator::Chore, tools};
use std::{io::Write, process::ExitCode};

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
    Roll(tools::Roll),
    /// Show what Import would read from a file.
    Inspect(tools::Inspect),
    #[command(flatten)]
    Chore(Chore),
}

#[tokio::main]
async fn main() -> ExitCode {
    let Arguments { command, options } = Arguments::parse();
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
