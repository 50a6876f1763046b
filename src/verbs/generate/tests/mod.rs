mod boards;
mod finishing;
mod invented;

use crate::protocol::Score;
use crate::testing::*;
use crate::{Difficulty, Family, Request, Status, Verb, kinds, run};

/// The kinds whose clues are givens or sentences, and those of other families. A benchmark takes the rest
/// through each level, as that takes minutes in a build for tests.
fn quick_kinds() -> impl Iterator<Item = &'static crate::Kind> {
    let is_plain = |source: &str| {
        !["clue ", "Region", "given number", "Label", " as area", "\nsetup "]
            .iter()
            .any(|it| source.contains(it))
    };
    let offered = kinds().iter().filter(|kind| kind.verbs().contains(&Verb::Generate));
    offered.filter(move |kind| kind.source().is_none_or(is_plain))
}

/// A new puzzle, which is checked to read back with one solution and the same score.
fn made(order: &Request) -> crate::Reply {
    let made = run(order);
    let puzzle = made.puzzle.as_ref().unwrap_or_else(|| panic!("{order:?}\n{made:?}"));
    let solved = asked(order, Verb::Solve, puzzle);
    assert_eq!((solved.unique, &solved.answer), (Some(true), &made.answer), "{puzzle}");
    let check = Request { verb: Verb::Check, options: Default::default(), ..order.clone() };
    assert!(is_correct(&check.puzzle(puzzle), made.answer.as_ref().unwrap()), "{puzzle}");
    assert_eq!(asked(order, Verb::Explain, puzzle).score, made.score, "{puzzle}");
    made
}

fn new(kind: &str, size: impl Into<serde_json::Value>) -> Request {
    Request::new(Verb::Generate, kind).option("size", size).option("seed", 1)
}

/// By cell of a puzzle's one grid, whether it has a clue.
fn clue_cells(puzzle: &str) -> Vec<Vec<bool>> {
    let row = |line: &str| match line.contains(' ') {
        true => line.split_whitespace().map(|token| token != ".").collect(),
        false => line.chars().map(|symbol| symbol != '.').collect(),
    };
    puzzle.lines().map(row).collect()
}

fn assert_not_made(order: &Request, says: &str) {
    let reply = run(order);
    assert!(reply.error.as_ref().is_some_and(|it| it.to_string().contains(says)), "{reply:?}");
}

fn order(kind: &crate::Kind, seed: u64) -> Request {
    let mut request = kind.request(Verb::Generate).option("seed", seed);
    request.options.extend(kind.example().options);
    request
}

fn asked(order: &Request, verb: Verb, puzzle: &str) -> crate::Reply {
    let mut request = with_verb(order, verb).puzzle(puzzle);
    request.options.retain(|name, _| name == "snakes");
    run(&request)
}

#[test]
fn each_kind_makes_each_level_and_it_reads_back() {
    for kind in quick_kinds() {
        for level in
            [None, Some(Difficulty::Easy), Some(Difficulty::Medium), Some(Difficulty::Hard)]
        {
            let mut order = order(kind, 7).option("difficulty", level.map(|it| it.to_string()));
            if kind.options(Verb::Generate).any(|it| it.name == "symmetry") {
                order = order.option("symmetry", "none");
            }
            let made = run(&order);
            let puzzle =
                made.puzzle.as_ref().unwrap_or_else(|| panic!("{kind:?} {level:?}: {made:?}"));
            assert!(level.is_none_or(|it| made.difficulty == Some(it)));
            assert_eq!(run(&order).puzzle, made.puzzle);
            let solved = asked(&order, Verb::Solve, puzzle);
            assert_eq!((solved.cost, solved.unique), (made.cost, made.unique), "{puzzle}");
            if kind.name() == "paganitzu-placement" {
                continue;
            }
            assert_eq!(
                (solved.answer, asked(&order, Verb::Explain, puzzle).difficulty),
                (made.answer, made.difficulty),
                "{puzzle}"
            );
            if made.unique.is_some() && matches!(level, None | Some(Difficulty::Hard)) {
                assert_eq!(asked(&order, Verb::Audit, puzzle).redundant, Some(vec![]), "{puzzle}");
            }
        }
    }
}

#[test]
fn scores_rise_with_the_level_and_explain_gives_the_same() {
    for kind in quick_kinds() {
        let mut scores = vec![];
        for level in ["easy", "medium", "hard"] {
            let order = order(kind, 2).option("difficulty", level);
            let made = run(&order);
            let score = made.score.unwrap_or_else(|| panic!("{kind:?} {level}: {made:?}"));
            let words = format!("; {level} (score {score})");
            assert!(made.summary.contains(&words), "{made:?}");
            if kind.family() != Family::Expression {
                assert_eq!(Some(Score::new(score).level()), made.difficulty, "{made:?}");
            }
            let explained = asked(&order, Verb::Explain, &made.puzzle.unwrap());
            assert_eq!(explained.score, Some(score), "{explained:?}");
            scores.push(score);
        }
        assert!(scores.is_sorted_by(|a, b| a < b), "{kind:?}: {scores:?}");
    }
}

#[test]
fn an_unsolvable_puzzle_is_proved_so_or_refused() {
    for kind in quick_kinds() {
        let order = order(kind, 3).option("unsolvable", true);
        match (run(&order).puzzle, kind.name()) {
            (None, name) => assert_eq!(name, "hanoi"),
            (Some(puzzle), _) => {
                assert_eq!(asked(&order, Verb::Solve, &puzzle).status, Status::Unsolvable)
            }
        }
    }
}

#[test]
fn what_cannot_be_made_is_refused() {
    for (kind, size, says) in [
        ("logic-grid", "2x2", "no hard puzzle"),
        ("yin-yang", "x", "size"),
        ("sudoku", "5", "size"),
        ("jugs", "5", "no verb `generate`"),
        ("sudoku", "36", "from 1 to 25"),
        ("calcudoku", "4x5", "square"),
        ("slitherlink", "2", "no hard puzzle"),
        ("slitherlink", "1", "just one solution with no clues"),
    ] {
        let reply = run(&Request::new(Verb::Generate, kind)
            .option("size", size)
            .option("difficulty", "hard"));
        assert!(reply.error.as_ref().is_some_and(|it| it.to_string().contains(says)), "{reply:?}");
    }
}

#[test]
fn logic_grids_use_every_form_of_clue() {
    let made = |seed: u64| {
        run(&Request::new(Verb::Generate, "logic-grid")
            .option("wording", "plain")
            .option("seed", seed))
        .puzzle
        .unwrap()
    };
    let all: String = (0..60).map(made).collect();
    let forms = "either|one is|all different|is before|directly before|places before|places from|more than|less than|next to|directly between|somewhere between|at an end|is not";
    assert_eq!(forms.split('|').find(|form| !all.contains(form)), None);
}

#[test]
fn an_easy_puzzle_leaves_much_to_find() {
    for seed in 1..=4 {
        let order = Request::new(Verb::Generate, "yin-yang").option("size", 8).option("seed", seed);
        let puzzle = run(&order.option("difficulty", "easy")).puzzle.unwrap();
        assert!(puzzle.matches('.').count() >= 24, "{puzzle}");
    }
}
