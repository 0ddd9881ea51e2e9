//! The server that the browser tests drive: the real one, with dice and time scripted on its standard input.
//!
//! `dice 6 6 2` queues faces, and `skip 30` lets that many minutes pass. Each line is answered with `ok`.
//! With the queue empty, a die shows its middle face.

use app::rules::engine::time::{MINUTE, Moment};
use clap::Parser;
use emberclock::{LiveTables, Options, Sources};
use parking_lot::Mutex;
use std::{collections::VecDeque, process::ExitCode, sync::Arc};
use tokio::runtime::Handle;

#[derive(Parser)]
struct Arguments {
    #[command(flatten)]
    options: Options,
    /// Minutes that an earlier run skipped, so that time doesn't go back at a restart.
    #[arg(long, default_value = "0")]
    skipped: i64,
}

#[derive(Default)]
struct Script {
    faces: VecDeque<i32>,
    skipped: i64,
}

fn obey(script: &Mutex<Script>, live_tables: &Arc<LiveTables>, runtime: &Handle) {
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let mut numbers = line.split_whitespace().filter_map(|word| word.parse::<i32>().ok());
        if line.starts_with("dice") {
            script.lock().faces = numbers.collect();
        } else {
            // A minute at a time, as a running server would see it.
            for _ in 0..numbers.next().unwrap_or(0) {
                script.lock().skipped += 1;
                runtime.block_on(live_tables.tick());
            }
        }
        println!("ok");
    }
}

#[tokio::main]
async fn main() -> ExitCode {
    let Arguments { options, skipped } = Arguments::parse();
    emberclock::start_logging(options.log);
    let script = Arc::new(Mutex::new(Script { skipped, ..Script::default() }));
    let (clock, dice, real) = (script.clone(), script.clone(), Sources::real());
    let sources = Sources {
        now: Arc::new(move || Moment((real.now)().0 + clock.lock().skipped * MINUTE)),
        face: Arc::new(move |die| dice.lock().faces.pop_front().unwrap_or(die.sides() / 2)),
    };
    let listen = |server: &emberclock::Server| {
        let (live_tables, runtime) = (server.live_tables.clone(), Handle::current());
        std::thread::spawn(move || obey(&script, &live_tables, &runtime));
    };
    emberclock::exit_code(emberclock::run(options, sources, listen).await)
}
