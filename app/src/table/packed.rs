//! A part as an undo step keeps it in memory. Steps hold near copies of a few sheets, so each is packed against an
//! earlier one. It is stored whole.

use crate::rules::common::part::Stored;
use lz4_flex::block::{compress_prepend_size_with_dict, decompress_size_prepended_with_dict};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Unless it shrinks this many times, a part stays whole, and later ones are packed against it.
const WORTH_IT: usize = 3;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Packed {
    model: Stored,
    differences: Option<Arc<[u8]>>,
}

impl Packed {
    pub fn against(&self, earlier: &Packed) -> Option<Packed> {
        let whole = self.differences.is_none().then(|| self.model.0.get())?;
        let packed = compress_prepend_size_with_dict(whole.as_bytes(), earlier.model.0.get().as_bytes());
        (packed.len() * WORTH_IT < whole.len())
            .then(|| Packed { model: earlier.model.clone(), differences: Some(packed.into()) })
    }
}

impl From<Stored> for Packed {
    fn from(model: Stored) -> Packed {
        Packed { model, differences: None }
    }
}

impl From<Packed> for Stored {
    fn from(Packed { model, differences }: Packed) -> Stored {
        let Some(differences) = differences else { return model };
        let json = decompress_size_prepended_with_dict(&differences, model.0.get().as_bytes()).ok();
        json.and_then(|json| serde_json::from_slice(&json).ok()).expect("it was packed from JSON, against this model")
    }
}

impl PartialEq for Packed {
    fn eq(&self, other: &Packed) -> bool {
        Stored::from(self.clone()) == Stored::from(other.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sheet(hp: i32) -> Packed {
        let gear = Vec::from_iter((0..200).map(|item| item * 7919 % 1000));
        serde_json::from_str(&serde_json::json!({ "hp": hp, "gear": gear }).to_string()).unwrap()
    }

    #[test]
    fn a_near_copy_shrinks_and_is_written_whole() {
        let second = sheet(7).against(&sheet(12)).unwrap();
        let third = sheet(1000).against(&second).unwrap();
        assert!(third.differences.as_ref().unwrap().len() < 60);
        assert_eq!(serde_json::to_string(&third).unwrap(), serde_json::to_string(&sheet(1000)).unwrap());
        assert!(second == sheet(7) && second != third);
    }

    #[test]
    fn an_unlike_part_stays_whole() {
        assert!(sheet(7).against(&serde_json::from_str("[]").unwrap()).is_none());
    }
}
