//! A field on its own, such as a box on a sheet. It shows what the table has until it is changed, and saves itself.

use super::draft::Value;
use super::form::element;
use crate::ui::prelude::*;
use crate::ui::widgets::notice::Notice;
use web_sys::{Element, KeyboardEvent};

/// The draft's note of what the table had when typing began.
pub(super) const SEEN: &str = "as it was seen";

impl Form {
    /// Whether the table may yet come to have something else than it shows.
    pub(super) fn may_be_overtaken(&self) -> bool {
        self.draft.is_changed() && !self.s.outbox.waiting.read().is_empty()
    }

    /// What to say if someone else has changed the field to `current` since typing began.
    pub(super) fn clash(&self, label: &str, current: &str) -> Option<String> {
        let (seen, _) = self.draft.get(SEEN)?;
        (seen != [Value::typed(current.into())]).then(|| format!("{label} was changed to “{current}” while you typed."))
    }

    fn ask_whose(&self, clash: String, mine: Order, control: &Element) {
        let form = self.clone();
        let keep_theirs = Does::run(move || {
            form.clear();
            form.s.notice.set(None);
        });
        let ways_on = vec![("Save mine", self.request(mine).on_press(self.s)), ("Keep theirs", keep_theirs)];
        self.s.notice.set(Some(Notice { ways_on, ..Notice::beside(Some(control), clash) }));
    }

    /// `order` is none if the field says what the table has.
    pub(super) fn saving(
        self,
        field: AnyView,
        order: Option<Result<Order, Refusal>>,
        clash: Option<String>,
    ) -> AnyView {
        let draft = self.draft.clone();
        let revert = move |event: KeyboardEvent| {
            if event.key() == "Escape" && draft.is_changed() && draft.sent().is_none() {
                event.prevent_default();
                draft.clear();
            }
        };
        let save = move |control: Element| match (order.clone(), clash.clone()) {
            _ if !self.draft.is_changed() || self.is_on_its_way() => {}
            (None, _) => self.clear(),
            (Some(Ok(mine)), Some(clash)) => self.ask_whose(clash, mine, &control),
            (Some(order), _) => self.submit(order, control),
        };
        element("in-place", vec![field], Box::new(revert), Box::new(save))
    }
}
