use itertools::Itertools;

use crate::protocol::{FormList, FormRow};
use crate::testing::request;
use crate::{Reply, Source, Status, Verb, run};

const GRID: &str = "seat: 1, 2, 3\nname: Ann, Bo, Cy\n";

fn edit(puzzle: &str, action: &str) -> Reply {
    run(&request(Verb::Play, "logic-grid", puzzle).option("edit", true).action(action))
}

fn plain(puzzle: &str) -> Option<String> {
    run(&request(Verb::Export, "logic-grid", puzzle).option("to", "plain")).text
}

/// The text that a front end writes from a form.
fn composed(form: &[FormList]) -> String {
    let line = |list: &FormList, row: &FormRow| {
        let pattern = if row.verbatim { "{0}" } else { &list.pattern };
        let mut line = pattern.replace("{number}", row.number.as_deref().unwrap_or_default());
        for (at, value) in row.values.iter().enumerate() {
            line = line.replace(&format!("{{{at}}}"), value);
        }
        line
    };
    form.iter().map(|list| list.rows.iter().map(|row| line(list, row)).join("\n")).join("\n\n")
}

#[test]
fn a_form_keeps_the_meaning_and_the_comments() {
    let commented = "Title: Pets\r\n# by me\r\nCategories:\r\nseat: 1; 2 # two\r\n# names\r\n\"a: b\": Ann, Bo\r\n\
                     Use the clues that follow here:\r\n3) Ann is 1\r\n# 4. Bo is 1\r\n7. Bo is 2.\r\nWho sits where?";
    for puzzle in [
        include_str!("../../../../examples/logic-grid/houses.txt"),
        include_str!("../../../../examples/logic-grid/market.txt"),
        include_str!("../../../../examples/logic-grid/regatta.txt"),
        include_str!("../../../../examples/logic-grid/zebra.txt"),
        commented,
    ] {
        let reply = edit(puzzle, "");
        assert_eq!(reply.puzzle.as_deref(), Some(puzzle));
        assert!(reply.picture.is_some(), "{:?}", reply.error);
        let written = composed(&reply.form.unwrap());
        assert_eq!(plain(&written).unwrap(), plain(puzzle).unwrap());
        assert_eq!(edit(&written, "").readings, reply.readings);
        for comment in puzzle.lines().filter(|it| it.starts_with("# ")) {
            assert!(written.contains(comment), "{comment}");
        }
    }
}

#[test]
fn an_unreadable_text_has_a_form_whose_row_has_the_line_of_the_error() {
    let reply = edit(&format!("\n{GRID}\n1. Ann is 1\n2. Bo is Zed"), "");
    assert_eq!(reply.status, Status::Error);
    let row = &reply.form.unwrap()[2].rows[1];
    assert_eq!(row.values, ["Bo is Zed"]);
    assert_eq!(Some(row.line), reply.error.unwrap().line);
    for half_typed in ["", "pet:", ": a, b", "\"pet: a", "a: 1, 2\nb\n1.", "{\"a\": [1, 2}"] {
        let written = composed(&edit(half_typed, "").form.unwrap());
        assert_eq!(written.replace([' ', '\n'], ""), half_typed.replace([' ', '\n'], ""));
    }
}

#[test]
fn add_numbers_each_new_clue() {
    let added = |puzzle: &str, action| edit(puzzle, action).puzzle.unwrap();
    assert_eq!(added(GRID, "add Ann is 1"), format!("{GRID}\n1. Ann is 1\n"));
    assert_eq!(
        added(&format!("{GRID}4. Ann is 1.\nWho is where?"), "add Bo is 2\nadd Cy is 3"),
        format!("{GRID}4. Ann is 1.\n5. Bo is 2\n6. Cy is 3.\nWho is where?")
    );
}

#[test]
fn a_bad_action_is_refused() {
    for action in ["add Zed is 1", "remove 1", "add"] {
        let reply = edit(GRID, action);
        assert_eq!(reply.error.unwrap().source, Source::Action);
        assert_eq!(reply.puzzle, None);
    }
}
