use crate::protocol::Gesture;
use crate::testing::{cases, is_correct, request, varied_kinds, with_verb};
use crate::{Family, Reply, Request, Source, Status, Verb, kinds, run};

fn act(puzzle: &Request, work: &str, action: &str) -> Reply {
    run(&with_verb(puzzle, Verb::Play).work(work).action(action))
}

fn hint(puzzle: &Request, work: &str) -> Reply {
    run(&with_verb(puzzle, Verb::Explain).work(work))
}

/// Each kind's example or, where that has several solutions, one that has one.
fn puzzles() -> impl Iterator<Item = Request> {
    varied_kinds().map(|kind| match kind.name() {
        "queens" => kind.example().puzzle(".Q..\n....\n....\n...."),
        "paganitzu-placement" => kind.example().option("snakes", 0).puzzle("%% \n%%E"),
        // The example takes hundreds of hints, since a cell could hold any number up to the board's area.
        "fillomino" => kind.example().puzzle("2 . 3\n1 . ."),
        _ => kind.example(),
    })
}

#[test]
fn following_hints_wins() {
    for puzzle in puzzles() {
        let mut turn = act(&puzzle, "", "");
        for _ in 0..200 {
            if turn.status != Status::Playing {
                break;
            }
            let work = turn.work.unwrap();
            let hint = hint(&puzzle, &work);
            let action = hint.steps.as_ref().and_then(|it| it[0].action.clone());
            turn = act(&puzzle, &work, &action.unwrap_or_else(|| panic!("{puzzle:?}: {hint:?}")));
        }
        assert_eq!(turn.status, Status::Won, "{puzzle:?}: {turn:?}");
        assert!(is_correct(&puzzle, &turn.work.unwrap()), "{puzzle:?}");
    }
}

#[test]
fn an_explanation_can_be_played_and_an_answer_is_won() {
    for puzzle in puzzles() {
        let steps = run(&with_verb(&puzzle, Verb::Explain)).steps.unwrap();
        let mut turn = act(&puzzle, "", "");
        for action in steps.iter().filter_map(|step| step.action.as_ref()) {
            turn = act(&puzzle, &turn.work.unwrap(), action);
        }
        assert_eq!(turn.status, Status::Won, "{puzzle:?}: {turn:?}");
        assert_eq!(
            act(&puzzle, &run(&puzzle).answer.unwrap(), "").status,
            Status::Won,
            "{puzzle:?}"
        );
    }
}

#[test]
fn every_listed_action_is_taken_and_every_control_is_on_the_picture() {
    for (kind, mut dice) in
        itertools::iproduct!(kinds(), 0..2).map(|(kind, seed)| (kind, cases(2).nth(seed).unwrap()))
    {
        let puzzle = kind.example();
        let mut turn = act(&kind.example(), "", "");
        for _ in 0..12 {
            let picture = turn.picture.as_ref().unwrap();
            let actions = turn.actions.as_ref().unwrap();
            let picture = roxmltree::Document::parse(picture).unwrap();
            let drawn: std::collections::HashSet<_> =
                picture.descendants().filter_map(|it| it.attribute("data-place")).collect();
            let controls = turn.controls.as_ref().unwrap();
            assert!(
                controls.iter().flat_map(|it| &it.places).all(|it| drawn.contains(&**it)),
                "{kind:?}"
            );
            assert!(actions.iter().all(|action| controls.iter().any(|it| it.action == *action)));
            if actions.is_empty() {
                break;
            }
            let action = dice.pick(actions);
            let next = act(&puzzle, turn.work.as_ref().unwrap(), &action);
            assert!(next.error.is_none() && next.work != turn.work, "{kind:?} {action}: {next:?}");
            turn = next;
        }
    }
}

#[test]
fn a_move_against_the_rules_is_offered_but_refused_with_the_reason() {
    let maze = request(Verb::Play, "paganitzu", "A E\n  S");
    let start = run(&maze);
    assert_eq!(start.actions.unwrap(), ["(0,1)"]);
    assert_eq!(start.controls.unwrap().len(), 2);
    let error = act(&maze, "", "(1,0)").error.unwrap();
    assert_eq!(
        (error.source, &*error.message),
        (Source::Action, "move 1: Al is shot at (1,0) by the snake at (1,2)")
    );
    assert_eq!(act(&maze, "(0,0)", "hello").error.unwrap().source, Source::Action);
}

#[test]
fn work_holds_ruled_out_values_below_a_grid() {
    let board = request(Verb::Play, "sudoku", "1...\n....\n....\n....");
    let turn = act(&board, "12..\n....\n....\n....\n(1,1) IS NOT 3.", "(2,2) is 4\n(2,2) is 1");
    assert_eq!(turn.work.as_deref(), Some("r1c2 is 2\nr2c2 is not 3\nr3c3 is 1"));
    assert_eq!(act(&board, "(1,1) is not 3", "erase (1,1) is not 3").work.as_deref(), Some(""));
    assert!(act(&board, "", "(0,0) is 2").error.unwrap().message.contains("does not allow"));
    assert!(hint(&board, "(0,1) is not 2\n(0,2) is not 2\n(0,3) is not 2").mistake);
}

/// The reply after some strokes, with tools.
fn stroked(puzzle: &Request, work: &str, strokes: &[&str]) -> Reply {
    let reply = act(&puzzle.clone().option("tools", true), work, &strokes.join("\n"));
    assert_eq!(reply.error, None);
    reply
}

#[test]
fn each_tool_holds_what_it_puts_and_erases_it() {
    for kind in kinds().iter().filter(|it| it.family() == Family::Constraint) {
        let puzzle = kind.example();
        let start = stroked(&puzzle, "", &[]);
        assert!(!start.tools.is_empty(), "{kind:?}");
        for (at, tool) in
            start.tools.iter().enumerate().filter(|it| it.1.gesture != Gesture::Region)
        {
            let place = &tool.places[0];
            let number = tool.numbers.map(|it| it[1].to_string());
            let value = number.unwrap_or_else(|| tool.values[0].name.clone());
            let put = stroked(&puzzle, "", &[&format!("{} at {place} = {value}", tool.name)]);
            assert_eq!(put.tools[at].held.get(place), Some(&value), "{kind:?} {}", tool.name);
            let erase = format!("{} at {place} =", tool.name);
            assert_eq!(
                stroked(&puzzle, &put.work.unwrap(), &[&erase]).work.unwrap(),
                "",
                "{kind:?}"
            );
        }
    }
}

#[test]
fn pencil_marks_claim_nothing() {
    let board = request(Verb::Play, "sudoku", ".234\n3412\n2143\n43..");
    let work = stroked(&board, "", &["pencil marks at (0,0) = 2, 3"]).work.unwrap();
    assert_eq!(work, "maybe r1c1 is 2\nmaybe r1c1 is 3");
    let advice = hint(&board, &work);
    assert!(!advice.mistake && advice.error.is_none(), "{advice:?}");
    assert_eq!(stroked(&board, &work, &["r1c1 is not 2"]).tools[1].held["(0,0)"], "3");
    assert_eq!(stroked(&board, "r1c1 is not 2", &[]).tools[1].held["(0,0)"], "1, 3, 4");
}

#[test]
fn painting_regions_draws_their_borders() {
    let board = request(Verb::Play, "shikaku", "2 .\n. 2");
    let strokes = ["regions at (0,0) = new", "regions at (0,1) = (0,0)"];
    assert_eq!(stroked(&board, "", &strokes).answer.as_deref(), Some("11\n22"));
}

#[test]
fn the_words_below_a_board_can_be_had_apart() {
    let puzzle = request(Verb::Play, "logic-grid", "a: p, q\nb: x, y\n1. x is not p");
    let reply = stroked(&puzzle, "", &[]);
    assert_eq!((&*reply.notes[0].text, &*reply.notes[0].places[0]), ("1. x is not p", "1"));
    assert!(!reply.picture.unwrap().contains("is not"));
    assert!(run(&puzzle).picture.unwrap().contains("is not"));
}

#[test]
fn a_full_board_that_breaks_a_rule_is_not_won() {
    let turn = act(&request(Verb::Play, "yin-yang", "1.\n.."), "11\n11", "");
    assert_eq!(turn.status, Status::Playing);
    assert_eq!(turn.reasons.unwrap()[0].places.len(), 4);
}

#[test]
fn a_board_in_play_can_number_its_axes() {
    let board = request(Verb::Play, "yin-yang", "1.").option("format", "text").option("axes", true);
    for request in [board.clone(), board.option("edit", true)] {
        assert_eq!(run(&request).picture.unwrap(), "  │ 1 2\n──┼────\n1 │ ● ·");
    }
}
