//! Data sets that generator 1 wrote. It made those in `stored/` by the commands below.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use parquet::file::reader::SerializedFileReader;
use serde_json::{Value, json};

use crate::common::Folder;

/// The stored sets have 5 items.
const MIX: &str =
    "dataset hanoi:size=4 lights-out:size=4x4 --test 0.4 --unsolvable 0.4 --no-steps --jobs 2";
const RAN_OUT: &str = "dataset hanoi:size=2 --count 9 --no-steps --shard-size 3 --format jsonl";
/// This one has 8. Their seeds now give other puzzles.
const CLUES: &str = "dataset sudoku:size=4 binairo:size=4 queens:size=6 sliding:size=2x3 logic-grid:size=3x3 \
                     yin-yang:size=4 --no-steps --shard-size 4 --format jsonl --seed 3 -o clues";
/// Release 276fe7e was killed in this run, while it wrote the second shard's receipt.
const STOPPED: &str =
    "dataset yin-yang:size=4 --no-steps --count 40 --shard-size 2 --format jsonl -o stopped";

const FORMATS: [&str; 2] = ["jsonl", "parquet"];

fn shards(format: &str, count: usize) -> String {
    format!("{MIX} --count {count} --shard-size 3 --format {format} -o {format}")
}

/// Every file below a folder.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        if path.is_dir() {
            files.extend(contents(&path));
        } else {
            files.insert(path.clone(), fs::read(path).unwrap());
        }
    }
    files
}

fn stored() -> Folder {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/stored");
    let folder = Folder::with(&[]);
    for (path, bytes) in contents(&source) {
        let copy = folder.path("").join(path.strip_prefix(&source).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, bytes).unwrap();
    }
    folder
}

/// The rows of a folder's files in one format, by their indices.
fn rows(folder: &Path, format: &str) -> Vec<Value> {
    let mut rows: Vec<Value> = vec![];
    for (path, bytes) in contents(folder) {
        if path.extension().unwrap_or_default() != format {
            continue;
        }
        if format == "jsonl" {
            rows.extend(serde_json::Deserializer::from_slice(&bytes).into_iter().flatten());
        } else {
            let reader = SerializedFileReader::new(fs::File::open(path).unwrap()).unwrap();
            rows.extend(reader.into_iter().map(|row| row.unwrap().to_json_value()));
        }
    }
    rows.sort_by_key(|row| row["index"].as_u64());
    rows
}

/// Asserts that the rows are `count` different puzzles with scores, and that `old` are among them.
#[track_caller]
fn assert_extends(rows: &[Value], old: &[Value], count: usize) {
    let distinct = |field| rows.iter().map(|row| &row[field]).collect::<HashSet<_>>().len();
    assert_eq!([rows.len(), distinct("id"), distinct("index")], [count; 3]);
    let mut inherited = vec![];
    for row in rows {
        let mut row = row.clone();
        let score = row.as_object_mut().unwrap().shift_remove("difficulty_score").unwrap();
        assert!(score.is_f64() && (score == 0.0) == (row["proved"] == "unsolvable"), "{row}");
        if row["generator"] == 1 {
            inherited.push(row);
        } else {
            assert_eq!(row["generator"], 2);
        }
    }
    assert_eq!(inherited, old);
}

#[test]
fn a_finished_set_is_left_as_it_is_and_scores() {
    let folder = stored();
    let output = |row: &Value| format!("{}\n", json!({"id": row["id"], "output": row["answer"]}));
    let outputs: String = rows(&folder.path("jsonl"), "jsonl").iter().map(output).collect();
    fs::write(folder.path("out.jsonl"), outputs).unwrap();
    let before = contents(&folder.path(""));
    for format in FORMATS {
        let single = format!("single/set.{format}");
        for words in [shards(format, 5), format!("{MIX} --count 5 -o {single}")] {
            let rerun = folder.run(&words);
            assert!(rerun.exit == 0 && rerun.err.contains("5 were there already"), "{rerun:?}");
        }
        for items in [format, &single] {
            let scored = folder.run(&format!("score out.jsonl --items {items}"));
            assert!(scored.out.ends_with("100.0%\n"), "{scored:?}");
        }
    }
    folder.run(&format!("{RAN_OUT} -o ran-out")).assert_fails(1, "4 were there already");
    assert!(before == contents(&folder.path("")));
}

#[test]
fn a_longer_run_keeps_the_items_and_gives_them_the_scores_of_new_ones() {
    let folder = stored();
    let scores = |rows: &[Value]| -> Vec<Value> {
        rows.iter().map(|row| json!([row["id"], row["difficulty_score"]])).collect()
    };
    let fresh = scores(&folder.run(&format!("{MIX} --count 11")).json_lines());
    for format in FORMATS {
        let old = rows(&folder.path(format), format);
        // The first run leaves a shard that has items of both generators.
        for count in [6, 7, 11, 11] {
            assert_eq!(folder.run(&shards(format, count)).exit, 0);
            let words = format!("{MIX} --count {count} -o single/set.{format}");
            assert_eq!(folder.run(&words).exit, 0);
            for name in [format, "single"] {
                let rows = rows(&folder.path(name), format);
                assert_extends(&rows, &old, count);
                assert_eq!(scores(&rows), fresh[..count]);
            }
        }
    }
}

#[test]
fn a_run_that_was_killed_resumes() {
    let folder = stored();
    let set = folder.path("stopped");
    let old = rows(&set, "jsonl");
    assert_eq!(old.len(), 4);
    assert_eq!(folder.run(STOPPED).exit, 0);
    assert_extends(&rows(&set, "jsonl"), &old, 40);
}

#[test]
fn a_stopped_or_damaged_set_keeps_what_it_has() {
    for format in FORMATS {
        let last = format!("train-00001.{format}");
        let middle = format!("test-00000.{format}");
        let receipt = ".progress/00001.json";
        for lost in [&[receipt, &last][..], &[receipt], &[&middle]] {
            let folder = stored();
            let set = folder.path(format);
            for name in lost {
                fs::remove_file(set.join(name)).unwrap();
            }
            let old = rows(&set, format);
            assert_eq!(folder.run(&shards(format, 8)).exit, 0);
            assert_extends(&rows(&set, format), &old, 8);
        }
    }
}

#[test]
fn a_stop_while_scores_are_added_loses_nothing() {
    let folder = stored();
    let set = folder.path("parquet");
    let old = rows(&set, "parquet");
    let before = contents(&set);
    assert_eq!(folder.run(&shards("parquet", 6)).exit, 0);
    // That leaves the new recipe and one rewritten file.
    for path in contents(&set).into_keys() {
        if path.ends_with("recipe.json") || path.ends_with("train-00000.parquet") {
            continue;
        }
        match before.get(&path) {
            Some(bytes) => fs::write(path, bytes).unwrap(),
            None => fs::remove_file(path).unwrap(),
        }
    }
    assert_eq!(folder.run(&shards("parquet", 5)).exit, 0);
    assert_extends(&rows(&set, "parquet"), &old, 5);
}

#[test]
fn another_recipe_replaces_a_file_and_is_refused_a_folder() {
    let folder = stored();
    assert_eq!(folder.run(&format!("{MIX} --count 5 --seed 1 -o single/set.jsonl")).exit, 0);
    assert_extends(&rows(&folder.path("single"), "jsonl"), &[], 5);
    folder.run(&format!("{} --seed 1", shards("jsonl", 5))).assert_fails(2, "made otherwise");
}

#[test]
fn a_set_of_puzzles_of_clues_is_kept_scores_and_resumes() {
    let folder = stored();
    let set = folder.path("clues");
    let before = contents(&set);
    assert!(folder.run(&format!("{CLUES} --count 8")).err.contains("8 were there already"));
    assert!(before == contents(&set));

    let old = rows(&set, "jsonl");
    let output = |row: &Value| format!("{}\n", json!({"id": row["id"], "output": row["answer"]}));
    fs::write(folder.path("out.jsonl"), old.iter().map(output).collect::<String>()).unwrap();
    assert!(folder.run("score out.jsonl --items clues").out.ends_with("100.0%\n"));

    for name in ["train-00001.jsonl", ".progress/00001.json"] {
        fs::remove_file(set.join(name)).unwrap();
    }
    assert_eq!(folder.run(&format!("{CLUES} --count 8")).exit, 0);
    assert_extends(&rows(&set, "jsonl"), &old[..4], 8);
}

#[test]
fn one_parquet_file_that_has_both_splits_is_kept_and_is_split_when_it_grows() {
    let folder = stored();
    let set = folder.path("unsplit");
    let run = |count| folder.run(&format!("{MIX} --count {count} -o unsplit/set.parquet"));
    let old = rows(&set, "parquet");
    let before = contents(&set);
    assert!(run(5).err.contains("5 were there already"));
    assert!(before == contents(&set));

    assert_eq!(run(8).exit, 0);
    assert_extends(&rows(&set, "parquet"), &old, 8);
    // As if that run had stopped after it wrote the test split.
    for (path, bytes) in &before {
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(run(8).exit, 0);
    assert_extends(&rows(&set, "parquet"), &old, 8);
}

#[test]
fn a_file_that_is_asked_for_in_the_other_form_keeps_its_items() {
    for (name, format) in [("single", "jsonl"), ("unsplit", "parquet")] {
        let folder = stored();
        let set = folder.path(name);
        let old = rows(&set, format);
        let words = format!("{MIX} --count 5 -o {name}/set.{format}");

        assert!(folder.run(&format!("{words} --chat")).err.contains("5 were there already"));
        assert_eq!(rows(&set, format)[4]["prompt"][0]["content"], old[4]["prompt"]);

        assert!(folder.run(&words).err.contains("5 were there already"));
        assert_extends(&rows(&set, format), &old, 5);
    }
}
