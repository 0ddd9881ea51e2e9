//! What the manual and `--help` say.

use crate::process::{Running, emberclock, success};
use nix::sys::signal::SIGTERM;
use std::process::Command;
use tempfile::TempDir;

#[test]
fn the_curl_example_rolls_dice_at_a_new_table() {
    let folder = TempDir::new().unwrap();
    let server = Running::start(&mut emberclock(folder.path()));
    let example = include_str!("../../../docs/http.md").split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-ec", &example.replace("localhost:3000", &server.1)]).current_dir(folder.path()).env("no_proxy", "*");
    let printed = success(&mut shell);
    assert!(printed.starts_with("\"done\"") && printed.contains("2d6+1"), "{printed}");
}

#[test]
fn every_command_and_option_has_help_and_is_in_the_manual() {
    let manual = [
        include_str!("../../../docs/running.md"),
        include_str!("../../../docs/hosting.md"),
        include_str!("../../../docs/files.md"),
    ];
    for command in ["", "roll", "inspect", "backup", "restore", "tables", "link"] {
        let help = success(Command::new(env!("CARGO_BIN_EXE_emberclock")).args(command.split_whitespace()).arg("-h"));
        for entry in help.lines().filter_map(|line| line.strip_prefix("  ")).map(str::trim) {
            let (name, about) = entry.split_once("  ").unwrap_or((entry, ""));
            assert!(!about.is_empty(), "{command} {name} has no help");
            let word = name.split(' ').next().unwrap();
            let is_listed = manual.iter().any(|page| page.contains(word));
            assert!(is_listed || word.starts_with(['<', '[']) || ["-h,", "-V,", "help"].contains(&word), "{word}");
        }
    }
}

#[test]
fn the_log_tells_of_starts_and_stops_when_asked() {
    let folder = TempDir::new().unwrap();
    for (flags, said) in [(&[][..], false), (&["--log", "info"][..], true)] {
        let log = std::fs::File::create(folder.path().join("log")).unwrap();
        Running::start(emberclock(folder.path()).args(flags).stderr(log)).end(SIGTERM);
        let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
        assert_eq!(["listening", "stopping"].map(|word| log.contains(word)), [said; 2], "{log}");
    }
}
