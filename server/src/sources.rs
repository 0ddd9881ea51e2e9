//! The server's clock and dice, which tests replace.

use app::dice::Die;
use app::rules::engine::time::Moment;
use rand::RngExt;
use std::{sync::Arc, time::SystemTime};

/// Where time and dice come from. Only the program that starts a server chooses them; no request can.
#[derive(Clone)]
pub struct Sources {
    pub now: Arc<dyn Fn() -> Moment + Send + Sync>,
    pub face: Arc<dyn Fn(Die) -> i32 + Send + Sync>,
}

impl Sources {
    pub fn face_from(random: &mut impl rand::Rng, die: Die) -> i32 {
        random.random_range(1..=die.sides())
    }

    /// The system's clock, and a cryptographic generator seeded by the system.
    pub fn real() -> Sources {
        Sources {
            now: Arc::new(|| Moment(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as i64))),
            face: Arc::new(|die| Sources::face_from(&mut rand::rng(), die)),
        }
    }
}
