//! The GM's long lists. The view holds the first page of each, and any other page is asked for.

use crate::api;
use crate::rules::common::listing::{List, Listed, PAGE, Page, Query};
use crate::ui::forms::control::{Control, Keyboard};
use crate::ui::prelude::*;
use gloo_timers::future::TimeoutFuture;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use wasm_bindgen_futures::spawn_local;
use web_sys::KeyboardEvent;

const RETRY_MS: u32 = 1_500;

/// Where the GM has got to in each list. It is forgotten when the last dialog closes.
#[derive(Clone, Copy)]
pub struct Lists {
    s: Shell,
    asked: RwSignal<BTreeMap<List, Query>>,
    fetched: RwSignal<BTreeMap<List, Page>>,
}

/// A page, with the controls that go above and below its rows.
pub struct Browsing {
    pub rows: Vec<Listed>,
    /// No row of the list is out of sight.
    pub is_whole: bool,
    pub filter: AnyView,
    pub pager: AnyView,
}

impl Browsing {
    pub fn view(self, class: &'static str, draw: &dyn Fn(&Listed) -> AnyView) -> AnyView {
        stack(views![self.filter, group(class, self.rows.iter().map(draw).collect()), self.pager])
    }
}

impl Lists {
    pub fn new(s: Shell) -> Lists {
        let lists = Lists { s, asked: RwSignal::default(), fetched: RwSignal::default() };
        Effect::new(move || {
            if s.dialogs.read().is_empty() {
                lists.asked.write().clear();
                lists.fetched.write().clear();
            }
        });
        lists
    }

    fn ask(self, list: List, query: Query) {
        if query == Query::default() {
            self.asked.write().remove(&list);
            self.fetched.write().remove(&list);
            return;
        }
        self.asked.write().insert(list, query.clone());
        spawn_local(async move {
            // Answers may come out of order.
            let is_wanted = || self.asked.read_untracked().get(&list) == Some(&query);
            while is_wanted() {
                match api::list(self.s.table, list, query.clone()).await {
                    Ok(page) if is_wanted() => return drop(self.fetched.write().insert(list, page)),
                    Ok(_) => {}
                    Err(_) => TimeoutFuture::new(RETRY_MS).await,
                }
            }
        });
    }

    /// After a step, which may have changed them.
    pub fn refresh(self) {
        for (list, query) in self.asked.get_untracked() {
            self.ask(list, query);
        }
    }

    fn filter(self, list: List, label: &str, typed: String) -> AnyView {
        let on_input = Box::new(move |event| self.ask(list, Query { filter: event_target_value(&event), from: 0 }));
        let control = Control { label: label.into(), name: "filter".into(), changed: false, on_input };
        // It may stand in a form, which Enter mustn't send from here.
        let pressed = |event: KeyboardEvent| {
            if event.key() == "Enter" {
                event.prevent_default();
                event.stop_propagation();
            }
        };
        view! { <div on:keydown=pressed>{control.text_box(Keyboard::Words, typed, "Part of a name")}</div> }.into_any()
    }

    fn pager(self, list: List, filter: &str, page: &Page) -> AnyView {
        let turn = |label, from: Option<usize>| {
            let filter = filter.to_string();
            let does = from.map_or(Does::Nothing, |from| {
                Does::run(move || self.ask(list, Query { filter: filter.clone(), from }))
            });
            Button::new(views![text("label", label)], does).stepper().view()
        };
        let end = page.from + page.rows.len();
        let place = match page.total {
            0 => "Nothing has that in its name.".into(),
            total => format!("{}–{end} of {total}", page.from + 1),
        };
        let turns = views![
            turn("Previous", page.from.checked_sub(PAGE)),
            turn("Next", Some(end).filter(|end| *end < page.total))
        ];
        group("line", views![view! { <span class="muted" aria-live="polite">{place}</span> }, row(turns)])
    }

    /// A list that fits on its `first` page has no controls.
    pub fn browse(self, list: List, label: &str, first: &Page) -> Browsing {
        let query = self.asked.read().get(&list).cloned().unwrap_or_default();
        let page = self.fetched.read().get(&list).unwrap_or(first).clone();
        let is_whole = first.total <= PAGE && query == Query::default();
        Browsing {
            filter: (!is_whole).then(|| self.filter(list, label, query.filter.clone())).into_any(),
            pager: (!is_whole).then(|| self.pager(list, &query.filter, &page)).into_any(),
            rows: page.rows,
            is_whole,
        }
    }

    /// An Edit button. A list has only summaries, so the thing itself is fetched for its `editor`.
    pub fn edit<T: DeserializeOwned>(
        self,
        list: List,
        row: &Listed,
        editor: impl Fn(u64, T) -> Dialog + Copy + Send + Sync + 'static,
    ) -> Button {
        let s = self.s;
        let id = row.id;
        let fetching = Dialog::scoped(&row.name, move |scope| {
            let status = RwSignal::new("Loading…");
            scope.spawn(async move {
                loop {
                    if let Ok(entry) = api::entry(s.table, list, id).await {
                        return match entry.as_ref().and_then(crate::table::sync::small_json::read) {
                            Some(entry) => s.move_on(editor(id, entry)),
                            None => status.set("It is no longer there."),
                        };
                    }
                    status.set("This opens as soon as the connection is back.");
                    TimeoutFuture::new(RETRY_MS).await;
                }
            });
            view! { <p aria-busy="true">{live(move || muted(status.get()))}</p> }.into_any()
        });
        Button::opening(s, views!["Edit"], fetching).named(format!("Edit {}", row.name))
    }
}
