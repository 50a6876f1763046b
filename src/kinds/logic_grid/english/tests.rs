use itertools::Itertools;

use crate::testing::*;
use crate::{Status, Verb, run};

const STREET: &str = "house: 1, 2, 3\nowner: Ann, Bo, Cy\npet: cat, dog, emu\n";

/// A puzzle's last clue in its plain form, or the error.
fn plain(puzzle: &str) -> Result<String, String> {
    let reply = run(&request(Verb::Export, "logic-grid", puzzle).option("to", "plain"));
    match (reply.text, reply.error) {
        (Some(text), _) => Ok(text.lines().last().unwrap().split_once(". ").unwrap().1.into()),
        (_, error) => Err(error.unwrap().to_string()),
    }
}

#[test]
fn each_clue_is_read_as_it_is_meant_or_is_refused() {
    let mut failures = vec![];
    for block in include_str!("cases.txt").split("\n\n").skip(1) {
        let is_category = |line: &&str| !line.contains(" => ") && !line.contains(" !! ");
        let categories = block.lines().take_while(is_category).join("\n");
        let read = |clue: &str| plain(&format!("{categories}\n1. {clue}"));
        for case in block.lines().skip_while(is_category) {
            let (found, is_right);
            if let Some((clue, wanted)) = case.split_once(" => ") {
                found = read(clue);
                // What is shown as a clue's reading must mean the same when it is typed in.
                is_right = found.as_deref() == Ok(wanted) && read(wanted) == found;
            } else {
                let (clue, says) = case.split_once(" !! ").unwrap();
                found = read(clue);
                is_right = found.as_ref().is_err_and(|it| it.contains(says));
            }
            if !is_right {
                failures.push(format!("{case}\n    {found:?}"));
            }
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn other_clues_show_what_a_word_goes_with() {
    let categories = "guests: 10, 20, 30\nhost: Ann, Bo, Cy\ntables: 2, 4, 6\n";
    let comparison = "2. Ann invited more than Bo.";
    assert!(plain(&format!("{categories}{comparison}")).is_err());
    let both = format!("{categories}1. Cy invited 20.\n{comparison}");
    assert_eq!(plain(&both).unwrap(), "Ann is more than Bo");
}

#[test]
fn a_story_and_instructions_are_passed_over() {
    let text = "Pets\nThree friends, Ann among them, share a street. Note this: it is a short one.\n\
                Here is what there is to match:\n\
                house : 1, 2, 3.\nowner : Ann, Bo, Cy.\nfee : $900, $1,000, $1,100.\n\
                Use only the clues below to solve it.\nClues:\n\
                1. Ann pays the most, and lives in the first house.\n2. Bo pays $900 at No. 2.\n\n\
                Answer in this format:\n1 | owner | fee\nWho pays $900 in house 2?";
    let reply = run(&request(Verb::Solve, "logic-grid", text));
    assert_eq!(reply.unique, Some(true), "{reply:?}");
    assert!(reply.answer.unwrap().ends_with("3     | Cy    | $1,000"));
}

#[test]
fn a_line_that_looks_like_a_category_may_be_a_story() {
    for above in [
        "Remember: read carefully, think hard, have fun.",
        "Puzzle 12: Cats, Dogs, Emus",
        "Three friends share a block: Ann, Bo, and Cy.",
        "Title: Pets",
    ] {
        let text = format!(
            "{above}\nhouse: 1, 2, 3\npet: cat, dog, and emu\n1. cat is 1\n2. emu is 3\nFind the dog."
        );
        let reply = run(&request(Verb::Solve, "logic-grid", &text));
        assert_eq!(
            reply.answer.as_deref(),
            Some("house | pet\n1     | cat\n2     | dog\n3     | emu"),
            "{reply:?}"
        );
    }
}

#[test]
fn a_story_does_not_make_someone_their_own_friend() {
    let text = format!("Three friends live in one street.\n{STREET}1. Ann's friend keeps the cat.");
    assert!(plain(&text).unwrap_err().contains("`friend` is someone"));
}

#[test]
fn a_clue_is_never_taken_for_an_instruction() {
    for (below, line) in [
        ("1. Ann keeps the cat.\nBo keeps the dog.", 5),
        ("1. Ann keeps the cat.\n\nBo lives at an end.", 6),
        ("1. Ann keeps the cat.\nBo envies the dog owner.", 5),
        ("1. Ann keeps the cat.\nHe lives at the top.", 5),
        ("1. Ann keeps the cat.\nCy keeps the dog. Who keeps the emu?", 5),
        ("1. Ann keeps the cat.\nHint: Cy has an even number.", 5),
        ("1. Ann keeps the cat\nor so they say.", 5),
        ("1. Ann keeps the cat.\ncar: van, bus, jeep", 5),
        ("Bo keeps the dog, as all know.\n1. Ann keeps the cat.", 4),
    ] {
        let puzzle = request(Verb::Solve, "logic-grid", &format!("{STREET}{below}"));
        assert_refused(&puzzle, (line, 1), "a numbered clue");
    }
}

#[test]
fn a_reply_shows_how_each_english_clue_was_read() {
    let text = format!("{STREET}1. Ann is cat\n2. Bo and Cy  don't live at No. 1.");
    for verb in [Verb::Solve, Verb::Count, Verb::Audit, Verb::Explain, Verb::Play] {
        let reply = run(&request(verb, "logic-grid", &text));
        let [reading] = &reply.readings[..] else { panic!("{reply:?}") };
        assert_eq!(
            [&reading.clue, &reading.text, &reading.plain],
            ["2", "Bo and Cy don't live at No. 1.", "Bo is not 1; Cy is not 1"]
        );
    }
}

#[test]
fn english_past_a_limit_is_refused() {
    let long = format!("{STREET}1. Ann {}keeps the cat.", "really ".repeat(300));
    assert!(plain(&long).unwrap_err().contains("at most 300 words"));
    let many = (1..4000).map(|number| format!("{number}. Ann keeps the cat.")).join("\n");
    assert!(plain(&format!("{STREET}{many}")).unwrap_err().contains("at most 64 KiB"));
}

/// Sentences of the cases, cut and spliced. None may panic, and whatever is read must have a plain form.
#[test]
fn mangled_clues_are_read_or_refused() {
    let blocks = include_str!("cases.txt").split("\n\n").skip(1).collect_vec();
    let mut read = 0;
    for mut dice in cases(3000) {
        let (clues, categories): (Vec<_>, Vec<_>) =
            dice.pick(&blocks).lines().partition(|it| it.contains(" => ") || it.contains(" !! "));
        let mut part = |is_start: bool| {
            let words = dice
                .pick(&clues)
                .split(' ')
                .take_while(|it| !["=>", "!!"].contains(it))
                .collect_vec();
            let (start, end) = words.split_at(dice.roll(0, words.len()));
            if is_start { start.join(" ") } else { end.join(" ") }
        };
        let clue = format!("{} {}", part(true), part(false));
        let puzzle = |clue: &str| format!("{}\n1. {clue}", categories.join("\n"));
        let reply =
            run(&request(Verb::Draw, "logic-grid", &puzzle(&clue)).option("format", "text"));
        if reply.status == Status::Error {
            assert_eq!(reply.error.unwrap().line, Some(categories.len() as u32 + 1), "{clue}");
            continue;
        }
        let form = plain(&puzzle(&clue)).unwrap();
        assert_eq!(plain(&puzzle(&form)).as_ref(), Ok(&form), "{clue}");
        read += 1;
    }
    assert!(read > 300, "{read}");
}
