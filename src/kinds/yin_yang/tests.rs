use super::*;
use crate::constraint::Solutions;
use crate::protocol::Source;
use crate::testing::*;
use crate::{Request, Status, Verb};

const BOARD: &str = "......\n..1..1\n..0...\n.0..00\n...1..\n..1...\n";
const ANSWER: &str = "111111\n101001\n100011\n101000\n101110\n111000";

fn puzzle(text: &str) -> Request {
    request(Verb::Solve, "yin-yang", text)
}

fn board(text: &str) -> Board {
    read::board(Text::new(text, Source::Puzzle).unwrap())
        .unwrap_or_else(|it| panic!("{text:?}: {it:?}"))
}

#[test]
fn the_solver_finds_the_colourings_that_the_checker_accepts() {
    for mut dice in cases(400) {
        let height = dice.roll(1, 5);
        let width = dice.roll(1, 15 / height);
        let text = dice.grid(height, width, "........01", "");
        let clues = board(&text);
        let mut truth = vec![];
        let open: Vec<_> = clues.find(None).collect();
        for bits in 0..1usize << open.len() {
            let mut filled = clues.clone();
            for (i, &cell) in open.iter().enumerate() {
                filled[cell] = Some(COLOURS[bits >> i & 1]);
            }
            if check::faults(&clues, &filled).is_empty() {
                truth.push(filled.write(|&it| if it == Some(Colour::Black) { '1' } else { '0' }));
            }
        }
        assert_solutions(&puzzle(&text), truth);
    }
}

#[test]
fn the_theory_rules_out_no_solution() {
    let budget = Budget::unlimited();
    let mut solvable = 0;
    for mut dice in cases(150) {
        let height = dice.roll(4, 6);
        let width = dice.roll(4, 7);
        let text = dice.grid(height, width, "............01", "01");
        let mut model = Model::new(&budget);
        model::rules(&board(&text), &mut model).unwrap();
        let mut solutions = Solutions::new(model).unwrap();
        let by_rules_alone = std::iter::from_fn(|| solutions.next().unwrap()).count();
        assert_eq!(count(&puzzle(&text)), by_rules_alone as i64, "{text}");
        solvable += usize::from(by_rules_alone > 0);
    }
    assert!(solvable > 50);
}

#[test]
fn empty_boards_have_the_known_counts() {
    for (side, wanted) in (1..).zip([2, 12, 34, 96, 660, 7736]) {
        assert_eq!(count(&puzzle(&(".".repeat(side) + "\n").repeat(side))), wanted);
    }
}

#[test]
fn parity_refutes_two_clues_on_a_large_board() {
    let text = format!("...01{}\n{}", ".".repeat(25), (".".repeat(30) + "\n").repeat(29));
    assert_eq!(count(&puzzle(&text)), 0);
}

#[test]
fn a_board_reads_the_same_however_it_is_typed() {
    let spaced = |gap: &str| {
        BOARD.lines().map(|row| itertools::join(row.chars(), gap) + "\n").collect::<String>()
    };
    let pzprv3 = spaced(" ").replace('1', "2").replace('0', "1");
    for text in [
        format!("\u{feff}\n{}\r\n \r\n", BOARD.replace('\n', "  \r\n")),
        BOARD.replace('\n', "\r"),
        BOARD.replace('\n', "\n\n"),
        BOARD.replacen('\n', " # first row\n# a note\n\n", 1),
        BOARD.replace('1', "B").replace('0', "w").replace('.', "_"),
        BOARD.replace('1', "●").replace('0', "○").replace('.', "-"),
        format!("Sunday puzzle no. 10\n\n6x6\n{}", spaced(" ")),
        format!("Title,,,,,\n,,,,,\n{},,,,,\n", spaced(",")),
        spaced(";"),
        spaced("\t"),
        format!("https://puzz.link/p?yinyang/6/6/0\n{BOARD}"),
        "https://puzz.link/p?yinyang/6/6/002210340i20".into(),
        "From a friend: http://pzv.jp/p.html?YINYANG/6/6/002210340I2/\n".into(),
        format!("PZPRV3\nyinyang\n6\n6\n{pzprv3}1 2 1 2 1 2\n"),
    ] {
        assert_eq!(board(&text), board(BOARD), "{text:?}");
    }
}

#[test]
fn a_size_is_skipped_but_a_row_that_looks_like_one_is_not() {
    let rows = (".".repeat(10) + "\n").repeat(10);
    for size in ["10", "10 10", "10x10", "10\n10", "10, 10"] {
        assert_eq!(board(&format!("{size}\n{rows}")).size(), (10, 10), "{size}");
    }
    assert_eq!(board("1 1\n.").size(), (1, 1));
    assert_eq!(board("1\n.").size(), (2, 1));
    assert_eq!(board(&format!("10\n{}", "..\n".repeat(10))).size(), (11, 2));
}

#[test]
fn a_bad_board_is_refused_at_its_fault() {
    for (text, at, says) in [
        ("", (1, 1), "no grid"),
        ("..x...\n......", (1, 3), "`x` is not a cell"),
        ("...\n....\n....", (1, 1), "3 cells, but others have 4"),
        ("..\n..\nthe end", (3, 1), "`t` is not a cell"),
        ("1,,0\n0,.,1", (1, 3), "empty"),
        ("..\n..\n\n1.\n.0", (4, 1), "a second puzzle"),
        ("..\n..\n\n1.\n.0\n..", (4, 1), "splits the grid"),
        ("https://puzz.link/p?yinyang/v:/2/2/0", (1, 29), "variant"),
        ("https://puzz.link/p?sudoku/2/2/0", (1, 21), "`sudoku`"),
        ("https://puzz.link/p?yinyang/2/2/0z", (1, 34), "a-q"),
        ("https://puzz.link/p?yinyang/2/2/000", (1, 35), "goes on past"),
        ("https://puzz.link/p?yinyang/2", (1, 30), "height"),
        ("https://puzz.link/p?yinyang/99999/99999/0", (1, 29), "at most 1,000,000"),
        ("p?yinyang/2/2/0\np?yinyang/3/3/0", (2, 1), "a second puzzle"),
        ("pzprv3\nyinyang\n2\n2\n. .\n", (5, 4), "ends before"),
        ("pzprv3\nyinyang\n1\n2\n. 0\n", (5, 3), "`0` is not a cell"),
    ] {
        assert_refused(&puzzle(text), at, says);
    }
}

#[test]
fn check_is_lenient_about_form() {
    let rows = || ANSWER.lines().zip(1..);
    for answer in [
        format!("Here you are:\n{ANSWER}.\n\nI hope that helps!"),
        rows().map(|(row, number)| format!("Row {number}: {row}\n")).collect(),
        rows()
            .map(|(row, _)| format!("| {} |\n|---|\n", itertools::join(row.chars(), " | ")))
            .collect(),
        format!(
            "{:?}",
            rows()
                .map(|(row, _)| row.bytes().map(|it| it - b'0').collect())
                .collect::<Vec<Vec<_>>>()
        ),
    ] {
        assert_judged(&puzzle(BOARD), &answer, Status::Correct, "");
    }
}

#[test]
fn check_names_what_is_wrong() {
    let open = puzzle("1..\n...\n...");
    for (answer, status, says) in [
        ("11\n10", Status::Wrong, "2×2, but the board is 3×3"),
        ("111\n101\n11.", Status::Wrong, "r3c3 has no colour"),
        ("000\n010\n000", Status::Wrong, "r1c1 is given as black"),
        ("111\n110\n100", Status::Wrong, "block at r1c1 is all black"),
        ("101\n101\n101", Status::Wrong, "r1c3 is cut off from r1c1"),
        ("111\n101\n111\n111", Status::Wrong, "4×3"),
        ("no solution", Status::Wrong, "does have a solution"),
        ("111\n121\n111", Status::Malformed, "line 2, column 2"),
    ] {
        assert_judged(&open, answer, status, says);
    }
    assert_eq!(
        check(&open, "101\n101\n101").reasons.unwrap()[0].places,
        ["(0,2)", "(1,2)", "(2,2)"]
    );
}

#[test]
fn the_sweep_counts_what_listing_finds() {
    let budget = Budget::unlimited();
    for mut dice in cases(300) {
        let height = dice.roll(2, 6);
        let width = dice.roll(2, 6);
        let text = dice.grid(height, width, "..........01", "");
        let listed =
            crate::framework::Answers::new(&super::YinYang { board: board(&text) }, &budget)
                .unwrap()
                .for_draft()
                .count();
        assert_eq!(super::frontier::count(&board(&text), &budget), listed, "{text}");
    }
    assert_eq!(count(&puzzle(&"........\n".repeat(8))), 11_974_112);
}

#[test]
fn a_text_of_comments_is_refused() {
    assert_refused(&request(Verb::Solve, "yin-yang", "# Nothing"), (1, 1), "no grid");
}
