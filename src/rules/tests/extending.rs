//! A file that builds on a shipped one.

use super::*;
use crate::Kind;

const DIAGONAL: &str = "# The diagonals have no repeats either.
extends sudoku
rule \"{d} has no repeats\"
    for d in [[c for c in Cell if row(c) = col(c)], [c for c in Cell if row(c) + col(c) = width - 1]]:
    distinct(digit[c] for c in d)";

const BLANK: &str = "....\n....\n....\n....";

#[test]
fn it_has_the_rules_of_both() {
    assert_eq!(count(&file("extends sudoku", BLANK)), 288);
    assert_eq!(count(&file(DIAGONAL, BLANK)), 48);
    let words = Kind::from_rules(DIAGONAL).unwrap().rules().to_owned();
    assert!(words.starts_with("Fill the grid") && words.ends_with("no repeats either."), "{words}");
}

#[test]
fn its_own_names_do_not_reach_into_the_base() {
    let rules = "extends sudoku\nlet high = 1\nlet rows = [Cell]\nrule \"r\": digit[first(first(rows))] = high";
    assert_eq!(count(&file(rules, BLANK)), 72);
    assert_refused(
        &file("extends sudoku\nfind digit: 1..2", ""),
        (2, 6),
        "declares `digit` already",
    );
}

#[test]
fn it_may_build_on_a_file_that_builds_on_another() {
    let rules = "extends even-odd-sudoku\nrule \"r\": digit[first(Cell)] > 2";
    assert_eq!(count(&file(rules, &BLANK.replacen('.', "e", 1))), 72);
}

#[test]
fn its_advice_overrules_and_it_has_no_link_of_the_base() {
    let rules = format!("{DIAGONAL}\ngenerate size 4");
    let puzzle =
        run(&Request::new(Verb::Generate, "rules").rules(&rules).option("seed", 1)).puzzle.unwrap();
    assert_eq!((puzzle.lines().count(), count(&file(&rules, &puzzle))), (4, 1));
    assert_refused(&file(&rules, "https://puzz.link/p?sudoku/4/4/v"), (1, 21), "no `link`");
}

#[test]
fn a_fault_is_shown_in_the_file_itself() {
    assert_refused(&file("extends sudokoo", ""), (1, 9), "did you mean `sudoku`");
    assert_refused(&file("extends sudoku\nextends hitori", ""), (2, 1), "one other at most");
    assert_refused(&file("extends", ""), (1, 8), "a kind's name");
    assert_refused(&file("\nextends sudoku", &".....\n".repeat(5)), (2, 9), "5");
}
