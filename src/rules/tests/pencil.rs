//! What a pencil puzzle gets from its rule file: the verbs, clues and helpers.

use super::*;
use crate::{Kind, Reply};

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

#[test]
fn a_step_that_lists_a_helper_s_values_has_words() {
    let rules = "find x[Cell]: 1..3 as number\nhelper h[Cell]: 1..3
rule \"{c} is even with its helper\" for c in Cell: x[c] + h[c] = 6 - col(c) and h[c] >= x[c]";
    let steps = run(&with_verb(&file(rules, ". ."), Verb::Explain)).steps.unwrap();
    assert!(!steps.is_empty());
    let bosanowa = with_verb(&Kind::named("bosanowa").unwrap().example(), Verb::Explain);
    assert!(run(&bosanowa).steps.unwrap().iter().any(|it| it.text.contains("few ways")));
}

#[test]
fn a_number_may_be_written_as_an_empty_cell_or_as_a_symbol() {
    let rules = |legend| {
        format!("find n[Cell]: 0..2 as number {legend}\nrule \"r\": distinct(n[c] for c in Cell)")
    };
    let empty = file(&rules("\".\" 0"), "2 . 1");
    assert_eq!(answer(&empty), "2.1");
    assert!(is_correct(&empty, "2 0 1"));
    assert_eq!(
        run(&with_verb(&empty, Verb::Explain)).steps.unwrap()[0].facts[0].text,
        "r1c2 is empty"
    );
    assert_eq!(answer(&file(&rules("\"#\" 0"), "2 . 1")), "2#1");
    assert_eq!(answer(&file(&rules("\"#\" 0"), "# . 1")), "#21");
}

#[test]
fn beside_givens_a_number_on_a_mark_is_written_after_the_mark() {
    let puzzle = request(Verb::Solve, "str8ts", "#1 2 .\n3 . .\n. . #");
    assert_eq!(answer(&puzzle).lines().next(), Some("#1  2  3"));
    assert_eq!(count(&request(Verb::Solve, "str8ts", "#3 . .\n3 . .\n. . #")), 0);
}

#[test]
fn a_block_is_in_no_region_of_a_division() {
    let puzzle = request(Verb::Solve, "yonmasu", "# o .\n# . .");
    assert_eq!(answer(&puzzle), "#11\n#11");
    assert!(is_correct(&puzzle, ". a a\n. a a"));
}

#[test]
fn a_row_of_given_pieces_is_no_ruled_line() {
    assert_eq!(answer(&request(Verb::Solve, "pipelink", "┌ ─ ┐\n. . .")), "┌─┐\n└─┘");
    assert_eq!(answer(&request(Verb::Solve, "pipeline", "╶ ─ ╴\n. . .")), "╶─╴\n...");
}

#[test]
fn the_group_of_a_list_agrees_with_brute_force() {
    let bodies = [
        "count(group([a for a in Cell if x[a]], c)) = n[c] + 1",
        "(first(Cell) in group([a for a in Cell if not x[a]], c)) = (n[c] > 1)",
        "group([a for a in Cell if row(a) = row(c) if x[a]], c) != [c]",
    ];
    for (mut dice, body) in cases(30).zip(bodies.iter().cycle()) {
        let rules =
            format!("clue n[Cell]: 0..4\nfind x[Cell]: Bool\nrule \"r\" for c in n: {body}");
        let puzzle = file(&rules, &dice.grid(2, 4, ".......0123", "2"));
        let shading = |bits: u32| {
            let cell = |at: u32| if bits >> at & 1 == 1 { "#" } else { "." };
            format!(
                "{}\n{}",
                (0..4).map(cell).collect::<String>(),
                (4..8).map(cell).collect::<String>()
            )
        };
        let right = (0..256).filter(|&bits| is_correct(&puzzle, &shading(bits))).count();
        assert_eq!(count(&puzzle), right as i64, "{puzzle:?}");
    }
}
