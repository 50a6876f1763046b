use super::*;
use crate::protocol::Source;
use crate::testing::*;
use crate::{Request, Status, Verb, run};

fn puzzle(text: &str) -> Request {
    request(Verb::Solve, "hanoi", text)
}

#[test]
fn the_formula_agrees_with_blind_search() {
    for mut dice in cases(150) {
        let mut pegs = [vec![], vec![], vec![]];
        for disk in 1..=dice.roll(0, 6) {
            pegs[dice.roll(0, 2)].push(3 * disk);
        }
        let text = format!("{pegs:?}");
        let source = Text::new(&text, Source::Puzzle).unwrap();
        let hanoi = Hanoi::new(source, &Term::read(source).unwrap()).unwrap();
        assert_agrees_with_blind_search(&hanoi, &puzzle(&text));
    }
}

#[test]
fn a_tall_tower_has_an_exact_cost_and_no_answer_in_the_reply() {
    let reply = run(&puzzle(&format!("[{:?},[],[]]", (1..=70).collect::<Vec<_>>())));
    assert_eq!(reply.cost.unwrap().to_string(), ((1u128 << 70) - 1).to_string());
    assert!(reply.answer.is_none() && reply.answer_omitted);
}

#[test]
fn moves_are_read_as_people_write_them() {
    let towers = puzzle("My towers\r\n[[1] [2] [3]].  # three pegs\r\n");
    for answer in [
        "23 13",
        "[23,13].",
        "2->3, 1 → 3",
        "B to C, then A to C",
        "23 13 (2 moves)",
        "Disk 2: B -> C\nMove a disk from A to C",
        "We must move all from peg 1 to peg 3.\n1. **Move disk 2** from peg 2 to peg 3\n2. 13",
        "[(2, 3), (1, 3)]",
        "[[2,3],[1,3]]",
        "The moves are:\n- 23\n- 13\nThat is 2 moves.",
        "Step 1: Move disk 2 from peg 2 to peg 3.\nStep 2: move the top disk from rod A to rod C",
    ] {
        assert_judged(&towers, answer, Status::Correct, "2 moves");
    }
    assert_judged(&puzzle("[[],[],[1]]"), "", Status::Correct, "0 moves");
}

#[test]
fn the_first_fault_is_named() {
    let towers = puzzle("[[1],[2],[3]]");
    for (answer, status, says) in [
        ("13 23", Status::Wrong, "move 2: disk 2 cannot go on the smaller disk 1"),
        ("23 21", Status::Wrong, "move 2: peg 2 is empty"),
        ("22", Status::Wrong, "must move"),
        ("24", Status::Wrong, "no peg `4`"),
        ("23", Status::Wrong, "1 disk not on peg 3"),
        ("Move disk 1 from peg 2 to peg 3", Status::Wrong, "disk 2 is on top"),
        ("Disk 1: B -> C", Status::Wrong, "disk 2 is on top"),
        ("1. 23\n2. 13\n3. Put it back", Status::Malformed, "not a move"),
        ("Do not move from 2 to 3\n13", Status::Malformed, "not a move"),
        ("23 13 1", Status::Malformed, "`1` is not a move"),
        ("23 13\nMove disk 1 form peg 3 to peg 1", Status::Malformed, "not a move"),
    ] {
        assert_judged(&towers, answer, status, says);
    }
}

#[test]
fn a_bad_position_is_refused_at_its_place() {
    assert_refused(&puzzle("[[3,1],[],[]]"), (1, 5), "under disk 3");
    assert_refused(&puzzle("[[1,2],\n[2],[]]"), (2, 2), "twice");
    assert_refused(&puzzle("[[0],[],[]]"), (1, 3), "no disk");
    assert_refused(&puzzle("[[1],[]]"), (1, 1), "three pegs");
    assert_refused(&puzzle("[[1],[],["), (1, 10), "the text ends");
    assert_refused(&puzzle(&"[".repeat(1_000_000)), (1, 302), "nest");
}
