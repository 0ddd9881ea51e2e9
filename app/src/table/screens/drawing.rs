//! A section as it was last drawn. It is kept as text, which is a tenth of the size of a tree and quick to compare.

use crate::rules::common::id::CreatureId;
use json_patch::jsonptr::PointerBuf;
use json_patch::{AddOperation, Patch, PatchOperation, RemoveOperation};
use serde::Serialize;
use serde_json::Value;
use std::sync::Arc;

#[derive(Debug, Clone, Hash)]
pub struct Json(Arc<str>);

impl Json {
    pub fn of(view: &impl Serialize) -> Json {
        Json(serde_json::to_string(view).unwrap_or_default().into())
    }

    fn is(&self, other: &Json) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }

    pub fn value(&self) -> Value {
        serde_json::from_str(&self.0).unwrap_or_default()
    }
}

#[derive(Clone, Hash)]
pub enum Drawing {
    Whole(Json),
    Sheets(Arc<[(CreatureId, Json)]>),
}

impl Drawing {
    pub fn value(&self) -> Value {
        match self {
            Drawing::Whole(json) => json.value(),
            Drawing::Sheets(sheets) => sheets.iter().map(|(_, json)| json.value()).collect(),
        }
    }
}

/// The differences found in one redrawing. Several screens share a sheet, and it is compared once.
#[derive(Default)]
pub struct Differences(Vec<(Json, Json, Patch)>);

impl Differences {
    fn of(&mut self, old: &Json, new: &Json) -> Vec<PatchOperation> {
        if old.is(new) {
            return Vec::new();
        }
        if let Some((.., patch)) = self.0.iter().find(|(from, to, _)| from.is(old) && to.is(new)) {
            return patch.0.clone();
        }
        let patch = json_patch::diff(&old.value(), &new.value());
        self.0.push((old.clone(), new.clone(), patch.clone()));
        patch.0
    }

    fn of_lists(&mut self, old: &[(CreatureId, Json)], new: &[(CreatureId, Json)]) -> Vec<PatchOperation> {
        let place = |index: usize| PointerBuf::from_tokens([index]);
        let remove = |index| PatchOperation::Remove(RemoveOperation { path: place(index) });
        let (mut left, mut steps) = (old, Vec::new());
        for (index, (who, sheet)) in new.iter().enumerate() {
            let Some(gone) = left.iter().position(|(known, _)| known == who) else {
                steps.push(PatchOperation::Add(AddOperation { path: place(index), value: sheet.value() }));
                continue;
            };
            steps.extend((0..gone).map(|_| remove(index)));
            steps.extend(self.of(&left[gone].1, sheet).into_iter().map(|step| under(index, step)));
            left = &left[gone + 1..];
        }
        steps.extend(left.iter().map(|_| remove(new.len())));
        steps
    }

    pub fn between(&mut self, old: &Drawing, new: &Drawing) -> Patch {
        match (old, new) {
            (Drawing::Whole(old), Drawing::Whole(new)) => Patch(self.of(old, new)),
            (Drawing::Sheets(old), Drawing::Sheets(new)) => Patch(self.of_lists(old, new)),
            _ => json_patch::diff(&old.value(), &new.value()),
        }
    }
}

fn under(index: usize, mut step: PatchOperation) -> PatchOperation {
    match &mut step {
        PatchOperation::Add(step) => step.path.push_front(index),
        PatchOperation::Remove(step) => step.path.push_front(index),
        PatchOperation::Replace(step) => step.path.push_front(index),
        // A diff has none of the others.
        _ => {}
    }
    step
}
