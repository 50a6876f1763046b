//! Each technique is found where it is the lowest that gives a step, and is put in people's words.

use itertools::{Itertools, iproduct};

use super::*;

const EMPTY: &str = "......\n......\n......\n......\n......\n......";

/// Work that rules some values out of the cells in some rows and columns.
fn without(values: &[u8], rows: &[u8], columns: &[u8]) -> String {
    let marks = iproduct!(values, rows, columns);
    marks.map(|(value, row, column)| format!("r{row}c{column} is not {value}\n")).join("")
}

#[test]
fn cells_that_differ_get_singles_pointing_sets_and_fish() {
    for (work, text) in [
        (
            without(&[2], &[1], &[1, 2, 3]) + &without(&[2], &[2], &[1, 2]),
            "Hidden single: in box 1, only r2c3 can hold a 2.",
        ),
        (
            without(&[1, 2, 3, 4, 6], &[4], &[5]),
            "Naked single: r4c5 has one value left, so r4c5 is 5.",
        ),
        (
            without(&[1], &[2], &[1, 2, 3]) + &without(&[1], &[1], &[4]),
            "so r1c5 and r1c6 are not 1.",
        ),
        (
            without(&[1], &[1, 2], &[2, 3]),
            "Pointing: in box 1, only r1c1 and r2c1 can hold a 1. They are in column 1 too, so r3c1, r4c1, r5c1 and r6c1 are not 1.",
        ),
        (
            without(&[1], &[3, 4, 5, 6], &[1]),
            "Claiming: in column 1, only r1c1 and r2c1 can hold a 1. They are in box 1 too, so r1c2, r1c3, r2c2 and r2c3 are not 1.",
        ),
        (
            without(&[3, 4, 5, 6], &[1], &[1, 4]),
            "Naked pair: in row 1, r1c1 and r1c4 have just 1 and 2 left between them, so r1c2, r1c3, r1c5 and r1c6 are not 1 or 2.",
        ),
        (
            without(&[1, 2], &[1], &[2, 3, 5, 6]),
            "Hidden pair: in row 1, 1 and 2 can go only to r1c1 and r1c4, so r1c1 and r1c4 are 1 or 2.",
        ),
        (
            without(&[1], &[1, 3], &[2, 3, 5, 6]),
            "X-wing: in row 1 and row 3, only r1c1, r1c4, r3c1 and r3c4 can hold a 1.",
        ),
    ] {
        let step = hint(&request(Verb::Explain, "sudoku", EMPTY), &work);
        assert!(step.text.contains(text), "{}", step.text);
    }
}

#[test]
fn a_user_s_diagonals_get_them_too() {
    let sudoku = Kind::named("sudoku").unwrap().source().unwrap();
    let rules = format!(
        "{sudoku}\nrule \"the diagonal has no repeats\": distinct(digit[cell(n, n)] for n in 0..width - 1)"
    );
    let work = [2, 3, 4, 5].map(|n| without(&[1, 2], &[n], &[n])).concat();
    let step = hint(&request(Verb::Explain, "rules", EMPTY).rules(rules), &work);
    assert!(
        step.text.starts_with(
            "Hidden pair: in the falling diagonal, 1 and 2 can go only to r1c1 and r6c6"
        ),
        "{step:?}"
    );
}

#[test]
fn the_classics_get_their_players_techniques() {
    for (kind, techniques) in [
        ("akari", &["full count", "last places", "corner of a number"][..]),
        ("kakuro", &["combinations"]),
        ("nonogram", &["overlap"]),
        ("nurikabe", &["full group", "only way out", "out of reach"]),
        ("slant", &["closing loop", "diagonal 1s"]),
        ("slitherlink", &["no branch", "only way on", "shared count", "adjacent 3s"]),
        ("star-battle", &["crowding"]),
        ("numberlink", &["matching counts"]),
        ("jigsaw-sudoku", &["pointing", "law of leftovers"]),
        ("hitori", &["sandwich"]),
    ] {
        let reply = run(&with_verb(&Kind::named(kind).unwrap().example(), Verb::Explain));
        let used = reply.techniques.unwrap();
        assert!(
            techniques.iter().all(|&it| used.iter().any(|name| name == it)),
            "{kind}: {used:?}"
        );
        let steps = reply.steps.unwrap();
        assert!(
            used.iter().all(|name| steps.iter().any(|it| it.technique.as_ref() == Some(name))),
            "{kind}"
        );
    }
}

#[test]
fn sentences_count_from_one() {
    let is_pair = |text: &str| {
        text.split('(').skip(1).any(|it| it.starts_with(|it: char| it.is_ascii_digit()))
    };
    for kind in crate::kinds()
        .iter()
        .filter(|kind| kind.source().is_some() && kind.family() == crate::Family::Constraint)
    {
        for step in run(&with_verb(&kind.example(), Verb::Explain)).steps.unwrap() {
            let mut texts =
                step.facts.iter().chain(&step.because).map(|it| &it.text).chain([&step.text]);
            assert!(!texts.any(|text| is_pair(text)), "{step:?}");
        }
    }
}

#[test]
fn a_supposition_is_shown_whole() {
    let rules = "find x[1..3]: Bool\nrule \"a\": x[1] implies x[2]\nrule \"b\": x[1] implies x[3]\nrule \"c\": not (x[2] and x[3])";
    let step = hint(&request(Verb::Explain, "rules", "").rules(rules), "");
    let lines = step.text.lines().collect_vec();
    assert_eq!(step.technique.as_deref(), Some("short supposition"));
    assert!(
        lines[0].contains("suppose that") && lines[lines.len() - 2].contains("But then"),
        "{lines:?}"
    );
    assert!(["“a”", "“b”", "“c”"].iter().all(|rule| step.text.contains(rule)), "{lines:?}");
}

#[test]
fn a_pattern_may_narrow_a_count() {
    let puzzle = ". . . . .\n. . . . .\n2→ . . . .\n. . . 1↑ .\n. . . . .\n";
    let used = run(&request(Verb::Explain, "yajilin", puzzle)).techniques.unwrap();
    assert!(used.iter().any(|it| it == "every other cell"), "{used:?}");
}

#[test]
fn a_pattern_comes_before_the_argument_that_it_stands_for() {
    let step = hint(&request(Verb::Explain, "slitherlink", "3 . .\n. . .\n. . .\n"), "");
    assert_eq!(step.technique.as_deref(), Some("cornered number"));
}
