//! Many parts of one kind, oldest id first. They stand in rows, and a clone shares every row that neither has changed,
//! so a long history or a large bestiary costs an action no more than a short one.

use super::part::{Field, Stored, Unreadable, same, store};
use serde::{Serialize, de::DeserializeOwned};
use std::sync::Arc;

const LONGEST_ROW: usize = 16;

type Place<K, T> = (K, Arc<T>);
/// Never empty.
type Row<K, T> = Arc<[Place<K, T>]>;

#[derive(Debug, Clone)]
pub struct PartMap<K, T>(Arc<[Row<K, T>]>);

impl<K, T> Default for PartMap<K, T> {
    fn default() -> Self {
        PartMap(Arc::default())
    }
}

fn places<K, T>(rows: &[Row<K, T>]) -> impl DoubleEndedIterator<Item = &Place<K, T>> {
    rows.iter().flat_map(|row| row.iter())
}

impl<K: Ord + Copy, T: PartialEq> PartialEq for PartMap<K, T> {
    fn eq(&self, other: &Self) -> bool {
        self.differences(other).is_empty()
    }
}

impl<K: Ord + Copy, T: PartialEq> PartMap<K, T> {
    /// What has been written since `before`, and then what has been removed.
    fn differences(&self, before: &Self) -> Vec<K> {
        if Arc::ptr_eq(&self.0, &before.0) {
            return Vec::new();
        }
        let shared = |(new, old): &(&Row<K, T>, &Row<K, T>)| Arc::ptr_eq(new, old);
        let first = self.0.iter().zip(before.0.iter()).take_while(shared).count();
        let new = &self.0[first..];
        let old = &before.0[first..];
        let last = new.iter().rev().zip(old.iter().rev()).take_while(shared).count();
        let mut old = places(&old[..old.len() - last]).peekable();
        let mut written = Vec::new();
        let mut removed = Vec::new();
        for (id, value) in places(&new[..new.len() - last]) {
            removed.extend(std::iter::from_fn(|| old.next_if(|(known, _)| known < id)).map(|(known, _)| *known));
            if !old.next_if(|(known, _)| known == id).is_some_and(|(_, old)| same(value, old)) {
                written.push(*id);
            }
        }
        written.into_iter().chain(removed).chain(old.map(|(known, _)| *known)).collect()
    }
}

impl<K: Ord + Copy, T: Clone> PartMap<K, T> {
    /// Its row, and where in that it is or would go.
    fn find(&self, id: K) -> (usize, Result<usize, usize>) {
        let row = self.0.partition_point(|row| row[0].0 <= id).saturating_sub(1);
        (row, self.0.get(row).map_or(Err(0), |row| row.binary_search_by_key(&id, |(known, _)| *known)))
    }

    fn place_mut(&mut self, row: usize, at: usize) -> &mut Arc<T> {
        &mut Arc::make_mut(&mut Arc::make_mut(&mut self.0)[row])[at].1
    }

    fn rearrange(&mut self, row: usize, change: impl FnOnce(&mut Vec<Place<K, T>>)) {
        let mut places = self.0.get(row).map_or(Vec::new(), |row| row.to_vec());
        change(&mut places);
        let before = self.0.iter().take(row).cloned();
        let after = self.0.iter().skip(row + 1).cloned();
        self.0 = before.chain(places.chunks(LONGEST_ROW).map(Row::from)).chain(after).collect();
    }

    pub fn get(&self, id: K) -> Option<&T> {
        let (row, at) = self.find(id);
        at.ok().map(|at| &*self.0[row][at].1)
    }

    pub fn get_mut(&mut self, id: K) -> Option<&mut T> {
        let (row, at) = self.find(id);
        at.ok().map(|at| Arc::make_mut(self.place_mut(row, at)))
    }

    pub fn insert(&mut self, id: K, value: T) {
        match self.find(id) {
            (row, Ok(at)) => *self.place_mut(row, at) = Arc::new(value),
            (row, Err(at)) => self.rearrange(row, |places| places.insert(at, (id, Arc::new(value)))),
        }
    }

    pub fn remove(&mut self, id: K) -> Option<T> {
        let removed = self.get(id).cloned();
        self.discard(id);
        removed
    }

    /// Unlike `remove`, it copies no part.
    pub fn discard(&mut self, id: K) {
        if let (row, Ok(at)) = self.find(id) {
            self.rearrange(row, |places| drop(places.remove(at)));
        }
    }

    pub fn retain(&mut self, keep: impl Fn(K, &T) -> bool) {
        let unwanted = Vec::from_iter(self.iter().filter(|(id, value)| !keep(*id, value)).map(|(id, _)| id));
        for id in unwanted {
            self.discard(id);
        }
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (K, &T)> {
        places(&self.0).map(|(id, value)| (*id, value.as_ref()))
    }

    pub fn ids(&self) -> Vec<K> {
        self.iter().map(|(id, _)| id).collect()
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|row| row.len()).sum()
    }
}

impl<K, T> Field for PartMap<K, T>
where
    K: Ord + Copy + From<u64> + Into<u64>,
    T: Clone + PartialEq + Serialize + DeserializeOwned,
{
    fn changed(&self, before: Option<&Self>) -> Vec<u64> {
        before.map_or_else(|| self.ids(), |before| self.differences(before)).into_iter().map(Into::into).collect()
    }

    fn read(&self, id: u64) -> Option<Stored> {
        self.get(id.into()).and_then(store)
    }

    fn write(&mut self, id: u64, value: Option<&Stored>) -> Result<(), Unreadable> {
        match value {
            Some(value) => self.insert(id.into(), serde_json::from_str(value.0.get())?),
            None => self.discard(id.into()),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng, rngs::StdRng};
    use std::collections::{BTreeMap, BTreeSet};

    #[test]
    fn it_acts_as_a_map_and_leaves_its_clones_alone() {
        let (mut dice, mut parts, mut map) = (StdRng::seed_from_u64(1), PartMap::<u64, u8>::default(), BTreeMap::new());
        for round in 0..2000 {
            let before = parts.clone();
            let was = map.clone();
            for _ in 0..dice.random_range(0..4) {
                let id = dice.random_range(0..5 + round / 10);
                let value = dice.random_range(0..3);
                match dice.random_range(0..100) {
                    0 => {
                        parts.retain(|known, _| known / 20 != id / 20);
                        map.retain(|known, _| known / 20 != id / 20);
                    }
                    1..20 => assert_eq!(parts.remove(id), map.remove(&id)),
                    20..40 => {
                        let set = |old| std::mem::replace(old, value);
                        assert_eq!(parts.get_mut(id).map(set), map.get_mut(&id).map(set));
                    }
                    _ => {
                        parts.insert(id, value);
                        map.insert(id, value);
                    }
                }
                assert_eq!(parts.get(id), map.get(&id));
            }
            for (parts, map) in [(&parts, &map), (&before, &was)] {
                assert!(parts.iter().eq(map.iter().map(|(id, value)| (*id, value))) && parts.count() == map.len());
            }
            let differing = map.keys().chain(was.keys()).copied().filter(|id| map.get(id) != was.get(id));
            assert_eq!(BTreeSet::from_iter(parts.changed(Some(&before))), differing.collect());
            assert_eq!(parts == before, map == was);
        }
        assert!(parts.count() > 4 * LONGEST_ROW);
    }
}
