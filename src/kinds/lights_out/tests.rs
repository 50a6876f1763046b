use super::*;
use crate::testing::*;
use crate::{Limit, Request, Status, Verb, run};

fn puzzle(text: &str) -> Request {
    request(Verb::Solve, "lights-out", text)
}

/// The board that these presses turn off.
fn lit_by(presses: &Grid<bool>) -> String {
    let is_lit =
        |cell| presses.neighbours(cell).chain([cell]).filter(|&it| presses[it]).count() % 2;
    Grid::new(presses.width(), presses.cells().map(is_lit).collect()).write(|&it| ['0', '1'][it])
}

#[test]
fn the_algebra_agrees_with_trying_every_set_of_presses() {
    for (height, width) in [(1, 1), (1, 2), (1, 8), (2, 3), (3, 2), (2, 5), (3, 3), (3, 5), (4, 4)]
    {
        let mut sizes = std::collections::HashMap::<String, Vec<u32>>::new();
        for set in 0u32..1 << (height * width) {
            let presses = (0..height * width).map(|cell| set >> cell & 1 == 1).collect();
            sizes.entry(lit_by(&Grid::new(width, presses))).or_default().push(set.count_ones());
        }
        let mut solvable: Vec<String> = sizes.keys().cloned().collect();
        solvable.sort();
        for mut dice in cases(30) {
            let any = dice.grid(height, width, "01", "").trim_end().to_owned();
            let board = if dice.one_in(2) { any } else { dice.pick(&solvable) };
            let sizes = sizes.get(&board).cloned().unwrap_or_default();
            let least = sizes.iter().min().map(|&size| i64::from(size));
            let ties = sizes.iter().filter(|&&size| Some(size.into()) == least).count();
            assert_plans(&puzzle(&board), least.map(|cost| (cost, ties as i64)));
        }
    }
}

#[test]
fn a_solution_is_called_cheapest_only_when_all_were_tried() {
    let board = |side: usize| {
        let presses = (0..side * side).map(|cell| cell % 97 == 5).collect();
        puzzle(&lit_by(&Grid::new(side, presses)))
    };
    // Boards of these sides have 2^16 and 2^64 solutions.
    let small = run(&board(19));
    let large = run(&board(79));
    assert_eq!((small.cost, small.optimal), (Some(4.into()), Some(true)));
    assert_eq!((large.optimal, large.reason), (None, Some(Limit::Work)));
    let answer = large.answer.unwrap();
    let judged = check(&board(79).option("best", true), &answer);
    assert_eq!((judged.status, judged.best_cost), (Status::Correct, None));
    assert_eq!(check(&board(79).option("require_optimal", true), &answer).status, Status::Unknown);
    assert_eq!(check(&board(79), "no solution").status, Status::Wrong);
}

#[test]
fn presses_are_read_and_judged() {
    let row = puzzle("[1,1,1,0,0,0]");
    for (answer, status, says) in [
        ("1", Status::Correct, "1 press"),
        ("[0,1,0]", Status::Correct, "3 presses"),
        ("Press column 1.", Status::Correct, "1 press"),
        ("(0,1)", Status::Correct, "1 press"),
        ("[0,1]", Status::Wrong, "2 lights on"),
        ("1 6 6", Status::Wrong, "move 2: `6` is off the board"),
        ("-1", Status::Wrong, "off the board"),
        ("1.5", Status::Malformed, "not a column"),
        ("1\nOr else 2.", Status::Malformed, "not a column"),
    ] {
        assert_judged(&row, answer, status, says);
    }
    assert_judged(&puzzle("11\n10"), "[[0, 0]]", Status::Correct, "1 press");
    assert_judged(&puzzle("11\n10"), "0 0", Status::Malformed, "not a cell");
}
