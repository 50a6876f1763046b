//! Puzzles whose clues stand on a board: how they look, and the options that steer them.

use itertools::{Itertools, iproduct};

use super::*;

#[test]
fn a_size_that_the_rules_cannot_have_is_refused_in_their_words() {
    assert_not_made(&new("entry-exit", 7), "the board has an even number of cells");
    assert_not_made(&new("tenner-grid", 4), "a row has ten cells");
    assert_not_made(&new("dominosa", 6), "one whole set of dominoes");
}

#[test]
fn a_clue_that_may_have_several_numbers_does_not_always_get_the_least() {
    let rules = "clue n[Cell]: 0..4\nfind x[Cell]: Bool
rule \"{c}\" for c in n: x[c] = (n[c] > 0)\ngenerate size 6";
    let puzzle = run(&new("rules", 6).rules(rules)).puzzle.unwrap();
    assert!(puzzle.contains(['2', '3', '4']), "{puzzle}");
}

#[test]
fn advice_can_leave_out_a_clue_or_refuse_to_generate() {
    let rules = "clue yes[Cell] as circle\nclue n[Cell]: 0..1\nfind x[Cell]: Bool
rule \"{c}\" for c in yes: x[c]\nrule \"{c}\" for c in n: x[c] = (n[c] = 1)\n";
    let advised = |advice: &str| new("rules", 4).rules(format!("{rules}{advice}"));
    assert!(run(&advised("")).puzzle.unwrap().contains('o'));
    assert!(!run(&advised("generate no yes")).puzzle.unwrap().contains('o'));
    assert_not_made(&advised("generate never"), "has no verb `generate`");
}

#[test]
fn a_puzzle_with_one_thing_wrong_has_no_solution() {
    for kind in ["slitherlink", "akari", "calcudoku", "hashi", "futoshiki", "star-battle"] {
        let order = new(kind, 5).option("unsolvable", true);
        let puzzle = run(&order).puzzle.unwrap_or_else(|| panic!("{kind}"));
        assert_eq!(asked(&order, Verb::Solve, &puzzle).status, Status::Unsolvable, "{puzzle}");
    }
}

#[test]
fn clues_have_the_symmetry_that_is_asked_for() {
    type Image = fn(usize, usize) -> (usize, usize);
    let symmetries: [(&str, Image); 5] = [
        ("half-turn", |row, col| (5 - row, 5 - col)),
        ("quarter-turn", |row, col| (col, 5 - row)),
        ("mirror", |row, col| (row, 5 - col)),
        ("two-mirrors", |row, col| (5 - row, col)),
        ("diagonal", |row, col| (col, row)),
    ];
    for (kind, (symmetry, image)) in
        iproduct!(["sudoku", "yin-yang", "akari", "yajilin"], symmetries)
    {
        let puzzle = made(&new(kind, 6).option("symmetry", symmetry)).puzzle.unwrap();
        let clues = clue_cells(&puzzle);
        for (row, col) in iproduct!(0..6, 0..6) {
            let (other_row, other_col) = image(row, col);
            assert_eq!(clues[row][col], clues[other_row][other_col], "{symmetry}\n{puzzle}");
        }
    }
    assert_not_made(&new("slitherlink", "4x5").option("symmetry", "diagonal"), "square board");
    assert_not_made(&new("lits", 5).option("symmetry", "mirror"), "no clues that could");
}

#[test]
fn a_kind_has_its_custom_symmetry_unless_told_otherwise() {
    let is_symmetrical = |order: &Request| {
        let clues = clue_cells(&made(order).puzzle.unwrap()).concat();
        clues.iter().eq(clues.iter().rev())
    };
    assert!(is_symmetrical(&new("sudoku", 9)));
    assert!(!is_symmetrical(&new("sudoku", 9).option("symmetry", "none")));
}

#[test]
fn a_loop_fills_its_board() {
    for seed in 1..=3 {
        let answer = made(&new("slitherlink", 7).option("seed", seed).option("difficulty", "easy"))
            .answer
            .unwrap();
        let is_bare =
            answer.lines().map(|line| line.chars().map(|it| it == '.').collect_vec()).collect_vec();
        assert!(is_bare.concat().iter().filter(|&&it| it).count() <= 20, "{answer}");
        for (top, left) in iproduct!(0..6, 0..6) {
            assert!(
                !iproduct!(top..top + 3, left..left + 3).all(|(row, col)| is_bare[row][col]),
                "{answer}"
            );
        }
    }
}

#[test]
fn regions_have_the_sizes_that_are_advised_and_each_its_clue() {
    let puzzle = made(&new("killer-sudoku", 6)).puzzle.unwrap();
    let (grid, regions) = puzzle.split_once("regions:").unwrap();
    let sizes = regions.split_whitespace().counts();
    assert!(sizes.values().all(|size| (2..=4).contains(size)), "{puzzle}");
    assert_eq!(grid.split_whitespace().filter(|it| it.parse::<u32>().is_ok()).count(), sizes.len());
}

#[test]
fn a_score_is_within_the_bounds_that_are_asked_for() {
    for (kind, size, low, high) in
        [("sudoku", "9", 2.0, 2.6), ("tapa", "6", 4.0, 5.0), ("logic-grid", "4x4", 3.0, 4.5)]
    {
        let score = made(&new(kind, size).option("min_score", low).option("max_score", high)).score;
        assert!((low..=high).contains(&score.unwrap()), "{kind} {score:?}");
    }
    assert_not_made(
        &new("sudoku", 9).option("difficulty", "easy").option("min_score", 5),
        "no score",
    );
}

#[test]
fn a_technique_that_is_asked_for_is_needed() {
    for (kind, size, typed, name) in [
        ("sudoku", 9, "Naked-Pair", "naked pair"),
        ("slitherlink", 5, "diagonal 3s", "diagonal 3s"),
        ("yin-yang", 6, "checkerboard", "checkerboard"),
    ] {
        let order = new(kind, size).option("technique", typed);
        let explained = asked(&order, Verb::Explain, &made(&order).puzzle.unwrap());
        assert!(explained.techniques.unwrap().iter().any(|it| it == name), "{kind}");
    }
    assert_not_made(
        &new("sudoku", 9).option("technique", "naked par"),
        "did you mean `naked pair`",
    );
    let too_hard =
        new("sudoku", 9).option("technique", "long supposition").option("difficulty", "easy");
    assert_not_made(&too_hard, "higher score");
}

#[test]
fn a_setting_that_is_advised_or_set_stands_in_the_puzzle() {
    assert!(made(&new("battleships", 6)).puzzle.unwrap().starts_with("ships: 3 2 2 1 1 1\n"));
    let order = new("battleships", 5).option("set", serde_json::json!({ "ships": [3, 2] }));
    assert!(made(&order).puzzle.unwrap().starts_with("ships: 3 2\n"));
}

#[test]
fn the_hint_for_an_unknown_technique_names_each_once() {
    let error = run(&new("sudoku", 9).option("technique", "zzz")).error.unwrap();
    assert_eq!(error.hint.unwrap().matches("short supposition").count(), 1);
}
