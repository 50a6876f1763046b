use crate::testing::{request, varied_kinds, with_verb};
use crate::{Kind, Reply, Request, Source, Status, Verb, run};

fn edited(puzzle: &Request, action: &str) -> Reply {
    run(&with_verb(puzzle, Verb::Play).option("edit", true).option("tools", true).action(action))
}

fn edit(kind: &str, puzzle: &str, action: &str) -> String {
    let reply = edited(&request(Verb::Play, kind, puzzle), action);
    reply.puzzle.unwrap_or_else(|| panic!("{:?}", reply.error))
}

#[test]
fn a_setter_paints_a_puzzle_that_is_not_whole_yet() {
    assert_eq!(edit("paganitzu", "%%%%\n%A %\n%%%%", "(1,2) = Al"), "%%%%\n% A%\n%%%%");
    assert_eq!(edit("paganitzu", "%%%\n%A%\n%E%", "add a row"), "%%%\n%A%\n% %\n%E%");
    assert_eq!(edit("sokoban", "#####\n#+$ #\n#####", "(1,3) = player"), "#####\n#.$@#\n#####");
    assert_eq!(edit("sokoban", "####\n#@ #\n####", "(1,2) = box"), "####\n#@$#\n####");
    assert_eq!(edit("yin-yang", "1.0\n..1", "remove a column"), "1.\n..");
    assert_eq!(edit("sudoku", "1...\n....\n....\n....", "(3,3) = 4"), "1...\n....\n....\n...4");
    assert_eq!(edit("lights-out", "11\n01", "clear"), "00\n00");
}

#[test]
fn clues_go_in_cells_margins_corners_and_edges() {
    assert_eq!(edit("akari", ". .\n. .", "number at (0,1) = 2"), ". 2\n. .");
    assert_eq!(edit("akari", ". 2\n. .", "number at (0,1) ="), ". #\n. .");
    assert_eq!(edit("akari", ". 2\n. .", "wall at (0,1) ="), ". .\n. .");
    let nonogram = edit("nonogram", "top: 1 / 1 / 1\nleft: 3", "lengths at left 0 = 1 1");
    assert_eq!(nonogram, "top: 1 / 1 / 1\nleft: 1 1 /");
    assert_eq!(edit("slant", "corners:\n. .\n. .", "corner (1,0) = 1"), "corners:\n. .\n1 .");
    assert_eq!(
        edit("futoshiki", "grid:\n. .\n. .", "(0,0)-(0,1) = <"),
        "grid:\n. .\n. .\nedges:\n(0,0) < (0,1)"
    );
}

#[test]
fn a_value_out_of_range_is_refused_with_the_reason() {
    let board = request(Verb::Play, "slitherlink", ". .\n. .");
    let error = edited(&board, "number at (0,0) = 7").error.unwrap();
    assert_eq!(error.source, Source::Action);
    assert!(error.message.contains('7'), "{error:?}");
}

#[test]
fn a_region_that_is_cut_in_two_becomes_two() {
    let strokes = "regions at (0,1) = new\nregions at (1,1) = (0,1)";
    assert_eq!(edit("norinori", "regions:\na a a\na a a", strokes), "regions:\na b c\na b c");
    assert_eq!(
        edit("star-battle", "111\n111\n111", &format!("{strokes}\nregions at (2,1) = (1,1)")),
        "123\n123\n123"
    );
}

#[test]
fn each_clue_of_each_example_is_erased_and_put_back() {
    for kind in varied_kinds().filter(|it| it.options(Verb::Play).any(|it| it.name == "edit")) {
        let puzzle = kind.example();
        let start = edited(&puzzle, "");
        assert_eq!(start.error, None, "{kind:?}");
        if start.tools.iter().any(|it| it.name == "regions") {
            let stroke = edited(&puzzle, "regions at (0,0) = new\nregions at (0,1) = (0,0)");
            assert!(stroke.error.is_none(), "{kind:?} {:?}", stroke.error);
        }
        let mut lines = vec![];
        for tool in &start.tools {
            // A level always has its player.
            for (place, value) in tool.held.iter().filter(|it| it.1 != "player") {
                lines.push(format!("{} at {place} =", tool.name));
                lines.push(format!("{} at {place} = {value}", tool.name));
            }
        }
        // To erase a clue erases those that stand on it, so all are put a second time.
        lines.extend(lines.iter().filter(|it| !it.ends_with('=')).cloned().collect::<Vec<_>>());
        let again = edited(&puzzle, &lines.join("\n"));
        assert_eq!((again.error, again.tools), (None, start.tools), "{kind:?}");
        for command in start.actions.unwrap() {
            let reply = edited(&puzzle, &command);
            assert!(reply.error.is_none_or(|it| it.source == Source::Action), "{kind:?} {command}");
        }
    }
}

#[test]
fn a_tube_is_drawn_from_its_bulb() {
    let strokes = "tube at (0,0) = new\ntube at (0,1) = (0,0)\ntube at (1,1) = (0,1)";
    assert_eq!(edit("thermometers", ". .\n. .", strokes), "grid:\no ←\n. ↑");
}

#[test]
fn what_a_setter_has_begun_can_be_finished() {
    let pair = "clear\nregions at (0,0) = new\nregions at (0,1) = (0,0)";
    for (kind, strokes) in [
        ("killer-sudoku", pair),
        ("star-battle", pair),
        ("castle-wall", "clear\narrow at (3,3) = up"),
        ("mathrax", "clear\nsign at corner (2,2) = plus"),
    ] {
        let begun = edited(&Kind::named(kind).unwrap().example(), strokes);
        let start = begun.start.or(begun.puzzle).expect(kind);
        let finished =
            run(&Request::new(Verb::Generate, kind).option("start", start).option("seed", 1));
        assert_eq!(finished.status, Status::Generated, "{kind}: {:?}", finished.error);
    }
}

#[test]
fn titles_and_other_puzzles_stay() {
    assert_eq!(edit("akari", "Monday\r\n. .\r\n. .\r\n", "(0,0) = #"), "Monday\r\n# .\r\n. .\r\n");
    let levels = "; First\n#####\n#@$.#\n#####\n\n; Second\n######\n#@ $.#\n######\nAuthor: me\n";
    let second = request(Verb::Play, "sokoban", levels).option("level", 2);
    let reply = edited(&second, "(1,2) = wall");
    assert_eq!((reply.puzzle.unwrap(), reply.levels), (levels.replace("@ $", "@#$"), Some(2)));
}

#[test]
fn a_logic_grid_among_others_gets_a_clue_but_no_form() {
    let grid = "a: p, q\nb: x, y\n1. x is not p\n";
    let both = format!("==> 1 <==\n{grid}\n==> 2 <==\n{grid}");
    let reply = edited(&request(Verb::Play, "logic-grid", &both).option("level", 1), "add y is p");
    assert_eq!(reply.puzzle, Some(both.replacen("not p\n", "not p\n2. y is p\n", 1)));
    assert_eq!(reply.form, None);
}

#[test]
fn a_level_in_xml_stays_so() {
    let level = |row: &str| {
        format!("<Level Id=\"a\">\n<L>######</L>\n<L>{row}</L>\n<L>######</L>\n</Level>")
    };
    let file = format!("<SokobanLevels>{}{}</SokobanLevels>", level("#@$. #"), level("#@ $.#"));
    let reply = edited(&request(Verb::Play, "sokoban", &file).option("level", 1), "(1,4) = wall");
    assert_eq!(reply.puzzle.unwrap(), file.replace("$. #", "$.##"));
}

#[test]
fn a_file_that_has_no_room_for_an_edit_is_listed_afresh() {
    let table = "puzzle,rating\n.234341221434321,1\n1.34341221434321,2";
    let reply = edited(&request(Verb::Play, "sudoku", table).option("level", 1), "(3,3) =");
    assert!(reply.summary.contains("listed"), "{reply:?}");
    assert_eq!(
        reply.puzzle.unwrap(),
        "==> 1 <==\n.234\n3412\n2143\n432.\n\n==> 2 <==\n1.34341221434321\n"
    );
}

#[test]
fn the_suggested_edits_leave_one_solution() {
    let puzzles = [
        ("slitherlink", "3 . .\n. . .\n. . 3"),
        ("sudoku", "1...\n....\n....\n...."),
        ("logic-grid", "seat: 1, 2, 3\nname: Ann, Bo, Cy\n1. Ann is not 1"),
        ("yin-yang", "1..\n...\n..0"),
        ("nonogram", "top: 1 / . / 1\nleft: 3 / . / 0"),
    ];
    for (kind, puzzle) in puzzles {
        let edits = run(&request(Verb::Audit, kind, puzzle)).edits.expect(kind);
        let finished = edit(kind, puzzle, &edits.join("\n"));
        assert_eq!(run(&request(Verb::Audit, kind, &finished)).status, Status::Unique, "{kind}");
    }
}
