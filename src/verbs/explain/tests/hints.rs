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
