//! Each propagator against its plain test and its reference clauses, on every assignment of a few
//! variables.

use std::collections::{BTreeSet, HashSet};

use itertools::Itertools;

use super::*;
use crate::budget::Budget;
use crate::constraint::cnf::Lit;
use crate::constraint::encode::Encoding;
use crate::constraint::sat::Theory;
use crate::constraint::theory::{Propagators, Setting};
use crate::constraint::{Graph, Solutions, Technique, Var};
use crate::testing::{Dice, cases};

/// A propagator on a model's unknowns, and what other constraints must see to.
struct Case {
    propagator: Arc<dyn Propagator>,
    given: Formula,
}

impl<P: Propagator + 'static> From<P> for Case {
    fn from(propagator: P) -> Self {
        Self { propagator: Arc::new(propagator), given: Formula::All(Box::default()) }
    }
}

type Maker<'a> = &'a dyn Fn(&mut Dice, &mut Model<'_>) -> Case;

/// The unknowns' values in each solution, with the propagator run inside the solver or as clauses.
fn solutions(mut dice: Dice, make: Maker<'_>, as_clauses: bool) -> BTreeSet<Vec<usize>> {
    let budget = Budget::unlimited();
    let mut model = Model::new(&budget);
    let Case { propagator, given } = make(&mut dice, &mut model);
    let unknowns = model.unknowns.len();
    model.rule("it is given", [given]).unwrap();
    model.define_by(propagator).unwrap();
    model.finish().unwrap();
    let model = if as_clauses { model.into_clauses().unwrap() } else { model };
    let mut solutions = Solutions::new(model).unwrap();
    std::iter::from_fn(|| solutions.next().unwrap())
        .map(|it| it.values()[..unknowns].to_vec())
        .collect()
}

/// Knows some of an assignment: all that there is to know of some variables, and a little of others.
fn partly(dice: &mut Dice, model: &Model<'_>, values: &Solution, odds: usize) -> Known {
    let mut known = Known::new(model);
    for &var in &model.unknowns {
        let is_whole = odds == 0 || !dice.one_in(odds);
        for value in var.values() {
            if value == values[var] && is_whole {
                known.learn(var.is(value));
            } else if value != values[var] && (is_whole || var.size > 2 && dice.one_in(3)) {
                known.learn(!var.is(value));
            }
        }
    }
    known
}

/// Decides and goes back at random, as a search does. Whatever the theory propagates must follow from its
/// reason, and a whole assignment that it lets pass must be a solution.
fn assert_tracked(
    dice: &mut Dice,
    model: &Model<'_>,
    global: &Global,
    every: &[Solution],
    truth: &[&Solution],
) {
    let encoding = Encoding::merged(model).unwrap();
    let numbering = &encoding.numbering;
    let setting = Setting {
        vars: &model.vars,
        always: model.always,
        numbering,
        booleans: encoding.cnf.vars(),
    };
    let mut theory = Propagators::new([global].into_iter(), setting, true);
    let lits_of = |solution: &Solution, var: Var| {
        let facts = numbering.lits_about(var.is(0));
        facts.map(|(lit, fact)| if solution.has(fact) { lit } else { !lit }).collect_vec()
    };
    let all_lits = |solution: &Solution| {
        model.vars.iter().flat_map(|&var| lits_of(solution, var)).collect_vec()
    };
    let truth: Vec<Vec<Lit>> = truth.iter().map(|it| all_lits(it)).collect();
    let observed: HashSet<usize> = theory.observed().iter().map(|lit| lit.var()).collect();
    let always = encoding.lit(model.always.unwrap());
    theory.assign(always);
    for _ in 0..12 {
        let target = &every[dice.roll(0, every.len() - 1)];
        let mut told = vec![always];
        let mut waiting = model.unknowns.clone();
        let mut is_refused = false;
        while !waiting.is_empty() {
            theory.decide();
            for _ in 0..dice.roll(1, 2).min(waiting.len()) {
                let var = waiting.swap_remove(dice.roll(0, waiting.len() - 1));
                told.extend(lits_of(target, var));
            }
            for &lit in told.iter().filter(|lit| observed.contains(&lit.var())) {
                theory.assign(lit);
            }
            while !is_refused && let Some(lit) = theory.propagate() {
                let mut clause = vec![];
                theory.explain(lit, &mut clause);
                assert!(clause.iter().all(|&it| it == lit || told.contains(&!it)), "{global:?}");
                assert!(
                    truth.iter().all(|it| clause.iter().any(|lit| it.contains(lit))),
                    "{global:?}"
                );
                is_refused = !all_lits(target).contains(&lit);
                if !is_refused {
                    told.push(lit);
                    theory.assign(lit);
                }
            }
        }
        assert!(
            model.unknowns.is_empty() || is_refused != global.holds(target),
            "{target:?}: {global:?}"
        );
        theory.backtrack(0);
    }
}

/// Tests some cases, which must between them make each of the `expected` arguments.
fn assert_sound(count: u64, expected: &[Why], make: Maker<'_>) {
    let budget = Budget::unlimited();
    let mut whys = HashSet::new();
    for (seed, mut dice) in cases(count).enumerate() {
        let mut model = Model::new(&budget);
        let Case { propagator, given } = make(&mut dice, &mut model);
        let unknowns = model.unknowns.len();
        model.always();
        let every = model.vars.iter().map(|var| var.values()).multi_cartesian_product();
        let every = every.map(|values| Solution(values.into()));
        let every = every.filter(|it| given.holds(&|fact| it.has(fact))).collect_vec();
        let truth = every.iter().filter(|it| propagator.holds(it)).collect_vec();

        let wanted: BTreeSet<_> = truth.iter().map(|it| it.values()[..unknowns].to_vec()).collect();
        for as_clauses in [true, false] {
            let again = cases(count).nth(seed).unwrap();
            assert_eq!(solutions(again, make, as_clauses), wanted, "{as_clauses}: {propagator:?}");
        }

        let global = Global { propagator, guard: None, is_stated: false };
        assert_tracked(&mut dice, &model, &global, &every, &truth);
        for round in 0..120 {
            let near_truth = round % 2 == 0 && !truth.is_empty();
            let values =
                if near_truth { dice.pick(&truth) } else { &every[dice.roll(0, every.len() - 1)] };
            let known = partly(&mut dice, &model, values, round % 5);
            let far = global.infer(&known, Reach::Far);
            if round % 5 == 0 {
                assert_eq!(far.is_empty(), global.holds(values), "{values:?}: {global:?}");
            }
            for Inference { fact, grounds, why } in
                global.infer(&known, Reach::Near).into_iter().chain(far)
            {
                whys.insert(why);
                assert!(grounds.iter().all(|&it| known.is(it)), "{why:?} cites what is not known");
                let against =
                    |it: &&&Solution| grounds.iter().all(|&ground| it.has(ground)) && !it.has(fact);
                assert_eq!(
                    truth.iter().find(against),
                    None,
                    "{why:?}: {fact:?} by {grounds:?}: {global:?}"
                );
            }
        }
    }
    assert_eq!(whys, expected.iter().copied().collect());
    for &why in expected {
        let technique = Technique::of(why);
        assert!(Technique::SAMPLES.contains(&technique), "add {technique:?} to `SAMPLES`");
    }
}

fn flags(count: usize, model: &mut Model<'_>) -> Vec<Fact> {
    (0..count).map(|_| model.unknown(2).is(1)).collect()
}

fn facts_of(var: Var) -> Vec<Fact> {
    var.values().map(|value| var.is(value)).collect()
}

fn region(dice: &mut Dice, model: &mut Model<'_>) -> Region {
    let nodes = dice.roll(1, 9);
    let graph = Graph::new(nodes, (0..nodes).tuple_combinations().filter(|_| dice.one_in(3)));
    Region { graph, members: flags(nodes, model) }
}

fn grid_edges(height: usize, width: usize) -> Vec<[usize; 2]> {
    let grid = crate::grid::Grid::new(width, vec![(); height * width]);
    grid.edges().map(|(a, b)| [grid.number(a), grid.number(b)]).collect()
}

#[test]
fn sums() {
    assert_sound(80, &[Why::TooMuch, Why::TooLittle], &|dice, model| {
        let is_count = dice.one_in(3);
        let mut parts = vec![];
        for _ in 0..dice.roll(1, 5) {
            let facts = facts_of(model.unknown(if is_count { 2 } else { dice.roll(1, 4) }));
            let amount =
                |value: usize| if is_count { value as i128 } else { dice.roll(0, 40) as i128 - 8 };
            parts.push((0..facts.len()).map(amount).zip(facts).collect_vec());
        }
        let total =
            parts.iter().map(|part| dice.pick(part).0).sum::<i128>() + i128::from(dice.one_in(5));
        Sum::new(parts, total, dice.one_in(2)).into()
    });
}

#[test]
fn all_different() {
    assert_sound(60, &[Why::Taken, Why::LastPlace], &|dice, model| {
        let count = dice.pick(&[2, 3, 5, 7, 7]);
        let values = count + dice.pick(&[0, 0, 1]);
        let mut variable = |own: usize| {
            let others = (0..2).map(|_| dice.roll(0, values - 1)).collect_vec();
            let numbers = others.into_iter().chain([own]).sorted().dedup().collect_vec();
            let facts = facts_of(model.unknown(numbers.len()));
            numbers.into_iter().map(|it| it as i64).zip(facts).collect_vec()
        };
        let variables = (0..count).map(&mut variable).collect_vec();
        AllDifferent::new(variables.iter().map(|it| &it[..])).into()
    });
}

#[test]
fn tables() {
    assert_sound(60, &[Why::NoCombination, Why::NoPartner], &|dice, model| {
        let columns =
            (0..dice.roll(1, 4)).map(|_| facts_of(model.unknown(dice.roll(1, 4)))).collect_vec();
        let rows = columns.iter().map(|it| 0..it.len()).multi_cartesian_product();
        Table { rows: rows.filter(|_| dice.one_in(3)).collect(), columns }.into()
    });
}

fn lengths(dice: &mut Dice) -> Vec<Option<i64>> {
    (0..dice.roll(0, 3)).map(|_| dice.pick(&[Some(1), Some(1), Some(2), Some(3), None])).collect()
}

#[test]
fn runs_in_a_line() {
    assert_sound(60, &[Why::NoFit], &|dice, model| {
        let line = flags(dice.roll(0, 8), model);
        Runs(&lengths(dice)).along(&line, !dice.one_in(4), model.budget).unwrap().into()
    });
}

#[test]
fn runs_are_what_splitting_a_line_finds() {
    for mut dice in cases(2000) {
        let lengths = lengths(&mut dice);
        let line = (0..dice.roll(0, 7)).map(|_| dice.one_in(2)).collect_vec();
        let runs =
            line.split(|&it| !it).map(|run| run.len() as i64).filter(|&it| it > 0).collect_vec();
        let fits = runs.len() == lengths.len()
            && runs.iter().zip(&lengths).all(|(a, b)| b.is_none_or(|b| b == *a));
        assert_eq!(Runs(&lengths).fit(&line), fits, "{line:?}: {lengths:?}");
    }
}

#[test]
fn connected() {
    assert_sound(60, &[Why::OnlyWayOut, Why::CutOff, Why::Bottleneck], &|dice, model| {
        Connected(region(dice, model)).into()
    });
}

#[test]
fn no_loop() {
    assert_sound(60, &[Why::WouldClose], &|dice, model| NoLoop(region(dice, model)).into());
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "Model::finish")]
fn a_model_that_is_not_finished_is_not_solved() {
    let budget = Budget::unlimited();
    let mut model = Model::new(&budget);
    let region = Region { graph: Graph::new(3, [(0, 1), (1, 2)]), members: flags(3, &mut model) };
    let is_connected = model.demand(Arc::new(Connected(region))).unwrap();
    model.rule("it is connected", [is_connected]).unwrap();
    _ = Solutions::new(model);
}

#[test]
fn loops_and_paths() {
    use Why::*;
    assert_sound(
        80,
        &[NoBranch, NoEnd, WouldClose, Closed, LastLine, CutOff, Bottleneck],
        &|dice, model| {
            let mut ends = grid_edges(dice.roll(2, 3), dice.roll(2, 4));
            if dice.one_in(4) {
                // Two triangles, so that one can close while the other is open.
                ends = vec![[0, 1], [1, 2], [0, 2], [3, 4], [4, 5], [3, 5], [2, 3]];
            }
            while ends.len() > 11 || dice.one_in(3) && ends.len() > 1 {
                ends.remove(dice.roll(0, ends.len() - 1));
            }
            let drawn = flags(ends.len(), model);
            Line::new(dice.pick(&[Course::Loop, Course::Path]), ends, drawn).into()
        },
    );
}

/// Adds a measure that marks some cells, and demands of both measures.
fn demand_of(
    groups: &mut Groups,
    cells: usize,
    guard: &dyn Fn(&mut Dice, usize) -> Fact,
    dice: &mut Dice,
) {
    let marked: Arc<[i64]> = (0..cells).map(|_| i64::from(dice.one_in(3))).collect();
    let measure = groups.measure(&marked);
    for cell in 0..cells {
        if marked[cell] == 1 && !dice.one_in(5) {
            let size = dice.roll(1, 3) as i64;
            let amount = Amount::Between(size - i64::from(dice.one_in(4)), size);
            groups.demand(Demand { guard: guard(dice, cell), cell, measure: 0, amount });
        }
        if !dice.one_in(4) {
            let amount = Amount::Between(1, dice.pick(&[1, 1, 2]));
            groups.demand(Demand { guard: guard(dice, cell), cell, measure, amount });
        }
    }
}

#[test]
fn groups_that_lines_or_borders_make() {
    use Why::*;
    let whys = [GroupTooLarge, GroupTooSmall, OnlyWayOut, OutOfReach, SameRegion, OtherRegion];
    assert_sound(60, &whys, &|dice, model| {
        let (height, width) = dice.pick(&[(2, 3), (2, 4), (1, 5)]);
        let ends = grid_edges(height, width);
        let joins = flags(ends.len(), model);
        let guards = flags(2, model);
        let mut groups =
            Groups::new(width, ends.into_iter().zip(joins).collect(), vec![None; height * width]);
        if dice.one_in(2) {
            groups.divide(guards[0]);
        }
        demand_of(&mut groups, height * width, &|dice, _| dice.pick(&guards), dice);
        groups.into()
    });
}

#[test]
fn groups_of_one_colour() {
    use Why::*;
    assert_sound(
        80,
        &[GroupTooLarge, GroupTooSmall, GroupWhole, OnlyWayOut, OutOfReach],
        &|dice, model| {
            let (height, width, hues) =
                dice.pick(&[(2, 3, 2), (2, 3, 2), (1, 6, 2), (2, 2, 4), (1, 4, 3)]);
            let colours = (0..height * width).map(|_| model.unknown(hues)).collect_vec();
            let ends = grid_edges(height, width);
            let joins = flags(ends.len(), model);
            let is_on = model.unknown(2).is(1);
            let follows = |(&[a, b], &join): (&[usize; 2], &Fact)| {
                let is_same = Formula::any(
                    (0..hues).map(|it| Formula::all([colours[a].is(it), colours[b].is(it)])),
                );
                Formula::any([
                    Formula::all([join.into(), is_same.clone()]),
                    Formula::all([(!join).into(), !is_same]),
                ])
            };
            let given = Formula::all(ends.iter().zip(&joins).map(follows));
            let joins = ends.into_iter().zip(joins).collect();
            let mut groups = Groups::new(width, joins, colours.iter().copied().map(Some).collect());
            if hues == 2 {
                demand_of(&mut groups, colours.len(), &|_, cell| colours[cell].is(0), dice);
            } else {
                for (cell, &colour) in colours.iter().enumerate().filter(|_| !dice.one_in(4)) {
                    let amount = Amount::Of(colour, (1..=hues as i64).collect());
                    groups.demand(Demand { guard: is_on, cell, measure: 0, amount });
                }
            }
            Case { given, ..groups.into() }
        },
    );
}
