use std::collections::HashSet;

use crate::budget::Budget;
use crate::constraint::{Solutions, Study};
use crate::kinds::Puzzle;
use crate::protocol::{Options, Source};
use crate::testing::*;
use crate::text::Text;
use crate::{Difficulty, Kind, Request, Status, Verb, run};

const TRAIN: &str = include_str!("../../../examples/logic-grid/train.txt");

/// Asserts that each step's facts hold in every solution of just what it cites, that it cites only
/// facts established before, and that the steps leave nothing open.
fn assert_sound(kind: &str, text: &str) {
    let (budget, reply) = (Budget::unlimited(), run(&request(Verb::Explain, kind, text)));
    let read = Kind::named(kind).unwrap().read(
        Text::whole(text, Source::Puzzle),
        &Options::default(),
        &budget,
    );
    let Ok(Puzzle::Constraint(puzzle)) = read else { panic!("{text}") };
    let model = || puzzle.model(&budget).unwrap().for_draft();
    let study = Study::new(model()).unwrap();
    let solution = Solutions::new(model()).unwrap().next().unwrap().unwrap();
    let named: Vec<_> = model()
        .all_facts()
        .map(|it| (puzzle.fact(it.unknown(), it.value(), it.holds()), it))
        .collect();
    let fact =
        |words: &crate::Reason| named.iter().find(|(name, _)| name == words).map(|(_, fact)| *fact);
    let mut established = HashSet::new();
    for step in reply.steps.unwrap().iter().filter(|it| !it.facts.is_empty()) {
        let grounds: Vec<_> = step.because.iter().filter(|it| fact(it).is_some()).collect();
        assert!(grounds.iter().all(|it| established.contains(&it.text)), "{text}\n{step:?}");
        let denial =
            crate::constraint::Formula::any(step.facts.iter().map(|it| !fact(it).unwrap()));
        let mut cited = model().keeping(|rule| step.because.contains(&study.quote(rule)));
        cited.rule("the grounds", grounds.iter().map(|it| fact(it).unwrap())).unwrap();
        cited.rule("the denial", [denial]).unwrap();
        assert_eq!(Solutions::new(cited).unwrap().next().unwrap(), None, "{text}\n{step:?}");
        established.extend(step.facts.iter().map(|it| it.text.clone()));
        let clues: HashSet<_> =
            step.because.iter().filter(|it| fact(it).is_none()).flat_map(|it| &it.places).collect();
        assert!(
            kind != "logic-grid" || reply.difficulty == Some(Difficulty::Hard) || clues.len() <= 3,
            "{step:?}"
        );
    }
    let mut rest = model().keeping(|rule| study.clue_of(rule).is_some_and(|it| study.is_given(it)));
    rest.rule(
        "the steps",
        named.iter().filter(|(name, _)| established.contains(&name.text)).map(|(_, fact)| *fact),
    )
    .unwrap();
    rest.rule(
        "another answer",
        [crate::constraint::Formula::any(study.facts(&solution).into_iter().map(|it| !it))],
    )
    .unwrap();
    assert_eq!(Solutions::new(rest).unwrap().next().unwrap(), None, "{text}");
}

#[test]
fn every_step_follows_from_what_it_cites_and_the_steps_reach_the_answer() {
    assert_sound("logic-grid", TRAIN);
    assert_sound("logic-grid", include_str!("../../../examples/logic-grid/market.txt"));
    for kind in ["hitori", "star-battle"] {
        assert_sound(kind, &Kind::named(kind).unwrap().example().puzzle.unwrap());
    }
    for (kind, size) in
        [("logic-grid", "5x4"), ("yin-yang", "7x8"), ("sudoku", "9"), ("binairo", "6")]
    {
        for (seed, difficulty) in [(1, Some("easy")), (2, Some("medium")), (3, None), (4, None)] {
            let made = run(&Request::new(Verb::Generate, kind)
                .option("size", size)
                .option("seed", seed)
                .option("difficulty", difficulty));
            assert_sound(kind, made.puzzle.as_ref().unwrap_or_else(|| panic!("{kind} {made:?}")));
        }
    }
}

#[test]
fn the_train_takes_few_steps() {
    assert!(run(&request(Verb::Explain, "logic-grid", TRAIN)).steps.unwrap().len() <= 25);
}

#[test]
fn work_gets_one_hint_or_its_first_mistake() {
    for (kind, puzzle, work, is_mistake, says) in [
        ("yin-yang", "11.\n1..\n...", "", false, "2×2 block is all black, so (1,1) is white"),
        ("yin-yang", "11.\n1..\n...", "11.\n11.\n...", true, "(1,1) is black"),
        ("logic-grid", TRAIN, "bruno is not 2\nalgird is pez", true, "algird is pez"),
        (
            "logic-grid",
            TRAIN,
            "seat | name | college | snack\n3 | dino | ? | ?",
            true,
            "dino is seat 3",
        ),
        ("sudoku", ".2..\n..1.\n3...\n...4", "12..\n..1.\n3...\n...4", false, ", so ("),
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
