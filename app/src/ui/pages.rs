//! Whole pages, and what the server hands them.

use crate::rules::common::article::{Chapter, Paper};
use crate::table::{JoinCode, RuleSet, Snapshot, recap::Recap};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

/// The address by which other devices reach this server.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Origin {
    pub url: String,
    pub phones_can_reach: bool,
}

/// All that a table's page is drawn from. It is in the page too, for hydration.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Boot {
    pub snapshot: Snapshot,
    pub origin: Origin,
    /// The id for a command sent before the page's program has loaded.
    pub tap: Uuid,
    /// Why the last such command was refused.
    pub refusal: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Typed {
    pub text: String,
    pub error: Option<String>,
}

#[derive(Default)]
pub struct Home {
    /// This device's tables: the name, who it is there, and the path.
    pub tables: Vec<(String, String, String)>,
    pub name: Typed,
    pub code: Typed,
    /// Why a table's file was refused.
    pub restore: Option<String>,
    pub largest_restore_mb: usize,
    /// Where a create key is needed and this device has shown none.
    pub locked: Option<Typed>,
}

pub struct Join {
    pub table: String,
    pub code: JoinCode,
    /// The name and the path, if this device already has a seat.
    pub seated: Option<(String, String)>,
    pub seats: Vec<String>,
    pub name: Typed,
}

pub struct Reference {
    pub rules: RuleSet,
    /// The name and the path of the table whose settings it shows.
    pub table: Option<(String, String)>,
    pub chapters: Vec<Chapter>,
}

pub struct RecapPage {
    pub recap: Recap,
    pub session: u32,
    pub sessions: u32,
    pub secrets: bool,
    /// The path of the viewer's screen.
    pub back: String,
}

pub struct Deletion {
    pub table: String,
    pub back: String,
    pub name: Typed,
}

pub enum Page {
    Home(Home),
    Join(Join),
    Reference(Reference),
    Sheet {
        paper: Paper,
        back: String,
    },
    Recap(RecapPage),
    Deletion(Deletion),
    /// With `retry`, the page reloads itself until it is something else.
    Notice {
        title: String,
        text: String,
        retry: bool,
    },
    Table(Box<Boot>),
}

#[cfg(feature = "ssr")]
pub use served::render;

#[cfg(feature = "ssr")]
mod served {
    use super::Page;
    use crate::table::RuleSet;
    use crate::ui::prelude::*;
    use crate::ui::{d20, lobby, papers, shadowdark};

    const FONT: &str = "fonts/alegreya-sc-latin-700-normal.woff2";

    fn table(boot: &Boot) -> Option<AnyView> {
        let open = match (boot.snapshot.rules, boot.snapshot.viewer) {
            (RuleSet::Shadowdark, Viewer::Gm) => shadowdark::gm::open,
            (RuleSet::Shadowdark, _) => shadowdark::open,
            (RuleSet::D20, Viewer::Gm) => d20::gm::open,
            (RuleSet::D20, _) => d20::open,
        };
        Some(open(Shell::new(boot)?, boot)?.0)
    }

    fn program(boot: &Boot, assets: &str) -> String {
        // No text of a user's can end the script element early.
        let json = serde_json::to_string(boot).unwrap_or_default().replace('<', "\\u003c");
        format!(
            "<link rel=\"preload\" href=\"{assets}/emberclock_bg.wasm\" as=\"fetch\" crossorigin>\
             <link rel=\"modulepreload\" href=\"{assets}/emberclock.js\">\
             <script type=\"module\" src=\"{assets}/start.js\"></script>\
             <script type=\"application/json\" id=\"boot\">{json}</script>"
        )
    }

    /// `assets` is the path that styles and scripts are served under.
    pub fn render(page: Page, assets: &str) -> String {
        let owner = Owner::new();
        let script = format!("<script type=\"module\" src=\"{assets}/pages.js\"></script>");
        let paper = format!("<link rel=\"stylesheet\" href=\"{assets}/paper.css\">{script}");
        let (title, head, body) = owner.with(|| match page {
            Page::Home(home) => ("A live table".into(), script, lobby::home(home).to_html()),
            Page::Reference(it) => (format!("{} rules", it.rules), paper, papers::reference::page(it).to_html()),
            Page::Sheet { paper: sheet, back } => (sheet.title.clone(), paper, papers::sheet(sheet, back).to_html()),
            Page::Recap(it) => (it.recap.title.clone(), paper, papers::recap::page(it).to_html()),
            Page::Deletion(it) => (it.table.clone(), String::new(), lobby::deletion(it).to_html()),
            Page::Join(join) => (join.table.clone(), String::new(), lobby::join(join).to_html()),
            Page::Notice { title, text, retry } => {
                let head = if retry { "<meta http-equiv=\"refresh\" content=\"2\">" } else { "" };
                (title.clone(), head.into(), lobby::notice(title, text).to_html())
            }
            Page::Table(boot) => {
                let name =
                    boot.snapshot.sections.get(&crate::table::Section::Room).and_then(|room| room["name"].as_str());
                (name.unwrap_or_default().into(), program(&boot, assets), table(&boot).to_html())
            }
        });
        owner.unset_with_forced_cleanup();
        let title = title.replace('&', "&amp;").replace('<', "&lt;");
        format!(
            "<!doctype html><html lang=\"en\"><head><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1, viewport-fit=cover\">\
             <meta name=\"theme-color\" content=\"#12100e\"><title>{title} · Emberclock</title>\
             <link rel=\"preload\" href=\"{assets}/{FONT}\" as=\"font\" crossorigin>\
             <link rel=\"icon\" href=\"{assets}/icon.svg\"><link rel=\"stylesheet\" href=\"{assets}/style.css\">\
             <script type=\"module\" src=\"{assets}/theme.js\"></script>{head}</head><body>{body}</body></html>"
        )
    }
}
