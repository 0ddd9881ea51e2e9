//! The reference on wounds, dying and healing.

use super::prelude::*;
use crate::rules::d20::character::defences::Energy;
use crate::rules::d20::health::hit_points::{DEAD_AT, STABILISES, State};
use crate::rules::d20::party::sleep::overnight;
use crate::rules::d20::party::sleep::{Sleep, TENDING_DC};
use crate::rules::d20::skills::heal::STABILISE_DC;

pub fn articles() -> Vec<Article> {
    vec![dying(), nonlethal(), damage_reduction(), temporary_hit_points(), natural_healing()]
}

fn dying() -> Article {
    let dead = signed(DEAD_AT);
    Article::new(
        Topic::Dying,
        format!(
            "At 0 HP you are disabled, below 0 dying, and at {dead} dead. On each of their turns, the dying have a \
             {STABILISES}% chance to stabilise, and otherwise lose 1 HP."
        ),
    )
    .table(
        &["HP", "State", "Means"],
        [
            cells!["0", State::Disabled, "One standard or move action a turn"],
            cells![format!("−1 to {}", signed(DEAD_AT + 1)), State::Dying, "Helpless, and bleeding until stable"],
            cells![format!("{dead} or less"), State::Dead, "Past healing"],
        ],
    )
    .text(format!(
        "Any healing stabilises, as does a DC {STABILISE_DC} Heal check. New damage starts the bleeding again."
    ))
    .text("The undead are destroyed at 0 HP.")
    .text("At 0 HP, a standard or full-round action or a spell costs 1 HP once it is done, unless it healed you.")
    .roll("Stabilise", "1d100")
    .also("HP death dead disabled stable stabilize bleeding unconscious negative")
}

fn nonlethal() -> Article {
    Article::new(
        Topic::Nonlethal,
        "Count it up apart from HP. When it equals your current HP you are staggered, and above that unconscious.",
    )
    .list([
        "The staggered get one standard or move action a turn.",
        "Each hour clears a point per level. Healing clears as much of it as it gives in HP.",
        "Bare hands deal it, without Improved Unarmed Strike. The undead and constructs ignore it.",
    ])
    .also("subdual non-lethal staggered knocked out unconscious")
}

fn damage_reduction() -> Article {
    Article::new(
        Topic::DamageReduction,
        "Damage reduction comes off every weapon hit that lacks what overcomes it. Resistance comes off every hit of \
         its own energy.",
    )
    .text("Against DR 10/magic, a plain sword's 14 damage becomes 4, and a +1 sword's stays 14.")
    .text("What overcomes it may be magic, a material or a damage type. It never stops spells or energy.")
    .text(format!("The energies are {}.", listed(Energy::ALL)))
    .also("DR energy resistance silver cold iron adamantine")
}

fn temporary_hit_points() -> Article {
    Article::new(
        Topic::TemporaryHitPoints,
        "Damage comes off temporary HP first, and no healing brings them back. Fast healing restores its number of HP \
         on each of the creature's turns.",
    )
    .also("temp hit points regenerate")
}

fn natural_healing() -> Article {
    let row = |(name, disturbed, bed_rest, tended, heals): (&str, bool, bool, bool, &str)| {
        cells![name, heals, overnight(4, 2, &Sleep { disturbed, bed_rest, tended_by: None }, tended)]
    };
    let nights = [
        ("Eight hours' sleep", false, false, false, "Level + Con"),
        ("Disturbed", true, false, false, "Level"),
        ("Complete bed rest", false, true, false, "1½ times as much"),
        ("Tended", false, false, true, "Twice as much, Con included"),
        ("Bed rest, and tended", false, true, true, "Both"),
    ];
    Article::new(
        Topic::NaturalHealing,
        format!(
            "Eight hours' sleep heals level + Con in HP, or only level if it is disturbed. Someone else's DC \
             {TENDING_DC} Heal check doubles that."
        ),
    )
    .table(&["Rest", "Heals", "At level 4, Con +2"], nights.map(row))
    .text("Ability damage mends by 1 point for eight hours' rest, tended or not.")
    .text("Nonlethal damage clears by a point per level each hour.")
    .ruling("A Con penalty counts as 0 here. Sleep also restores prepared spells, turnings and daily uses.")
    .also("rest sleep night camp recover long-term care ability damage house rule")
}
