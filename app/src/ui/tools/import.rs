//! The Import box: drop, pick or paste; see what the server made of it; confirm.

use crate::api::{self, Imported, paths};
use crate::table::{Delivery, Preview, TableId};
use crate::ui::prelude::*;
use crate::ui::send::fresh_id;
use gloo_net::http::Request;
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, File, HtmlInputElement, SubmitEvent};

const TYPING_PAUSE_MS: u32 = 250;
const RETRY_MS: u32 = 1000;

#[derive(Clone, PartialEq)]
enum Source {
    File(File),
    Text(String),
    Table(TableId),
}

#[derive(Clone, PartialEq)]
enum Stage {
    Empty,
    Reading,
    Read(Preview),
    Refused(String),
}

#[derive(Clone, Copy)]
struct Intake {
    s: Shell,
    source: StoredValue<Option<Source>, LocalStorage>,
    stage: RwSignal<Stage>,
    /// Why the last confirmation was refused.
    refusal: RwSignal<String>,
}

impl Intake {
    /// None if there was no answer.
    async fn send(self, source: &Source, mut query: Vec<(&'static str, String)>) -> Option<Imported> {
        let body = match source {
            // The server checks too, but this saves sending it.
            Source::File(file) if file.size() > Delivery::LARGEST as f64 => {
                return Some(Imported::Refused(Delivery::too_large()));
            }
            Source::Text(text) if text.len() > Delivery::LARGEST => {
                return Some(Imported::Refused(Delivery::too_large()));
            }
            Source::File(file) => {
                query.push(("file", file.name()));
                file.into()
            }
            Source::Text(text) => wasm_bindgen::JsValue::from_str(text),
            Source::Table(table) => {
                query.push(("from", table.to_string()));
                wasm_bindgen::JsValue::NULL
            }
        };
        let address = format!("{}/import", paths::screen(self.s.table, self.s.role()));
        Request::post(&address).query(query).body(body).ok()?.send().await.ok()?.json().await.ok()
    }

    fn read(self, source: Source) {
        self.source.set_value(Some(source.clone()));
        self.refusal.set(String::new());
        if matches!(&source, Source::Text(text) if text.trim().is_empty()) {
            return self.stage.set(Stage::Empty);
        }
        self.stage.set(Stage::Reading);
        spawn_local(async move {
            let is_current = || self.source.read_value().as_ref() == Some(&source);
            if matches!(source, Source::Text(_)) {
                TimeoutFuture::new(TYPING_PAUSE_MS).await;
            }
            let answer = if is_current() { self.send(&source, Vec::new()).await } else { None };
            if is_current() {
                self.stage.set(match answer {
                    Some(Imported::Preview(preview)) => Stage::Read(preview),
                    Some(Imported::Refused(refusal)) => Stage::Refused(refusal.reason),
                    _ => Stage::Refused("The server didn't answer. Try again.".into()),
                });
            }
        });
    }

    fn take(self, transfer: Option<DataTransfer>, event: &web_sys::Event) {
        let Some(files) = transfer.and_then(|transfer| transfer.files()).filter(|files| files.length() > 0) else {
            return;
        };
        event.prevent_default();
        match files.get(0).filter(|_| files.length() == 1) {
            Some(file) => self.read(Source::File(file)),
            None => self.stage.set(Stage::Refused("Bring one file at a time.".into())),
        }
    }

    /// Like any command, it is sent under one id until the server answers.
    fn confirm(self, event: &SubmitEvent) {
        event.prevent_default();
        let (Some(source), Some(button)) =
            (self.source.get_value(), event.submitter().filter(|it| !it.has_attribute("aria-busy")))
        else {
            return;
        };
        let (fields, mut query) = (Fields::of(&event_target(event)), vec![("id", fresh_id().to_string())]);
        query.extend(
            matches!(&*self.stage.read_untracked(), Stage::Read(it) if it.name.is_some())
                .then(|| ("name", fields.text("name").into())),
        );
        query.extend(button.get_attribute("value").filter(|who| !who.is_empty()).map(|who| ("update", who)));
        let dialog = self.s.dialogs.read_untracked().last().cloned();
        _ = button.set_attribute("aria-busy", "true");
        spawn_local(async move {
            loop {
                match self.send(&source, query.clone()).await {
                    Some(Imported::Refused(refusal)) => break self.refusal.set(refusal.reason),
                    Some(_) => break dialog.iter().for_each(|dialog| self.s.close(dialog)),
                    None => TimeoutFuture::new(RETRY_MS).await,
                }
            }
            _ = button.remove_attribute("aria-busy");
        });
    }

    fn preview(self, Preview { format, lines, warnings, name, choices }: &Preview) -> AnyView {
        let read =
            lines.iter().map(|(name, detail)| view! { <li>{text("strong", name)}{muted(detail)}</li> }).collect_view();
        let warned = warnings.iter().map(|warning| view! { <li>{warning.clone()}</li> }).collect_view();
        let choice = |(index, (label, who)): (usize, &(String, Option<CreatureId>))| {
            submits(label, if index == 0 { "primary" } else { "" }, who.map_or(String::new(), |who| who.to_string()))
        };
        view! {
            <form class="stack" on:submit=move |event| self.confirm(&event)>
                {heading(format!("Read as: {format}"))}
                <ul class="read" aria-label="What was read" tabindex="0">{read}</ul>
                {(!warnings.is_empty()).then(|| view! { <ul class="warnings" aria-label="Warnings" tabindex="0">{warned}</ul> })}
                {name.as_ref().map(|name| field("Name", "name", name, "Give it a name"))}
                <p class="bad" role="alert">{move || self.refusal.get()}</p>
                {group("row even", choices.iter().enumerate().map(choice).collect())}
            </form>
        }
        .into_any()
    }

    fn outcome(self) -> AnyView {
        let source = match &*self.source.read_value() {
            Some(Source::File(file)) => format!("{}: ", file.name()),
            _ => String::new(),
        };
        match &*self.stage.read() {
            Stage::Empty if self.s.is_gm() => muted(
                "It reads Shadowdarklings and Foundry files, stat blocks for either rule set, Shadowdark spells, charts \
                 (CSV, TSV, xlsx, Markdown or text) and Emberclock's own exports. Nothing is added until you confirm.",
            ),
            Stage::Empty => muted(
                "It reads a character from Shadowdarklings, Foundry or Emberclock. Nothing is added until you confirm.",
            ),
            Stage::Reading => muted("Reading…"),
            Stage::Read(preview) => self.preview(preview),
            Stage::Refused(reason) => view! { <p class="bad" role="alert">{source}{reason.clone()}</p> }.into_any(),
        }
    }
}

pub fn dialog(s: Shell) -> Dialog {
    let intake = Intake {
        s,
        source: StoredValue::new_local(None),
        stage: RwSignal::new(Stage::Empty),
        refusal: RwSignal::default(),
    };
    let tables = RwSignal::new(Vec::new());
    if s.is_gm() {
        spawn_local(async move { tables.set(api::own_tables().await.unwrap_or_default()) });
    }
    let picked = move |event: web_sys::Event| {
        let input: HtmlInputElement = event_target(&event);
        input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| intake.read(Source::File(file)));
        // So that the same file, once mended, can be picked again.
        input.set_value("");
    };
    let others = move || {
        let others = tables.get().into_iter().filter(|(table, _)| *table != s.table);
        let buttons: Vec<_> =
            others.map(|(table, name)| action(name.as_str(), "", move || intake.read(Source::Table(table)))).collect();
        (!buttons.is_empty())
            .then(|| stack(views![muted("Or take the bestiary, charts, spells and sites of"), row(buttons)]))
            .into_any()
    };
    let dialog = Dialog::new("Import", move || {
        view! {
            <div
                class="stack intake"
                on:dragover=|event: DragEvent| event.prevent_default()
                on:drop=move |event: DragEvent| intake.take(event.data_transfer(), &event)
                on:paste=move |event: ClipboardEvent| intake.take(event.clipboard_data(), &event)
            >
                <label class="drop">
                    {icon(icondata_lu::LuUpload)} "Choose a file, or drop one here" <input type="file" on:change=picked />
                </label>
                <div class="typing" on:input=move |event| intake.read(Source::Text(event_target_value(&event)))>
                    {long_field("Or paste it", "text", "", "")}
                </div>
                {live(others)}
                {live(move || intake.outcome())}
            </div>
        }
        .into_any()
    });
    dialog.classed("finding")
}
