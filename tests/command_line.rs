//! The command line's arguments and `check`. tests/e2e has the large inputs.

#![cfg(not(target_arch = "wasm32"))]

use serde_json::{Value, json};
use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use tempfile::TempDir;

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

/// Returns the exit status, and all that was printed.
fn splitscope(folder: &TempDir, words: &str, input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_splitscope"));
    command.current_dir(folder).args(words.split(' '));
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[test]
fn check_gives_each_finding_with_its_evidence() {
    let folder =
        folder(&[("bad.csv", b"id,note\n1,\"top\nbottom\"\n"), ("good.csv", b"1,\"a\"\n")]);
    let (status, printed) = splitscope(&folder, "check --json bad.csv", "");
    let finding = &serde_json::from_str::<Value>(&printed).unwrap()["findings"][0];
    assert_eq!(
        (status, ["id", "at", "place"].map(|field| finding[field].as_str().unwrap())),
        (1, ["quoted-line-break", "bad.csv:2", "map-0/record-1"])
    );
    assert_eq!(finding["evidence"], json!([{"path": "bad.csv", "start": 10, "length": 12}]));
    assert_eq!(splitscope(&folder, "check good.csv", "").0, 0);
    assert_eq!(splitscope(&folder, "check good.csv -D mapreduce.job.max.map=0", "").0, 2);
    let (status, summary) = splitscope(&folder, "run bad.csv", "");
    assert!(status == 0 && summary.contains("A row is cut") && !summary.contains("exactly once"));
}

#[test]
fn several_inputs_may_hold_files_of_the_same_name() {
    let folder = folder(&[
        ("day1/part-r-00000", b"a\n"),
        ("day1/_logs/history", b"x\n"),
        ("day2/part-r-00000", b"b\n"),
        ("day3/part-r-00000", b"c\n"),
        ("day3/old/a", b"d\n"),
    ]);
    for inputs in ["day2 day1", "day2/part-r-00000 day1/part-r-00000"] {
        let (_, printed) = splitscope(&folder, &format!("run --json {inputs}"), "");
        let tasks = &serde_json::from_str::<Value>(&printed).unwrap()["tasks"];
        let first_values = [0, 1, 2].map(|task| tasks[task]["records"][0][1].as_str());
        assert_eq!(first_values, [Some("b"), Some("a"), None]);
    }
    let (status, refusal) = splitscope(&folder, "run day1 day3", "");
    assert!(status == 2 && refusal.contains("recursive=true"), "{refusal}");
}

#[test]
fn data_that_is_taken_for_a_scenario_gets_a_hint() {
    let lines = "{\"id\": 1}\n{\"id\": 2}\n";
    let folder = folder(&[("a.json", lines.as_bytes())]);
    for (words, input) in [("run a.json", ""), ("run -", lines), ("run -", "plain text\n")] {
        let (status, refusal) = splitscope(&folder, words, input);
        assert!(status == 2 && refusal.contains("--files"), "{refusal}");
        assert_eq!(splitscope(&folder, &format!("{words} --files"), input).0, 0);
    }
    assert!(!splitscope(&folder, "run -", "{\"files\": 3}").1.contains("--files"));
}

#[test]
fn a_missing_file_among_several_is_named_with_the_reason() {
    let folder = folder(&[("a", b"x")]);
    let reason = fs::metadata(folder.path().join("gone")).unwrap_err();
    let expected = format!("splitscope: Cannot read gone: {reason}\n");
    assert_eq!(splitscope(&folder, "run a gone", ""), (2, expected));
}
