//! What a server's operator allows at one table. They hold back growth, and never shut out what is already there.

use crate::rules::common::prelude::*;
use serde_json::Value;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Limits {
    pub seats: usize,
    /// Characters and foes, the dead included.
    pub creatures: usize,
    /// Characters in any one text.
    pub text: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { seats: 50, creatures: 300, text: 20_000 }
    }
}

/// A chart travels as one text, and has limits of its own.
const CHARTS: [&str; 4] = ["rows", "chart", "mishaps", "fumbles"];

/// Of a revision, only what is new counts.
fn what_is_new(value: &Value) -> &Value {
    value.get("new").unwrap_or(value)
}

fn longest_text(value: &Value) -> usize {
    match what_is_new(value) {
        Value::String(text) => text.chars().count(),
        Value::Array(all) => all.iter().map(longest_text).max().unwrap_or(0),
        Value::Object(all) => {
            let is_a_chart = |key: &str, value| what_is_new(value).is_string() && CHARTS.contains(&key);
            let texts = all.iter().filter(|(key, value)| !is_a_chart(key, value));
            texts.map(|(_, value)| longest_text(value)).max().unwrap_or(0)
        }
        _ => 0,
    }
}

impl Limits {
    pub fn check_texts(&self, order: &Order) -> Result<(), Refusal> {
        let most = self.text;
        let could_be_over = order.0.len() > self.text;
        let longest =
            could_be_over.then(|| serde_json::from_str(&order.0).ok()).flatten().map_or(0, |it| longest_text(&it));
        require(longest <= most, format!("A text can have at most {most} characters here, and this has {longest}."))
    }
}
