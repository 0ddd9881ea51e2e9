//! A box for each of a list of things at the table, such as how many of each foe to bring.

use super::control::{Control, Keyboard};
use super::draft::Value;
use super::text::blaming;
use crate::ui::prelude::*;
use std::fmt::Display;

pub struct Figure<Id> {
    pub id: Id,
    pub name: String,
    pub detail: String,
    /// One that joins the list later starts empty.
    pub start: String,
}

impl Form {
    /// Gives the rows, and what is typed in each of those on offer.
    fn figure_rows(
        &self,
        prefix: &'static str,
        keyboard: Keyboard,
        offered: Vec<(Value, String)>,
    ) -> (AnyView, Result<Vec<String>, Refusal>) {
        let start = offered.iter().map(|(value, _)| value).filter(|value| !value.text.is_empty());
        let (typed, changed) = self.entered(prefix, start.cloned().collect());
        let text_of = |key: &str| typed.iter().find(|value| value.key == key).map_or("", |value| &value.text);
        let draw = |thing: &Value, detail: &str| {
            let (draft, kept) = (self.draft.clone(), thing.clone());
            let on_input = Box::new(move |event| {
                let (mut typed, _) = draft.get(prefix).unwrap_or_default();
                let text = event_target_value(&event);
                typed.retain(|value| value.key != kept.key);
                typed.extend((!text.is_empty()).then(|| Value { text, ..kept.clone() }));
                draft.set(prefix, typed);
            });
            let label = format!("{prefix}{}", thing.label);
            let control =
                Control { label, name: self.draft.name_of(&format!("{prefix}{}", thing.key)), changed, on_input };
            line(&thing.label, detail, views![control.text_box(keyboard, text_of(&thing.key).into(), "")])
        };
        let gone: Vec<&Value> =
            typed.iter().filter(|value| offered.iter().all(|(it, _)| it.key != value.key)).collect();
        let rows = offered.iter().map(|(thing, detail)| draw(thing, detail));
        let rows = rows.chain(gone.iter().map(|thing| draw(thing, "It is gone. Empty its box to go on.")));
        let texts = match gone.first() {
            Some(gone) => Err(gone.refusal()),
            None => Ok(offered.iter().map(|(thing, _)| text_of(&thing.key).trim().into()).collect()),
        };
        (group("stack bands", rows.collect()), texts)
    }

    /// Each box is labelled with `prefix` and a name. Those that `parse` as none are left out.
    pub fn figures<Id: Display + Copy, T>(
        &self,
        prefix: &'static str,
        keyboard: Keyboard,
        all: Vec<Figure<Id>>,
        parse: fn(&str) -> Result<Option<T>, Refusal>,
    ) -> Field<Vec<(Id, T)>> {
        let offered = all.iter().map(|Figure { id, name, detail, start }| {
            (Value { key: id.to_string(), label: name.clone(), text: start.clone() }, detail.clone())
        });
        let (view, texts) = self.figure_rows(prefix, keyboard, offered.collect());
        Field::of(view, || {
            let mut figures = Vec::new();
            for (figure, text) in all.iter().zip(texts?) {
                let read = parse(&text).map_err(|refusal| blaming(&figure.name, refusal))?;
                figures.extend(read.map(|read| (figure.id, read)));
            }
            Ok(figures)
        })
    }
}
