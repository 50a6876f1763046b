//! `book`: a recipe to a PDF file.

use crate::common::Folder;

const LATIN: &str = "find digit[Cell]: 1..width\ngrid digit
rule \"no row or column has a repeat\" for line in lines: distinct(digit[c] for c in line)";

const RECIPE: &str = "title = \"Mine\"\neasy = 2\n\n[lights-out]\nhard = 3\n\n[Squares]\nkind = \"latin.rules\"\nsize = 4\n";

fn book(folder: &Folder, words: &str) -> Vec<u8> {
    let made = folder.run(&format!("book {words} -o book.pdf"));
    assert!(made.exit == 0 && made.err.starts_with("5 puzzles on "), "{made:?}");
    std::fs::read(folder.path("book.pdf")).unwrap()
}

#[test]
fn a_book_depends_on_its_recipe_and_its_flags_and_not_on_threads() {
    let respelled = RECIPE.replace("easy", "EASY").replace("lights-out", "\"Lights Out\"");
    let respelled = format!("\u{feff}{}", respelled.replace('\n', "\r\n"));
    let folder = Folder::with(&[
        ("in/book.toml", RECIPE),
        ("in/respelled.toml", &respelled),
        ("in/small.toml", &format!("paper = \"A5\"\nseed = 7\n{RECIPE}")),
        ("in/latin.rules", LATIN),
    ]);
    let first = book(&folder, "in/book.toml -j 1");
    assert!(first.starts_with(b"%PDF"));
    assert!(first == book(&folder, "in/book.toml -j 3"));
    assert!(first == book(&folder, "in/respelled.toml"));
    assert!(first != book(&folder, "in/book.toml --seed 7"));
    assert!(book(&folder, "in/small.toml") == book(&folder, "in/book.toml --seed 7 --paper a5"));
}

#[test]
fn a_book_that_cannot_be_made_names_its_section_and_leaves_the_file() {
    let folder = Folder::with(&[
        ("size.toml", "easy = 2\n[hanoi]\n[lights-out]\nsize = 900"),
        ("slow.toml", "[yin-yang]\nhard = 9\nsize = 30\ntime_limit = 0.01"),
        ("lost.toml", "[mine]\nkind = \"bad.rules\"\neasy = 1"),
        ("bad.rules", "find x 1..9"),
        ("book.pdf", "as it was"),
    ]);
    let refused = |name: &str| folder.run(&format!("book {name}.toml -o book.pdf"));
    refused("size").assert_fails(2, "the easy puzzles of `Lights Out` cannot be made");
    refused("size").assert_fails(2, "size.toml:3:2");
    refused("slow").assert_fails(3, "`Yin Yang` cannot be made: the time limit was met");
    refused("lost").assert_fails(2, "bad.rules:1:8");
    refused("lost").assert_fails(2, "lost.toml:2:8");
    folder.run("book size.toml -o size.toml").assert_fails(2, "would be lost");
    assert_eq!(folder.read("book.pdf"), "as it was");
    assert_eq!(folder.names().len(), 5);
}
