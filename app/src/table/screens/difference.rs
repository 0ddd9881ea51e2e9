//! A JSON Patch between two texts. Unlike `json_patch::diff` it builds no trees, and looks only into what differs.

use json_patch::jsonptr::PointerBuf;
use json_patch::{AddOperation, PatchOperation, RemoveOperation, ReplaceOperation};
use serde_json::{Value, value::RawValue};

/// An object's fields, in the order written.
struct Fields<'a>(Vec<(&'a str, &'a RawValue)>);

impl<'a> serde::Deserialize<'a> for Fields<'a> {
    fn deserialize<D: serde::Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields(Vec::new()))
    }
}

impl<'a> serde::de::Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: serde::de::MapAccess<'a>>(mut self, mut map: M) -> Result<Self, M::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}

pub fn value(json: &str) -> Value {
    serde_json::from_str(json).unwrap_or_default()
}

pub fn add(path: PointerBuf, json: &str) -> PatchOperation {
    PatchOperation::Add(AddOperation { path, value: value(json) })
}

pub fn remove(path: PointerBuf) -> PatchOperation {
    PatchOperation::Remove(RemoveOperation { path })
}

fn both<'a, T: serde::Deserialize<'a>>(opening: char, old: &'a str, new: &'a str) -> Option<(T, T)> {
    let read = |json: &'a str| serde_json::from_str(Some(json).filter(|json| json.starts_with(opening))?).ok();
    Some((read(old)?, read(new)?))
}

/// Adds the steps that turn `old` into `new`, which is at `path`.
pub fn find(path: PointerBuf, old: &str, new: &str, steps: &mut Vec<PatchOperation>) {
    if let Some((Fields(old), Fields(new))) = both('{', old, new) {
        let gone = old.iter().filter(|(name, _)| new.iter().all(|(other, _)| other != name));
        steps.extend(gone.map(|(name, _)| remove(path.with_trailing_token(*name))));
        for (name, now) in new {
            match old.iter().find(|(other, _)| *other == name) {
                Some((_, was)) if was.get() == now.get() => {}
                Some((_, was)) => find(path.with_trailing_token(name), was.get(), now.get(), steps),
                None => steps.push(add(path.with_trailing_token(name), now.get())),
            }
        }
    } else if let Some((old, new)) = both::<Vec<&RawValue>>('[', old, new) {
        // With the common end set aside, one item that comes or goes is one step.
        let same = old.iter().rev().zip(new.iter().rev()).take_while(|(was, now)| was.get() == now.get()).count();
        let (old, new) = (&old[..old.len() - same], &new[..new.len() - same]);
        for (index, now) in new.iter().enumerate() {
            match old.get(index) {
                Some(was) if was.get() == now.get() => {}
                Some(was) => find(path.with_trailing_token(index), was.get(), now.get(), steps),
                None => steps.push(add(path.with_trailing_token(index), now.get())),
            }
        }
        steps.extend((new.len()..old.len()).map(|_| remove(path.with_trailing_token(new.len()))));
    } else {
        steps.push(PatchOperation::Replace(ReplaceOperation { path, value: value(new) }));
    }
}
