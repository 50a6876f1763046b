//! `generate`, `audit` and `explain`, and rule files as kinds.

use crate::common::Folder;

#[test]
fn one_thread_and_many_make_the_same_puzzles() {
    let folder = Folder::with(&[]);
    let made = |jobs| {
        folder.run(&format!("generate logic-grid --size 3x3 --seed 5 --count 40 --jobs {jobs}")).out
    };
    assert_eq!(made(1).matches("==>").count(), 40);
    assert_eq!(made(1), made(3));
}

#[test]
fn running_out_of_puzzles_is_said() {
    let made = Folder::with(&[]).run("generate hanoi --size 1 --count 9 --json");
    assert!(
        made.exit == 1 && made.json_lines().len() == 2 && made.err.contains("no more"),
        "{made:?}"
    );
}

#[test]
fn puzzles_go_to_files_or_a_book() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("generate yin-yang --size 5 --seed 1 --count 2 -o set").exit, 0);
    assert_eq!(folder.run("check yin-yang set/seed-2.txt set/seed-2.answer").exit, 0);
    assert!(folder.run("audit yin-yang set/seed-2.txt").out.contains("every clue is needed"));
    assert!(folder.run("explain yin-yang set/seed-2.txt").out.starts_with("1. "));
    assert_eq!(folder.run("generate sudoku --size 4 --count 3 -o book.pdf").exit, 0);
    assert!(std::fs::read(folder.path("book.pdf")).unwrap().starts_with(b"%PDF"));
    folder.run("generate yin-yang --size 0 -o none.pdf").assert_fails(2, "size");
    assert!(!folder.path("none.pdf").exists());
}

#[test]
fn a_rule_file_is_a_kind_and_its_errors_show_its_lines() {
    let folder = Folder::with(&[
        ("a.rules", "given n: 1..9 = 1\nfind x: 1..9\nrule \"r\": x = 6 / (n - 2)"),
        ("answer", "x = 6"),
    ]);
    assert_eq!(folder.run("solve a.rules --set n=3").out, "x = 6\n");
    assert_eq!(folder.run("check a.rules answer --set n=3").exit, 0);
    folder.run("solve a.rules --set n=2").assert_fails(2, "a.rules:3:20");
    assert!(folder.run("kinds jugs --source").out.contains("move \"fill {j}\""));
}
