//! Actions at a fixed rate, each timed from when it was due.

use crate::stage::Stage;
use anyhow::Result;
use futures::{StreamExt, TryStreamExt, future::join_all, stream};
use std::time::{Duration, Instant};
use tokio::sync::mpsc;

/// A table's undo stack is full after this many moves, as it is in any long campaign.
pub const UNDO_DEPTH: usize = 200;

pub fn quantile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values
        .get(((values.len() as f64 * share) as usize).min(values.len().saturating_sub(1)))
        .copied()
        .unwrap_or(f64::NAN)
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    quantile(Vec::from_iter(values), 0.5)
}

pub fn ms(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

pub struct Timed {
    pub p50: f64,
    pub p99: f64,
    pub actions: usize,
    /// Refused, unanswered, or missed by a socket.
    pub failed: usize,
}

/// Each table in turn. A thread keeps the time, since the runtime's timers are only good to a millisecond.
pub async fn drive(stages: &mut Vec<Stage>, a_second: u32, seconds: u32) -> Result<Timed> {
    let start = |mut stage: Stage| {
        stage.think();
        let (cue, mut cues) = mpsc::unbounded_channel::<Instant>();
        let playing = tokio::spawn(async move {
            let mut times = Vec::new();
            while let Some(due) = cues.recv().await {
                times.push(stage.play().await.map(|heard| ms(heard.saturating_duration_since(due))));
                stage.think();
            }
            (stage, times)
        });
        (cue, playing)
    };
    let (cues, playing): (Vec<_>, Vec<_>) = stages.drain(..).map(start).unzip();
    std::thread::spawn(move || {
        let first = Instant::now() + Duration::from_millis(100);
        for (number, cue) in (0..a_second * seconds).zip(cues.iter().cycle()) {
            let due = first + Duration::from_secs(number.into()) / a_second;
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            _ = cue.send(due);
        }
    });
    let (mut times, mut failures) = (Vec::new(), Vec::new());
    for played in join_all(playing).await {
        let (stage, outcomes) = played?;
        stages.push(stage);
        outcomes.into_iter().for_each(|outcome| outcome.map_or_else(|why| failures.push(why), |time| times.push(time)));
    }
    failures.iter().take(3).for_each(|why| eprintln!("An action failed: {why:#}"));
    let (p50, p99) = (quantile(times.clone(), 0.5), quantile(times.clone(), 0.99));
    Ok(Timed { p50, p99, actions: times.len(), failed: failures.len() })
}

/// So many moves at each table, as fast as they will go.
pub async fn hurry(stages: &mut [Stage], moves: usize) -> Result<()> {
    let play = async |stage: &mut Stage| {
        for _ in 0..moves {
            stage.play().await?;
        }
        Ok(())
    };
    stream::iter(stages).map(play).buffer_unordered(16).try_collect().await
}
