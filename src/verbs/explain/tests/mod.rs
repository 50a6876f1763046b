mod hints;
mod soundness;
mod techniques;

use std::collections::HashSet;

pub(crate) use soundness::assert_explained;

use crate::testing::*;
use crate::{Kind, Request, Status, Step, Verb, run};

const TRAIN: &str = include_str!("../../../../examples/logic-grid/train.txt");

#[track_caller]
fn hint(request: &Request, work: &str) -> Step {
    let reply = run(&request.clone().work(work));
    assert!(!reply.mistake, "{work}: {reply:?}");
    reply.steps.clone().unwrap_or_else(|| panic!("{reply:?}")).remove(0)
}

#[test]
fn the_train_takes_few_steps() {
    assert!(run(&request(Verb::Explain, "logic-grid", TRAIN)).steps.unwrap().len() <= 30);
}

#[test]
fn work_gets_one_hint_or_its_first_mistake() {
    for (kind, puzzle, work, is_mistake, says) in [
        ("yin-yang", "11.\n1..\n...", "", false, "are black, so r2c2 is white"),
        ("yin-yang", "11.\n1..\n...", "11.\n11.\n...", true, "r2c2 is black"),
        ("logic-grid", TRAIN, "bruno is not 2\nalgird is pez", true, "algird is pez"),
        (
            "logic-grid",
            TRAIN,
            "seat | name | college | snack\n3 | dino | ? | ?",
            true,
            "dino is seat 3",
        ),
        (
            "sudoku",
            ".2..\n..1.\n3...\n...4",
            "12..\n..1.\n3...\n...4",
            false,
            "Hidden single: in box",
        ),
        ("hanoi", "[[1,2],[],[]]", "13", false, "Peg 3 to peg 2"),
        ("hanoi", "[[1,2],[],[]]", "13 13", true, "Move 2: disk 2 cannot"),
        ("sokoban", "#.-$@-#", "LLL", true, "Move 3: the box"),
        ("sokoban", "#-.$@#", "LL", true, "After move 2"),
        ("jugs", "", "fill big", false, "Pour big into small"),
        ("numbers", "3 3 8 8", "", false, "8 ÷ 3 = 8/3"),
        ("numbers", "3 3 8 8", "8/3", false, "3 − 8/3 = 1/3"),
        ("numbers", "3 3 8 8", "8+3", true, "8+3"),
    ] {
        let reply = run(&request(Verb::Explain, kind, puzzle).work(work));
        let is_as_wanted =
            matches!(reply.steps.as_deref(), Some([only]) if only.text.contains(says));
        assert!(is_as_wanted && reply.mistake == is_mistake, "{work}: {reply:?}");
    }
}

#[test]
fn audit_agrees_with_dropping_clues_and_counting() {
    let mut seen = HashSet::new();
    for mut dice in cases(150) {
        let board = dice.grid(4, 4, "....01", "");
        let solutions = |board: &str| count(&request(Verb::Count, "yin-yang", board));
        let cell = |at: usize| format!("({},{})", at / 5, at % 5);
        let keeping = |keeps: &dyn Fn(String) -> bool| {
            board
                .char_indices()
                .map(|(at, it)| if it == '\n' || keeps(cell(at)) { it } else { '.' })
                .collect::<String>()
        };
        let reply = run(&request(Verb::Audit, "yin-yang", &board));
        assert_eq!(
            reply.status,
            [Status::Unsolvable, Status::Unique, Status::Ambiguous]
                [solutions(&board).min(2) as usize]
        );
        let cells = |test: &dyn Fn(usize, char) -> bool| {
            board
                .char_indices()
                .filter(|&(at, it)| test(at, it))
                .map(|(at, _)| cell(at))
                .collect::<Vec<_>>()
        };
        if let Some(conflict) = &reply.conflict {
            assert_eq!(solutions(&keeping(&|it| conflict.contains(&it))), 0);
            assert!(
                conflict.iter().all(|left| solutions(&keeping(
                    &|it| it != *left && conflict.contains(&it)
                )) > 0)
            );
        } else if let Some(redundant) = &reply.redundant {
            assert_eq!(
                *redundant,
                cells(
                    &|at, it| it.is_ascii_digit() && solutions(&keeping(&|it| it != cell(at))) == 1
                )
            );
        } else {
            let with = |at: usize, colour| {
                solutions(&format!("{}{colour}{}", &board[..at], &board[at + 1..]))
            };
            assert_eq!(
                reply.open.unwrap(),
                cells(&|at, it| it == '.' && with(at, 0) > 0 && with(at, 1) > 0)
            );
        }
        seen.insert(reply.status.to_string());
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn audit_reports_a_lemma_that_does_not_follow() {
    let audit = |lemma| {
        run(&request(Verb::Audit, "rules", "")
            .rules(format!("find x: 1..9\nrule \"big\": x > 7\nlemma \"so\": {lemma}")))
    };
    assert_eq!((audit("x != 3").reasons, audit("x = 9").status), (None, Status::Ambiguous));
    assert!(audit("x = 9").reasons.unwrap()[0].text.contains("does not follow: so"));
}
