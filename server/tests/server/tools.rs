//! The commands that need no database.

use serde_json::{Value, json};

fn run(arguments: &[&str]) -> Result<String, String> {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_emberclock"));
    let output = command.args(arguments).env("DATABASE_URL", "postgres:///nowhere?host=/nowhere").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&run(arguments).unwrap()).unwrap()
}

#[test]
fn roll_prints_its_reading_and_its_total() {
    assert_eq!(
        run(&["roll", "2d20kh1+3", "--faces", "4,11"]).unwrap(),
        "2d20 (keep the highest 1) + 3: [(4), 11] = 14\n"
    );
    assert_eq!(json(&["roll", "--json", "1d20", "adv", "--faces", "4,11"])["total"], 11);
    assert_eq!(json(&["roll", "-1d6/2", "--faces", "5", "--json"])["total"], -2.5);
    assert!((3..=18).contains(&json(&["roll", "3d6", "--json"])["total"].as_i64().unwrap()));
    assert!(run(&["roll", "1d6q"]).unwrap_err().contains("position 4"));
    assert!(run(&["roll", "2d6", "--faces", "1"]).unwrap_err().contains("too few"));
    assert!(run(&["roll", "1d6", "--faces", "7"]).unwrap_err().contains("a d6 can't show 7"));
}

#[test]
fn inspect_prints_what_import_would_read() {
    let fixture = |name| format!("{}/../app/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"));
    let chart = json(&["inspect", &fixture("chart.csv"), "--json"]);
    assert_eq!(
        [&chart["kind"], &chart["rows"][3]],
        [&json!("chart"), &json!({ "low": 7, "high": 8, "text": "A key" })]
    );
    let said = run(&["inspect", &fixture("caster.json")]).unwrap();
    assert!(said.contains("Mother Sedge: Mossfolk Bog Caller 4 · 11 HP") && said.contains("\nWarning: "), "{said}");
    assert!(run(&["inspect", &fixture("missing")]).unwrap_err().contains("can't read"));
}
