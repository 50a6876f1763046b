use quandary::{Kind, Status, kinds, run};

use crate::{SUDOKU, assert_alike, assert_refused, solve};

#[test]
fn level_picks_a_puzzle_of_every_kind_that_has_a_text() {
    let examples = kinds().iter().map(Kind::example);
    for example in examples.filter(|it| it.puzzle.as_ref().is_some_and(|text| !text.is_empty())) {
        let one = example.puzzle.clone().unwrap();
        for many in [
            format!("{one}\n\n{one}\n\n{one}\n"),
            format!("1.\n{one}\n\n2.\n{one}\n\n3.\n{one}"),
            format!("Puzzle one\n{one}\n\nPuzzle two\n{one}\n\nPuzzle three\n{one}"),
        ] {
            let all = example.clone().puzzle(many.replace('\n', "\r\n"));
            let says = |request| run(&request).error.map(|it| it.message).unwrap_or_default();
            assert!(says(all.clone()).ends_with("of 3"), "{many}\n{}", says(all));
            assert!(says(all.clone().option("level", 4)).contains("no level 4"), "{many}");
            for level in 1..=3 {
                assert_alike(&all.clone().option("level", level), &example);
            }
        }
    }
}

#[test]
fn lines_that_are_each_a_grid_are_not_one_grid() {
    let one_line = SUDOKU.replace('\n', "");
    let lines = format!("{}\n", one_line.replace('1', ".")).repeat(15) + &one_line;
    assert_refused(&solve("sudoku", &lines), 2, "a second puzzle starts here, of 16");
    assert_alike(&solve("sudoku", &lines).option("level", 16), &solve("sudoku", SUDOKU));
    let empty = format!("{}\n", ".".repeat(16)).repeat(16);
    assert_eq!(run(&solve("sudoku", &empty)).status, Status::Solved);
}

#[test]
fn a_sokoban_collections_ornaments_are_no_levels() {
    let [first, second] = ["#####\n#@$.#\n#####", "######\n#@$ .#\n######"];
    let xml = |level: &str| format!("<Level><L>{}</L></Level>", level.replace('\n', "</L>\n<L>"));
    for collection in [
        format!("#1\n\n{first}\n\n#2\n\n{second}"),
        format!("::::::::\n:: wall: # ::\n:: keeper: @ ::\n\n{first}\n\n{second}"),
        format!("##### = wall\n$ = box\n\n{first}\n\n{second}"),
        format!("##########\n# My set #\n##########\n\n{first}\nTitle: A\n\n{second}\nTitle: B"),
        format!(
            "<SokobanLevels><Title>A &amp; B</Title>{}{}</SokobanLevels>",
            xml(first),
            xml(second)
        ),
    ] {
        assert_alike(&solve("sokoban", &collection).option("level", 2), &solve("sokoban", second));
    }
}

#[test]
fn a_row_of_an_slc_file_may_have_attributes_or_be_character_data() {
    let level = "#####\n#@$.#\n#####";
    for (open, close) in [("<L xml:space=\"preserve\">", "</L>"), ("<L><![CDATA[", "]]></L>")] {
        let rows = level.replace('\n', &format!("{close}{open}"));
        let file = format!("<SokobanLevels><Level>{open}{rows}{close}</Level></SokobanLevels>");
        assert_alike(&solve("sokoban", &file), &solve("sokoban", level));
    }
}

#[test]
fn an_error_has_its_line_in_the_whole_text() {
    let many = solve("yin-yang", "1.\n..\n\n..\n.x").option("level", 2);
    assert_refused(&many, 5, "`x` is not a cell");
}

#[test]
fn a_line_just_below_a_puzzle_is_no_title_of_the_next() {
    for (kind, puzzle, line, says) in [
        ("river", "left: a, b, c\nseats: 2\nrowers: a\nb eats c unless a", 4, "cannot be read"),
        ("logic-grid", "seat: 1, 2\nname: a, b\n1. a is 1\nb is not 1", 4, "numbered clue"),
        ("yin-yang", "1.\n..\nno loops", 3, "not a cell"),
    ] {
        let twice = format!("{puzzle}\n\n{puzzle}");
        assert_refused(&solve(kind, &twice).option("level", 1), line, says);
    }
}

#[test]
fn a_row_of_dashes_or_empty_fields_parts_two_squares() {
    let board = "..01\n..0.\n1...\n.0.1";
    let pasted = ",,0,1\n,,0,\n1,,,\n,0,,1";
    for two in [format!("{board}\n----\n{board}"), format!("{pasted}\n,,,\n{pasted}")] {
        assert_refused(&solve("yin-yang", &two), 6, "a second puzzle");
        for level in 1..=2 {
            assert_alike(
                &solve("yin-yang", &two).option("level", level),
                &solve("yin-yang", board),
            );
        }
    }
}
