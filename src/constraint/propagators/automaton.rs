//! The values of some variables, read in order, take an automaton to a state that it accepts.

use std::hash::Hash;

use itertools::Itertools;

use super::{Form, Found, Known, Propagator, Reach, Why};
use crate::budget::Budget;
use crate::constraint::{Fact, Formula, Model, Solution};
use crate::ordered::IndexSet;
use crate::protocol::Result;

/// What an arc is taken to need, with its clauses.
const BYTES_PER_ARC: usize = 256;

/// In a state, a value leads to a state of the next layer.
#[derive(Clone, Copy, Debug)]
struct Arc {
    from: usize,
    value: usize,
    to: usize,
}

/// It is written out as a layer of arcs for each variable. Each lies on a way to acceptance.
#[derive(Debug)]
pub(crate) struct Automaton {
    /// For each variable, a fact for each of its values. Just one of those holds.
    variables: Vec<Vec<Fact>>,
    layers: Vec<Vec<Arc>>,
    /// The number of states before each layer, and after the last.
    states: Vec<usize>,
    accepts_any: bool,
    why: Why,
}

impl Automaton {
    /// `step` gives the state after a variable, by its number, has a value; or none, to refuse.
    pub fn new<S: Hash + Eq>(
        variables: Vec<Vec<Fact>>,
        start: S,
        step: impl Fn(&S, usize, usize) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
        why: Why,
        budget: &Budget,
    ) -> Result<Self> {
        let mut before = IndexSet::from_iter([start]);
        let mut states = vec![1];
        let mut layers: Vec<Vec<Arc>> = vec![];
        for (variable, values) in variables.iter().enumerate() {
            budget.spend(before.len() * values.len())?;
            budget.make_room(before.len() * values.len() * BYTES_PER_ARC)?;
            let mut after = IndexSet::default();
            let mut arcs = vec![];
            for ((from, state), value) in
                before.iter().enumerate().cartesian_product(0..values.len())
            {
                if let Some(next) = step(state, variable, value) {
                    arcs.push(Arc { from, value, to: after.insert_full(next).0 });
                }
            }
            layers.push(arcs);
            states.push(after.len());
            before = after;
        }
        let mut is_live: Vec<bool> = before.iter().map(accepts).collect();
        for (arcs, &count) in layers.iter_mut().zip(&states).rev() {
            arcs.retain(|arc| is_live[arc.to]);
            is_live = vec![false; count];
            for arc in arcs.iter() {
                is_live[arc.from] = true;
            }
        }
        Ok(Self { variables, layers, states, accepts_any: is_live[0], why })
    }

    /// For each variable and value, whether an accepted word of allowed values has it.
    fn used(&self, is_allowed: &dyn Fn(usize, usize) -> bool) -> Vec<Vec<bool>> {
        let mut reached = vec![vec![true]];
        for (variable, arcs) in self.layers.iter().enumerate() {
            let mut next = vec![false; self.states[variable + 1]];
            for arc in arcs.iter().filter(|it| reached[variable][it.from]) {
                next[arc.to] |= is_allowed(variable, arc.value);
            }
            reached.push(next);
        }
        let mut used: Vec<_> = self.variables.iter().map(|it| vec![false; it.len()]).collect();
        let mut is_live = reached[self.layers.len()].clone();
        for (variable, arcs) in self.layers.iter().enumerate().rev() {
            let mut earlier = vec![false; self.states[variable]];
            for arc in arcs.iter().filter(|it| reached[variable][it.from] && is_live[it.to]) {
                if is_allowed(variable, arc.value) {
                    earlier[arc.from] = true;
                    used[variable][arc.value] = true;
                }
            }
            is_live = earlier;
        }
        used
    }

    /// Known facts that rule out some values, each given with its variable, and of which none can be left out.
    fn grounds(&self, known: &Known, values: &[(usize, usize)]) -> Vec<Fact> {
        let is_out = |facts: &Vec<Fact>| facts.iter().map(|&fact| known.is(!fact)).collect();
        let mut is_cited: Vec<Vec<bool>> = self.variables.iter().map(is_out).collect();
        let mut grounds = vec![];
        for (other, facts) in self.variables.iter().enumerate() {
            if !is_cited[other].contains(&true) {
                continue;
            }
            let cited = std::mem::replace(&mut is_cited[other], vec![false; facts.len()]);
            let used = self.used(&|at, value| !is_cited[at][value]);
            if values.iter().any(|&(variable, value)| used[variable][value]) {
                grounds.extend(
                    facts
                        .iter()
                        .zip(&cited)
                        .filter(|&(_, &is_cited)| is_cited)
                        .map(|(&fact, _)| !fact),
                );
                is_cited[other] = cited;
            }
        }
        grounds
    }
}

impl Propagator for Automaton {
    fn facts(&self) -> Vec<Fact> {
        self.variables.concat()
    }

    fn infer(&self, known: &Known, _: Reach, found: &mut Found<'_>) {
        if !self.accepts_any {
            return found.clash(self.why, Vec::new);
        }
        let used = self.used(&|variable, value| !known.is(!self.variables[variable][value]));
        if used.first().is_some_and(|first| !first.contains(&true)) {
            let values = (0..used[0].len()).map(|value| (0, value)).collect_vec();
            return found.clash(self.why, || self.grounds(known, &values));
        }
        let fact = |&(variable, value): &(usize, usize)| !self.variables[variable][value];
        let all = used
            .iter()
            .enumerate()
            .flat_map(|(at, it)| (0..it.len()).map(move |value| (at, value)));
        let unused = all
            .filter(|&(at, value)| !used[at][value] && !known.is(fact(&(at, value))))
            .collect_vec();
        found.add_each(unused.iter().map(fact), self.why, || self.grounds(known, &unused));
    }

    fn holds(&self, solution: &Solution) -> bool {
        let mut state = 0;
        for (arcs, facts) in self.layers.iter().zip(&self.variables) {
            match arcs.iter().find(|arc| arc.from == state && solution.has(facts[arc.value])) {
                Some(arc) => state = arc.to,
                None => return false,
            }
        }
        self.accepts_any
    }

    /// A helper for each state says that the word passes through it.
    fn clauses(&self, model: &mut Model<'_>) -> Result<Formula> {
        let always = model.always();
        if !self.accepts_any {
            return Ok((!always).into());
        }
        let mut clauses = vec![];
        let mut here = vec![Some(always)];
        for ((arcs, facts), &count) in
            self.layers.iter().zip(&self.variables).zip(&self.states[1..])
        {
            model.budget.spend(8 * arcs.len())?;
            model.budget.make_room(arcs.len() * BYTES_PER_ARC)?;
            let mut next = vec![None; count];
            let mut leaving = vec![vec![]; here.len()];
            let mut arriving = vec![vec![]; count];
            let mut using = vec![vec![]; facts.len()];
            for arc in arcs {
                let from = here[arc.from].expect("an arc starts where one ended");
                let to = *next[arc.to].get_or_insert_with(|| model.flag());
                let value = facts[arc.value];
                clauses.push(Formula::any([!from, !value, to]));
                leaving[arc.from].push([value, to]);
                arriving[arc.to].push([value, from]);
                using[arc.value].push([from, to]);
            }
            let values = facts.iter().map(|&fact| Some(fact));
            let subjects = here.iter().copied().chain(next.iter().copied()).chain(values);
            for (subject, ways) in subjects.zip(leaving.iter().chain(&arriving).chain(&using)) {
                let Some(subject) = subject else { continue };
                for side in [0, 1] {
                    let some_way = ways.iter().map(|way| way[side]).unique();
                    clauses.push(Formula::any(some_way.chain([!subject])));
                }
            }
            here = next;
        }
        Ok(Formula::all(clauses))
    }

    fn form(&self) -> Form {
        if self.why == Why::NoFit { Form::Runs } else { Form::Other }
    }

    fn is_best_as_clauses(&self) -> bool {
        true
    }
}
