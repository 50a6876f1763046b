use itertools::Itertools;

use super::*;
use crate::testing::{varied_kinds, with_verb};
use crate::{kinds, run};

const SUDOKU: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

fn recognised(text: &str) -> Recognition {
    recognise(text, Runner::new(), Duration::MAX)
}

fn names(text: &str) -> Vec<&'static str> {
    recognised(text).kinds.iter().map(|it| it.kind).collect()
}

fn in_rows(line: &str) -> String {
    (0..9).map(|row| &line[9 * row..][..9]).join("\n")
}

#[test]
fn an_example_gives_its_own_kind_first() {
    let built_in = kinds().iter().filter(|kind| kind.source().is_none());
    for kind in varied_kinds().chain(built_in).unique_by(|kind| kind.name()) {
        let example = kind.example();
        let Some(text) = example.puzzle.filter(|it| !it.is_empty()) else { continue };
        let found = recognised(&text).kinds;
        assert_eq!((found[0].kind, &found[0].options), (kind.name(), &example.options));
    }
}

#[test]
fn a_sudoku_is_known_however_it_is_written() {
    for line in [SUDOKU.to_owned(), SUDOKU.replace('.', "0")] {
        for text in [in_rows(&line), line] {
            let names = names(&text);
            assert!(names[0] == "sudoku" && names.len() <= 3, "{names:?}");
        }
    }
}

#[test]
fn a_draft_is_known_by_its_looks() {
    for draft in [SUDOKU.replacen("53.", "535", 1), SUDOKU.replace(['1', '2'], ".")] {
        assert!(names(&in_rows(&draft)).contains(&"sudoku"), "{draft}");
    }
}

#[test]
fn the_puzzles_of_a_text_are_counted() {
    for count in [3, 500] {
        let first = recognised(&format!("{SUDOKU}\n").repeat(count)).kinds.remove(0);
        assert_eq!((first.kind, first.puzzles), ("sudoku", count));
    }
}

#[test]
fn an_address_gives_its_kind_alone_or_an_error() {
    for kind in varied_kinds().filter(|kind| !kind.link_names().is_empty()) {
        let exported = run(&with_verb(&kind.example(), Verb::Export).option("to", "url"));
        if let Some(address) = exported.text {
            assert_eq!(names(&address), [kind.name()], "{address}");
        }
    }
    assert_eq!(names("https://puzz.link/p?yinyang/6/6/002210340i20"), ["yin-yang"]);
    for (query, says) in [("nosuch/3/3/a", "no kind reads"), ("yinyang/6", "cut off")] {
        let found = recognised(&format!("https://puzz.link/p?{query}"));
        assert!(found.kinds.is_empty() && found.error.unwrap().message.contains(says));
    }
}

#[test]
fn a_saved_file_is_of_its_own_type_or_of_none() {
    assert_eq!(names("pzprv3\nyinyang\n2\n2\n1 . \n. 2 \n"), ["yin-yang"]);
    let found = recognised("pzprv3\nlightup\n3\n3\n. . - \n. 1 . \n. . . \n");
    assert!(found.kinds.is_empty() && found.error.unwrap().message.contains("pzprv3"));
}

#[test]
fn a_rule_file_is_no_puzzle() {
    for source in kinds().iter().filter_map(Kind::source).chain(["find x: 1..\nrule"]) {
        let found = recognised(source);
        assert!(found.is_rules && found.kinds.is_empty(), "{source}");
    }
    assert!(kinds().iter().all(|kind| !is_rule_file(&kind.example().puzzle.unwrap_or_default())));
}

#[test]
fn a_board_of_one_row_is_offered_if_it_is_proper() {
    assert_eq!(names("[1,0,1,0,0,0]")[0], "lights-out");
}

#[test]
fn with_no_time_there_is_no_error() {
    assert!(recognise(SUDOKU, Runner::new(), Duration::ZERO).error.is_none());
}

#[test]
fn prose_is_nothing() {
    for text in
        ["", " \n", "hello", "# Just a comment", "Dear Ann,\n\nIt rained all week.\nYours, Bob"]
    {
        assert_eq!(names(text), [""; 0], "{text}");
    }
}
