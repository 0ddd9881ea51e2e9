//! Finds Postgres's programs. `scripts/tools.sh` looks in the same places.

use anyhow::{Result, bail};
use std::{env, fs, path::Path, path::PathBuf, process::Command};

/// Packages that keep the programs off PATH, as a folder and the start of a name in it.
const PACKAGED: [(&str, &str); 4] = [
    ("/usr/lib/postgresql", ""),
    ("/usr", "pgsql-"),
    ("/opt/homebrew/opt", "postgresql"),
    ("/usr/local/opt", "postgresql"),
];

const HOW_TO_GET: &str = "Install it (Debian and Ubuntu: apt install postgresql; Fedora: dnf install \
    postgresql-server; macOS: brew install postgresql), or set DATABASE_URL to a running one";

fn candidates() -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    for (parent, start) in PACKAGED {
        let entries = fs::read_dir(parent).into_iter().flatten().flatten();
        let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(start));
        let mut packaged: Vec<PathBuf> = named.map(|entry| entry.path().join("bin")).collect();
        packaged.sort();
        folders.extend(packaged.into_iter().rev());
    }
    folders.retain(|folder| folder.join("initdb").is_file() && folder.join("postgres").is_file());
    folders
}

/// From `postgres (PostgreSQL) 15.4`.
fn major_version(folder: &Path) -> Option<String> {
    let printed = Command::new(folder.join("postgres")).arg("--version").output().ok()?.stdout;
    Some(
        String::from_utf8_lossy(&printed).split_whitespace().nth(2)?.chars().take_while(char::is_ascii_digit).collect(),
    )
}

/// A data folder opens only with the major version that made it.
pub fn find(major: Option<&str>) -> Result<PathBuf> {
    let fits = |folder: &PathBuf| major.is_none() || major_version(folder).as_deref() == major;
    match (candidates().into_iter().find(fits), major) {
        (Some(folder), _) => Ok(std::path::absolute(folder)?),
        (None, Some(major)) => bail!("the data folder needs Postgres {major}, which isn't installed. {HOW_TO_GET}"),
        (None, None) => bail!("Postgres isn't installed. {HOW_TO_GET}"),
    }
}
