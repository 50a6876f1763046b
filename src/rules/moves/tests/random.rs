//! Random files of moves: their operators against the moves as written, and the planner against brute force.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use crate::budget::Budget;
use crate::planner::tests::{self as planned, Coverage};
use crate::protocol::Source;
use crate::rules::instance::Instance;
use crate::rules::moves::MoveSpace;
use crate::rules::moves::ground::{Grounded, Purpose, ground};
use crate::rules::syntax::Program;
use crate::rules::tests::random::Maker;
use crate::rules::types;
use crate::search::{Space, Successors};
use crate::testing::{Dice, cases};
use crate::text::Text;

fn shuffled(dice: &mut Dice, mut items: Vec<usize>) -> Vec<usize> {
    for at in 0..items.len() {
        items.swap(at, dice.roll(0, at));
    }
    items
}

/// Any expressions, with their faults.
fn arbitrary(dice: Dice) -> String {
    let mut maker = Maker(dice);
    let [flip, set, also, rule, goal] = [1, 2, 1, 1, 2].map(|depth| maker.truth(depth));
    let [sum, cost] = [1, 0].map(|depth| maker.number(depth));
    let more = maker.0.pick(&[
        "",
        "",
        "; x[3 - i] := x[i]",
        "; x[1] := 1",
        "; x[2] := x[2] + 1",
        "; g[p] := true",
    ]);
    let more = if more.is_empty() { String::new() } else { format!("{more} if {also}") };
    format!(
        "board 1 by 3\nstate x[1..2]: -1..2 = 0\nstate p: Cell = cell(0, 0)\nstate g[Cell]: Bool = false
move \"go {{d}}\" for d in [left, right]: p := step(p, d)
move \"flip\" if {flip} cost 1 + abs({cost}): g[c] := not g[c] for c in neighbours(p)
move \"set {{i}}\" for i in 1..2 if {set}: x[i] := ({sum} + x[i] + 2) % 4 - 1{more}
rule \"r\": x[1] = 0 or {rule}\ngoal \"g\": x[2] != 0 and {goal}"
    )
}

/// Pieces that go round in cycles, some of them only beside the gap, and some with twins.
fn rearranging(mut dice: Dice) -> String {
    let count = dice.roll(4, 6);
    let kinds = if dice.one_in(3) { count - 1 } else { count };
    let [start, goal] =
        [0; 2].map(|_| shuffled(&mut dice, (0..count).map(|it| it % kinds).collect()));
    let has_gap = dice.one_in(2);
    let action = |number| {
        let cycle = shuffled(&mut dice, (0..count).collect())[..dice.roll(2, 3)].to_vec();
        let when =
            if has_gap { format!("if any(t[i] = 0 for i in {cycle:?})") } else { String::new() };
        let effects =
            cycle.iter().circular_tuple_windows().map(|(a, b)| format!("t[{a}] := t[{b}]"));
        format!(
            "move \"m{number}\" {when} cost {}: {}\n",
            dice.pick(&[1, 1, 1, 3]),
            { effects }.join("; ")
        )
    };
    let moves = (0..count).map(action).join("");
    let asked = dice.pick(&[count, count, count - 1, 2]);
    let goal = (0..asked).map(|at| format!("t[{at}] = {}", goal[at])).join(" and ");
    format!("state t[0..{}]: 0..{} = {start:?}\n{moves}goal \"g\": {goal}", count - 1, kinds - 1)
}

/// Dials that turn together.
fn turning(mut dice: Dice) -> String {
    let size = dice.pick(&[2, 2, 3, 4]);
    let action = |number| {
        let turned = shuffled(&mut dice, (1..=4).collect())[..dice.roll(1, 3)].to_vec();
        let when = dice.pick(&["", "", "", "if d[1] != 1", "if d[2] <= d[3]"]);
        format!(
            "move \"m{number}\" {when}: d[i] := (d[i] + {}) % {size} for i in {turned:?}\n",
            dice.roll(1, size - 1)
        )
    };
    let moves = (0..4).map(action).join("");
    let start = [0; 4].map(|_| dice.roll(0, size - 1));
    let goal = dice.pick(&[
        "all(d[i] = 0 for i in 1..4)",
        "all(d[i] = d[1] for i in 1..4)",
        "d[1] = 0 and d[4] = 1",
    ]);
    format!("state d[1..4]: 0..{} = {start:?}\n{moves}goal \"g\": {goal}", size - 1)
}

/// Pegs that jump in a ring, and perhaps step too.
fn jumping(mut dice: Dice) -> String {
    let start = [0; 8].map(|_| !dice.one_in(3));
    let step = "move \"step {i}\" for i in 0..7 if p[i] and not at(i + 1) cost 2: p[i] := false; p[(i + 1) % 8] := true\n";
    format!(
        "state p[0..7]: Bool = {start:?}\nlet at(i) = p[i % 8]
move \"{{i}} {{k}}\" for i in 0..7, k in {:?} if p[i] and at(i + k) and not at(i + 2 * k):
    p[i] := false; p[(i + k) % 8] := false; p[(i + 2 * k) % 8] := true
{}goal \"g\": count(p[i] for i in 0..7) {}",
        dice.pick(&[[1, 7], [1, 3], [1, 2]]),
        dice.pick(&["", "", step]),
        dice.pick(&["= 1", "= 2", "< 3", "= 7", "= 1 and p[0]"]),
    )
}

/// Things that are alike, carried between places that may be alike.
fn carrying(mut dice: Dice) -> String {
    let start = [0; 4].map(|_| dice.roll(0, 3));
    let when = dice.pick(&[
        "true",
        "all(at[e] not in [at[b], p] for e in 1..b - 1)",
        "abs(p - at[b]) = 1",
        "p = 0 or at[b] = 0",
    ]);
    let rule = dice.pick(&[
        "true",
        "count(at[b] = 1 for b in 1..4) < 3",
        "sum(at[b] for b in 1..4) != 5",
        "all(count(at[b] = p for b in 1..4) < 3 for p in 1..3)",
    ]);
    let goal = dice.pick(&[
        "all(at[b] = 3 for b in 1..4)",
        "distinct(at[b] for b in 1..4)",
        "at[1] = 0 and at[4] = 0",
        "count(at[b] = 0 for b in 1..4) = 3",
    ]);
    let cost = dice.pick(&["1", "1", "b", "1 + at[b]"]);
    format!(
        "state at[1..4]: 0..3 = {start:?}\nmove \"{{b}} to {{p}}\" for b in 1..4, p in 0..3 if {when} cost {cost}: at[b] := p
rule \"r\": {rule}\ngoal \"g\": {goal}"
    )
}

/// A condition that is too tangled to split.
fn tangled(mut dice: Dice) -> String {
    format!(
        "state n[1..4]: 0..5 = 0\nlet mix = n[1] * 3 + n[2] * n[3] + n[3] + n[4]
move \"add {{i}}\" for i in 1..4 if mix % {} != i cost i: n[i] := (n[i] + 1) % 6\ngoal \"g\": n[1] = {} and mix % 2 = 0",
        dice.roll(4, 7),
        dice.roll(2, 5),
    )
}

/// Asserts that the operators do just what the moves do, in every position that can be reached. Gives
/// whether a fault can be reached.
fn assert_grounded(move_space: &mut MoveSpace<'_>, Grounded { task, legend }: &Grounded) -> bool {
    let mut waiting = Vec::from_iter(move_space.start());
    let mut seen = HashSet::new();
    let mut successors = Successors::default();
    let mut is_faulty = false;
    while let Some(state) = waiting.pop() {
        if !seen.insert(state.clone()) {
            continue;
        }
        let values = legend.values(&move_space.values(&state)).unwrap();
        assert_eq!(planned::is_goal(task, &values), move_space.is_goal(&state));
        let Ok(ways) = successors.fill(move_space, &state) else {
            assert!(planned::is_alarming(task, &values));
            is_faulty = true;
            continue;
        };
        waiting.extend(ways.clone().map(|(.., next)| next.to_vec()));
        let ways = ways.filter(|&(.., next)| next != state);
        let ways = ways.map(|(action, cost, next)| {
            (action, cost, legend.values(&move_space.values(next)).unwrap())
        });
        assert_eq!(planned::moves(task, &values), ways.sorted().collect_vec());
    }
    is_faulty
}

fn assert_file(rules: &str) -> Coverage {
    let budget = Budget::unlimited();
    let (mut program, mut errors) = Program::parse(rules).unwrap();
    errors.extend(types::check(&mut program, &budget).unwrap());
    assert_eq!(errors, []);
    let text = Text::whole("", Source::Puzzle);
    let instance = Instance::read(&Arc::new(program), text, &Default::default(), &budget).unwrap();
    let Ok(mut move_space) = MoveSpace::new(&instance, &budget) else { return Coverage::new() };
    if move_space.start().is_none() {
        return Coverage::new();
    }
    let [for_search, others @ ..] = [Purpose::Search, Purpose::Drafts(8), Purpose::Export]
        .map(|it| ground(&move_space, it, &budget));
    for it in others.iter().flatten() {
        assert_grounded(&mut move_space, it);
    }
    match for_search {
        Ok(grounded) if assert_grounded(&mut move_space, &grounded) => ["fault"].into(),
        Ok(grounded) => planned::assert_sound(&grounded.task),
        Err(_) => ["not grounded"].into(),
    }
}

/// Asserts that some files are sound, and that at least so many of them exercise each of some things.
fn assert_files(
    make: fn(Dice) -> String,
    count: u64,
    wanted: &[(&str, usize)],
) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    for rules in cases(count).map(make) {
        let seen =
            std::panic::catch_unwind(|| assert_file(&rules)).unwrap_or_else(|_| panic!("{rules}"));
        for what in seen {
            *counts.entry(what).or_default() += 1;
        }
    }
    assert!(wanted.iter().all(|(what, least)| counts.get(what) >= Some(least)), "{counts:?}");
    counts
}

#[test]
fn any_expressions_are_grounded_with_their_faults() {
    let counts =
        assert_files(arbitrary, 500, &[("solvable", 50), ("fault", 50), ("out of reach", 10)]);
    assert!(counts.get("not grounded") < Some(&25), "{counts:?}");
}

#[test]
fn what_is_derived_of_pieces_is_so() {
    let wanted = [
        ("pieces", 100),
        ("odd order", 3),
        ("tables", 40),
        ("landmarks", 20),
        ("both ends", 20),
        ("deepening", 20),
    ];
    assert_files(rearranging, 150, &wanted);
}

#[test]
fn what_is_derived_of_dials_is_so() {
    assert_files(
        turning,
        200,
        &[("parity", 10), ("other remainder", 5), ("deepening", 15), ("both ends", 15)],
    );
}

#[test]
fn what_is_derived_of_counts_is_so() {
    assert_files(
        jumping,
        200,
        &[("exact count", 20), ("lost by a count", 5), ("count", 30), ("other remainder", 3)],
    );
}

#[test]
fn what_is_derived_of_alike_things_is_so() {
    assert_files(
        carrying,
        200,
        &[("alike values", 15), ("alike variables", 15), ("both ends", 20)],
    );
}

#[test]
fn a_condition_that_is_not_split_is_still_obeyed() {
    assert_files(tangled, 6, &[("tests", 5), ("solvable", 3)]);
}
