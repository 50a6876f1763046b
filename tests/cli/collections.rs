//! Files that hold many puzzles.

use crate::common::Folder;

const LINES: &str = "1..4.4....4.4.2.\n11..............\n2..4.4....4.4.1.\n";

fn folder() -> Folder {
    Folder::with(&[("many", LINES), ("one", "1..4\n.4..\n..4.\n4.2."), ("bad", "1.\n..\n\n..\n.x")])
}

#[test]
fn each_puzzle_of_a_file_gets_a_result() {
    let folder = folder();
    let replies = folder.run("solve sudoku many one --json").json_lines();
    let field = |name: &str| replies.iter().map(|it| it[name].clone()).collect::<Vec<_>>();
    assert_eq!(field("id"), ["many #1", "many #2", "many #3", "one"]);
    assert_eq!(field("status"), ["solved", "unsolvable", "solved", "solved"]);
    assert_eq!(folder.run("solve sudoku many --level 2").out, "no solution\n");

    folder.run("solve sudoku many -o apart");
    assert_eq!(folder.read("apart/many.2.answer"), "no solution\n");
    assert!(folder.run("check sudoku many apart").err.contains("3 of 3 correct"));
    let spoilt = folder.run("solve yin-yang bad");
    assert!(spoilt.exit == 2 && spoilt.err.contains("bad:5:2"), "{spoilt:?}");
}

#[test]
fn check_pairs_a_file_of_answers_with_a_file_of_puzzles() {
    let folder = folder();
    folder.run("solve sudoku many -o all.txt");
    assert!(folder.run("check sudoku many all.txt").err.contains("3 of 3 correct"));
    assert_eq!(folder.run("check sudoku many all.txt --level 3").exit, 0);

    let lines = b"1234341221434321\nno solution\n1234341221434321\n";
    let replies = folder.feed("check sudoku many - --json", lines).json_lines();
    let statuses: Vec<_> = replies.iter().map(|it| it["status"].clone()).collect();
    assert_eq!(statuses, ["correct", "correct", "wrong"]);
    let short = folder.feed("check sudoku many -", b"no solution\nno solution");
    assert!(short.exit == 2 && short.out.contains("there are 3 puzzles"), "{short:?}");
}

#[test]
fn many_pictures_make_one_pdf_or_none() {
    let folder = folder();
    assert_eq!(folder.run("draw sudoku many one -o all.pdf").exit, 0);
    let pdf = std::fs::read(folder.path("all.pdf")).unwrap();
    assert!(pdf.starts_with(b"%PDF") && String::from_utf8_lossy(&pdf).contains("/Count 4"));
    assert_eq!(folder.run("draw yin-yang bad -o half.pdf").exit, 2);
    assert!(!folder.path("half.pdf").exists());
}
