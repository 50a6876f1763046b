use crate::protocol::Score;
use crate::testing::*;
use crate::{Difficulty, Family, Request, Status, Verb, kinds, run};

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
    for kind in kinds().iter().filter(|kind| kind.verbs().contains(&Verb::Generate)) {
        for level in
            [None, Some(Difficulty::Easy), Some(Difficulty::Medium), Some(Difficulty::Hard)]
        {
            let order = order(kind, 7).option("difficulty", level.map(|it| it.to_string()));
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
    for kind in kinds().iter().filter(|it| it.verbs().contains(&Verb::Generate)) {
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
    for kind in kinds().iter().filter(|kind| kind.verbs().contains(&Verb::Generate)) {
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
        ("hitori", "5", "no verb `generate`"),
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
        run(&Request::new(Verb::Generate, "logic-grid").option("size", "5x4").option("seed", seed))
            .puzzle
            .unwrap()
    };
    let all: String = (0..30).map(made).collect();
    let forms = "either|neither|one is|all different|is before|is after|directly before|places before|places from|more than|less than|next to|directly between|somewhere between|at an end|is not";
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
