use serde_json::{Value, json};

use crate::common::Folder;

const MIX: &str = "dataset hanoi:size=6,weight=2 lights-out:size=4x4 --test 0.3 --seed 5";

fn shards(folder: &Folder, name: &str) -> Vec<(std::ffi::OsString, Vec<u8>)> {
    let entries = std::fs::read_dir(folder.path(name)).unwrap().map(Result::unwrap);
    let mut files: Vec<_> =
        entries.filter_map(|it| Some((it.file_name(), std::fs::read(it.path()).ok()?))).collect();
    files.sort();
    files
}

#[test]
fn a_stopped_or_shorter_run_resumes_to_the_same_files() {
    let folder = Folder::with(&[("mine/notes.txt", "")]);
    let run = |rest: &str| folder.run(&format!("{MIX} --shard-size 20 {rest}"));
    assert_eq!(run("--count 70 -o whole --jobs 1").exit, 0);
    assert_eq!(run("--count 50 -o parts --jobs 3").exit, 0);
    assert!(run("--count 70 -o parts").err.contains("40 were there already"));
    assert_eq!(shards(&folder, "whole"), shards(&folder, "parts"));
    std::fs::remove_file(folder.path("parts/test-00001.parquet")).unwrap();
    assert!(run("--count 70 -o parts").err.contains("20 were there already"));
    assert_eq!(
        (shards(&folder, "whole"), 8),
        (shards(&folder, "parts"), shards(&folder, "parts").len())
    );

    std::fs::write(folder.path("parts/train-00002.parquet"), "").unwrap();
    assert!(run("--count 70 -o parts").err.contains("40 were there already"));
    assert_eq!(shards(&folder, "whole"), shards(&folder, "parts"));

    run("--count 70 -o parts --no-steps").assert_fails(2, "made otherwise");
    run("--count 30 -o parts").assert_fails(2, "already has 70 items");
    run("-o mine").assert_fails(2, "is not empty");
}

#[test]
fn a_parquet_files_test_split_has_a_file_of_its_own() {
    let folder = Folder::with(&[]);
    let items = folder.run(&format!("{MIX} --count 20")).json_lines();
    let tests = items.iter().filter(|it| it["split"] == "test");
    let outputs = tests.map(|it| format!("{}\n", json!({"id": it["id"], "output": it["answer"]})));
    std::fs::write(folder.path("out.jsonl"), outputs.collect::<String>()).unwrap();
    assert!(
        folder.run(&format!("{MIX} --count 20 -o set.parquet")).err.contains("set-test.parquet")
    );
    for items in ["set.parquet", "set-test.parquet"] {
        assert!(folder.run(&format!("score out.jsonl --items {items}")).out.ends_with("100.0%\n"));
    }
    std::fs::remove_file(folder.path("set-test.parquet")).unwrap();
    assert_eq!(folder.run("score out.jsonl --items set.parquet").exit, 2);
}

#[test]
fn a_set_in_chat_form_resumes_and_is_scored() {
    let folder = Folder::with(&[]);
    let items = folder.run(&format!("{MIX} --count 12 --chat")).json_lines();
    assert_eq!(items[0]["prompt"][0]["role"], "user");
    let answered = |mut item: Value| {
        item["output"] = item["answer"].clone();
        format!("{item}\n")
    };
    let outputs: String = items.into_iter().map(answered).collect();
    std::fs::write(folder.path("out.jsonl"), outputs).unwrap();
    assert!(folder.run("score out.jsonl").out.ends_with("100.0%\n"));
    for format in ["parquet", "jsonl"] {
        let run =
            |rest: &str| folder.run(&format!("{MIX} --shard-size 5 --format {format} {rest}"));
        let whole = format!("whole-{format}");
        assert_eq!(run(&format!("--chat --count 12 -o {whole}")).exit, 0);
        assert_eq!(run(&format!("--chat --count 7 -o {format}")).exit, 0);
        assert!(run(&format!("--chat --count 12 -o {format}")).err.contains("5 were there"));
        assert_eq!(shards(&folder, &whole), shards(&folder, format));
        assert!(folder.run(&format!("score out.jsonl --items {format}")).out.ends_with("100.0%\n"));
        run(&format!("--count 12 -o {format}")).assert_fails(2, "made otherwise");
    }
}

#[test]
fn running_out_is_reported() {
    let made = Folder::with(&[]).run("dataset hanoi --size 2 --count 50");
    assert_eq!((made.exit, made.json_lines().len()), (1, 4));
    assert!(made.err.contains("4 items; not 50"), "{made:?}");
}

#[test]
fn outputs_are_scored_by_kind_and_difficulty() {
    let folder = Folder::with(&[]);
    let items = folder.run(&format!("{MIX} --count 10")).json_lines();
    assert_eq!(folder.run(&format!("{MIX} --count 10 -o set")).exit, 0);
    let output = |(at, item): (usize, &Value)| {
        let text = [
            &item["answer"],
            &json!("no solution"),
            &Value::Null,
            &json!("I give up"),
            &item["answer"],
        ][at % 5]
            .clone();
        format!("{}\r\n\r\n", json!({"id": item["id"], "output": text}))
    };
    std::fs::write(
        folder.path("out.jsonl"),
        "\u{feff}".to_owned() + &items.iter().enumerate().map(output).collect::<String>(),
    )
    .unwrap();
    let scored = folder.run("score out.jsonl --items set --csv -o each.jsonl");
    assert!(
        scored.out.ends_with("all,all,10,4,0,4,2,0,40.0%\n") && scored.out.contains("\nhanoi,"),
        "{scored:?}"
    );
    assert_eq!(folder.read("each.jsonl").lines().count(), 10);
    folder.run("score out.jsonl").assert_fails(2, "out.jsonl, line 1: this is not an item");
    folder.run("score out.jsonl --items set --field text").assert_fails(2, "--field");
    folder.run("score out.jsonl --items set -o out.jsonl").assert_fails(2, "would be lost");
}

#[test]
fn partial_credit_is_given_only_when_asked_for() {
    let puzzle = "name: a, b, c, d\npet: w, x, y, z\n1. a is w\n2. b is x\n3. c is y";
    let line =
        |output| format!("{}\n", json!({"kind": "logic-grid", "puzzle": puzzle, "output": output}));
    let outputs = line("a,w\nb,x\nc,y\nd,z") + &line("a,w\nb,x\nc,z\nd,y");
    let folder = Folder::with(&[("out.jsonl", &outputs)]);
    assert!(folder.run("score out.jsonl --csv").out.ends_with("all,all,2,1,0,1,0,0,50.0%\n"));
    let partly = folder.run("score out.jsonl --csv --partial -o each.jsonl").out;
    assert!(partly.contains("accuracy,reward\n") && partly.ends_with("50.0%,0.583\n"), "{partly}");
    assert!(folder.read("each.jsonl").contains(r#""value":0.1666"#));
}

#[test]
fn a_given_is_set_by_its_name() {
    let folder = Folder::with(&[]);
    let item = &folder.run("dataset queens:set.n=5 --count 1").json_lines()[0];
    assert_eq!(item["puzzle"].as_str().unwrap().lines().count(), 5);
    folder.run("dataset queens:set=5,set.n=5").assert_fails(2, "set.NAME=VALUE");
}
