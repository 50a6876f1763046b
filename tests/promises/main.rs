//! What worked with a release still works. Each folder in `samples/` holds what one release did.
//!
//! `record.py` makes the samples, and says how to add a release. `patterns.py` says what a sample
//! matches. The Python package and the routes are in `python/tests/test_promises.py`, data sets in
//! `tests/cli/stored.rs`, and addresses and saved games in `tests/web/released.test.js`.

#[allow(dead_code, reason = "the command line's tests use the rest")]
#[path = "../cli/common.rs"]
mod common;
mod patterns;
mod program;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use common::{Folder, finish};
use patterns::compare;

fn releases() -> Vec<PathBuf> {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/promises/samples");
    let releases: Vec<_> = fs::read_dir(samples).unwrap().map(|it| it.unwrap().path()).collect();
    assert!(!releases.is_empty());
    releases
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn samples(release: &Path, name: &str) -> Vec<Value> {
    let samples = json_lines(&fs::read_to_string(release.join(name)).unwrap());
    assert!(!samples.is_empty());
    samples
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

#[track_caller]
fn assert_none(broken: &[String]) {
    assert!(broken.is_empty(), "{} broken:\n{}", broken.len(), broken.join("\n"));
}

/// JSON Lines as a list, and anything else as text.
fn output(text: &str) -> Value {
    if text.starts_with("{\"") { json_lines(text).into() } else { text.into() }
}

/// Runs a sample's command, and gives what it did in the sample's form.
fn outcome(folder: &Folder, sample: &Value) -> Value {
    let words: Vec<&str> = sample["words"].as_array().unwrap().iter().map(text).collect();
    let (name, arguments) = words.split_first().unwrap();
    let done = finish(folder.command(name).args(arguments).spawn().unwrap());
    let mut files = Map::new();
    for name in sample["outcome"]["files"].as_object().unwrap().keys() {
        if let Ok(bytes) = fs::read(folder.path(name)) {
            files.insert(name.clone(), output(&String::from_utf8_lossy(&bytes)));
        }
    }
    json!({"exit": done.exit, "out": output(&done.out), "files": files})
}

/// Runs commands in order, in a folder that has the release's files.
fn replay(name: &str) {
    let mut broken = vec![];
    for release in releases() {
        let files = samples(&release, "files.jsonl");
        let files: Vec<_> = files.iter().map(|it| (text(&it["name"]), text(&it["text"]))).collect();
        let folder = Folder::with(&files);
        for sample in samples(&release, name) {
            for fault in compare(&sample["outcome"], &outcome(&folder, &sample)) {
                broken.push(format!("{}: {fault}", sample["words"]));
            }
        }
    }
    assert_none(&broken);
}

#[test]
fn commands_end_print_and_write_as_they_did() {
    replay("commands.jsonl");
}

#[test]
fn rule_files_give_the_same_verdicts() {
    replay("rule-files.jsonl");
}

/// Each line ends by asking for help, which is given only if all before it has parsed.
#[test]
fn every_command_and_flag_parses() {
    let folder = Folder::with(&[]);
    let mut broken = vec![];
    for release in releases() {
        for line in fs::read_to_string(release.join("flags.txt")).unwrap().lines() {
            let done = folder.run(line);
            if done.exit != 0 {
                broken.push(format!("{line}: {}", done.err));
            }
        }
    }
    assert_none(&broken);
    folder.run("solve hanoi --no-such-flag --help").assert_fails(2, "--no-such-flag");
}

#[test]
fn replies_keep_their_fields_types_and_verdicts() {
    let mut broken = vec![];
    for release in releases() {
        let samples = samples(&release, "requests.jsonl");
        let requests: String = samples.iter().map(|it| format!("{}\n", it["request"])).collect();
        let replies = Folder::with(&[]).feed("batch", requests.as_bytes()).json_lines();
        assert_eq!(replies.len(), samples.len());
        for (sample, reply) in samples.iter().zip(&replies) {
            for fault in compare(&sample["reply"], reply) {
                broken.push(format!("{}: {fault}", sample["request"]));
            }
        }
    }
    assert_none(&broken);
}
