//! A table with 100,000 log entries, 60 characters and 1,000 bestiary entries, in turns with a new one.

use crate::host::Host;
use crate::load::{self, median, ms};
use crate::{client::Person, script, stage::Stage};
use anyhow::{Context, Result, ensure};
use app::table::RuleSet;
use serde_json::{Value, json};
use std::time::Instant;

const CHARACTERS: usize = 60;
const BEASTS: usize = 1000;
const ENTRIES: usize = 100_000;
const RUNS: usize = 5;

async fn party(gm: &Person) -> Result<Vec<Value>> {
    Ok(gm.sections().await?["sheets"].as_array().context("no party")?.iter().map(|sheet| sheet["id"].clone()).collect())
}

/// Every character is alive and present, with a full sheet.
async fn age(gm: &Person, rules: RuleSet) -> Result<()> {
    let first = party(gm).await?;
    for (number, like) in (first.len()..CHARACTERS).zip(first.iter().cycle()) {
        let file = gm.get(&format!("/characters/{like}/export")).send().await?.bytes().await?;
        let path = format!("{}/import?name=Recruit+{number}&id={}", gm.path(), uuid::Uuid::new_v4());
        ensure!(gm.post(&path).body(file).send().await?.text().await? == "\"done\"", "a character wasn't imported");
    }
    for number in 0..BEASTS {
        let beast = script::beast(rules, &format!("Beast {number}"));
        let keep = match rules {
            RuleSet::Shadowdark => json!({ "prepare": { "save_beast": [null, beast] } }),
            RuleSet::D20 => json!({ "keep": beast }),
        };
        gm.act(json!({ script::name(rules): { "gm": keep } })).await?;
    }
    // An entry for each of them.
    let everyone = script::heal(rules, party(gm).await?.into(), "1d4");
    for _ in 0..ENTRIES.div_ceil(CHARACTERS) {
        gm.act(everyone.clone()).await?;
    }
    Ok(())
}

/// An action's time, and a player's page's.
async fn measure(stage: &mut Vec<Stage>) -> Result<[f64; 2]> {
    Stage::connect(stage).await?;
    let timed = load::drive(stage, 50, 2).await?;
    ensure!(timed.failed == 0, "{} actions failed", timed.failed);
    let mut times = Vec::new();
    for _ in 0..50 {
        let started = Instant::now();
        stage[0].people[1].get("").header("accept-encoding", "gzip").send().await?.error_for_status()?.bytes().await?;
        times.push(ms(started.elapsed()));
    }
    Stage::disconnect(stage).await;
    Ok([timed.p50, median(times)])
}

pub async fn run(host: &Host) -> Result<()> {
    let server = host.server("127.0.0.1:0")?;
    for &rules in RuleSet::ALL {
        let mut veteran = vec![Stage::of(&server.address, rules).await?];
        age(&veteran[0].people[0], rules).await?;
        let entries = host.entries(&veteran[0].people[0].table).await?;
        ensure!(entries >= ENTRIES as i64, "the log has only {entries} entries");
        let mut runs = Vec::new();
        for _ in 0..RUNS {
            let mut new = vec![Stage::of(&server.address, rules).await?];
            runs.push([measure(&mut new).await?, measure(&mut veteran).await?]);
        }
        for (index, what) in ["an action", "a player's page"].into_iter().enumerate() {
            let [new, old] = [0, 1].map(|table| median(runs.iter().map(|run| run[table][index])));
            println!("{rules}, {what}: new {new:.2} ms, veteran {old:.2} ms, {:.2} times (target 1.5)", old / new);
        }
    }
    Ok(())
}
