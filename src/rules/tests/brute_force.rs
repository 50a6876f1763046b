//! Small pencil puzzles, solved by trying every value with the checker's interpreter.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::*;
use crate::budget::Budget;
use crate::rules::instance::Instance;
use crate::rules::interpret::{idle_borders, is_any_broken};
use crate::rules::syntax::{Force, Program};
use crate::rules::types;
use crate::text::Text;
use crate::{Kind, Source};

/// Adds each way to give the open slots values that break no rule. Helpers are left out of what is added.
fn complete(instance: &Instance, slots: &mut [Option<i64>], all: &mut BTreeSet<Vec<Option<i64>>>) {
    let rules = instance.program.rules_of(Force::Rule);
    let budget = Budget::unlimited();
    if is_any_broken(instance, rules, slots, &budget).unwrap()
        || !idle_borders(instance, slots, &budget).is_empty()
    {
        return;
    }
    let Some(open) = slots.iter().position(Option::is_none) else {
        all.insert(slots[..instance.slots().len()].to_vec());
        return;
    };
    for value in instance.domain(open as u32).values() {
        slots[open] = Some(value);
        complete(instance, slots, all);
    }
    slots[open] = None;
}

/// `None` if the puzzle is not as the rules expect.
pub(super) fn instance_of(rules: &str, puzzle: &str) -> Option<Instance> {
    let budget = Budget::unlimited();
    let (mut program, _) = Program::parse(rules).unwrap();
    assert_eq!(types::check(&mut program, &budget).unwrap(), []);
    let text = Text::whole(puzzle, Source::Puzzle);
    Instance::read(&Arc::new(program), text, &Default::default(), &budget).ok()
}

fn true_count(rules: &str, puzzle: &str) -> Option<usize> {
    let instance = instance_of(rules, puzzle)?;
    let mut all = BTreeSet::new();
    complete(&instance, &mut instance.start.clone(), &mut all);
    Some(all.len())
}

/// Each `@` of a pattern becomes one of the first tokens, and each `%` one of those after the `|`.
fn fill(dice: &mut Dice, pattern: &str, tokens: &str) -> String {
    let lists: Vec<Vec<&str>> =
        tokens.split('|').map(|it| it.split_whitespace().collect()).collect();
    let token = |symbol: char| match "@%".find(symbol) {
        Some(list) => dice.pick(&lists[list]).replace('_', " "),
        None => symbol.to_string(),
    };
    pattern.chars().map(token).collect()
}

/// The solver must list as many solutions as there are, and each must read back as correct.
#[track_caller]
pub(super) fn assert_agrees(rules: &str, pattern: &str, tokens: &str) {
    let mut counts = vec![];
    for mut dice in cases(400) {
        let puzzle = fill(&mut dice, pattern, tokens);
        let Some(truth) = true_count(rules, &puzzle) else { continue };
        let request = file(rules, &puzzle);
        assert_eq!(count(&request), truth as i64, "{rules}\n{puzzle}");
        for answer in run(&request.clone().option("all", true).option("limit", 3)).answers.unwrap()
        {
            assert!(is_correct(&request, &answer), "{rules}\n{puzzle}\n{answer}");
        }
        crate::verbs::assert_explained(&request);
        counts.push(truth);
        if counts.len() >= 8 && counts.iter().any(|&it| it != truth) {
            return;
        }
    }
    panic!("these puzzles tell nothing apart: {counts:?}\n{rules}");
}

const TWO_BY_THREE: &str = "@ @ @\n@ @ @";
const THREE_BY_THREE: &str = "@ @ @\n@ @ @\n@ @ @";

#[test]
fn each_classic_has_the_solutions_that_brute_force_finds() {
    #[rustfmt::skip]
    let kinds = [
        ("slitherlink", TWO_BY_THREE, ". . . . 1 2 3"),
        ("masyu", "% @ %\n@ . @\n% @ %", ". . w | . . . b"),
        ("yajilin", "@ . .\n. . .\n. . %", ". 0→ 1↓ ?→ | . 0← 1↑"),
        ("hashi", "@ . @\n% % .\n@ . @", "1 2 3 4 ? ? | . . ?"),
        ("numberlink", "1 @ %\n. . .\n% @ 1", ". . 2 | . . 2 3"),
        ("nurikabe", THREE_BY_THREE, ". . . . . . . . . 1 2 3 ?"),
        ("fillomino", "@ % @\n% @ %", "1 2 3 3 4 | . . 2"),
        ("shikaku", TWO_BY_THREE, ". . . . . 1 2 3 ?"),
        ("galaxies", "grid:\n@ @ @\n@ @ @\nedges:\n(0,0) % (1,0)", ". . o | . o"),
        ("heyawake", "grid:\n@ @ .\n. . .\n. . .\nregions:\na b %\na b c\nd d c", ". 0 1 | b c"),
        ("lits", "regions:\na a a @ b b\na a % b b b", "a b | a b"),
        ("akari", THREE_BY_THREE, ". . . . . . . # 0 1 2"),
        ("kuromasu", THREE_BY_THREE, ". . . . . . . . 2 3 4"),
        ("tapa", "% . .\n. @ .\n. . %", "3 5 12 11 ?? 1? . | . . . 1 2"),
        ("nonogram", "top: @ / @ / @\nleft: @ / @ / @", ". . 0 1 2 1_1"),
        ("tents", "top: % % %\ngrid:\n@ @ @\n@ @ @", ". . . T | . . . 0 1"),
        ("battleships", "ships: 2 1\nleft: % % %\ngrid:\n@ . @\n. . .\n@ . @", ". . . . . ~ o ^ < | . . 1 2"),
        ("slant", "corners:\n. @ @ .\n@ @ @ @\n. @ @ .", ". . . . . 1 2"),
        ("kakuro", "# @\\ @\\\n\\@ . .\n\\@ . .", "3 4 5 6 ?"),
        ("killer-sudoku", "grid:\n@ . @ .\n. . . .\n@ @ . .\n. . . .\nregions:\na a b b\na c c b\nd e e f\nd d f f", ". 6 7 ?"),
        ("jigsaw-sudoku", "grid:\n@ @ @\n. . .\n. . @\nregions:\na a a\nb b c\nb c c", ". . 1 2 3"),
        ("calcudoku", "grid:\n@ . @\n. . .\n. @ .\nregions:\na a b\na c b\nd d d", ". . 6 6x 4+ 1- 2/ 3"),
        ("skyscrapers", "top: @ @ @\nright: @ @ @", ". . . . 1 2 3"),
        ("futoshiki", "grid:\n% . .\n. . .\n. . .\nedges:\n(0,0) @ (0,1)\n(1,1) @ (0,1)", "< > | . 1 2"),
    ];
    for (kind, pattern, tokens) in kinds {
        assert_agrees(Kind::named(kind).unwrap().source().unwrap(), pattern, tokens);
    }
}

/// The test is stated at each clue, wanted where the clue's number is 1 and denied where it is 0.
fn assert_agrees_both_ways(layer: &str, test: &str, pattern: &str) {
    let rules =
        format!("clue n[Cell]: 0..1\nfind {layer}\nrule \"r\" for c in n: ({test}) = (n[c] = 1)");
    assert_agrees(&rules, pattern, ". . 0 1");
}

#[test]
fn the_words_about_lines_mean_the_same_to_solver_and_checker() {
    #[rustfmt::skip]
    let tests = [
        "loop(x)", "path(x)", "no_loop(x)", "connected(x)", "turns(x, c)", "straight(x, c)",
        "arm(x, c, right) = 2", "size(x, c) = 3", "cell(0, 0) in group(x, c)",
        "loop(x) and inside(x, corner(1, col(c) + 1))",
    ];
    for test in tests {
        assert_agrees_both_ways("x[Edge]: Bool", test, "@ . .\n. @ .");
    }
    for test in ["path(x)", "loop(x) and inside(x, c)"] {
        assert_agrees_both_ways("x[Side]: Bool", test, "@ @");
    }
}

/// Some of these boards can be joined with cells to spare, and some cannot.
#[test]
fn lines_that_join_clues_are_all_found() {
    let layers = "clue n[Cell]: 1..3\nfind x[Edge]: Bool";
    for test in ["joins(x, n)", "not joins(x, n)", "joins(x, n) or loop(x)"] {
        assert_agrees(&format!("{layers}\nrule \"r\": {test}"), TWO_BY_THREE, ". . . 1 1 2 ?");
    }
    let rules = format!("{layers}\nrule \"r\": joins(x, n)");
    assert_agrees(&rules, "1 @ @\n@ . @\n@ @ 1", ". . . . . 2 2 ?");
}

#[test]
fn the_words_about_groups_mean_the_same_to_solver_and_checker() {
    #[rustfmt::skip]
    let tests = [
        "connected(x)", "connected(x, false)", "size(x, c) = 2", "size(x, c) > 3", "count(sight(x, c)) = 2",
        "sum(col(a) for a in group(x, c)) = 3", "any(group(x, c) = r for r in rectangles(c, 2))",
        "runs(x[a] for a in Cell) = [1, 2]", "runs_around(x, c) = [1, 1]",
        "streak(x[a] for a in ray(c, right)) = 1",
    ];
    for test in tests {
        assert_agrees_both_ways("x[Cell]: Bool", test, "@ . .\n. @ .");
    }
    for test in ["size(x, c) = 2", "cell(0, 2) in group(x, c)"] {
        assert_agrees_both_ways("x: Division", test, "@ . .\n. @ .");
    }
}
