use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;

use super::encode::Encoding;
use super::index::Index;
use super::propagators::Connected;
use super::sat::Theory;
use super::solver::Propagation;
use super::team;
use super::theory::{Propagators, Setting};
use super::{
    Constraint, Fact, Formula, Graph, Model, Region, Sample, Sampler, Solution, Solutions, Var,
};
use crate::budget::{Budget, Monitor};
use crate::protocol::{Limit, Result};
use crate::testing::{Dice, cases};

fn fact(dice: &mut Dice, vars: &[Var]) -> Fact {
    let var = dice.pick(vars);
    let fact = var.is(dice.roll(0, var.values().len() - 1));
    if dice.one_in(2) { fact } else { !fact }
}

fn formula(dice: &mut Dice, vars: &[Var], depth: usize) -> Formula {
    if depth == 0 || dice.one_in(4) {
        return fact(dice, vars).into();
    }
    let length = if depth == 1 { dice.roll(0, 12) } else { dice.roll(1, 4) };
    let parts: Vec<Formula> = (0..length).map(|_| formula(dice, vars, depth - 1)).collect();
    let count = dice.roll(0, length + 1);
    match dice.roll(0, 5) {
        0 => !Formula::all(parts),
        1 => Formula::any(parts),
        2 => Formula::at_most(count, parts),
        3 => Formula::at_least(count, parts),
        4 => Formula::exactly(count, parts),
        _ => !Formula::exactly(count, parts),
    }
}

fn region(dice: &mut Dice, vars: &[Var]) -> Region {
    let nodes = dice.roll(1, 10);
    let members = (0..nodes).map(|_| fact(dice, vars)).collect();
    Region {
        graph: Graph::new(nodes, (0..nodes).tuple_combinations().filter(|_| dice.one_in(3))),
        members,
    }
}

fn list(model: Model<'_>) -> Vec<Solution> {
    let mut solutions = Solutions::new(model).unwrap();
    std::iter::from_fn(|| solutions.next().unwrap()).collect()
}

#[test]
fn random_models_have_the_solutions_that_brute_force_finds() {
    let budget = Budget::unlimited();
    let mut solvable = 0;
    for mut dice in cases(1500) {
        let mut model = Model::new(&budget);
        let vars: Vec<Var> =
            (0..dice.roll(1, 7)).map(|_| model.unknown(dice.pick(&[1, 2, 2, 3, 4]))).collect();
        for _ in 0..dice.roll(1, 3) {
            let constraint = match dice.roll(0, 3) {
                0 => Constraint::connected(region(&mut dice, &vars)),
                1 => Constraint::no_loop(region(&mut dice, &vars)),
                _ => formula(&mut dice, &vars, 2).into(),
            };
            model.rule("it holds", [constraint]).unwrap();
        }
        if dice.one_in(3) {
            model.shuffle(7);
        }
        let every = vars.iter().map(|var| var.values()).multi_cartesian_product();
        let truth: Vec<_> = every
            .map(|it| Solution(it.into()))
            .filter(|it| model.broken_by(it, &|_| true).is_none())
            .collect();
        solvable += usize::from(!truth.is_empty());
        assert_eq!(list(model).into_iter().sorted().collect_vec(), truth);
    }
    assert!((500..1400).contains(&solvable), "{solvable} solvable models make a poor mix");
}

/// Some flags, of which some exclude each other and some are counted.
fn packing<'b>(dice: &mut Dice, flags: usize, budget: &'b Budget) -> Model<'b> {
    let mut model = Model::new(budget);
    // Idle flags spread the others over several words.
    let mut facts = vec![];
    for _ in 0..flags {
        for _ in 0..dice.pick(&[0, 0, 30]) {
            let idle = model.unknown(2).is(0);
            model.rule("it is idle", [idle]).unwrap();
        }
        facts.push(model.unknown(2).is(1));
    }
    for _ in 0..dice.roll(2, 9) {
        let some = facts.iter().copied().filter(|_| dice.one_in(2)).collect_vec();
        let count = dice.pick(&[1, 1, 2, 2, 3]);
        let rule = match dice.roll(0, 4) {
            0 => Formula::exactly(count, some),
            1 => Formula::at_least(count, some),
            2 => Formula::at_most(count + 1, some),
            _ => Formula::at_most(1, some.into_iter().take(count + 1)),
        };
        model.rule("it holds", [rule]).unwrap();
    }
    model
}

#[test]
fn packings_have_the_solutions_that_brute_force_finds() {
    let budget = Budget::unlimited();
    let mut settled = [0; 2];
    for mut dice in cases(2500) {
        let flags = dice.roll(4, 8);
        let model = packing(&mut dice, flags, &budget);
        let idle = model.rules.iter().filter(|rule| rule.words == "it is idle");
        let idle = idle.filter_map(|rule| match &rule.constraints[0] {
            Constraint::Holds(Formula::Fact(fact)) => Some(fact.unknown()),
            _ => None,
        });
        let idle = idle.collect_vec();
        let values = |var: &Var| 0..if idle.contains(&var.number()) { 1 } else { 2 };
        let every = model.vars.iter().map(values).multi_cartesian_product();
        let every = every.map(|it| Solution(it.into()));
        let truth = every.filter(|it| model.broken_by(it, &|_| true).is_none()).collect_vec();
        if let Some(settled) = settled.get_mut(truth.len()) {
            *settled += 1;
            assert_eq!(list(model), truth);
        } else {
            let mut solutions = Solutions::new(model).unwrap();
            let first = solutions.next().unwrap().unwrap();
            let second = solutions.next().unwrap().unwrap();
            assert!(first != second && truth.contains(&first) && truth.contains(&second));
        }
    }
    assert!(settled.iter().all(|&count| count > 50), "{settled:?}");
}

/// Pigeons in holes of their own, which takes many conflicts to refute.
fn pigeons(pigeons: usize, holes: usize, budget: &Budget) -> Model<'_> {
    let mut model = Model::new(budget);
    let places = (0..pigeons).map(|_| model.unknown(holes)).collect_vec();
    for hole in 0..holes {
        model
            .rule("it has one", [Formula::at_most(1, places.iter().map(|it| it.is(hole)))])
            .unwrap();
    }
    model
}

fn team_refutes(model: &Model<'_>, threads: usize) -> Result<bool> {
    let encoding = Encoding::merged(model)?;
    let clauses = encoding.cnf.clauses(0, |_| None)?;
    let problem = team::Problem {
        propagation: Propagation::of(model, &encoding),
        vars: clauses.vars(),
        known: &[],
        clauses: clauses.rows.iter().map(|&row| clauses.lits(row)).collect(),
    };
    team::refutes(&problem, threads, model.budget)
}

#[test]
fn a_team_refutes_just_what_has_no_solution() {
    let budget = Budget::unlimited();
    assert_eq!(team_refutes(&pigeons(7, 6, &budget), 3), Ok(true));
    let mut refuted = 0;
    for mut dice in cases(60) {
        let mut model = Model::new(&budget);
        let vars = (0..70).map(|_| model.unknown(2)).collect_vec();
        for _ in 0..295 {
            model
                .rule("one holds", [Formula::any([(); 3].map(|()| fact(&mut dice, &vars)))])
                .unwrap();
        }
        if dice.one_in(2) {
            model.rule("it is whole", [Constraint::connected(region(&mut dice, &vars))]).unwrap();
        }
        let is_refuted = team_refutes(&model, dice.roll(2, 4)).unwrap();
        assert_eq!(is_refuted, Solutions::new(model).unwrap().next().unwrap().is_none());
        refuted += usize::from(is_refuted);
    }
    assert!((15..50).contains(&refuted), "{refuted}");
}

#[test]
fn a_team_that_is_cancelled_claims_nothing() {
    let looks = AtomicUsize::new(0);
    let monitor = Monitor::asking(move || looks.fetch_add(1, Ordering::Relaxed) > 60);
    let budget = Budget::new(None, usize::MAX, monitor);
    assert_eq!(team_refutes(&pigeons(15, 14, &budget), 2), Err(Limit::Cancelled.into()));
}

#[test]
fn an_index_is_met_by_just_the_assignments_that_meet_its_rows() {
    let budget = Budget::unlimited();
    let mut met = 0;
    for mut dice in cases(2000) {
        let mut model = Model::new(&budget);
        let vars = (0..6).map(|_| model.unknown(2)).collect_vec();
        for _ in 0..2 {
            let facts = (0..dice.roll(1, 6)).map(|_| fact(&mut dice, &vars)).collect_vec();
            model.rule("it holds", [Formula::at_most(dice.roll(0, 4), facts)]).unwrap();
        }
        let index = Index::new(&Encoding::merged(&model).unwrap().cnf, &budget).unwrap();
        let solution = Solution(vars.iter().map(|_| dice.roll(0, 1)).collect());
        let truths = solution.values().iter().flat_map(|&value| [value == 1, value == 0]);
        let is_met = index.is_met_by(&[false; 2].into_iter().chain(truths).collect_vec());
        assert_eq!(is_met, model.broken_by(&solution, &|_| true).is_none());
        met += usize::from(is_met);
    }
    assert!((400..1600).contains(&met), "{met}");
}

#[test]
fn exactly_k_of_n_has_binomially_many_solutions() {
    let budget = Budget::unlimited();
    for (count, wanted) in
        [1, 11, 55, 165, 330, 462, 462, 330, 165, 55, 11, 1, 0].into_iter().enumerate()
    {
        let mut model = Model::new(&budget);
        let facts: Vec<Fact> = (0..11).map(|_| model.unknown(2).is(1)).collect();
        model.rule("so many hold", [Formula::exactly(count, facts)]).unwrap();
        assert_eq!(list(model).len(), wanted, "{count} of 11");
    }
}

#[test]
fn regions_of_a_ring_are_counted_as_arcs() {
    let budget = Budget::unlimited();
    let count = |constraint: fn(Region) -> Constraint| {
        let mut model = Model::new(&budget);
        let members = (0..6).map(|_| model.unknown(2).is(1)).collect();
        let graph = Graph::new(6, (0..6).map(|node| (node, (node + 1) % 6)));
        model.rule("it holds", [constraint(Region { graph, members })]).unwrap();
        list(model).len()
    };
    assert_eq!(count(Constraint::connected), 6 * 5 + 2);
    assert_eq!(count(Constraint::no_loop), 64 - 1);
}

#[test]
fn helpers_do_not_tell_solutions_apart() {
    let budget = Budget::unlimited();
    let mut model = Model::new(&budget);
    model.unknown(3);
    model.helper(5);
    assert_eq!(list(model).len(), 3);
}

#[test]
fn a_sample_obeys_the_propagators_though_its_fixed_facts_repeat() {
    let budget = Budget::unlimited();
    let mut model = Model::new(&budget);
    let members: Vec<Fact> = (0..3).map(|_| model.unknown(2).is(1)).collect();
    let ends_alone = [members[0], !members[1], members[2]].repeat(2);
    let row = Region { graph: Graph::new(3, [(0, 1), (1, 2)]), members };
    model.define_by(Arc::new(Connected(row))).unwrap();
    model.finish().unwrap();
    let sample = Sampler::new(model).unwrap().sample(&ends_alone, &[], 100).unwrap();
    assert!(matches!(sample, Sample::Barred(_)));
}

#[test]
fn resting_propagators_look_at_a_whole_assignment_whatever_else_they_are_told() {
    let budget = Budget::unlimited();
    let mut model = Model::new(&budget);
    let members: Vec<Fact> = (0..3).map(|_| model.unknown(2).is(1)).collect();
    let unobserved = model.unknown(2).is(1);
    let mut told = vec![members[0], !members[1], members[2], unobserved];
    let row = Region { graph: Graph::new(3, [(0, 1), (1, 2)]), members };
    model.define_by(Arc::new(Connected(row))).unwrap();
    model.finish().unwrap();
    told.extend(model.always);
    let encoding = Encoding::merged(&model).unwrap();
    let mut theory = Propagators::new(
        model.unstated(),
        Setting {
            vars: &model.vars,
            always: model.always,
            numbering: &encoding.numbering,
            booleans: encoding.cnf.vars(),
        },
        true,
    );
    theory.rest_until(10);
    for fact in told {
        theory.assign(encoding.lit(fact));
    }
    assert!(theory.propagate().is_some());
}
