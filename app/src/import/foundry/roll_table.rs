//! A roll table, from any version of Foundry.

use super::words;
use crate::dice::Formula;
use crate::import::json::Node;
use crate::import::{Reading, chart, text};
use crate::rules::common::chart::{Chart, Row};
use crate::rules::common::library::NamedChart;
use crate::rules::common::prelude::*;

/// A row's text, and the table that it points to, if any.
fn result(row: Node) -> (String, Option<String>) {
    let [name, text, description] = ["name", "text", "description"].map(|key| words(row.get(key)));
    let title = if name.is_empty() { text } else { name };
    let target =
        ["documentUuid", "documentCollection", "collection"].map(|key| row.get(key).text()).concat().to_lowercase();
    let is_link = !["0", "text"].contains(&row.get("type").text().as_str());
    let calls = is_link && !title.is_empty() && (target.contains("rolltable") || target.contains("table"));
    let shown = if calls { format!("[[{title}]]") } else { title.clone() };
    let whole = match description {
        description if shown.is_empty() || description.starts_with(&shown) => description,
        description if description.is_empty() => shown,
        description => format!("{shown}: {description}"),
    };
    (whole, calls.then_some(title))
}

pub fn read(root: Node) -> Result<Reading, Refusal> {
    let mut warnings = Vec::new();
    let name = text::name(&root.get("name").text(), "Chart", &mut warnings);
    let (mut rows, mut called): (Vec<Row>, _) = (Vec::new(), std::collections::BTreeSet::new());
    for (row, number) in root.get("results").each().zip(1..) {
        let refuse = |why: &dyn std::fmt::Display| Refusal::new(format!("Row {number} {why}"));
        let ends: Vec<_> = row.get("range").each().map(Node::whole).collect();
        let (low, high) = match ends[..] {
            [Some(low), Some(high)] => (low, high),
            [] => {
                let low = rows.last().map_or(1, |last| last.high + 1);
                (low, low + row.get("weight").whole().unwrap_or(1).max(1) - 1)
            }
            _ => return Err(refuse(&"needs a range of two whole numbers.")),
        };
        let (text, calls) = result(row);
        called.extend(calls.filter(|called| !name.is(called)));
        rows.push(Row::new(low, high, &text).map_err(|why| refuse(&why))?);
    }
    require(!rows.is_empty(), "That roll table has no rows.")?;
    let formula = root.get("formula").text();
    let dice = formula.parse::<Formula>();
    if let Some(why) = dice.as_ref().err().filter(|_| !formula.is_empty()) {
        warnings.push(format!("Its formula “{formula:.60}” can't be rolled here, so the rows pick the dice. {why}"));
    }
    if !called.is_empty() {
        warnings.push(format!("It calls on other tables, to be imported too: {}.", listed(called.iter().take(20))));
    }
    if root.get("replacement").exists() && !root.get("replacement").is_true() {
        warnings.push("In Foundry each row is drawn only once. Here a row can come up again.".into());
    }
    let notes = text::notes(&[words(root.get("description"))], &name, &mut warnings);
    let chart = NamedChart { notes, ..NamedChart::new(name, dice.ok(), Chart::new(rows)?) };
    Ok(chart::reading("Foundry roll table", vec![chart], warnings))
}
