use quandary::{Request, Status, Verb, run};

use crate::{assert_alike, solve};

const TENTS: &str = "top: 1 0 1\nleft: 1 0 1\ngrid:\n. T .\n. . T\n. . .";
const RING: &str = "w . .\n. . .\n. . .";

#[test]
fn labelled_parts_are_read_as_people_save_them() {
    for written in [
        TENTS.replace('\n', "\r\n"),
        TENTS.replace(' ', "\t"),
        TENTS.to_uppercase(),
        TENTS.to_lowercase(),
        format!("\u{feff}A camp by the lake\n\n{TENTS}\n\n"),
        TENTS.replace("top:", "top").replace("left: 1 0 1", "left,1,0,1"),
        "grid:\n.T.\n..T\n...\n\nleft: 1, 0, 1\n\ntop: 1 / 0 / 1".into(),
    ] {
        assert_alike(&solve("tents", &written), &solve("tents", TENTS));
    }
    assert_alike(&solve("masyu", &format!("grid:\n{RING}")), &solve("masyu", RING));
}

#[test]
fn a_file_may_hold_several_puzzles() {
    let other = "top: 1 0\ngrid:\n. T";
    let both = format!("{TENTS}\n\n{other}");
    assert_alike(&solve("tents", &both).option("level", 1), &solve("tents", TENTS));
    assert_alike(&solve("tents", &both).option("level", 2), &solve("tents", other));
}

#[test]
fn a_file_with_one_grid_takes_its_label_too() {
    let regions = "1 1 2 2\n1 3 3 2\n1 3 4 4\n3 3 4 4";
    let labelled = format!("stars: 1\nregions:\n{regions}");
    assert_alike(&solve("star-battle", &labelled), &solve("star-battle", regions));
}

#[test]
fn a_slip_is_named_with_its_place_and_a_hint() {
    for (kind, puzzle, at, says) in [
        ("tents", "grid:\n. T . .\n. . . T\ntop: 1 0 1", (4, 1), "each column"),
        ("masyu", ". w .\n. q .\n. . .", (2, 3), "`w` `b`"),
        ("lits", "regions:\na a b a\na a b b\nc c c b", (2, 7), "each piece"),
        ("masyu", "grid:\n. . .\n. . .\ntop: 1 1 1", (4, 1), "it has `grid`"),
        ("kuromasu", "3 # . .\n. . 5 .", (1, 3), "for a comment"),
        ("kuromasu", ". . 5 .\n# . 5 .", (2, 1), "for a comment"),
        ("heyawake", "region:\na a b\na a b", (1, 1), "`regions`"),
        ("numberlink", "1 . 1\n. 2 .", (2, 3), "two cells"),
    ] {
        let error = run(&solve(kind, puzzle)).error.unwrap();
        assert_eq!(error.line.zip(error.column), Some(at), "{error:?}");
        assert!(error.hint.is_some() && error.to_string().contains(says), "{error:?}");
    }
}

fn judged(kind: &str, puzzle: &str, answer: &str) -> Status {
    run(&Request::new(Verb::Check, kind).puzzle(puzzle).answer(answer)).status
}

#[test]
fn an_answer_may_be_a_plain_drawing_or_a_list() {
    let ring = ". w .\n. . .\n. . .";
    let islands = "3 . 2\n. . .\n1 . .";
    for (kind, puzzle, answer) in [
        ("masyu", ring, "+-+\n|.|\n+-+"),
        ("masyu", ring, "+ - +\n| . |\n+ - +"),
        ("masyu", ring, "+-+-+\n|   |\n+   +\n|   |\n+-+-+"),
        ("masyu", ring, "(0,0) (0,2) (2,2) (2,0)"),
        ("slitherlink", "3 3", "+-+-+\n|3 3|\n+-+-+"),
        ("hashi", islands, "3 = 2\n| . .\n1 . ."),
        ("hashi", islands, "(0,0) = (0,2)\n(0,0) - (2,0)"),
        ("shikaku", "2 .\n. 2", "x x\n7 7"),
        ("shikaku", "2 .\n. 2", "+-+-+\n|2  |\n+-+-+\n|  2|\n+-+-+"),
        ("tents", TENTS, "(0,0) (2,2)"),
    ] {
        assert_eq!(judged(kind, puzzle, answer), Status::Correct, "{kind}\n{answer}");
    }
    for (kind, puzzle, answer) in [
        ("masyu", ring, "++.\n++.\n..."),
        ("hashi", islands, "3 - 2\n| . .\n1 . ."),
        ("shikaku", "2 .\n. 2", "a a\na b"),
        ("shikaku", "4 .\n. .", "+-+-+\n|4| |\n+ + +\n|   |\n+-+-+"),
        ("tents", TENTS, "(0,2) (2,2)"),
    ] {
        assert_eq!(judged(kind, puzzle, answer), Status::Wrong, "{kind}\n{answer}");
    }
}

#[test]
fn a_margin_of_letters_is_never_taken_for_a_title() {
    let rules = "board square
type Letter = a | b
type Content = Letter | empty
clue seen[Margin]: Letter
find letter[Cell]: Content
rule \"{line} has one {v}\" for line in lines, v in Letter: count(letter[c] = v for c in line) = 1
rule \"{m} sees its letter\" for m in seen: sees_first(letter, cells(m), seen[m])";
    let count = |puzzle: &str| run(&Request::new(Verb::Count, "rules").rules(rules).puzzle(puzzle));
    let clean = count("top: a . .\nleft: . . b");
    assert_eq!((count("top: . . .").count, &clean.count), (Some(12.into()), &Some(5.into())));
    for written in ["top A . .\nleft: . . b", "top: a..\nleft: ..B"] {
        assert_eq!(count(written).count, clean.count, "{written}");
    }
    let slip = count("top: a . .\nlefd: . . b").error.unwrap();
    assert_eq!(slip.hint.as_deref(), Some("did you mean `left`?"));
}
