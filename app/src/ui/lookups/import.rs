//! The Import box: drop, pick or paste; see what the server made of it; confirm.

use crate::api::{self, Imported, paths};
use crate::table::{Changes, Import, Preview, TableId};
use crate::ui::client::outbox::fresh_id;
use crate::ui::prelude::*;
use crate::ui::widgets::dialog::Scope;
use crate::ui::widgets::notice::Notice;
use gloo_net::http::Request;
use gloo_timers::future::TimeoutFuture;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, DataTransfer, DragEvent, Element, File, HtmlInputElement};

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
    scope: StoredValue<Scope>,
    source: StoredValue<Option<Source>, LocalStorage>,
    stage: RwSignal<Stage>,
    /// Why the last confirmation was refused.
    refusal: RwSignal<String>,
    /// A confirmation is on its way.
    is_confirmed: StoredValue<bool>,
}

/// The name is for one source, and goes with it.
fn naming(s: Shell) -> Form {
    Form::new(s, "import name")
}

fn changed(label: &'static str, lines: &[String]) -> AnyView {
    let nothing = lines.is_empty().then(|| "Nothing. What the table has added is kept.".to_string());
    let lines = lines.iter().cloned().chain(nothing).map(|line| view! { <li>{line}</li> }).collect_view();
    view! { <ul class="changes" aria-label=label tabindex="0">{lines}</ul> }.into_any()
}

impl Intake {
    /// None if there was no answer.
    async fn send(self, source: &Source, mut query: Vec<(&'static str, String)>) -> Option<Imported> {
        let body = match source {
            // The server checks too, but this saves sending it.
            Source::File(file) if file.size() > Import::LARGEST as f64 => {
                return Some(Imported::Refused(Import::too_large()));
            }
            Source::Text(text) if text.len() > Import::LARGEST => {
                return Some(Imported::Refused(Import::too_large()));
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
        untrack(|| naming(self.s).clear());
        self.refusal.set(String::new());
        if matches!(&source, Source::Text(text) if text.trim().is_empty()) {
            return self.stage.set(Stage::Empty);
        }
        self.stage.set(Stage::Reading);
        self.scope.read_value().spawn(async move {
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

    /// Like any command, it is sent under one id until the server answers, even if the dialog is closed meanwhile.
    fn confirm(self, button: Element, name: Option<String>, update: Option<CreatureId>, replace: bool) {
        let Some(source) = self.source.get_value().filter(|_| !self.is_confirmed.get_value()) else { return };
        let mut query = vec![("id", fresh_id().to_string())];
        query.extend(name.map(|name| ("name", name)));
        query.extend(update.map(|who| ("update", who.to_string())));
        query.extend(replace.then(|| ("replace", "true".into())));
        let s = self.s;
        let dialog = self.scope.read_value().opening;
        self.is_confirmed.set_value(true);
        _ = button.set_attribute("aria-busy", "true");
        spawn_local(async move {
            let answer = loop {
                match self.send(&source, query.clone()).await {
                    Some(answer) => break answer,
                    None => TimeoutFuture::new(RETRY_MS).await,
                }
            };
            _ = button.remove_attribute("aria-busy");
            _ = self.is_confirmed.try_set_value(false);
            match answer {
                Imported::Refused(Refusal { reason, .. }) => {
                    if let Some(unshown) = self.refusal.try_set(reason) {
                        s.notice.set(Some(Notice::adrift(unshown)));
                    }
                }
                _ => {
                    s.drafts.discard_in(dialog);
                    s.close(dialog);
                }
            }
        });
    }

    fn preview(self, Preview { format, lines, warnings, name, choices, changes }: &Preview) -> AnyView {
        let read =
            lines.iter().map(|(name, detail)| view! { <li>{text("strong", name)}{muted(detail)}</li> }).collect_view();
        let warned = warnings.iter().map(|warning| view! { <li>{warning.clone()}</li> }).collect_view();
        let form = naming(self.s);
        let name = name.as_ref().map(|name| form.text("Name").hint("Give it a name").start(name).read::<String>());
        let choice = |label: &str, update: Option<CreatureId>, replace: bool| {
            let name = name.as_ref().and_then(|name| name.get().ok());
            let confirm =
                Does::Run(std::sync::Arc::new(move |button| self.confirm(button, name.clone(), update, replace)));
            Button::new(views![text("label", label)], confirm)
        };
        let replacing = changes.as_ref().and_then(|changes| changes.replacing.as_ref()).zip(choices.first());
        let buttons = choices.iter().enumerate().map(|(index, (label, update))| {
            let button = choice(label, *update, false).class(if index == 0 { "primary" } else { "" });
            // Enter never picks between adding a character and writing over one.
            if choices.len() == 1 { button.on_enter() } else { button }.view()
        });
        let outright = replacing.map(|(lines, (_, update))| {
            let replace = choice("Replace with the file", *update, true).class("bad").view();
            fold("Or drop what the table has added", false, views![changed("What replacing changes", lines), replace])
        });
        let controls = views![
            heading(format!("Read as: {format}")),
            view! { <ul class="read" aria-label="What was read" tabindex="0">{read}</ul> },
            (!warnings.is_empty())
                .then(|| view! { <ul class="warnings" aria-label="Warnings" tabindex="0">{warned}</ul> }),
            changes.as_ref().map(|Changes { keeping, .. }| stack(views![
                heading("What changes"),
                changed("What changes", keeping)
            ])),
            name.as_ref().map(Field::view),
            view! { <p class="bad" role="alert">{self.refusal.get()}</p> },
            group("row even", buttons.collect()),
            outright,
        ];
        form.view("stack", controls)
    }

    /// Reads the text whenever it changes. A draft that was left here is read at once.
    fn paste_box(self) -> AnyView {
        let last = StoredValue::new(String::new());
        live(move || {
            let pasted = Form::new(self.s, "import").lines("Or paste it").verbatim();
            let text = pasted.get().unwrap_or_default();
            if *last.read_value() != text {
                last.set_value(text.clone());
                self.read(Source::Text(text));
            }
            pasted.view()
        })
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

fn body(s: Shell, scope: &Scope) -> AnyView {
    let intake = Intake {
        s,
        scope: StoredValue::new(scope.clone()),
        is_confirmed: StoredValue::default(),
        source: StoredValue::new_local(None),
        stage: RwSignal::new(Stage::Empty),
        refusal: RwSignal::default(),
    };
    let tables = RwSignal::new(Vec::new());
    if s.is_gm() {
        scope.spawn(async move { tables.set(api::own_tables().await.unwrap_or_default()) });
    }
    let picked = move |event: web_sys::Event| {
        let input: HtmlInputElement = event_target(&event);
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            intake.read(Source::File(file));
        }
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
            {intake.paste_box()}
            {live(others)}
            {live(move || intake.outcome())}
        </div>
    }
    .into_any()
}

pub fn dialog(s: Shell) -> Dialog {
    Dialog::scoped("Import", move |scope| body(s, scope)).classed("finding")
}
