//! Random play through the real table and sync code, on two servers, over a network and a database that misbehave.
//! Everything follows from the seed. `scripts/simulate` runs it for longer.

#[path = "../common/catalogue.rs"]
mod catalogue;
mod checks;
mod evening;
mod memory;
mod moves;
mod screen;

use evening::{Evening, Tally};

/// Steps at one table. The checks come at the end of each.
const EVENING: u64 = 2500;

/// A fault that is put in on purpose, to show that the checks would find it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Planted {
    ForgetsReceipts,
    LosesEntries,
    EmptiesUpdates,
    KeepsQuestions,
    ShowsEveryEntry,
}

async fn simulate(first_seed: u64, steps: u64, planted: Option<Planted>) -> Result<Tally, String> {
    let mut tally = Tally::default();
    for seed in (first_seed..).take(steps.div_ceil(EVENING) as usize) {
        let played = Evening::new(seed, planted).play(EVENING, &mut tally).await;
        played.map_err(|why| format!("{why}\nTo see it again: scripts/simulate --seed {seed} --steps {EVENING}"))?;
    }
    Ok(tally)
}

#[tokio::test]
async fn nothing_is_lost_doubled_stale_stuck_or_leaked() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    let outcome = simulate(setting("SIMULATE_SEED", 0), setting("SIMULATE_STEPS", 8 * EVENING), None).await;
    let tally = outcome.unwrap_or_else(|why| panic!("{why}"));
    println!("{tally:?}");
    assert!(tally.done > tally.steps / 100 && tally.restarts > 0 && tally.mangled > 0, "too little happened");
}

#[tokio::test]
async fn a_seed_plays_the_same_evening_again() {
    assert_eq!(simulate(7, EVENING, None).await, simulate(7, EVENING, None).await);
}

#[tokio::test]
async fn a_planted_fault_of_each_kind_is_caught() {
    for (planted, finding) in [
        (Planted::ForgetsReceipts, "Doubled"),
        (Planted::LosesEntries, "Lost"),
        (Planted::EmptiesUpdates, "Stale"),
        (Planted::KeepsQuestions, "Stuck"),
        (Planted::ShowsEveryEntry, "Leaked"),
    ] {
        let why = simulate(0, 4 * EVENING, Some(planted)).await.expect_err(finding);
        assert!(why.starts_with(finding) && why.contains("--seed"), "{planted:?}: {why}");
    }
}

/// In these evenings, the GM has a character whose player rolls real dice attack a hidden foe, and aid one.
#[tokio::test]
async fn a_roll_asked_of_a_player_names_no_hidden_foe() {
    for seed in [135, 379] {
        assert_eq!(simulate(seed, EVENING, None).await.err(), None);
    }
}
