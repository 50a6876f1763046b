//! What sentences call things, and the older words that must still be read.

use super::file;
use crate::testing::*;
use crate::{Request, Status, Verb, run};

const SUDOKU: &str = "....\n....\n....\n....";

fn act(puzzle: &Request, action: &str) -> String {
    let reply = run(&with_verb(puzzle, Verb::Play).action(action));
    reply.work.clone().unwrap_or_else(|| panic!("{action}: {reply:?}"))
}

/// The first thing that is wrong with an answer, and its places.
fn fault(puzzle: &Request, answer: &str) -> (String, String) {
    let reply = check(puzzle, answer);
    assert_eq!(reply.status, Status::Wrong, "{reply:?}");
    let first = reply.reasons.unwrap().remove(0);
    (first.text, first.places.join(" "))
}

#[test]
fn a_fact_is_read_in_the_notation_of_places_and_in_words() {
    let kind = |name, puzzle| request(Verb::Play, name, puzzle);
    let layers =
        "board 1 by 2\nfind digit[Cell]: 1..3\nfind coins[Cell]: 1..3\nfind lamps[Cell]: Bool";
    let people =
        "type P = ann | bob\nfind seat[P]: 1..3\nfind knight[P]: Bool\nfind invited[P]: Bool
find likes[P, P]: Bool\nfind top_score: 1..3";
    let maze = kind("paganitzu-placement", "%  \n%  \n%%E").option("snakes", 1);
    for (puzzle, in_notation, in_words) in [
        (kind("sudoku", SUDOKU), "(2,3) is not 4", "r3c4 is not 4"),
        (kind("queens", SUDOKU), "queen[(1,1)] is true", "r2c2 has a queen"),
        (kind("queens", SUDOKU), "queen[(1,1)] is false", "r2c2 has no queen"),
        (kind("masyu", SUDOKU), "(0,0)-(0,1) has a line", "r1c1–r1c2 has a line"),
        (kind("slitherlink", SUDOKU), "top of (0,0) has no line", "the top of r1c1 has no line"),
        (kind("hashi", "2.2"), "(0,0)-(0,1) has 2 bridges", "r1c1–r1c2 has 2 bridges"),
        (
            kind("hashi", "2.2"),
            "the count of bridges on (0,0)-(0,1) is not 1",
            "r1c1–r1c2 does not have 1 bridge",
        ),
        (kind("nurikabe", SUDOKU), "(0,0) is unshaded", "r1c1 is unshaded"),
        (kind("slant", SUDOKU), "(0,0) is rising", "r1c1 is rising (/)"),
        (kind("star-battle", "AB\nAB"), "(0,0) is star", "r1c1 has a star"),
        (kind("star-battle", "AB\nAB"), "(0,0) is blank", "r1c1 has no star"),
        (kind("yin-yang", SUDOKU), "(0,1) is black", "r1c2 is black"),
        (maze, "there is a snake at (0,1)", "(0,1) has a snake"),
        (file(layers, ""), "digit[(0,0)] is 3", "the digit of r1c1 is 3"),
        (file(layers, ""), "coins[(0,0)] is 1", "r1c1 has 1 coin"),
        (file(layers, ""), "lamps[(0,1)] is true", "r1c2 has a lamp"),
        (file(people, ""), "seat[bob] is not 2", "the seat of bob is not 2"),
        (file(people, ""), "knight[ann] is false", "knight is false of ann"),
        (file(people, ""), "invited[ann] is false", "ann is not invited"),
        (file(people, ""), "likes[ann, bob] is true", "likes is true of ann and bob"),
        (file(people, ""), "top_score is 2", "top score is 2"),
    ] {
        let typed = in_words.replace('–', "-").replace(" (/)", "");
        for action in
            [in_notation, &in_notation.to_uppercase(), in_words, &in_words.to_uppercase(), &typed]
        {
            assert_eq!(act(&puzzle, action), in_words);
            let hint = run(&with_verb(&puzzle, Verb::Explain).work(action));
            assert!(hint.error.is_none(), "{action}: {hint:?}");
        }
    }
}

#[test]
fn an_export_names_its_variables_in_the_notation_of_places() {
    let clauses = run(&request(Verb::Export, "queens", SUDOKU)).text.unwrap();
    assert!(clauses.contains("queen[(1,1)] is "), "{clauses}");
}

#[test]
fn braces_are_filled_with_the_names_that_people_use() {
    for (words, value, filled) in [
        ("{v}", "cell(3, 1)", "r4c2"),
        ("{v}", "last(rows)", "row 4"),
        ("the column {v}", "first(columns)", "column 1"),
        ("the box {v}", "last(boxes(2, 2))", "box 4"),
        ("box {v}", "first(boxes(2, 2))", "box 1"),
        ("{v}", "first(windows(2, 2))", "r1c1 to r2c2"),
        ("{v}", "[cell(1, 3 - i) for i in 0..3]", "row 2 from the right"),
        ("the diagonal {v}", "[cell(i, i) for i in 0..3]", "the falling diagonal"),
        ("the {v}", "[cell(i, 3 - i) for i in 0..3]", "the rising diagonal"),
        ("{v}", "[cell(0, 0), cell(1, 2), cell(3, 3)]", "r1c1, r2c3 and r4c4"),
        ("{v}", "[1, 2, 1]", "1 2 1"),
        ("a row has {v} stars", "1", "a row has 1 star"),
        ("a row has {v} stars", "2", "a row has 2 stars"),
    ] {
        let rules =
            format!("board 4 by 4\nfind x: 1..2\nlet v = {value}\nrule \"{words} for now\": x = 2");
        let wanted = format!("x is 1, against the rule that {filled} for now");
        assert_eq!(fault(&file(&rules, ""), "x = 1").0, wanted);
    }
}

#[test]
fn the_words_of_moves_and_of_places_are_fixed() {
    let rules = "board 1 by 2\nstate at: Cell = cell(0, 0)
move \"go {1} steps to {c}\" for c in Cell: at := c\ngoal \"g\": at = cell(0, 1)";
    assert_eq!(run(&file(rules, "")).answer.unwrap(), "go 1 steps to (0,1)");
    let rules = "find x: 1..2\nrule \"x has {1} parts of {[1, 2]}\": x = 2";
    let (text, places) = fault(&file(rules, ""), "x = 1");
    assert_eq!(text, "x is 1, against the rule that x has 1 part of 1 2");
    assert_eq!(places, "x x has 1 parts of [1, 2]");
}

#[test]
fn a_broken_rule_says_what_is_wrong_and_just_where() {
    let sums = "find n[Cell]: 1..3\ngrid n
rule \"the top adds up to 3\": sum(n[c] for c in first(rows)) = 3\nrule \"Parity\": sum(n[c] for c in Cell) % 2 = 0";
    let kind = |name, puzzle| request(Verb::Check, name, puzzle);
    for (puzzle, answer, text, places) in [
        (
            kind("sudoku", SUDOKU),
            "1231\n3412\n2143\n4321",
            "r1c1 and r1c4 are both 1, against the rule that row 1 has no repeats",
            "(0,0) (0,3)",
        ),
        (
            kind("queens", SUDOKU),
            "Q.Q.\n....\n....\n....",
            "r1c1 and r1c3 each have a queen, against the rule that row 1 has one queen",
            "(0,0) (0,2)",
        ),
        (
            kind("nonogram", "top: 1 / 0 / 1\nleft: 3"),
            "#.#",
            "the runs are 1 1, against the rule that the runs of row 1 are 3",
            "left 0 (0,0) (0,1) (0,2)",
        ),
        (
            kind("hitori", "123"),
            "1#3",
            "a part is cut off at r1c3, against the rule that the clear cells are connected",
            "(0,2)",
        ),
        (
            file(sums, "..\n.."),
            "22\n11",
            "the sum is 4, against the rule that the top adds up to 3",
            "(0,0) (0,1)",
        ),
        (
            file(sums, "...\n..."),
            "111\n112",
            "this breaks the rule “Parity”",
            "(0,0) (0,1) (0,2) (1,0) (1,1) (1,2)",
        ),
        (
            kind("sudoku", "2...\n....\n....\n...."),
            "1234\n3412\n2143\n4321",
            "r1c1 is given, and was changed",
            "(0,0)",
        ),
    ] {
        assert_eq!(fault(&puzzle, answer), (text.into(), places.into()));
    }
}

#[test]
fn helpers_and_places_have_names() {
    let rules = "find tent[Cell]: Bool as symbol\nhelper rope[Edge]: Bool\nfind size[Dir]: 1..2";
    let instance = super::brute_force::instance_of(rules, "..").unwrap();
    let rope = instance.helper_slots().start;
    assert_eq!(instance.claim(rope, 1, true).reason().text, "r1c1–r1c2 has a rope");
    assert_eq!(instance.name_of("left of (0,1)"), "the left of r1c2");
    assert_eq!(instance.name_of("size[up]"), "the size of up");
    assert_eq!(instance.name_of("a rule's words"), "a rule's words");
}

#[test]
fn a_rule_that_is_a_place_keeps_its_name() {
    let conflict =
        |rules, puzzle| run(&with_verb(&file(rules, puzzle), Verb::Audit)).conflict.unwrap();
    let no_board =
        "find x: 1..2\nrule \"x has {1} parts\": x = 1\nrule \"x is in {[2, 3]}\": x = 2";
    assert_eq!(conflict(no_board, ""), ["x has 1 parts", "x is in [2, 3]"]);
    let layout = "clue wall[Cell] as shade\nfind digit[Cell]: 1..2
rule \"{run} has no repeats\" for line in rows, run in parts([c for c in line if not c in wall]):
    distinct(digit[c] for c in run)";
    assert_eq!(conflict(layout, "#..."), ["(0,1)–(0,3) has no repeats"]);
}
