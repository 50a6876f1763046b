//! Hints start from a player's work.

use itertools::Itertools;

use super::*;

#[test]
fn a_logic_grid_s_hint_is_never_on_the_grid_already() {
    let mut hints = 0;
    for (mut dice, seed) in cases(12).zip(1..) {
        let made = run(&Request::new(Verb::Generate, "logic-grid")
            .option("size", "4x4")
            .option("seed", seed));
        let puzzle = request(Verb::Explain, "logic-grid", &made.puzzle.unwrap());
        let play =
            |work: &str| run(&with_verb(&puzzle, Verb::Play).work(work).option("format", "text"));
        // The player ticks and crosses true things, between any two categories.
        let mut work = String::new();
        let actions = play("").actions.unwrap();
        while work.lines().count() < 6 {
            let more = format!("{work}{}\n", dice.pick(&actions));
            if !run(&puzzle.clone().work(&more)).mistake {
                work = more;
            }
        }
        while let Some(action) = hint(&puzzle, &work).action {
            for mark in action.lines() {
                assert_ne!(
                    play(&work).picture,
                    play(&format!("{work}{mark}")).picture,
                    "{work}\n{mark}"
                );
            }
            work += &(action + "\n");
            hints += 1;
        }
        assert_eq!(play(&work).status, Status::Won, "{work}");
    }
    assert!(hints > 60, "{hints}");
}

#[test]
fn a_hint_uses_what_the_player_has_ticked() {
    let puzzle = "floor: 1, 2, 3\nname: Ann, Bo, Cy\npet: cat, dog, emu\n1. Ann is 1";
    let step = hint(&request(Verb::Explain, "logic-grid", puzzle), "Ann is 1\nAnn is cat");
    assert!(step.facts.iter().all(|it| it.text != "cat is floor 1"), "{step:?}");
    let step = hint(&request(Verb::Explain, "logic-grid", puzzle), "Ann is 1\nAnn is not cat");
    assert!(
        step.text.contains("you have marked that") && step.text.contains("cat is not floor 1"),
        "{step:?}"
    );
}

#[test]
fn the_picture_has_a_place_for_each_reason() {
    let kinds = crate::kinds().iter().filter(|kind| kind.family() == crate::Family::Constraint);
    for kind in kinds.filter(|kind| kind.name() != "paganitzu-placement") {
        let picture = run(&with_verb(&kind.example(), Verb::Play)).picture.unwrap();
        let is_drawn = |place: &String| picture.contains(&format!("data-place=\"{place}\""));
        for step in run(&with_verb(&kind.example(), Verb::Explain)).steps.unwrap() {
            let unlit =
                step.because.iter().filter(|it| !it.places.iter().any(is_drawn)).collect_vec();
            assert!(unlit.is_empty(), "{}: {unlit:?}", kind.name());
        }
    }
}

#[test]
fn a_hint_comes_in_stages() {
    let sudoku = with_verb(&Kind::named("sudoku").unwrap().example(), Verb::Explain);
    let [place, technique, whole] = ["where", "technique", "step"]
        .map(|stage| hint(&sudoku.clone().option("stage", stage), ""));
    assert_eq!(place.text, "Look at box 3.");
    assert_eq!((&place.technique, &place.action, place.facts.len()), (&None, &None, 0));
    assert_eq!(place.because[0].places.len(), 9);
    assert_eq!(technique.text, "Look at box 3. The technique is “hidden single”.");
    assert_eq!((&technique.technique, &technique.action), (&whole.technique, &None));
    assert_eq!(whole.text, "Hidden single: in box 3, only r3c7 can hold a 1.");
    assert_eq!(whole.facts[0].places, ["(2,6)"]);
}

#[test]
fn a_right_answer_needs_no_hint() {
    for kind in ["hitori", "hashi", "slitherlink"] {
        let example = Kind::named(kind).unwrap().example();
        let answer = run(&with_verb(&example, Verb::Solve)).answer.unwrap();
        assert_eq!(
            hint(&with_verb(&example, Verb::Explain), &answer).text,
            "Nothing is left to find."
        );
    }
}

#[test]
fn a_faulty_statement_is_called_one() {
    let sudoku = with_verb(&Kind::named("sudoku").unwrap().example(), Verb::Explain);
    for line in ["r1c2 is 10", "r1c2 = 2", "r0c0 is 1"] {
        assert_refused(
            &sudoku.clone().work(format!("r3c7 is 1\n{line}")),
            (2, 1),
            "is no statement",
        );
        assert_refused(&sudoku.clone().work(line), (1, 1), "is no statement");
    }
}

#[test]
fn a_bridge_is_named_from_island_to_island() {
    let hashi = request(Verb::Explain, "hashi", "1 . . 3 . . 2\n");
    let step = hint(&hashi, "");
    assert!(step.text.contains("So r1c1–r1c4 has 1 bridge."), "{}", step.text);
    assert_eq!(step.facts.len(), 6);
    for work in ["r1c1–r1c4 has 1 bridge", "R1C4-R1C1 has 1 bridge"] {
        let text = hint(&hashi, work).text;
        assert!(text.ends_with("r1c4–r1c7 has 2 bridges."), "{text}");
    }
    assert_refused(&hashi.work("r1c1–r1c99999999999 has 1 bridge"), (1, 1), "is no statement");
}

#[test]
fn a_rectangle_is_named_by_its_cells() {
    let text = hint(&request(Verb::Explain, "shikaku", "6 . . .\n. . . 2\n"), "").text;
    assert!(text.contains("r1c1 to r2c3 are in one region"), "{text}");
    assert!(text.contains("the right of r1c3 to r2c3 has a border"), "{text}");
}
