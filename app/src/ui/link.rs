//! The socket: it keeps the screen current, notices when it has gone quiet, and reconnects.

use super::device;
use super::game::ShowMore;
use super::prelude::*;
use super::shell::{Link, reload, replace};
use crate::api::LOG_PAGE;
use crate::rules::common::time::Moment;
use crate::table::{Dispatch, Section, Snapshot, Update};
use js_sys::Date;
use serde_json::Value;
use std::{cell::RefCell, collections::BTreeMap, rc::Rc, sync::Arc, time::Duration};
use wasm_bindgen::{JsCast, closure::Closure};
use web_sys::{MessageEvent, WebSocket};

/// The server beats every four seconds.
const SILENCE_MS: f64 = 10_000.0;
/// On waking, a socket that has missed one beat is presumed dead, however open it looks.
const SILENCE_ON_WAKING_MS: f64 = 4_500.0;
const LONGEST_WAIT_MS: f64 = 3_000.0;
/// Older entries leave the page; "Earlier" fetches them again.
const ENTRIES_KEPT: usize = 5 * LOG_PAGE;

struct Line {
    s: Shell,
    build: String,
    sections: BTreeMap<Section, Value>,
    show_more: ShowMore,
    version: u64,
    socket: Option<WebSocket>,
    on_message: Option<Closure<dyn Fn(MessageEvent)>>,
    heard: f64,
    retry_at: f64,
    failures: i32,
}

pub fn keep_up(s: Shell, snapshot: Snapshot, show_more: ShowMore) {
    let Snapshot { build, sections, now, .. } = snapshot;
    let line = Line {
        s,
        build,
        sections,
        show_more,
        version: 0,
        socket: None,
        on_message: None,
        heard: 0.0,
        retry_at: 0.0,
        failures: 0,
    };
    line.set_time(now);
    let line = Rc::new(RefCell::new(line));
    let listener = line.clone();
    line.borrow_mut().on_message = Some(Closure::new(move |event: MessageEvent| {
        listener.borrow_mut().hear(&event.data().as_string().unwrap_or_default());
    }));
    line.borrow_mut().watch(SILENCE_MS);
    for waking in ["visibilitychange", "pageshow", "online"] {
        let line = line.clone();
        window_event_listener_untyped(waking, move |_| line.borrow_mut().watch(SILENCE_ON_WAKING_MS));
    }
    let dropped = line.clone();
    window_event_listener_untyped("offline", move |_| dropped.borrow_mut().hang_up());
    set_interval(move || line.borrow_mut().watch(SILENCE_MS), Duration::from_millis(200));
}

impl Line {
    fn watch(&mut self, patience: f64) {
        let (now, time) = (Date::now(), self.s.server_time());
        if time.0 / 1000 != self.s.now.get_untracked().0 / 1000 {
            self.s.now.set(time);
        }
        match &self.socket {
            Some(socket) if socket.ready_state() > WebSocket::OPEN || now - self.heard > patience => self.hang_up(),
            None if now >= self.retry_at => self.dial(),
            _ => {}
        }
    }

    fn dial(&mut self) {
        let location = window().location();
        let page = location.origin().unwrap_or_default() + &location.pathname().unwrap_or_default();
        self.socket = WebSocket::new(&format!("ws{}/socket", page.trim_start_matches("http"))).ok();
        if let (Some(socket), Some(listener)) = (&self.socket, &self.on_message) {
            socket.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        }
        self.heard = Date::now();
    }

    fn hang_up(&mut self) {
        if let Some(socket) = self.socket.take() {
            socket.set_onmessage(None);
            _ = socket.close();
        }
        // Spread out, so that a restarted server isn't met by every screen at once.
        let wait = (f64::from(self.failures) * 300.0).min(LONGEST_WAIT_MS) * (0.5 + js_sys::Math::random() / 2.0);
        (self.retry_at, self.failures) = (Date::now() + wait, self.failures.saturating_add(1));
        self.s.link.set(Link::Dropped);
    }

    fn set_time(&self, now: Moment) {
        self.s.skew.set_value(now.0 as f64 - Date::now());
    }

    fn hear(&mut self, text: &str) {
        self.heard = Date::now();
        let in_step = match serde_json::from_slice(text.as_bytes()) {
            Ok(Dispatch::Snapshot(snapshot)) if snapshot.build == self.build => self.start_from(snapshot),
            Ok(Dispatch::Update(version, update)) => version == self.version + 1 && self.apply(update),
            Ok(Dispatch::Beat { version, now }) => {
                self.set_time(now);
                version == self.version
            }
            // The server has a newer program, or has shut this device out; either way it has a page that says so.
            Ok(Dispatch::Snapshot(_) | Dispatch::Dismissed) | Err(_) => {
                self.hang_up();
                self.retry_at = Date::now() + SILENCE_MS;
                return reload();
            }
        };
        if !in_step {
            self.hang_up();
        }
    }

    fn start_from(&mut self, snapshot: Snapshot) -> bool {
        self.set_time(snapshot.now);
        (self.version, self.failures) = (0, 0);
        for (section, value) in snapshot.sections {
            if self.sections.insert(section, value).as_ref() != self.sections.get(&section) {
                self.show(section);
            }
        }
        self.s.log_goes_on.set(snapshot.log.len() == LOG_PAGE);
        self.s.log.set(snapshot.log.into_iter().map(Arc::new).collect());
        self.s.link.set(Link::Live);
        true
    }

    fn apply(&mut self, update: Update) -> bool {
        let s = self.s;
        let stir = |line: &Line| {
            let alarm = line.sections.get(&Section::Scene).is_some_and(|scene| scene["encounter"] == true);
            (alarm, s.own.read_untracked().questions.last().map(|question| question.id))
        };
        let before = stir(self);
        self.version += 1;
        for (section, patch) in &update.patches {
            if self.sections.get_mut(section).is_none_or(|value| json_patch::patch_unsafe(value, patch).is_err()) {
                return false;
            }
            self.show(*section);
        }
        if (stir(self).0 && !before.0) || stir(self).1 > before.1 {
            device::alert();
        }
        if !update.log.is_empty() || !update.struck.is_empty() {
            let mut log = s.log.write();
            let kept = log.len().max(ENTRIES_KEPT);
            log.splice(..0, update.log.into_iter().rev().map(Arc::new));
            for (id, struck) in update.struck {
                log.iter_mut().filter(|entry| entry.id == id).for_each(|entry| Arc::make_mut(entry).struck = struck);
            }
            if log.len() > kept {
                log.truncate(kept);
                s.log_goes_on.set(true);
            }
        }
        true
    }

    fn show(&self, section: Section) {
        let Some(value) = self.sections.get(&section) else { return };
        match section {
            Section::Room => replace(self.s.room, value),
            Section::Own => replace(self.s.own, value),
            _ => (self.show_more)(section, value),
        }
    }
}
