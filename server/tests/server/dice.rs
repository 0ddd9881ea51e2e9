//! The server's own way of throwing a die, on a seeded generator of the kind that it uses.

use app::dice::{Chance, Die, Pick, Pool};
use app::rules::common::clock::{Clock, ClockValue};
use app::rules::engine::roll::Roll;
use emberclock::Sources;
use rand::{SeedableRng, rngs::StdRng};

fn faces() -> impl FnMut(Die) -> i32 {
    let mut random = StdRng::seed_from_u64(20);
    move |die| Sources::face_from(&mut random, die)
}

/// Chi-squared, as standard deviations from what a fair die gives (Wilson and Hilferty).
fn unevenness(counts: &[u32]) -> f64 {
    let (expected, freedom) = (f64::from(counts.iter().sum::<u32>()) / counts.len() as f64, counts.len() as f64 - 1.0);
    let chi: f64 = counts.iter().map(|count| (f64::from(*count) - expected).powi(2) / expected).sum();
    ((chi / freedom).cbrt() - 1.0 + 2.0 / (9.0 * freedom)) / (2.0 / (9.0 * freedom)).sqrt()
}

fn counts(die: Die, cells: usize, mut throw: impl FnMut(Die) -> i32) -> Vec<u32> {
    let mut counts = vec![0; cells];
    (0..(200 * cells).max(20_000)).for_each(|_| counts[throw(die) as usize - 1] += 1);
    counts
}

#[test]
fn every_face_of_every_die_is_as_likely_and_owes_nothing_to_the_last() {
    let mut face = faces();
    for sides in (2..=30).chain([100, 1000]) {
        let die: Die = serde_json::from_value(sides.into()).unwrap();
        assert!(unevenness(&counts(die, sides, &mut face)).abs() < 4.0, "{die}");
        if sides <= 20 {
            let pairs = counts(die, sides * sides, |die| (face(die) - 1) * die.sides() + face(die));
            assert!(unevenness(&pairs).abs() < 4.0, "{die} twice");
        }
    }
    let loaded = counts(Die::D20, 20, |die| if face(die) == 1 && face(Die::D4) == 1 { 20 } else { face(die) });
    assert!(unevenness(&loaded) > 4.0, "a loaded die passes");
}

#[test]
fn the_clocks_odds_and_average_match_play() {
    const TRIALS: u32 = 10_000;
    let mut face = faces();
    for (die, left) in Die::LADDER.into_iter().flat_map(|die| [1, 4, 9, 20].map(|left| (die, left))) {
        let roll = Roll::new("Crawling Die", Clock::pool(die));
        let (start, mut at_once, mut rounds) = (Clock::new(ClockValue::of(left)), 0, 0);
        for _ in 0..TRIALS {
            let mut clock = start;
            let took =
                (1..).find(|_| clock.run_down("Round", &roll.showing(roll.pool.throw(&mut face)), false).1).unwrap();
            (at_once, rounds) = (at_once + u32::from(took == 1), rounds + took);
        }
        let (odds, trials) = (Chance::fraction(start.odds(die)), f64::from(TRIALS));
        assert!((f64::from(at_once) / trials - odds).abs() <= 4.0 * (odds * (1.0 - odds) / trials).sqrt() + 1e-4);
        assert!((f64::from(rounds) / trials / start.mean_rounds(die) - 1.0).abs() < 0.025, "{die} from {left}");
    }
}

#[test]
fn the_odds_of_checks_and_contests_match_play() {
    type Trial<'a> = &'a dyn Fn(&mut dyn FnMut(Pick) -> i32) -> bool;
    const TRIALS: usize = 20_000;
    let mut face = faces();
    let mut agrees = |odds: Chance, trial: Trial| {
        let mut d20 =
            |pick| Pool { dice: vec![Die::D20; if pick == Pick::Sum { 1 } else { 2 }], pick }.throw(&mut face).value;
        let (odds, share) = (odds.fraction(), (0..TRIALS).filter(|_| trial(&mut d20)).count() as f64 / TRIALS as f64);
        (share - odds).abs() <= 4.0 * (odds * (1.0 - odds) / TRIALS as f64).sqrt()
    };
    for (pick, dc) in
        [Pick::Sum, Pick::Highest, Pick::Lowest].into_iter().flat_map(|pick| [1, 2, 9, 15, 20, 21].map(|dc| (pick, dc)))
    {
        assert!(agrees(Chance::d20_reaches(dc, pick), &|d20| d20(pick) >= dc), "{pick:?} against {dc}");
    }
    for (own, other) in [(0, 0), (5, 1), (1, 5), (22, 0)] {
        // A tie goes to the higher bonus, or is rolled again.
        let wins = |d20: &mut dyn FnMut(Pick) -> i32| loop {
            match (d20(Pick::Sum) + own, own).cmp(&(d20(Pick::Sum) + other, other)) {
                std::cmp::Ordering::Equal => {}
                order => return order.is_gt(),
            }
        };
        assert!(agrees(Chance::opposed(own, other), &wins), "{own} against {other}");
    }
}
