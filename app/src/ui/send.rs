//! Sending a command: pending at once, retried under one id until the server answers, and refused beside its control.

use super::prelude::*;
use crate::api::{self, Envelope, Receipt};
use crate::rules::common::roll::Manner;
use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use serde_json::value::RawValue;
use std::pin::pin;
use web_sys::Element;

const PATIENCE_MS: u32 = 6_000;
const RETRY_MS: u32 = 700;

#[derive(Clone)]
pub struct Notice {
    pub reason: String,
    /// What the GM's "do it anyway" sends.
    pub anyway: Option<(Order, Manner)>,
    /// The middle, top and bottom of the control.
    pub beside: Option<(i32, i32, i32)>,
}

impl Notice {
    pub fn adrift(reason: String) -> Notice {
        Notice { reason, anyway: None, beside: None }
    }

    pub fn beside(control: &Element, reason: String) -> Notice {
        let edges = control.get_bounding_client_rect();
        let place = ((edges.left() + edges.width() / 2.0) as i32, edges.top() as i32, edges.bottom() as i32);
        Notice { reason, anyway: None, beside: (edges.width() > 0.0).then_some(place) }
    }
}

/// `crypto.randomUUID` doesn't exist on plain http.
pub fn fresh_id() -> uuid::Uuid {
    let mut bytes = [0; 16];
    _ = window().crypto().map(|crypto| crypto.get_random_values_with_u8_array(&mut bytes).is_ok());
    uuid::Builder::from_random_bytes(bytes).into_uuid()
}

impl Shell {
    pub fn say_no_answer(self) {
        self.notice.set(Some(Notice::adrift("The server didn't answer. Try again.".into())));
    }

    /// Once it is done, `then` runs and the dialog that it came from closes.
    pub fn send(self, order: Order, manner: Manner, control: Element, then: Box<dyn FnOnce()>) {
        let Ok(command) = RawValue::from_string(order.0.clone()) else { return };
        let envelope = Envelope { id: fresh_id(), sent_at: Some(self.server_time()), command, manner };
        let dialog = self.dialogs.read_untracked().last().cloned();
        _ = control.set_attribute("aria-busy", "true");
        self.notice.set(None);
        *self.unanswered.write() += 1;
        wasm_bindgen_futures::spawn_local(async move {
            let receipt = self.deliver(envelope).await;
            *self.unanswered.write() -= 1;
            if self.held_up.read_untracked().is_some() {
                self.held_up.set(None);
            }
            _ = control.remove_attribute("aria-busy");
            match receipt {
                Receipt::Done => {
                    then();
                    dialog.filter(|dialog| !dialog.stays).into_iter().for_each(|dialog| self.close(&dialog));
                }
                Receipt::Refused(Refusal { reason, overridable }) => {
                    let anyway = (overridable && self.is_gm()).then_some((order, Manner { force: true, ..manner }));
                    self.notice.set(Some(Notice { anyway, ..Notice::beside(&control, reason) }));
                }
            }
        });
    }

    /// It never gives up: the server refuses a command that arrives too late, and only the server knows if it was applied.
    async fn deliver(self, envelope: Envelope<Box<RawValue>>) -> Receipt {
        loop {
            let request = pin!(api::act(self.table, self.role(), envelope.clone()));
            let held_up = match select(request, TimeoutFuture::new(PATIENCE_MS)).await {
                Either::Left((Ok(receipt), _)) => return receipt,
                Either::Left((Err(ServerFnError::Args(why)), _)) => return Receipt::Refused(Refusal::new(why)),
                Either::Left((Err(ServerFnError::ServerError(why)), _)) => why,
                _ => "The server isn't answering.".into(),
            };
            self.held_up.set(Some(held_up));
            TimeoutFuture::new(RETRY_MS).await;
        }
    }
}
