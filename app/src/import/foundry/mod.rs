//! Exports from Foundry VTT: the Shadowdark system's actors, and any roll table.

mod effects;
mod npc;
mod player;
mod roll_table;

use super::json::Node;
use super::outfit::LONGEST_LIST;
use super::{Reading, text};
use crate::rules::common::prelude::*;

/// Before Foundry 10 it was called `data`.
fn system(document: Node) -> Node {
    document.get("system").or(document.get("data"))
}

/// Foundry's HTML and its own markup, as plain text. A link to a roll table becomes a call to that chart.
fn words(html: Node) -> String {
    let text = text::from_html(&html.text());
    let text = pattern!(r"\[\[(?:check|request) +([0-9]+) +([a-zA-Z]+)\]\]")
        .replace_all(&text, |found: &regex::Captures| format!("DC {} {}", &found[1], found[2].to_uppercase()));
    let text = pattern!(r"\[\[/[a-z]+ +([^\]#]*)[^\]]*\]\](?:\{[^}]*\})?").replace_all(&text, "[[$1]]");
    let text =
        pattern!(r"@(?:RollTable\[[^\]]*|UUID\[[^\]]*RollTable[^\]]*)\]\{([^}]*)\}").replace_all(&text, "[[$1]]");
    pattern!(r"@[A-Za-z]+\[[^\]]*\]\{([^}]*)\}").replace_all(&text, "$1").into()
}

/// None if it isn't Foundry's.
pub fn read(root: Node) -> Option<Result<Reading, Refusal>> {
    if root.get("results").is_list() {
        return Some(roll_table::read(root));
    }
    let kind = Some(root.get("type").text()).filter(|kind| !kind.is_empty() && system(root).exists())?;
    let made_for = root.get("_stats.systemId").or(root.get("flags.exportSource.system")).text();
    let items = at_most(root.get("items").each().count(), LONGEST_LIST, "items on an actor");
    Some(items.and_then(|()| match kind.as_str() {
        _ if !["", "shadowdark"].contains(&made_for.as_str()) => Err(Refusal::new(format!(
            "That Foundry file is for the “{made_for}” system. Only Shadowdark actors are read."
        ))),
        "Player" => player::read(root),
        "NPC" => npc::read(root),
        _ if root.get("items").is_list() => {
            Err(Refusal::new(format!("That Foundry actor is a “{kind}”. Only a Shadowdark Player or NPC is read.")))
        }
        _ => Err(Refusal::new(format!(
            "That is a single Foundry item ({kind}), not an actor or a roll table. Export the actor who carries it."
        ))),
    }))
}
