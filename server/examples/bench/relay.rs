//! 200 tables at 100 actions a second, in turns with the bare relay.

use crate::host::{Host, Process};
use crate::load::{self, Timed, median, ms};
use crate::{script, stage::Stage};
use anyhow::{Context, Result, ensure};
use std::time::Duration;

const TABLES: usize = 200;
const RATE: u32 = 100;
const RUNS: usize = 5;
const SECONDS: u32 = 10;

struct Run {
    timed: Timed,
    /// Milliseconds an action.
    server: f64,
    postgres: f64,
}

async fn measure(host: &Host, process: &Process, stages: &mut Vec<Stage>) -> Result<Run> {
    Stage::connect(stages).await?;
    load::drive(stages, RATE, 2).await?;
    let before = (host.cpu()?, process.cpu());
    let timed = load::drive(stages, RATE, SECONDS).await?;
    let each = |time: Duration| ms(time) / timed.actions as f64;
    let (server, postgres) = (each(process.cpu() - before.1), each(host.cpu()?.saturating_sub(before.0)));
    ensure!(timed.failed == 0, "{} actions failed", timed.failed);
    Stage::disconnect(stages).await;
    tokio::time::sleep(Duration::from_secs(2)).await;
    Ok(Run { timed, server, postgres })
}

fn print(name: &str, runs: &[Run]) -> (f64, f64) {
    let of = |figure: fn(&Run) -> f64| median(runs.iter().map(figure));
    let (p50, p99, cpu) = (of(|run| run.timed.p50), of(|run| run.timed.p99), of(|run| run.server + run.postgres));
    println!(
        "{name}: p50 {p50:.2} ms, p99 {p99:.2} ms, CPU {cpu:.2} ms an action (server {:.2}, Postgres {:.2})",
        of(|run| run.server),
        of(|run| run.postgres)
    );
    (p50, p99)
}

pub async fn run(host: &Host) -> Result<()> {
    let (server, floor) = (host.server("127.0.0.1:0")?, host.floor()?);
    println!("Idle server: {:.1} MB (target 30)", server.megabytes("VmRSS")?);
    let mut tables = Stage::many(&server.address, TABLES).await?;
    Stage::connect(&mut tables).await?;
    for stage in &mut tables[..2] {
        let (rules, who) = stage.rules.zip(stage.first_character()).context("the GM has no view")?;
        let (_, [gm, own, other, ..]) = stage.send(1, &script::hurt(rules, &who)).await?;
        println!("{rules}, bytes for an HP change: GM {gm}, its player {own}, another player {other} (target 600)");
    }
    load::hurry(&mut tables, load::UNDO_DEPTH).await?;
    Stage::disconnect(&mut tables).await;

    let mut bare = Vec::from_iter((0..TABLES).map(|_| Stage::bare(&floor.address)));
    let (mut floors, mut ours) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        floors.push(measure(host, &floor, &mut bare).await?);
        ours.push(measure(host, &server, &mut tables).await?);
    }
    let (floor, ours) = (print("Bare relay", &floors), print("Emberclock", &ours));
    println!(
        "Against the relay: p50 {:.2} times (target 1.5), p99 {:.2} (target 2)",
        ours.0 / floor.0,
        ours.1 / floor.1
    );
    Ok(())
}
