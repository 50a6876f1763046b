//! Compares all that the planner derives from a task with exhaustive search. The tasks come from the random
//! rule files of `rules::moves::tests`.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::race::Method;
use super::*;
use crate::search::Progress;

/// What a task turned out to exercise.
pub(crate) type Coverage = BTreeSet<&'static str>;

/// Every state that can be reached, with its moves.
type Graph = BTreeMap<Vec<Value>, Vec<(u32, Cost, Vec<Value>)>>;

fn meets(needs: &Needs, test: &Option<Test>, state: &[Value]) -> bool {
    needs.iter().all(|(var, set)| set[state[*var]])
        && test.as_ref().is_none_or(|it| it(&|var| state[var]))
}

pub(crate) fn is_goal(task: &Task, state: &[Value]) -> bool {
    task.goals.iter().any(|goal| meets(goal, &task.goal_test, state))
}

pub(crate) fn is_alarming(task: &Task, state: &[Value]) -> bool {
    task.alarms.iter().any(|alarm| meets(alarm, &None, state))
}

/// The moves that change a state.
pub(crate) fn moves(task: &Task, state: &[Value]) -> Vec<(u32, Cost, Vec<Value>)> {
    let apply = |operator: &Operator| {
        let mut next = state.to_vec();
        for (var, effect) in &operator.effects {
            next[*var] = match effect {
                Effect::Set(value) => *value,
                Effect::Follow(source, table) => table[state[*source]],
            };
        }
        (operator.action, operator.cost, next)
    };
    let applicable = task.operators.iter().filter(|it| meets(&it.needs, &it.test, state));
    applicable.map(apply).filter(|it| it.2 != state).sorted().collect()
}

fn explore(task: &Task) -> Graph {
    let mut graph = Graph::new();
    let mut waiting = vec![task.start.clone()];
    while let Some(state) = waiting.pop() {
        graph.entry(state).or_insert_with_key(|state| {
            let moves = moves(task, state);
            waiting.extend(moves.iter().map(|it| it.2.clone()));
            moves
        });
    }
    graph
}

/// For each state that can be won, the least cost and the number of ways that have it.
fn truth<'g>(task: &Task, graph: &'g Graph) -> BTreeMap<&'g [Value], (Cost, u128)> {
    let mut known: BTreeMap<&[Value], _> =
        graph.keys().filter(|it| is_goal(task, it)).map(|it| (&it[..], (0, 1))).collect();
    loop {
        let mut has_changed = false;
        for (state, moves) in graph.iter().filter(|it| !is_goal(task, it.0)) {
            let ways = moves
                .iter()
                .filter_map(|(_, step, next)| known.get(&next[..]).map(|it| (it.0 + step, it.1)));
            let best: Vec<(Cost, u128)> = ways.min_set_by_key(|it| it.0);
            if let Some(&(cost, _)) = best.first() {
                let new = (cost, best.iter().fold(0, |sum: u128, it| sum.saturating_add(it.1)));
                has_changed |= known.insert(state, new) != Some(new);
            }
        }
        if !has_changed {
            return known;
        }
    }
}

/// The cost of a path, which must be legal and win.
fn replay(task: &Task, path: &Path) -> Cost {
    let mut state = task.start.clone();
    let mut total = 0;
    for &action in &path.moves {
        let (_, cost, next) = moves(task, &state).into_iter().find(|it| it.0 == action).unwrap();
        state = next;
        total += cost;
    }
    assert!(is_goal(task, &state) && total == path.cost);
    total
}

fn score(task: &Task, remainder: &Remainder, state: &[Value]) -> usize {
    let points =
        remainder.points.iter().filter(|it| state[it.0] == it.1).map(|it| usize::from(it.2));
    let disorder = |&family: &usize| {
        let held = task.variables.iter().zip(state).filter(|it| it.0.family == family);
        held.map(|(it, &value)| it.meanings[value])
            .tuple_combinations()
            .filter(|(a, b)| a > b)
            .count()
    };
    points.chain(remainder.disorders.iter().map(disorder)).sum::<usize>()
        % usize::from(remainder.divisor)
}

pub(crate) fn assert_sound(task: &Task) -> Coverage {
    let budget = Budget::unlimited();
    let graph = explore(task);
    let truth = truth(task, &graph);
    let (least, ways) = truth.get(&task.start[..]).copied().unzip();
    let planner = Planner::new(task.clone(), Rc::new(|_| Ok(())), &budget).unwrap();
    let mut seen = Coverage::new();
    let mut note = |what, holds: bool| {
        if holds {
            seen.insert(what);
        }
    };
    note("solvable", least.is_some());
    note("tests", !task.is_plain());
    note("pieces", !planner.pieces.is_empty());
    note("alike values", matches!(planner.symmetry.as_deref(), Some(Symmetry::Values(_))));
    note("alike variables", matches!(planner.symmetry.as_deref(), Some(Symmetry::Variables(_))));

    // What `pairs` adds changes nothing that can be reached.
    for (state, expected) in &graph {
        assert_eq!(&moves(&planner.task, state), expected);
        assert_eq!(is_goal(&planner.task, state), is_goal(task, state));
    }

    // No bound is too high, in a state or in the one that stands for it.
    let library = planner.library().unwrap();
    let mut guides = vec![("landmarks", Guide::Landmarks)];
    guides.push(("count", Guide::Tables(Patterns::default(), planner.tally.clone())));
    for (scheme, size) in library.schemes().into_iter().cartesian_product([4, 40, 700]) {
        guides
            .push(("tables", Guide::Tables(library.patterns(&[scheme], size, &[]).unwrap(), None)));
    }
    for (name, guide) in &guides {
        let mut heuristic = planner.heuristic(guide).unwrap();
        for (state, &(cost, _)) in &truth {
            let real = planner.positions.packing().pack(state);
            let mut standard = real.clone();
            planner.stored().standardise(&mut standard);
            for state in [real, standard] {
                let bound = heuristic.bound(&state).unwrap();
                assert!(bound.is_some_and(|it| it <= cost), "{name}: {bound:?} for {cost}");
                note(name, bound > Some(1));
            }
        }
    }

    // Each search finds the least cost.
    let (_, tables) = guides.last().unwrap();
    for method in Method::ALL {
        let Some(mut search) = planner.search(method, tables).unwrap() else { continue };
        // Iterative deepening goes round in circles where there is no plan.
        for _ in 0..if method == Method::Deepening { 3000 } else { usize::MAX } {
            match search.advance().unwrap() {
                Progress::Going => assert!(least.is_none_or(|it| search.bound() <= it)),
                Progress::Exhausted => {
                    assert_eq!(least, None);
                    break;
                }
                Progress::Found(path) => {
                    let path = if method == Method::Deepening {
                        path
                    } else {
                        planner.real_path(path).unwrap()
                    };
                    note("deepening", method == Method::Deepening && path.moves.len() > 2);
                    note("both ends", method == Method::BothEnds && path.moves.len() > 2);
                    assert_eq!(Some(replay(task, &path)), least);
                    break;
                }
            }
        }
    }
    assert_eq!(
        planner.any_path(tables).unwrap().map(|it| replay(task, &it)).is_some(),
        least.is_some()
    );
    assert_eq!(
        planner.hasty(search::GREEDY).unwrap().map(|it| replay(task, &it)).is_some(),
        least.is_some()
    );
    let mut paths = planner.paths().unwrap();
    assert_eq!(paths.as_ref().map(Paths::count), ways.map(Into::into));
    let listed = std::iter::from_fn(|| paths.as_mut()?.next().unwrap()).take(30);
    let listed = listed
        .map(|it| planner.real_path(it).unwrap())
        .inspect(|it| assert_eq!(Some(replay(task, it)), least));
    assert_eq!(listed.map(|it| it.moves).unique().count() as u128, ways.unwrap_or(0).min(30));

    // A proof says what is so.
    if let Some(gap) = planner.gap() {
        note("exact count", gap.is_exact && least.is_some());
        assert!(!gap.is_exact || least.is_none() || least == gap.least_cost());
    }
    match planner.cheapest().unwrap() {
        Ok(path) => assert_eq!(Some(replay(task, &path)), least),
        Err(proof) => {
            assert_eq!(least, None);
            note("lost by a count", matches!(proof, Proof::Count(_)));
            note("out of reach", matches!(proof, Proof::OutOfReach));
            let Proof::Remainders(remainders) = proof else { return seen };
            for (remainder, state) in remainders.iter().cartesian_product(graph.keys()) {
                assert_eq!(score(task, remainder, state), usize::from(remainder.at_start));
                note("odd order", !remainder.disorders.is_empty());
                note("parity", remainder.divisor == 2);
                note("other remainder", remainder.divisor > 2);
            }
        }
    }
    seen
}
