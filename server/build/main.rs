//! Builds the browser's half and embeds it, so that plain `cargo build` yields a whole product.

mod embed;
mod packs;
mod wasm;

use anyhow::{Context, Result};
use std::{env, fs, path::Path, path::PathBuf};

const WATCHED: [&str; 8] =
    ["app/src", "app/Cargo.toml", "frontend", "style", "public", "migrations", "Cargo.toml", "Cargo.lock"];

fn main() -> Result<()> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("..").canonicalize()?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for path in WATCHED {
        println!("cargo::rerun-if-changed={}", root.join(path).display());
    }
    println!("cargo::rerun-if-env-changed=EMBERCLOCK_WASM");
    println!("cargo::rerun-if-env-changed=LEPTOS_WATCH");

    let site = out.join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    fs::create_dir_all(&site)?;
    copy_files(&root.join("public"), &site)?;
    fs::write(site.join("style.css"), stylesheet(&root.join("style"))?)?;

    // Under `cargo leptos watch` a debug server marks its HTML, and only a debug wasm can step over those marks.
    let marked = env::var_os("LEPTOS_WATCH").is_some() && env::var("PROFILE")? == "debug";
    let profile = env::var("EMBERCLOCK_WASM").unwrap_or_else(|_| if marked { "wasm-quick" } else { "wasm" }.into());
    if profile != "none" {
        packs::write(&site, &wasm::build(&root, &out, &profile, &site)?)?;
    }
    embed::write_table(&site, &out, profile == "wasm")
}

fn sorted_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("reading {}", folder.display()))? {
        let path = entry?.path();
        if path.is_dir() {
            paths.extend(sorted_files(&path)?);
        } else {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

fn copy_files(from: &Path, to: &Path) -> Result<()> {
    for path in sorted_files(from)? {
        let target = to.join(path.strip_prefix(from)?);
        fs::create_dir_all(target.parent().unwrap_or(to))?;
        fs::copy(&path, target)?;
    }
    Ok(())
}

/// Without indents and whole-line comments, since it is in every page.
fn stylesheet(folder: &Path) -> Result<String> {
    let whole = sorted_files(folder)?.iter().map(fs::read_to_string).collect::<Result<String, _>>()?;
    let lines = whole.lines().map(str::trim).filter(|line| !(line.starts_with("/*") && line.ends_with("*/")));
    Ok(lines.flat_map(|line| [line, if line.ends_with(['{', ';', '}']) { "" } else { " " }]).collect())
}
