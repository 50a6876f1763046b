//! What a pencil puzzle gets from its rule file: the verbs, clues and helpers.

use super::*;
use crate::rules::syntax::Program;
use crate::{Kind, Reply};

fn classics() -> Vec<&'static Kind> {
    let is_pencil = |source| Program::parse(source).unwrap().0.is_pencil;
    crate::kinds().iter().filter(|kind| kind.source().is_some_and(is_pencil)).collect()
}

#[test]
fn each_classic_s_example_gets_every_verb() {
    assert_eq!(classics().len(), 24);
    for kind in classics() {
        let name = kind.name();
        let example = request(Verb::Solve, name, &kind.example().puzzle.unwrap());
        let ask = |verb| run(&with_verb(&example, verb));
        answer(&example);
        assert_eq!(count(&example), 1, "{name}");
        assert_eq!(ask(Verb::Audit).status, Status::Unique, "{name}");
        assert_eq!(ask(Verb::Export).status, Status::Exported, "{name}");
        assert_eq!(ask(Verb::Play).status, Status::Playing, "{name}");

        let blank = ask(Verb::Draw).picture.unwrap();
        let solved = run(&with_verb(&example, Verb::Draw).option("solved", true)).picture.unwrap();
        assert_ne!(blank, solved, "{name}");

        let steps = ask(Verb::Explain).steps.unwrap();
        let work = itertools::join(steps.iter().filter_map(|step| step.action.as_ref()), "\n");
        let played = run(&Request { work: Some(work), ..with_verb(&example, Verb::Play) });
        assert_eq!(played.status, Status::Won, "{name}");
    }
}

fn audit(kind: &str, puzzle: &str) -> Reply {
    run(&request(Verb::Audit, kind, puzzle))
}

#[test]
fn a_loose_clue_is_spare_just_if_the_puzzle_is_unique_without_it() {
    let example = Kind::named("slitherlink").unwrap().example().puzzle.unwrap();
    let mut spare_clues = 0;
    for puzzle in [&example, "3 2 3", "3 1 0\n3 1 0"] {
        let rows: Vec<Vec<&str>> = puzzle.lines().map(|row| row.split(' ').collect()).collect();
        let spare = audit("slitherlink", puzzle).redundant.unwrap();
        spare_clues += spare.len();
        for (row, column) in itertools::iproduct!(0..rows.len(), 0..rows[0].len()) {
            let mut fewer = rows.clone();
            let dropped = std::mem::replace(&mut fewer[row][column], ".");
            let fewer = itertools::join(fewer.iter().map(|row| row.join(" ")), "\n");
            let is_unique = run(&request(Verb::Solve, "slitherlink", &fewer)).unique == Some(true);
            let is_listed = spare.iter().any(|it| *it == format!("({row},{column})"));
            assert_eq!(is_listed, is_unique && dropped != ".", "{fewer}");
        }
    }
    assert!(spare_clues > 0);
}

#[test]
fn a_structural_clue_can_clash_but_is_never_spare() {
    assert!(audit("nurikabe", "1 . 1\n. . .").redundant.unwrap().is_empty());
    let clash = |kind, puzzle| audit(kind, puzzle).conflict.unwrap();
    assert_eq!(clash("nurikabe", "2 . . .\n. 1 . .\n. . . 3"), ["(0,0)", "(1,1)"]);
    assert_eq!(
        clash("hitori", "1 1 1 1\n2 3 4 1\n3 4 1 2\n4 1 2 3"),
        ["(0,0)", "(0,1)", "(0,2)", "(0,3)"]
    );
    assert_eq!(
        clash("jigsaw-sudoku", "grid:\n. 1 .\n1 . .\n. . .\nregions:\na a b\na b b\nc c c"),
        ["(0,1)", "(1,0)", "region a"]
    );
}

#[test]
fn helpers_are_not_shown_and_do_not_tell_solutions_apart() {
    let rules = "clue n[Cell]: 0..1\nfind x[Cell]: Bool\nhelper spare[Cell]: 1..3
rule \"{c} is as its clue says\" for c in n: x[c] = (n[c] = 1)
rule \"{c} has room\" for c in Cell: x[c] implies spare[c] + col(c) <= 2";
    let puzzle = file(rules, "1 0 .");
    assert_eq!(count(&puzzle), 1);
    assert!(!answer(&puzzle).contains("spare"));
    assert_judged(&puzzle, "# . #", Status::Wrong, "r1c3 has room");
}

#[test]
fn check_names_the_broken_rule_and_its_place() {
    let reply = check(&request(Verb::Check, "slitherlink", ". . ."), "+-+ +-+\n| | | |\n+-+ +-+");
    let reason = &reply.reasons.unwrap()[0];
    assert!(reason.text.contains("loop") && reason.text.contains("cut off"), "{reason:?}");
    assert!(reason.places.iter().any(|it| it == "corner (0,2)"), "{reason:?}");
}

#[test]
fn a_comparison_of_runs_is_a_truth_like_any_other() {
    let rules =
        "find x[Cell] : Bool as shade\nrule \"r\": (runs(x[c] for c in Cell) = [1]) = false";
    assert_eq!(count(&file(rules, ". . .")), 5);
}
