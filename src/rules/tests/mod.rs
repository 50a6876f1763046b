mod brute_force;
mod errors;
mod extending;
mod lemmas;
mod patterns;
mod pencil;
pub(super) mod random;
mod short_cuts;
mod words;

use crate::testing::*;
use crate::{Request, Status, Verb, run};

fn file(rules: &str, puzzle: &str) -> Request {
    request(Verb::Solve, "rules", puzzle).rules(rules)
}

fn answer(request: &Request) -> String {
    let reply = run(request);
    let answer = reply.answer.clone().unwrap_or_else(|| panic!("{reply:?}"));
    assert!(is_correct(request, &answer), "{answer}\n{:?}", check(request, &answer));
    answer
}

#[test]
fn letter_sums_are_solved() {
    let rules = "type Letter = d | o | n | a | l | g | e | r | b | t
find v[Letter]: 0..9
let word(p, q, s, u, w, x) = ((((v[p] * 10 + v[q]) * 10 + v[s]) * 10 + v[u]) * 10 + v[w]) * 10 + v[x]
rule \"digits differ\": distinct(v[x] for x in Letter)
rule \"the sum holds\": word(d, o, n, a, l, d) + word(g, e, r, a, l, d) = word(r, o, b, e, r, t)";
    assert!(answer(&file(rules, "")).starts_with("v[d] = 5\nv[o] = 2\nv[n] = 6"));
    assert_eq!(count(&file(rules, "")), 1);
}

#[test]
fn yin_yang_as_rules_agrees_with_the_built_in_kind() {
    let rules = "type Colour = white | black
find colour[Cell]: Colour
grid colour: \"0\" white, \"1\" black
rule \"the {k} cells are connected\" for k in Colour: connected(colour, k)
rule \"the square {w} is not all {k}\" for w in windows(2, 2), k in Colour: any(colour[c] != k for c in w)";
    for mut dice in cases(40) {
        let height = dice.roll(1, 5);
        let width = dice.roll(2, 5);
        let board = dice.grid(height, width, "......01", "");
        assert_eq!(
            count(&file(rules, &board)),
            count(&request(Verb::Count, "yin-yang", &board)),
            "{board}"
        );
    }
    assert_judged(
        &file(rules, "...\n..."),
        "101\n101",
        Status::Wrong,
        "the black cells are connected",
    );
    assert_judged(
        &file(rules, "...\n..."),
        "110\n110",
        Status::Wrong,
        "the square r1c1 to r2c2 is not all black",
    );
}

#[test]
fn layers_print_over_each_other_and_read_back() {
    let rules = "given n[Cell]: 1..12\nfind a[Cell]: Bool\nfind b[Cell]: Bool\nfind k: 1..3
grid n\ngrid a: \"a\" true\ngrid b: \"*\" true
rule \"a\" for c in Cell: a[c] = (n[c] > 1)\nrule \"b\" for c in Cell: b[c] = (n[c] = 3)\nrule \"k\": k = 2";
    let puzzle = file(rules, "My grid\r\n3, 1\r\n12, 1\r\n");
    assert_eq!(answer(&puzzle), "*1\na1\na[(0,0)] = true\nk = 2");
    assert_judged(&puzzle, "* 1\nA 1\na[(0, 0)]=TRUE, k=2.", Status::Correct, "");
    assert_judged(&puzzle, "*2\na1\nk = 2", Status::Wrong, "r1c2 is not as the puzzle has it");
    assert_judged(&puzzle, "*1\na1", Status::Wrong, "`k` has no value");
    assert_judged(&puzzle, "*1\na1\nk = 4", Status::Wrong, "it takes 1..3");
    assert_refused(&file(rules, "1 2\n3 13"), (2, 3), "a number from 1 to 12");
}

#[test]
fn a_sudoku_may_be_one_line() {
    let sudoku = request(Verb::Solve, "sudoku", "0200001030000004");
    assert_eq!(answer(&sudoku), answer(&request(Verb::Solve, "sudoku", ".2..\n..1.\n3...\n...4")));
    assert_judged(&sudoku, "1234341231424321", Status::Wrong, "");
    assert_refused(&request(Verb::Solve, "sudoku", "12\n34\n12"), (1, 1), "square");
}

#[test]
fn a_state_may_be_a_cell_and_a_step_may_leave_the_board() {
    let rules = "given wall[Cell]: Bool\nstate crate[Cell]: Bool\nstate at: Cell = cell(0, 0)
grid wall: \"#\" true, \" \" false\ngrid crate: \"$\" true
let to(d) = step(at, d)
move \"go {d}\" for d in Dir if not wall[to(d)] and not crate[to(d)]: at := to(d)
move \"push {d}\" for d in Dir if crate[to(d)] and not wall[step(to(d), d)]:
    at := to(d); crate[to(d)] := false; crate[step(to(d), d)] := true
goal \"the crate is in the corner\": crate[cell(height - 1, width - 1)]";
    let puzzle = file(rules, " $ #\n#\n#  .");
    assert_eq!(run(&puzzle).status, Status::Unsolvable);
    let puzzle = file(rules, "  #\n $\n  .");
    assert_eq!(answer(&puzzle).lines().count(), 5);
    assert_judged(
        &puzzle,
        "My plan:\n1. Go right\n2. push  down, go left, go down; push right.",
        Status::Correct,
        "5 moves",
    );
    assert_judged(&puzzle, "go up", Status::Wrong, "move 1: `go up` is not possible");
    assert_judged(
        &puzzle,
        "go right",
        Status::Wrong,
        "the goal is not reached: the crate is in the corner",
    );
    assert_judged(&puzzle, "go right\npsuh down", Status::Malformed, "not a move");
}

#[test]
fn givens_are_set_in_any_form() {
    let jugs = |set: serde_json::Value| run(&request(Verb::Solve, "jugs", "").option("set", set));
    for holds in [serde_json::json!([4, 9]), "4,9".into(), "[4, 9]".into()] {
        assert_eq!(jugs(serde_json::json!({"holds": holds, "target": "6"})).cost, Some(8.into()));
    }
    for (set, says) in [
        (serde_json::json!({"hold": 1}), "did you mean `holds`?"),
        (serde_json::json!({"holds": [1, 2, 3]}), "needs 2 values"),
        (serde_json::json!({"target": 100}), "0..99"),
    ] {
        assert!(jugs(set).error.unwrap().to_string().contains(says));
    }
}

#[test]
fn each_type_keeps_its_own_order() {
    let rules = "type Later = b | c\ntype All = a | Later\nfind x: All\nrule \"r\": x < b";
    assert_eq!(answer(&file(rules, "")), "x = a");
}

#[test]
fn audit_lists_a_rule_that_always_holds_and_keeps_one_that_guards() {
    let spare = |rules| run(&with_verb(&file(rules, ""), Verb::Audit)).redundant.unwrap();
    assert_eq!(spare("find x: 1..3\nrule \"a\": x > 0\nrule \"b\": x = 3"), ["1"]);
    let guarded = "find d: 0..3\nrule \"not zero\": d != 0\nrule \"a half\": 6 / d = 3";
    assert!(spare(guarded).is_empty());
}
