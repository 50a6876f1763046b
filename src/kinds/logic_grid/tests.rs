use itertools::Itertools;

use super::names::Item;
use super::*;
use crate::protocol::Source;
use crate::testing::*;
use crate::{Request, Status, Verb, run};

const CATEGORIES: &str = "seat: 1, 2, 3, 4\nname: Ann, Bo, Cy, Di\nfee: $1.50, $2, $2.50, $4\n";

pub(super) fn puzzle(text: &str) -> Request {
    request(Verb::Solve, "logic-grid", text)
}

fn with_clues(clues: &str) -> Request {
    puzzle(&format!("{CATEGORIES}{clues}"))
}

fn random_statement(dice: &mut Dice) -> String {
    let form = dice.pick(&[
        "_ is~ _",
        "_ is~ either _ or _",
        "neither _ nor _ is _",
        "of _ and _, one is _ and the other is _",
        "_, _ and _ are all different",
        "_ is~ before _@",
        "_ is~ somewhere right of _@",
        "_ is~ directly after _@",
        "_ is~ 2 places before _@",
        "_ is~ 2 places from _@",
        "_ is~ 0.5 more than _ by fee",
        "_ is~ 2 less than _",
        "_ is~ next to _@",
        "_ is~ directly between _ and _@",
        "_ is~ somewhere between _ and _@",
        "_ is~ at an end@",
        "_ is~ more than _ by fee",
        "if * then *",
        "if * and *, then *",
    ]);
    let filled = form.chars().map(|symbol| match symbol {
        '_' => dice.pick(&["1", "3", "Ann", "Bo", "Cy", "Di", "$1.50", "$2", "$2.50", "$4"]).into(),
        '*' => loop {
            let part = random_statement(dice);
            if !part.starts_with("if") {
                break part;
            }
        },
        '~' => dice.pick(&["", " not"]).into(),
        '@' => dice.pick(&["", " by name", " by fee"]).into(),
        other => other.to_string(),
    });
    filled.collect()
}

#[test]
fn the_solver_finds_the_tables_that_the_checker_accepts() {
    let mut solvable = 0;
    for mut dice in cases(400) {
        let clues = (1..=dice.roll(1, 4))
            .map(|n| format!("{n}. {}\n", random_statement(&mut dice)))
            .join("");
        let text = format!("{CATEGORIES}{clues}");
        let grid = read::puzzle(Text::new(&text, Source::Puzzle).unwrap())
            .unwrap_or_else(|it| panic!("{it:?}"));
        let mut truth = vec![];
        for (names, fees) in (0..4).permutations(4).cartesian_product((0..4).permutations(4)) {
            let item = |(category, index)| Item { category, index };
            let row =
                |at: usize| [at, names[at], fees[at]].into_iter().enumerate().map(item).collect();
            let rows: Vec<Vec<Item>> = (0..4).map(row).collect();
            let cells = rows
                .iter()
                .map(|row| row.iter().map(|&it| grid.names.name(it)).collect())
                .collect();
            if check::faults(&grid, &table::Table { columns: vec![0, 1, 2], rows: cells })
                .is_empty()
            {
                truth.push(table::write(&grid.names, &rows));
            }
        }
        solvable += usize::from(!truth.is_empty());
        let export = request(Verb::Export, "logic-grid", &text).option("to", "plain");
        assert_solutions(&puzzle(&run(&export).text.unwrap()), truth.clone());
        assert_solutions(&puzzle(&text), truth);
    }
    assert!(solvable > 150);
}

/// The solver and the checker share the reader, so its meanings are pinned here.
#[test]
fn each_form_allows_the_seats_that_it_should() {
    for (statement, seats) in [
        ("Ann is 3", "3"),
        ("Ann is not 3", "124"),
        ("Ann is either 1 or 4", "14"),
        ("Ann is either 1 or 1", ""),
        ("Ann is not either 1 or 1", "1234"),
        ("neither 1 nor 2 is Ann", "34"),
        ("of Ann and Bo, one is 2 and the other is 4", "24"),
        ("1, Ann, and 4 are all different", "23"),
        ("Ann and 2 are all different", "134"),
        ("Ann is before 3", "12"),
        ("Ann is after 3", "4"),
        ("Ann is not after 3", "123"),
        ("Ann is somewhere left of 3", "12"),
        ("Ann is somewhere to the right of 2", "34"),
        ("Ann is directly before 3", "2"),
        ("Ann is directly after 2", "3"),
        ("Ann is directly left of 3", "2"),
        ("Ann is directly right of 2", "3"),
        ("Ann is 2 places before 3", "1"),
        ("Ann is two places after 2", "4"),
        ("Ann is 1 place from 2", "13"),
        ("Ann is 2 more than 1", "3"),
        ("Ann is 1 less than 3.", "2"),
        ("Ann is more than 2", "34"),
        ("Ann is not less than 2", "234"),
        ("if Ann is not 1 then Ann is 4", "14"),
        ("If Ann is after 1 and Ann is before 4, then Ann is 2.", "124"),
        ("Ann is NEXT TO 3", "24"),
        ("Ann is directly between 4 and 2", "3"),
        ("Ann is somewhere between 4 and 1", "23"),
        ("Ann is at an end", "14"),
        ("$2.50 is 4; $2 is 1; Ann is $0.50 more than $2 by fee", "4"),
        ("Di is 2; 3 is directly before Di by name; 4 is not at an end by name", "1"),
    ] {
        let fits =
            |seat: &char| count(&with_clues(&format!("1. {statement}\n2. Ann is {seat}"))) > 0;
        assert_eq!("1234".chars().filter(fits).collect::<String>(), seats, "{statement}");
    }
}

#[test]
fn times_are_compared_by_the_clock() {
    for (statement, times) in [
        ("Ann is 2 hours after 11am", "1pm"),
        ("Ann is 90 minutes before 1pm", "11:30am"),
        ("Ann is later than 11:30am", "1pm noon"),
        ("Ann is earlier than 11:30am", "11am"),
    ] {
        let fits = |time: &&str| {
            let categories = "time: 11am, 1pm, 11:30am, noon\nname: Ann, Bo, Cy, Di";
            count(&puzzle(&format!("{categories}\n1. {statement}\n2. Ann is {time}"))) > 0
        };
        assert_eq!(["11am", "1pm", "11:30am", "noon"].into_iter().filter(fits).join(" "), times);
    }
}

#[test]
fn awkward_names_are_read_printed_and_read_back() {
    let text = "Lunch orders\n\nsize: 153 ft., \"1,500 ft\", “9:30 | late”\n\
                dish: mac, mac and cheese, \"#1; hot\"  # today's\n\
                name: St. Barts, Rose, not mac\nflower: rose, 蘭, St. Barts\nClues:\n\
                1) MAC  and cheese is 153 ft..\n\
                2. \"#1; hot\" is not mac; name:St. Barts is \"1,500 ft\"\n\
                3. rose is Rose; 蘭 and \"9:30 | late\" and mac are all different.\n\
                4. flower:st. barts is mac;";
    let request = puzzle(text);
    let answer = run(&request).answer.unwrap();
    let wanted = "size        | dish           | name      | flower\n\
                  153 ft.     | mac and cheese | not mac   | 蘭\n\
                  1,500 ft    | mac            | St. Barts | St. Barts\n\
                  9:30 | late | #1; hot        | Rose      | rose";
    assert_eq!(answer, wanted);
    assert!(is_correct(&request, &answer));
    let export = self::request(Verb::Export, "logic-grid", text).option("to", "plain");
    assert_eq!(run(&puzzle(&run(&export).text.unwrap())).answer.unwrap(), wanted);
}

#[test]
fn categories_may_be_separated_as_a_spreadsheet_would() {
    for text in [
        "seat: 1 2 3\nname: A, B, C,,",
        "seat:\t1\t2\t3\nname:\tA a\tB\tC",
        "seat: 1; 2; 3\nname: A;B;C",
    ] {
        assert_eq!(count(&puzzle(text)), 6, "{text}");
    }
}

#[test]
fn a_bad_puzzle_is_refused_at_its_fault() {
    for (clue, column, says) in [
        ("1. Anne is 3", 4, "did you mean `Ann`?"),
        ("1. Ann is nxt to Bo", 11, "did you mean `next`?"),
        ("1. Ann is before Bo by fea", 24, "did you mean `fee`?"),
        ("1. Ann is left of Bo", 11, "`directly left of` for a neighbour, or `somewhere left of`"),
        ("1. Ann is not between Bo and Cy", 11, "`somewhere between`"),
        ("1. Ann is 2 more than Bo by name", 11, "does not hold one clear number"),
        ("1. Ann is 2 times more than Bo", 11, "not an amount"),
        ("1. Ann is next to", 18, "expected a name"),
        ("1. Ann is 3 Bo", 13, "the end of the statement"),
        ("1. Ann is \"3", 11, "never closed"),
        ("1. ", 1, "says nothing"),
        ("Ann is 3", 1, "a category or a numbered clue"),
        ("pet: cat, dog, emu", 1, "`pet` has 3 items, but `seat` has 4"),
        ("pet: cat, dog, Cat, emu", 16, "listed twice"),
        ("pet: cat, , emu, fox", 1, "missing"),
        ("pet: cat, dog, emu, \x1b[2J", 21, "cannot be printed"),
    ] {
        assert_refused(&with_clues(clue), (4, column), says);
    }
    assert_refused(&with_clues("1. Ann is 1\n1. Bo is 2"), (5, 1), "already a clue");
    assert_refused(
        &with_clues("kid: Ann, E, F, G\n1. Ann is 1"),
        (5, 4),
        "`name:Ann` or `kid:Ann`",
    );
    assert_refused(&puzzle("seat 1, 2\nname: A, B"), (1, 1), "no colon");
    assert_refused(&puzzle("Week 3: pets\nname: A, B"), (1, 1), "start a title with #");
    assert_eq!(
        run(&with_clues("1. X is 1\n2. Bo is 1\n3. Y is 1")).error.unwrap().more[0].line,
        Some(6)
    );
}

#[test]
fn check_reads_tables_in_any_order_and_style() {
    let request =
        puzzle("seat: 1, 2\nname: Ann Lee, Bo\nkid: Bo, Cy\n1. Ann Lee is 1; kid:Bo is 1");
    for answer in [
        "Kid,Name,Seat\nCy,Bo,2\nbo,ann lee,1.",
        "So:\n| **seat** | name | kid |\n|:--|---|---|\n| 1 | Ann Lee | Bo |\n| 2 | Bo | Cy |\nDone, I think.",
        "Bo\t1\tAnn Lee\nCy\t2\tBo",
        "1  Ann Lee  Bo\n2  Bo  Cy",
        "1. Ann Lee, Bo\n2. Bo, Cy",
        "Seat 1: name: Ann Lee, kid: Bo\nSeat 2: name: Bo, kid: Cy",
        "1. 2, Bo, Cy\n2. 1, Ann Lee, Bo",
        "seat | 1 | 2\nname | Ann Lee | Bo\nkid | Bo | Cy",
    ] {
        assert_judged(&request, answer, Status::Correct, "");
    }
    for (answer, status, says) in [
        (
            "2, Ann Lee, Bo\n1, Bo, Cy",
            Status::Wrong,
            "clue 1 is broken: Ann Lee is 1, but the table has Ann Lee with 2",
        ),
        ("1, Ann Lee, Bo", Status::Wrong, "1 row, not 2"),
        ("1, Ann Lee, Bo\n2, Bo, Cy\n2, X, Y", Status::Wrong, "3 rows, not 2"),
        ("1, Ann Lee\n2, Bo", Status::Wrong, "no column for `kid`"),
        ("1, Ann Lee, Bo\n2, Ann Lee, Cy", Status::Wrong, "`Ann Lee` is used twice"),
        ("1, Ann Lee, Bo\n2, Bo, Di", Status::Wrong, "`Di` is not an item of `kid`"),
        ("seat, kid, name\n1, Ann Lee, Bo\n2, Bo, Cy", Status::Wrong, "not an item of `kid`"),
        ("1, Ann Lee\n2, Bo, Cy", Status::Malformed, "2 cells"),
        ("I give up", Status::Malformed, "no table"),
    ] {
        assert_judged(&request, answer, status, says);
    }
}

#[test]
fn a_solution_reads_back_whatever_its_names_or_else_they_are_refused() {
    for puzzle in
        ["a: 1, 2, \"|\"", "\"p|\": \"x |\", x\nq: \"| y\", y", "n: 2, \"2 |\"\nm: \"|\", \"||\""]
    {
        let puzzle = request(Verb::Solve, "logic-grid", puzzle);
        assert!(is_correct(&puzzle, &run(&puzzle).answer.unwrap()), "{puzzle:?}");
    }
    for name in ["x```y", "my answer: 3", "<answer>"] {
        let puzzle = request(Verb::Solve, "logic-grid", &format!("a: b, \"{name}\""));
        assert_refused(&puzzle, (1, 8), "label or a fence");
    }
}

#[test]
fn an_and_before_the_last_item_is_kept_only_in_quotes() {
    for (written, meant) in [("and z", "z"), ("\"and z\"", "and z"), ("and \"y, z\"", "y, z")] {
        let text = format!("a: 1, 2, 3\nb: w, x, {written}");
        let puzzle = read::puzzle(Text::whole(&text, Source::Puzzle)).unwrap();
        assert_eq!(puzzle.names.categories[1].items[2], meant);
    }
}

#[test]
fn an_address_or_a_sudoku_is_no_logic_grid() {
    for text in [
        "https://puzz.link/p?sudoku/4/4/1g2m",
        "puzz.link/p?sudoku/4/4/1g2m",
        "Monday: https://puzz.link/p?sudoku/4/4/1g2m, by Ann",
        "1..4.2....3.4..1",
        "1,0,0,4,0,2,0,0,0,0,3,0,4,0,0,1",
    ] {
        assert_eq!(run(&puzzle(text)).status, Status::Error, "{text}");
    }
}
