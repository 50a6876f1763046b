//! The ways in which solving saves work, each against a way that does not.

use super::brute_force::{assert_agrees, instance_of};
use super::*;
use crate::Runner;
use crate::budget::Budget;

/// One runner keeps one compiled file, and so its puzzles share bases.
#[test]
fn a_base_serves_only_puzzles_of_its_size_and_settings() {
    let rules =
        "given most: 0..3 = 1\ngiven top: 1..3 = 1\nclue n[Cell]: 0..3\nfind x[Cell]: 0..top
rule \"few\" for line in rows: count(x[c] = 1 for c in line) <= most
rule \"as given\" for c in n: x[c] = n[c]";
    let mut runner = Runner::new();
    for mut dice in cases(200) {
        let height = dice.roll(1, 2);
        let width = dice.roll(2, 3);
        let grid = dice.grid(height, width, "....01", "");
        let puzzle = format!("most: {}\ntop: {}\n{grid}", dice.roll(0, 2), dice.roll(1, 2));
        let request = with_verb(&file(rules, &puzzle), Verb::Count);
        assert_eq!(runner.run(&request).count, Some(count(&request).into()), "{puzzle}");
    }
}

#[test]
fn a_statement_that_reads_the_puzzle_in_any_way_is_in_no_base() {
    for (declarations, test) in [
        ("let walls = count(wall)", "count(x[c] for c in Cell) = walls"),
        ("type Free = [c for c in Cell if not c in wall]", "all(x[c] for c in Free)"),
        ("let stops(layer) = until(Cell, layer)", "all(x[c] for c in stops(wall))"),
        ("helper y: 0..count(wall)", "count(x[c] for c in Cell) = y"),
    ] {
        let rules = format!(
            "clue wall[Cell] as shade\nfind x[Cell]: Bool\n{declarations}\nrule \"r\": {test}"
        );
        let mut runner = Runner::new();
        for puzzle in ["# . .\n. . .", ". . #\n. # .", ". . .\n. # .", "# . .\n# . #"] {
            let request = with_verb(&file(&rules, puzzle), Verb::Count);
            assert_eq!(
                runner.run(&request).count,
                Some(count(&request).into()),
                "{test}\n{puzzle}"
            );
        }
    }
}

#[test]
fn blurred_sizes_lose_no_solution_and_repeat_none() {
    let sizes = "find n[Cell]: 1..width * height\nrule \"size\" for c in Cell: size(n, c) = n[c]";
    // A rule that reads the numbers in another way needs them all.
    let sharp = format!("{sizes}\nrule \"any\": n[cell(0, 0)] != 2 or n[cell(0, 0)] != 3");
    let mut total = 0;
    for mut dice in cases(25) {
        let puzzle = dice.grid(3, 3, ".....123", "");
        let blurred = count(&file(&format!("{sizes}\ngrid n"), &puzzle));
        assert_eq!(blurred, count(&file(&format!("{sharp}\ngrid n"), &puzzle)), "{puzzle}");
        total += blurred;
    }
    assert!(total > 100, "{total}");
    let with_a_way_out = "find n[Cell]: 1..width * height as area
rule \"size\" for c in Cell: n[c] > 3 or size(n, c) = n[c]";
    assert_agrees(with_a_way_out, "@ .\n. @", ". 1 2");
}

#[test]
fn a_sum_goes_by_its_sets_only_where_its_digits_must_differ() {
    for differing in ["Cell", "first(rows)", "first(columns)"] {
        let rules = format!(
            "clue total[Left]: 0..20\nfind x[Cell]: 1..5
rule \"sum\" for m in total: sum(x[c] for c in cells(m)) = total[m]
rule \"differ\": distinct(x[c] for c in {differing})"
        );
        assert_agrees(&rules, "left: @\ngrid:\n. % .", "3 6 7 8 9 10 12 13 | . . 1 5");
    }
}

#[test]
fn a_sifted_list_has_the_items_that_its_filter_passes() {
    for filter in [
        "a < b and n[a] = n[b]",
        "n[b] >= 2 and a != b",
        "not b <= a and n[a] > n[b] and col(b) % 2 = 0",
        "n[a] < n[b] or a = b",
        "b > a and n[b] = n[a] + 1",
    ] {
        let rules = format!(
            "given n[Cell]: 1..3\nfind x[Cell]: Bool\ngrid n\ngrid x: \"#\" true
rule \"r\" for line in rows, a in line: x[a] implies all(x[b] for b in line if {filter})"
        );
        assert_agrees(&rules, "@ @ @ @ @ @ @", "1 2 3");
    }
}

#[test]
fn a_filter_that_looks_through_a_long_list_counts_as_work() {
    let rules = "find x: Bool
rule \"r\" with evens = [2 * i for i in 1..50000] for a in 1..20000 if 2 * a + 99 in evens: x";
    let budget = Budget::unlimited();
    let instance = instance_of(rules, "").unwrap();
    let expand = || crate::rules::unknowns::check_size(&instance, &budget);
    assert_eq!(budget.within(1500, expand), Ok(None));
}

#[test]
fn conditions_inside_comparisons_are_worked_out_once() {
    let deep = (0..18).fold("a".to_owned(), |inner, _| format!("(if {inner} < 3 then 1 else 2)"));
    let rules = format!("find x: Bool\nrule \"r\" for a in 1..100000 if {deep} < 0: x");
    assert_eq!(count(&file(&rules, "")), 2);
}

#[test]
fn a_sieve_hides_no_fault() {
    let rules =
        "given n[1..7]: 0..9 = 0\nfind x: Bool\nrule \"r\" for i in 1..8 if n[i] = 0 and i < 3: x";
    assert!(run(&file(rules, "")).error.unwrap().message.contains("no index 8"));
}
