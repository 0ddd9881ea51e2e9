//! Every command, with who may send it. `roles.rs` checks that none is missing.

use app::rules::common::prelude::Order;
use app::table::RuleSet;

const TABLE: &str = include_str!("../fixtures/commands/table.txt");
const SHADOWDARK: &str = include_str!("../fixtures/commands/shadowdark.txt");
const D20: &str = include_str!("../fixtures/commands/d20.txt");

/// Each is `gm`, `own` or `any`, and a command with blanks.
pub fn commands(rules: RuleSet) -> Vec<(&'static str, &'static str)> {
    let own = if rules == RuleSet::D20 { D20 } else { SHADOWDARK };
    TABLE
        .lines()
        .chain(own.lines())
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(' '))
        .collect()
}

/// The ids are those of `$OWN`, `$OTHER`, `$FOE`, `$SEAT` and `$QUESTION`.
pub fn fill(command: &str, ids: [u64; 5]) -> Order {
    let blanks = ["$OWN", "$OTHER", "$FOE", "$SEAT", "$QUESTION"].into_iter().zip(ids);
    Order(blanks.fold(command.into(), |text: String, (blank, id)| text.replace(blank, &id.to_string())))
}

/// A foe that the GM makes up on the spot.
pub fn improvise(rules: RuleSet, name: &str, hp: i32, notes: &str, arrival: &str) -> Order {
    let (_, command) = commands(rules).into_iter().find(|(_, command)| command.contains("improvise")).unwrap();
    let changes = [
        ("\"Rat\"", format!("\"{name}\"")),
        ("\"hp\":2", format!("\"hp\":{hp}")),
        ("\"notes\":\"\"", format!("\"notes\":\"{notes}\"")),
        ("\"hidden\"", format!("\"{arrival}\"")),
    ];
    Order(changes.iter().fold(command.into(), |text: String, (old, new)| text.replace(old, new)))
}

pub fn gms_notes(rules: RuleSet, notes: &str) -> Order {
    let (_, command) = commands(rules).into_iter().find(|(_, command)| command.contains("The door is false")).unwrap();
    Order(command.replace("The door is false", notes))
}
