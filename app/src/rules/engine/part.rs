//! State as separately stored parts. Cloning shares them, so finding what a step changed is cheap.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;
use std::{ops::Deref, ops::DerefMut, sync::Arc};

/// A field's name, and the id within it: 0 where the field is a single part.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PartKey(pub String, pub u64);

/// A part's value, as JSON.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stored(pub Arc<RawValue>);

impl Stored {
    pub fn bytes(&self) -> usize {
        self.0.get().len()
    }
}

impl PartialEq for Stored {
    fn eq(&self, other: &Stored) -> bool {
        self.0.get() == other.0.get()
    }
}

/// Parts as they were at some time. `None` is a part that didn't exist.
pub type Saved = Vec<(PartKey, Option<Stored>)>;

#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("unknown part “{0}”")]
    Unknown(String),
    #[error("damaged part: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error("a saved difference doesn't fit its part")]
    Unpatchable,
}

/// State that is stored in pieces, so that a change writes only what it touched.
pub trait Parts: Clone {
    /// The parts that differ from `before`; with none given, all of them.
    fn changed(&self, before: Option<&Self>) -> Vec<PartKey>;
    fn read(&self, key: &PartKey) -> Option<Stored>;
    fn write(&mut self, key: &PartKey, value: Option<&Stored>) -> Result<(), Unreadable>;

    fn save(&self, keys: impl IntoIterator<Item = PartKey>) -> Saved {
        keys.into_iter().map(|key| (key.clone(), self.read(&key))).collect()
    }

    fn restore(&mut self, saved: &Saved) -> Result<(), Unreadable> {
        saved.iter().try_for_each(|(key, value)| self.write(key, value.as_ref()))
    }
}

/// A field that holds one part or many.
pub trait Field {
    fn changed(&self, before: Option<&Self>) -> Vec<u64>;
    fn read(&self, id: u64) -> Option<Stored>;
    fn write(&mut self, id: u64, value: Option<&Stored>) -> Result<(), Unreadable>;
}

/// Implements [`Parts`] from a struct's fields, whose names are stored. `..rest` is a field with parts of its own.
#[macro_export]
macro_rules! parts {
    ([$($generics:tt)*] $type:ty { $($field:ident,)+ $(..$rest:ident)? }) => {
        const _: () = {
            use $crate::rules::engine::part::{Field, PartKey, Parts, Stored, Unreadable};

            impl<$($generics)*> Parts for $type {
                fn changed(&self, before: Option<&Self>) -> Vec<PartKey> {
                    let mut keys = Vec::new();
                    $(for id in self.$field.changed(before.map(|before| &before.$field)) {
                        keys.push(PartKey(stringify!($field).into(), id));
                    })+
                    $(keys.extend(self.$rest.changed(before.map(|before| &before.$rest)));)?
                    keys
                }

                fn read(&self, key: &PartKey) -> Option<Stored> {
                    match key.0.as_str() {
                        $(stringify!($field) => self.$field.read(key.1),)+
                        _ => None$(.or_else(|| self.$rest.read(key)))?,
                    }
                }

                fn write(&mut self, key: &PartKey, value: Option<&Stored>) -> Result<(), Unreadable> {
                    match key.0.as_str() {
                        $(stringify!($field) => self.$field.write(key.1, value),)+
                        _ => Err(Unreadable::Unknown(key.0.clone()))$(.or_else(|_| self.$rest.write(key, value)))?,
                    }
                }
            }
        };
    };
}
pub use crate::parts;

pub fn store<T: Serialize>(value: &T) -> Option<Stored> {
    serde_json::value::to_raw_value(value).ok().map(|raw| Stored(raw.into()))
}

pub(crate) fn same<T: PartialEq>(a: &Arc<T>, b: &Arc<T>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}

/// One stored piece. Clones share it until one of them writes.
#[derive(Debug, Clone, Default)]
pub struct Part<T>(Arc<T>);

impl<T: PartialEq> PartialEq for Part<T> {
    fn eq(&self, other: &Part<T>) -> bool {
        same(&self.0, &other.0)
    }
}

impl<T> From<T> for Part<T> {
    fn from(value: T) -> Part<T> {
        Part(Arc::new(value))
    }
}

impl<T> Deref for Part<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Part<T> {
    fn deref_mut(&mut self) -> &mut T {
        Arc::make_mut(&mut self.0)
    }
}

impl<T: PartialEq + Serialize + DeserializeOwned> Field for Part<T> {
    fn changed(&self, before: Option<&Self>) -> Vec<u64> {
        if before == Some(self) { Vec::new() } else { vec![0] }
    }

    fn read(&self, _: u64) -> Option<Stored> {
        store(&*self.0)
    }

    fn write(&mut self, _: u64, value: Option<&Stored>) -> Result<(), Unreadable> {
        if let Some(value) = value {
            self.0 = Arc::new(serde_json::from_str(value.0.get())?);
        }
        Ok(())
    }
}
