//! So many a minute, which may all be spent at once. Rate-limiting crates can't be asked without spending.

use app::rules::common::time::{MINUTE, Moment};

/// When it will be whole again, in microseconds.
#[derive(Debug, Clone, Copy, Default)]
pub struct Allowance(i64);

impl Allowance {
    fn after_one(self, a_minute: usize, now: Moment) -> Option<Allowance> {
        let (now, minute) = (now.0 * 1000, MINUTE * 1000);
        // The clock may have been set back.
        let whole_at = self.0.clamp(now, now + minute) + minute / a_minute as i64;
        (whole_at <= now + minute).then_some(Allowance(whole_at))
    }

    pub fn has_one(self, a_minute: usize, now: Moment) -> bool {
        self.after_one(a_minute, now).is_some()
    }

    pub fn spend(&mut self, a_minute: usize, now: Moment) -> bool {
        self.after_one(a_minute, now).map(|after| *self = after).is_some()
    }

    pub fn is_whole(self, now: Moment) -> bool {
        self.0 <= now.0 * 1000
    }
}
