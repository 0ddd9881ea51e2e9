//! 2,000 tables and 12,000 sockets: at 1,000 actions a second, through a restart, and then faster until it gives way.

use crate::host::{self, Host, Process};
use crate::load::{self, Timed, median};
use crate::stage::{LIVE, Stage};
use anyhow::Result;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

const TABLES: usize = 2000;
const SECONDS: u32 = 10;
const RECEIPTS: &str = "SELECT count(*) FROM receipts";

async fn at_rate(host: &Host, server: &Process, tables: &mut Vec<Stage>, rate: u32) -> Result<Timed> {
    let cpu = || Ok::<_, anyhow::Error>([server.cpu(), host.cpu()?, host::own_cpu()]);
    let (before, started) = (cpu()?, Instant::now());
    let timed = load::drive(tables, rate, SECONDS).await?;
    let (took, after) = (started.elapsed(), cpu()?);
    let [ours, postgres, clients] = [0, 1, 2].map(|at| after[at].saturating_sub(before[at]).div_duration_f64(took));
    println!(
        "{rate} actions/s: p50 {:.1} ms, p99 {:.1} ms, {} failed, {:.0} MB; cores: server {ours:.2}, Postgres {postgres:.2}, \
         clients {clients:.2}",
        timed.p50,
        timed.p99,
        timed.failed,
        server.megabytes("VmRSS")?
    );
    Ok(timed)
}

async fn steady(host: &Host, server: &Process, tables: &mut Vec<Stage>, what: &str) -> Result<()> {
    let mut runs = Vec::new();
    for _ in 0..5 {
        runs.push(at_rate(host, server, tables, 1000).await?);
    }
    println!(
        "2,000 {what} at 1,000 actions/s: p50 {:.1} ms, p99 {:.1} ms (target 50), at most {:.0} MB (target 600)",
        median(runs.iter().map(|run| run.p50)),
        median(runs.iter().map(|run| run.p99)),
        server.megabytes("VmHWM")?
    );
    Ok(())
}

pub async fn run(host: &Host) -> Result<()> {
    let server = host.server("127.0.0.1:0")?;
    let mut tables = Stage::many(&server.address, TABLES).await?;
    Stage::connect(&mut tables).await?;
    let stored = host.count(RECEIPTS).await?;
    steady(host, &server, &mut tables, "new tables").await?;
    load::hurry(&mut tables, load::UNDO_DEPTH).await?;
    steady(host, &server, &mut tables, "tables with full undo stacks").await?;

    let (address, stopped) = (server.address.clone(), Instant::now());
    tokio::task::spawn_blocking(move || drop(server)).await?;
    let server = host.server(&address)?;
    while LIVE.load(Relaxed) > 0 && stopped.elapsed() < Duration::from_secs(2) {
        tokio::task::yield_now().await;
    }
    Stage::all_live(&mut tables).await?;
    println!("All 12,000 sockets were live {:.1} s after SIGTERM (target 30)", stopped.elapsed().as_secs_f64());
    println!("Reading every table back took at most {:.0} MB (target 600)", server.megabytes("VmHWM")?);
    let answered: usize = tables.iter().map(|table| table.receipts).sum();
    println!("{answered} commands were answered, and {} are stored", host.count(RECEIPTS).await? - stored);

    for rate in (1250..=20_000).step_by(250) {
        if at_rate(host, &server, &mut tables, rate).await?.p99 > 250.0 {
            break;
        }
    }
    Ok(())
}
