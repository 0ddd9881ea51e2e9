//! Fields that are chosen from a list. The list follows the table, and the choice doesn't: one that is no longer on
//! offer stays in sight, marked as gone, and the form sends nothing until it is changed.

use super::control::{Control, chips};
use super::draft::Value;
use crate::ui::prelude::*;
use std::fmt::Display;

/// What is on offer, and what is chosen to begin with.
pub struct Choices<T> {
    list: List,
    values: Vec<T>,
}

/// The part of [`Choices`] that has no type, so that its code is in the wasm once.
#[derive(Default)]
struct List {
    offered: Vec<Value>,
    start: Vec<Value>,
}

impl<T> Default for Choices<T> {
    fn default() -> Choices<T> {
        Choices { list: List::default(), values: Vec::new() }
    }
}

impl<T> Choices<T> {
    /// One more. The key stays the same when its label changes.
    pub fn keyed(mut self, key: String, label: String, value: T) -> Choices<T> {
        self.list.offered.push(Value { key, label, text: String::new() });
        self.values.push(value);
        self
    }

    /// One more, known by its label.
    pub fn with(self, label: &str, value: T) -> Choices<T> {
        self.keyed(label.into(), label.into(), value)
    }

    /// More, each labelled with its own name.
    pub fn with_all<U: Display + Copy>(self, all: &[U], value: fn(U) -> T) -> Choices<T> {
        all.iter().fold(self, |choices, each| choices.with(&each.to_string(), value(*each)))
    }

    pub fn of(all: &[T]) -> Choices<T>
    where
        T: Display + Copy,
    {
        Choices::default().with_all(all, |each| each)
    }

    /// Things at the table, by their ids and names.
    pub fn named(all: impl IntoIterator<Item = (T, String)>) -> Choices<T>
    where
        T: Display,
    {
        all.into_iter().fold(Choices::default(), |choices, (id, name)| choices.keyed(id.to_string(), name, id))
    }

    /// With a first option for none of them.
    pub fn or_none(mut self, label: &str) -> Choices<Option<T>> {
        self.list.offered.insert(0, Value { key: "none".into(), label: label.into(), text: String::new() });
        Choices { list: self.list, values: [None].into_iter().chain(self.values.into_iter().map(Some)).collect() }
    }

    /// Otherwise a single choice starts as the first, and several start as none.
    pub fn starting(mut self, is_chosen: impl Fn(&T) -> bool) -> Choices<T> {
        for (option, value) in self.list.offered.iter().zip(&self.values) {
            if is_chosen(value) {
                self.list.start.push(option.clone());
            }
        }
        self
    }

    pub fn start(self, chosen: T) -> Choices<T>
    where
        T: PartialEq,
    {
        self.starting(|value| *value == chosen)
    }
}

/// A list as it is shown.
struct Picked {
    /// Those on offer, and then those that are chosen but gone.
    shown: Vec<Value>,
    chosen: Vec<Value>,
    changed: bool,
    /// Where the chosen ones are among those on offer, in that order.
    places: Result<Vec<usize>, Refusal>,
}

impl Picked {
    fn new(form: &Form, field: &str, List { offered, start }: List) -> Picked {
        let (chosen, changed) = form.entered(field, start);
        let among = |all: &[Value], one: &Value| all.iter().any(|each| each.key == one.key);
        let gone: Vec<&Value> = chosen.iter().filter(|value| !among(&offered, value)).collect();
        let places = match gone.first() {
            Some(gone) => Err(gone.refusal()),
            None => Ok((0..offered.len()).filter(|place| among(&chosen, &offered[*place])).collect()),
        };
        let shown = offered.into_iter().chain(gone.into_iter().map(Value::gone)).collect();
        Picked { shown, chosen, changed, places }
    }

    fn single(form: &Form, field: &str, mut list: List) -> Picked {
        list.start = Vec::from_iter(list.start.first().or(list.offered.first()).cloned());
        Picked::new(form, field, list)
    }

    fn place(&self, label: &str) -> Result<usize, Refusal> {
        self.places.clone()?.first().copied().ok_or_else(|| Refusal::new(format!("{label}: nothing is chosen.")))
    }

    fn chips(&self, form: &Form, field: &str, kind: &'static str) -> Vec<AnyView> {
        let chip = |option: &Value| {
            let on = self.chosen.iter().any(|value| value.key == option.key);
            let draft = form.draft.clone();
            let name = field.to_string();
            let option_kept = option.clone();
            let on_input = Box::new(move |event| {
                let (mut chosen, _) = draft.get(&name).unwrap_or_default();
                let is_on = event_target_checked(&event);
                chosen.retain(|value| value.key != option_kept.key && !(is_on && kind == "radio"));
                chosen.extend(is_on.then(|| option_kept.clone()));
                draft.set(&name, chosen);
            });
            let label = option.label.clone();
            let name = form.draft.name_of(field);
            Control { label, name, changed: self.changed, on_input }.chip(kind, None, option.key.clone(), on)
        };
        self.shown.iter().map(chip).collect()
    }
}

impl Form {
    fn drop_down(&self, label: &'static str, list: List) -> (AnyView, Result<usize, Refusal>) {
        let picked = Picked::single(self, label, list);
        let place = picked.place(label);
        let is_gone = picked.places.is_err();
        let draft = self.draft.clone();
        let shown = picked.shown.clone();
        let on_input = Box::new(move |event| {
            let key = event_target_value(&event);
            draft.set(label, Vec::from_iter(shown.iter().find(|option| option.key == key).cloned()));
        });
        let blank = picked.chosen.is_empty().then(Value::default);
        let chosen = picked.chosen.first().map_or("", |value| &value.key);
        let control =
            Control { label: label.into(), name: self.draft.name_of(label), changed: picked.changed, on_input };
        (control.drop_down(blank.into_iter().chain(picked.shown).collect(), chosen, is_gone), place)
    }

    pub fn select<T>(&self, label: &'static str, mut choices: Choices<T>) -> Field<T> {
        let (view, place) = self.drop_down(label, choices.list);
        Field::new(view, place.map(|place| choices.values.swap_remove(place)))
    }

    /// A drop-down on its own, that shows what the table has, and is saved as soon as it is changed.
    pub fn select_saves<T: Copy + PartialEq>(
        &self,
        label: &'static str,
        choices: Choices<T>,
        current: T,
        order: &dyn Fn(T) -> Order,
    ) -> AnyView {
        let form = self.in_place(label);
        let field = form.select(label, choices.start(current));
        let is_news = field.get() != Ok(current) || form.may_be_overtaken();
        form.saving(field.view(), is_news.then(|| field.get().map(order)), None)
    }

    pub fn radios<T>(&self, label: &'static str, mut choices: Choices<T>) -> Field<T> {
        let picked = Picked::single(self, label, choices.list);
        let view = chips(label, picked.chips(self, label, "radio"));
        Field::new(view, picked.place(label).map(|place| choices.values.swap_remove(place)))
    }

    pub fn several<T: Copy>(&self, label: &'static str, choices: Choices<T>) -> Field<Vec<T>> {
        self.several_in(label, choices, &|boxes| chips(label, boxes))
    }

    /// `arrange` is given a box for each choice, in order, and then those for any that are gone.
    pub fn several_in<T: Copy>(
        &self,
        label: &'static str,
        choices: Choices<T>,
        arrange: &dyn Fn(Vec<AnyView>) -> AnyView,
    ) -> Field<Vec<T>> {
        let picked = Picked::new(self, label, choices.list);
        let view = arrange(picked.chips(self, label, "checkbox"));
        Field::new(view, picked.places.map(|places| places.into_iter().map(|place| choices.values[place]).collect()))
    }

    pub fn tick(&self, label: &'static str, start: bool) -> Field<bool> {
        let only = Choices::default().with(label, ()).starting(|()| start);
        self.several_in(label, only, &|boxes| boxes.into_iter().next().into_any()).map(|ticked| !ticked.is_empty())
    }
}
