//! A button for each creature that can be aimed at.

use super::draft::Value;
use crate::ui::prelude::*;

impl Form {
    /// They keep the places that they had when the dialog opened. One that has gone leaves a dead button, so that
    /// another never slides under a finger that is aiming.
    pub fn targets(
        &self,
        field: &str,
        all: &[(CreatureId, String)],
        button: &dyn Fn(CreatureId, &str) -> AnyView,
    ) -> Vec<AnyView> {
        let value =
            |(id, name): &(CreatureId, String)| Value { key: id.to_string(), label: name.clone(), text: String::new() };
        let now: Vec<Value> = all.iter().map(value).collect();
        let (placed, _) = self.entered(field, now.clone());
        let newcomers = now.iter().filter(|one| placed.iter().all(|other| other.key != one.key));
        let draw = |place: &Value| match now.iter().position(|one| one.key == place.key) {
            Some(index) => button(all[index].0, &all[index].1),
            None => Button::new(views![text("label", place.gone().label)], Does::Nothing).class("choice").view(),
        };
        placed.iter().chain(newcomers).map(draw).collect()
    }
}
