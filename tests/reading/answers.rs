use quandary::{Request, Status, Verb, run};

use crate::{SOLVED_SUDOKU, SUDOKU};

const TWO_DISKS: &str = "[[1,2],[],[]]";
const CORRIDOR: &str = "######\n#@$ .#\n#    #\n######";
const PETS: &str = "seat: 1, 2\nname: ann, bo\npet: cat, dog\n1. ann is 1\n2. bo is cat";
const TWINS: &str =
    "house: 1, 2\nname: Ann, Bo\nchild: Ann, Bo\n1. name:Ann is 1\n2. child:Bo is 1";
const FOUR: &str = "....\n....\n....\n....";
const NESTED: &str = "[[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]";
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
        ("queens", FOUR, "_ Q _ _\n_ _ _ Q\nQ _ _ _\n_ _ Q _"),
        ("queens", FOUR, "row 0, column 1\nrow 1, column 3\nrow 2, column 0\nrow 3, column 2"),
        ("sudoku", SUDOKU, &format!("So far:\n{SUDOKU}\nThe finished grid:\n{SOLVED_SUDOKU}")),
        ("sudoku", SUDOKU, &format!("{SUDOKU}\n\n{SOLVED_SUDOKU}")),
        ("sudoku", SUDOKU, "1234341221434321"),
        ("sudoku", SUDOKU, "1234 3412 2143 4321"),
        ("sudoku", SUDOKU, "Rows = [[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]."),
        ("sudoku", SUDOKU, &format!("{SUDOKU}\n\nFinal grid: {NESTED}")),
        ("sudoku", SUDOKU, &format!("{{\"solution\": {NESTED}}}")),
        ("sudoku", SUDOKU, &format!("{SOLVED_SUDOKU}\nDone")),
        ("sudoku", SUDOKU, "1 **2** **3** 4\n**3** 4 1 2\n2 1 4 3\n4 3 2 **1**"),
        ("queens", FOUR, "Qs = [2, 4, 1, 3] ;"),
        ("queens", FOUR, "[1,3,0,2]"),
        ("queens", FOUR, "\\_ Q \\_ \\_\n\\_ \\_ \\_ Q\nQ \\_ \\_ \\_\n\\_ \\_ Q \\_"),
        ("queens", FOUR, "  0 1 2 3\n0 . Q . .\n1 . . . Q\n2 Q . . .\n3 . . Q ."),
        ("hanoi", TWO_DISKS, "Moves = [move(a,b),move(a,c),move(b,c)]."),
        ("hanoi", TWO_DISKS, "[('A','B'),('A','C'),('B','C')]"),
        ("hanoi", "[[1],[],[]]", "Move top disk from left to right"),
        ("hanoi", "[[1],[],[]]", "**Move 1:** Disk 1: A → C"),
        ("numbers", "3 3 8 8", "X = 8/(3-8/3) ;"),
        ("numbers", "1 1 1 1", "false."),
        ("hanoi", TWO_DISKS, "<think>Answer: 13 12? No.</think>\n12 13 23"),
        ("logic-grid", PETS, "H = [seat(1,ann,dog), seat(2,bo,cat)]."),
        ("lights-out", "11\n10", "P = [0-0]."),
        ("sokoban", CORRIDOR, "→→"),
        ("sokoban", CORRIDOR, "1. Push right\n2. Push right"),
        ("logic-grid", TWINS, "House 1: child Bo, name Ann\nHouse 2: name Bo, child Ann"),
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
        ("queens", FOUR, "(0,1) (1,3) (2,0)"),
        ("queens", FOUR, "(1,2) (2,4) (3,1) (4,3)"),
        ("queens", FOUR, "[1,2,3,4]"),
        ("numbers", "3 3 8 8", "false."),
        ("sudoku", SUDOKU, &format!("{SOLVED_SUDOKU}\n\nFinal: 1234341221434312")),
        ("logic-grid", TWINS, "House 1: child: Ann, name: Bo\nHouse 2: child: Bo, name: Ann"),
        ("numbers", "3 6 11 13", "3(6+11-13)"),
        ("sokoban", CORRIDOR, "2(du)R"),
        ("logic-grid", PETS, "[[bo,cat],[ann,dog]]"),
    ] {
        assert_judged(Status::Wrong, kind, puzzle, answer);
    }
    assert_judged(Status::Malformed, "numbers", "48 2 3 2", "48/2(3-2)");
    assert_judged(Status::Malformed, "sokoban", CORRIDOR, "R R → →");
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
