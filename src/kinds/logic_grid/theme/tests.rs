use super::{proof, shipped};
use crate::testing::*;
use crate::{Reply, Request, Status, Verb, run};

const OWN: &str = include_str!("../../../../examples/themes/bakery.toml");

fn order(theme: &str, seed: u64) -> Request {
    Request::new(Verb::Generate, "logic-grid").option("theme", theme).option("seed", seed)
}

fn made(request: &Request) -> Reply {
    let reply = run(request);
    assert_eq!(reply.status, Status::Generated, "{request:?}: {reply:?}");
    reply
}

#[test]
fn every_word_of_the_shipped_themes_reads_back() {
    for (name, theme) in shipped() {
        let flaw = proof::try_all_words(theme).err().map(|it| it.message);
        assert_eq!(flaw, None, "{name}");
    }
}

#[test]
fn a_seed_gives_one_puzzle_in_english_and_in_the_plain_forms() {
    let themes = shipped().iter().map(|it| it.0.as_str()).chain([OWN]);
    for (theme, seed) in themes.flat_map(|theme| (0..8).map(move |seed| (theme, seed))) {
        let size =
            if theme == OWN { "4x4" } else { ["3x8", "4x5", "6x3", "2x2"][seed as usize % 4] };
        let request = order(theme, seed).option("size", size).option("unsolvable", seed == 5);
        let english = made(&request);
        let plain = made(&request.option("wording", "plain"));
        assert_eq!((&english.answer, english.score), (&plain.answer, plain.score));
        let english = english.puzzle.unwrap();
        let plain = plain.puzzle.unwrap();
        let readings = |text: &str| run(&super::super::tests::puzzle(text)).readings.len();
        assert_eq!(readings(&plain), 0, "{plain}");
        assert!(english.lines().count() == plain.lines().count() + 2, "{english}");
        // Without its last clue it has other solutions, and they are the same ones in both texts.
        let loosened =
            |text: &str| count(&super::super::tests::puzzle(text.rsplit_once('\n').unwrap().0));
        assert_eq!(loosened(&english), loosened(&plain), "{english}");
    }
}

#[test]
fn explanations_use_the_words_of_the_theme_and_can_be_played() {
    for (theme, is_named, words) in [("market", false, "at stall "), (OWN, true, "due out at ")] {
        let puzzle = made(&order(theme, 1).option("size", "4x3")).puzzle.unwrap();
        let mut explain = request(Verb::Explain, "logic-grid", &puzzle);
        if is_named {
            explain = explain.option("theme", theme);
        }
        let steps = run(&explain).steps.unwrap();
        assert!(
            steps.iter().flat_map(|it| &it.facts).all(|it| it.text.contains(words)),
            "{steps:?}"
        );
        let mut turn = run(&request(Verb::Play, "logic-grid", &puzzle));
        for action in steps.into_iter().filter_map(|it| it.action) {
            let play = Request {
                work: turn.work,
                action: Some(action),
                ..request(Verb::Play, "logic-grid", &puzzle)
            };
            turn = run(&play);
            assert!(turn.error.is_none(), "{turn:?}");
        }
        assert_eq!(turn.status, Status::Won);
    }
}

#[test]
fn a_faulty_theme_is_refused_at_its_fault() {
    for (sound, faulty, says) in [
        ("comes out before {}", "comes out after {}", "that reads as"),
        ("comes out before {}", "is keener than {}", "`than` is not understood"),
        ("isn't topped with", "is topped with it, too,", "the theme would write"),
        ("the loaf topped with {}", "the topped loaf", "needs one `{}`"),
        ("is due out at", "emerges at", "must start with `is`"),
        ("sesame", "OATS", "listed twice"),
        ("plural", "plurals", "unknown field `plurals`"),
    ] {
        let theme = OWN.replacen(sound, faulty, 1);
        let error = run(&order(&theme, 1)).error.unwrap_or_else(|| panic!("{faulty}"));
        assert!(error.message.contains(says), "{error}");
        let line = theme.lines().nth(error.line.unwrap() as usize - 1).unwrap();
        assert!(line.contains(faulty), "{error}");
    }
    assert!(run(&order("markte", 1)).error.unwrap().hint.unwrap().contains("`market`"));
    assert!(
        run(&order(OWN, 1).option("size", "6x3"))
            .error
            .unwrap()
            .message
            .contains("at most 5 items")
    );
}

#[test]
fn a_category_may_have_the_name_of_an_option() {
    assert_eq!(count(&super::super::tests::puzzle("theme: sea, sky\nwording: long, short")), 2);
}
