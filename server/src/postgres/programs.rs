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

const HOW_TO_GET: &str = "Emberclock runs one of its own, so it needs only the programs. Run one of these:

    sudo apt install postgresql            (Debian, Ubuntu)
    sudo dnf install postgresql-server     (Fedora)
    sudo pacman -S postgresql              (Arch)
    brew install postgresql@18             (macOS)

Or use a running one: --database-url postgres://USER:PASSWORD@HOST/DATABASE";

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

fn how_to_move(major: &str, data_dir: &Path) -> String {
    let data_dir = data_dir.canonicalize().unwrap_or(data_dir.into());
    let folder = format!("'{}'", data_dir.display().to_string().trim_end_matches('/').replace('\'', r"'\''"));
    let steps = [
        format!("Postgres {major} made the data folder, and only it can open it. Nothing was changed."),
        "Install it beside any other version, with one of these:\n".into(),
        format!("    sudo apt install postgresql-{major}"),
        format!("    brew install postgresql@{major}"),
        format!("    micromamba create -p /tmp/pg -c conda-forge postgresql={major} && export PATH=$PATH:/tmp/pg/bin"),
        "\nEmberclock then starts as before. To move the tables to your newer Postgres, run:\n".into(),
        format!("    emberclock backup tables.backup --data-dir {folder}"),
        format!("    mv {folder} {folder}.old"),
        format!("    emberclock restore tables.backup --data-dir {folder}"),
    ];
    steps.join("\n")
}

/// A data folder opens only with the major version that made it.
pub fn find(major: Option<&str>, data_dir: &Path) -> Result<PathBuf> {
    let fits = |folder: &PathBuf| major.is_none() || major_version(folder).as_deref() == major;
    // A new folder gets the newest version there is.
    let number =
        |folder: &PathBuf| std::cmp::Reverse(major_version(folder).and_then(|major| major.parse::<u32>().ok()));
    match (candidates().into_iter().filter(fits).min_by_key(number), major) {
        (Some(folder), _) => Ok(std::path::absolute(folder)?),
        (None, Some(major)) => bail!(how_to_move(major, data_dir)),
        (None, None) => bail!("Postgres isn't installed. {HOW_TO_GET}"),
    }
}
