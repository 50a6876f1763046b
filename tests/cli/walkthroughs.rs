//! `explain`, as a document.

use serde_json::{Value, json};

use crate::common::Folder;

const TOWER: (&str, &str) = ("tower", "[[1,2],[],[]]");

#[test]
fn the_format_follows_the_file() {
    let folder = Folder::with(&[TOWER]);
    for (rest, name, start) in [
        ("", "a.PDF", "%PDF"),
        ("", "a.html", "<!doctype html>"),
        ("", "a.txt", "1. "),
        ("--format PDF ", "b", "%PDF"),
        ("--json ", "c.pdf", "{\"status\""),
    ] {
        assert_eq!(folder.run(&format!("explain hanoi tower {rest}-o {name}")).exit, 0);
        assert!(std::fs::read(folder.path(name)).unwrap().starts_with(start.as_bytes()), "{name}");
    }
    assert!(!folder.read("c.pdf").contains("picture"));
}

#[test]
fn many_puzzles_need_a_folder_and_a_refusal_leaves_no_file() {
    let tall = format!("[{:?},[],[]]", (1..=11).collect::<Vec<_>>());
    let folder = Folder::with(&[TOWER, ("tall", &tall), ("hands", "1 2 3 4\n3 3 8 8")]);
    folder.run("explain numbers hands -o a.pdf").assert_fails(2, "a folder");
    folder.run("explain numbers hands --format html").assert_fails(2, "a folder");
    folder.run("explain hanoi tall -o a.pdf").assert_fails(2, "at most 2,000 steps");
    folder.run("explain hanoi tower --work-text 12 -o a.html").assert_fails(2, "whole puzzle");
    assert_eq!(folder.names(), ["hands", "tall", "tower"]);
    assert_eq!(folder.run("explain numbers hands --format html -o all").exit, 0);
    assert!(folder.read("all/hands.2.html").contains("Step 3"));
}

#[test]
fn each_family_has_a_new_picture_for_each_step_and_names_stay_text() {
    let grid = "name: <b>, bo\npet: cat, dog\n1. <b> is cat";
    for (kind, puzzle) in [
        ("logic-grid", grid),
        ("sudoku", "12..\n..12\n2..3\n.3.."),
        ("yin-yang", "10\n01"),
        ("paganitzu", "A K E"),
        ("sokoban", "######\n#@ $.#\n######"),
        ("sliding", "123\n456\n.78"),
        ("lights-out", "110\n101\n011"),
        ("river", "left: al, bo, cy\nseats: 2"),
        ("numbers", "3 3 8 8"),
        ("numbers", "1 1 1 1"),
    ] {
        let request = |options: Value| json!({"verb": "explain", "kind": kind, "puzzle": puzzle, "options": options});
        let requests = format!("{}\n{}\n", request(json!({})), request(json!({"format": "html"})));
        let replies = Folder::with(&[]).feed("batch", requests.as_bytes()).json_lines();
        assert_eq!(replies[0]["steps"], replies[1]["steps"], "{}", replies[1]);
        let page = replies[1]["picture"].as_str().unwrap_or_else(|| panic!("{}", replies[1]));
        let panels = page.split("<figure class=\"panel\"").skip(1);
        let pictures: Vec<_> = panels.map(|it| it.split("<figcaption>").next()).collect();
        assert_eq!(pictures.len(), replies[0]["steps"].as_array().unwrap().len(), "{kind}");
        assert!(pictures.windows(2).all(|pair| pair[0] != pair[1]), "{kind}");
        assert_eq!(page.matches("<b>").count(), page.matches("<b>Step ").count(), "{kind}");
    }
}

#[test]
fn only_a_puzzle_of_clues_has_stages() {
    let folder = Folder::with(&[TOWER, ("board", "11\n1.")]);
    assert_eq!(folder.run("explain yin-yang board --work board --stage where").exit, 0);
    folder.run("explain hanoi tower --stage where").assert_fails(2, "--stage");
}
