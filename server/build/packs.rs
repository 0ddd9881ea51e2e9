//! Puts all the wasm that a screen starts with in one file, which `public/pack.js` reads.
//!
//! The splitter cuts some fifteen pieces for a screen. Together they compress a tenth smaller, and take one request.

use crate::wasm::Chunks;
use anyhow::{Context, Result};
use std::{collections::BTreeSet, fs, path::Path};

const MAIN: &str = "emberclock_bg.wasm";

/// Each pack is named for a lazy function in `app/src/ui/start.rs`. A dashboard's also holds the dialogs that a phone
/// fetches on demand.
const PACKS: [(&str, &[&str]); 4] = [
    ("shadowdark_gm", &["lookups"]),
    ("shadowdark_player", &[]),
    ("d20_gm", &["lookups", "d20_editors"]),
    ("d20_player", &[]),
];

fn files_of<'c>(chunks: &'c Chunks, lazy: &str) -> Result<&'c [String]> {
    // The splitter may add a hash to the name.
    let found = chunks.iter().find(|(name, _)| name.starts_with(lazy));
    Ok(found.with_context(|| format!("no lazy function is called {lazy}"))?.1)
}

/// A pack is one line that gives each piece's name and length, and then the pieces.
pub fn write(site: &Path, chunks: &Chunks) -> Result<()> {
    let mut packed = BTreeSet::new();
    let mut on_demand = BTreeSet::new();
    for (screen, dialogs) in PACKS {
        let mut names = BTreeSet::from([MAIN]);
        names.extend(files_of(chunks, screen)?.iter().map(String::as_str));
        for dialog in dialogs {
            let files = files_of(chunks, dialog)?.iter().map(String::as_str);
            names.extend(files.clone());
            on_demand.extend(files);
        }
        let pieces = names.iter().map(|name| fs::read(site.join(name))).collect::<Result<Vec<_>, _>>()?;
        let index: Vec<_> = names.iter().zip(&pieces).map(|(name, piece)| format!("{name}:{}", piece.len())).collect();
        let index = (index.join(" ") + "\n").into_bytes();
        fs::write(site.join(format!("{screen}.pack")), [index, pieces.concat()].concat())?;
        packed.extend(names);
    }
    for name in packed.difference(&on_demand) {
        fs::remove_file(site.join(name))?;
    }
    Ok(())
}
