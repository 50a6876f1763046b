use quandary::{Request, Status, Verb, run};

use crate::{SOLVED_SUDOKU, SUDOKU};

const TWO_DISKS: &str = "[[1,2],[],[]]";
const CORRIDOR: &str = "######\n#@$ .#\n#    #\n######";
const PETS: &str = "seat: 1, 2\nname: ann, bo\npet: cat, dog\n1. ann is 1\n2. bo is cat";
const HOUSES: &str = "There are 2 houses, numbered 1 to 2 from left to right.
 - Each person has a unique name: `Ida`, `Joe`
 - Each mother is accompanied by their child: `Ida`, `Joe`

## Clues:
1. Ida is in the first house.
2. The person's child is named Ida is in the second house.";

#[track_caller]
fn assert_judged(status: Status, kind: &str, puzzle: &str, answer: &str) {
    let reply = run(&Request::new(Verb::Check, kind).puzzle(puzzle).answer(answer));
    assert_eq!(reply.status, status, "{answer}: {reply:?}");
}

#[test]
fn a_right_answer_is_right_in_any_usual_form() {
    for (kind, puzzle, answer) in [
        ("hanoi", TWO_DISKS, "moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]"),
        (
            "hanoi",
            TWO_DISKS,
            "```python\nmoves = [\n  [1, 1, 2],\n  [2, 1, 3],\n  [1, 2, 3],\n]\n```",
        ),
        ("hanoi", TWO_DISKS, "[(1, 'A', 'B'), (2, 'A', 'C'), (1, 'B', 'C')]"),
        ("hanoi", TWO_DISKS, "Moves = [12, 13, 23] ;\nfalse."),
        ("hanoi", "[[1],[],[]]", "Move disk 1 from Peg1 to Peg3"),
        ("queens", "....\n....\n....\n....", "_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _"),
        (
            "queens",
            "....\n....\n....\n....",
            "row 0, column 1\nrow 1, column 3\nrow 2, column 0\nrow 3, column 2",
        ),
        ("sudoku", SUDOKU, &format!("So far:\n{SUDOKU}\nThe finished grid:\n{SOLVED_SUDOKU}")),
        ("sudoku", SUDOKU, &format!("{SUDOKU}\n\n{SOLVED_SUDOKU}")),
        ("sudoku", SUDOKU, "1234341221434321"),
        ("sudoku", SUDOKU, "1234 3412 2143 4321"),
        ("sudoku", SUDOKU, "Rows = [[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]."),
        ("yin-yang", "1.\n.0", "11/10"),
        ("lights-out", "11\n10", "Press row 0, column 0."),
        ("lights-out", "[1,1,0,0]", "X = [0]"),
        ("numbers", "3 6 11 13", "3(6-11+13)"),
        ("numbers", "1 2 3 4", "So, (1 + 3)(2 + 4) = 24"),
        ("numbers", "1 2 3 4", "1*2*3*4</answer>"),
        ("sokoban", CORRIDOR, "2(du)2R"),
        ("sokoban", CORRIDOR, "Right || Right"),
        ("logic-grid", PETS, "X = [[1,ann,dog],[2,bo,cat]]"),
        ("logic-grid", PETS, "[[ann,dog],[bo,cat]]"),
    ] {
        assert_judged(Status::Correct, kind, puzzle, answer);
    }
}

#[test]
fn a_wrong_answer_stays_wrong_in_those_forms() {
    for (kind, puzzle, answer) in [
        ("hanoi", TWO_DISKS, "[[2, 0, 1], [1, 0, 2], [2, 1, 2]]"),
        ("sudoku", SUDOKU, &format!("{SOLVED_SUDOKU}\nNo, rather:\n1234\n3412\n2143\n4312")),
        ("queens", "....\n....\n....\n....", "(0,1) (1,3) (2,0)"),
        ("queens", "....\n....\n....\n....", "(1,2) (2,4) (3,1) (4,3)"),
        ("numbers", "3 6 11 13", "3(6+11-13)"),
        ("sokoban", CORRIDOR, "2(du)R"),
        ("logic-grid", PETS, "[[bo,cat],[ann,dog]]"),
    ] {
        assert_judged(Status::Wrong, kind, puzzle, answer);
    }
    assert_judged(Status::Malformed, "numbers", "48 2 3 2", "48/2(3-2)");
}

#[test]
fn the_keys_of_json_say_what_each_value_is() {
    let answer = |[first, second]: [&str; 2]| {
        format!(
            r#"{{"reasoning": "One line,
            and another.", "solution": {{
                "House 1": {{"{first}": "Ida", "{second}": "Joe"}},
                "House 2": {{"{second}": "Ida", "{first}": "Joe"}}}}}}"#
        )
    };
    let right = answer(["Name", "Children"]);
    let wrong = answer(["Children", "Name"]);
    assert_judged(Status::Correct, "logic-grid", HOUSES, &right);
    assert_judged(Status::Wrong, "logic-grid", HOUSES, &wrong);
    assert_judged(Status::Correct, "logic-grid", HOUSES, &format!("{wrong}\nRather:\n{right}"));
    assert_judged(Status::Wrong, "logic-grid", HOUSES, &format!("{right}\nRather:\n{wrong}"));
}
