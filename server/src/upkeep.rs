//! The timers that keep a server's tables going, and its line to the other servers.

use crate::{Hall, store::Store};
use app::rules::common::time::{HOUR, Moment};
use futures::{StreamExt, stream};
use std::{sync::Arc, time::Duration};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

const SETTLE_EVERY: Duration = Duration::from_millis(250);
const RENEW_EVERY: Duration = Duration::from_secs(4);
const POST_EVERY: Duration = Duration::from_millis(500);
const SWEEP_EVERY: Duration = Duration::from_secs(3600);
/// Hints wait this long, so that many share one notification.
const HINT_AFTER: Duration = Duration::from_millis(20);

pub fn start(hall: &Arc<Hall>, store: &Store, sample_days: usize, closing: &CancellationToken) {
    let all = (hall, store, closing);
    repeat(all, SETTLE_EVERY, |hall, _| async move { hall.settle().await });
    repeat(all, Duration::ZERO, |hall, _| async move { _ = tokio::join!(hall.round(RENEW_EVERY), sleep(RENEW_EVERY)) });
    repeat(all, RENEW_EVERY, |hall, store| async move {
        if hall.is_unwatched() {
            store.let_go();
        }
    });
    repeat(all, POST_EVERY, |_, store| async move { _ = store.post_daybooks().await });
    repeat(all, SWEEP_EVERY, move |hall, store| async move {
        _ = store.sweep(Moment(hall.now().0 - sample_days as i64 * 24 * HOUR)).await;
    });
    repeat(all, Duration::ZERO, |hall, store| async move {
        hall.hinting.notified().await;
        sleep(HINT_AFTER).await;
        _ = store.hint(hall.id, &hall.take_hints()).await;
    });
    repeat(all, Duration::from_secs(1), |hall, store| async move { _ = heed_hints(&hall, &store).await });
}

async fn heed_hints(hall: &Arc<Hall>, store: &Store) -> anyhow::Result<()> {
    let mut hints = store.hints(hall.id).await?;
    loop {
        stream::iter(hints.next().await?).for_each_concurrent(8, |table| hall.heed(table)).await;
    }
}

fn repeat<F: Future<Output = ()> + Send>(
    (hall, store, closing): (&Arc<Hall>, &Store, &CancellationToken),
    pause: Duration,
    work: impl Fn(Arc<Hall>, Store) -> F + Send + 'static,
) {
    let (hall, store) = (hall.clone(), store.clone());
    tokio::spawn(closing.clone().run_until_cancelled_owned(async move {
        loop {
            work(hall.clone(), store.clone()).await;
            sleep(pause).await;
        }
    }));
}
