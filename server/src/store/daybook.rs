//! Posting the daybook's lines to the parts and the log. Readers look in both, so no posting is ever urgent.

use super::{SLOW, Store};
use crate::live::storage::At;
use app::api::Failure;

/// More would make each line cheaper to post, and the daybook slower to read.
const LINES_A_POSTING: u128 = 32;

impl Store {
    /// The id sets tables apart, so that those played in step aren't all posted at once.
    pub(super) fn note_line(&self, (table, version): At) {
        if table.0.as_u128().wrapping_add(version as u128).is_multiple_of(LINES_A_POSTING) {
            self.to_post.lock().insert(table);
        }
    }

    /// A table that misses its turn has more lines at its next.
    pub async fn post_daybooks(&self) -> Result<(), Failure> {
        let tables = std::mem::take(&mut *self.to_post.lock());
        for table in tables {
            let post = async {
                let mut loan = self.connections.lend().await?;
                let outcome = sqlx::query("SELECT post_daybook($1)").bind(table.0).execute(&mut *loan.connection).await;
                self.connections.take_back(loan, outcome.is_ok());
                Ok(outcome?)
            };
            self.within(SLOW, post).await?;
        }
        Ok(())
    }
}
