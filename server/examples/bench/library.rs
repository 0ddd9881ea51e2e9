//! A table with 200 long charts and 2,000 bestiary entries, beside one with a single chart.

use crate::host::Host;
use crate::load::{median, ms};
use crate::{client::Person, script};
use anyhow::{Context, Result};
use app::table::RuleSet;
use serde_json::{Value, json};
use std::time::Instant;

const CHARTS: usize = 200;
const ROWS: usize = 1000;
const BEASTS: usize = 2000;
const SAVES: usize = 21;

/// Each row has dice, and calls the next chart.
fn chart(number: usize, edition: usize) -> Value {
    let row = |row| format!("{row}: 2d6 rats of edition {edition}, and [[Chart {}]]\n", (number + 1) % CHARTS);
    json!({ "name": format!("Chart {number}"), "dice": null, "rows": (1..=ROWS).map(row).collect::<String>() })
}

/// The time to save a chart while the GM watches, and the bytes of the GM's page.
async fn measure(address: &str, charts: usize, beasts: usize) -> Result<(f64, usize)> {
    let gm = Person::enter(address, "sample_table", &[], "gm").await?;
    for number in 0..charts {
        gm.act(json!({ "chart": { "save": [null, chart(number, 0)] } })).await?;
    }
    let held = gm.sections().await?["prep"]["bestiary"]["total"].as_u64().context("no bestiary")?;
    for number in held as usize..beasts {
        let beast = script::beast(RuleSet::Shadowdark, &format!("Beast {number}"));
        gm.act(json!({ "shadowdark": { "gm": { "prepare": { "save_beast": [null, beast] } } } })).await?;
    }
    let id = gm.sections().await?["charts"]["rows"][0]["id"].as_u64().context("no chart is listed")?;
    let _watching = gm.dial().await?;
    let mut times = Vec::new();
    for edition in 1..=SAVES {
        let (save, started) = (json!({ "chart": { "save": [id, chart(0, edition)] } }), Instant::now());
        gm.act(save).await?;
        times.push(ms(started.elapsed()));
    }
    Ok((median(times), gm.get("").send().await?.bytes().await?.len()))
}

pub async fn run(host: &Host) -> Result<()> {
    let server = host.server("127.0.0.1:0")?;
    let (alone, small) = measure(&server.address, 1, 0).await?;
    let (among_many, large) = measure(&server.address, CHARTS, BEASTS).await?;
    println!("saving a chart: alone {alone:.1} ms, among {CHARTS} {among_many:.1} ms, {:.2} times", among_many / alone);
    println!("the GM's page: {} KB, and {} KB with {BEASTS} bestiary entries", small / 1000, large / 1000);
    Ok(())
}
