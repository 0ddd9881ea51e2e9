//! Things that can be done so many times a day.

use super::prelude::*;

/// Something that can be done so many times a day.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Daily {
    pub name: Name,
    pub uses: Count,
    pub used: i32,
}

impl Daily {
    pub fn left(&self) -> i32 {
        self.uses.get() - self.used
    }

    /// Gives how many uses are left afterwards, and whether there was none to spend.
    pub fn spend(all: &mut [Daily], name: &Name) -> Result<(i32, bool), Refusal> {
        let daily = all.iter_mut().find(|daily| daily.name == *name).ok_or(Refusal::gone("ability"))?;
        let spent = daily.left() <= 0;
        daily.used += i32::from(!spent);
        Ok((daily.left(), spent))
    }

    pub fn offer(&self, order: impl Into<Order>) -> Offer {
        Offer::new(self.name.as_str(), order)
            .detail(format!("{} of {} left", self.left(), self.uses))
            .barred(self.left() <= 0)
    }
}
