//! Turns a file's moves into a planner's task.
//!
//! Each slot starts with just its first value. The moves are split into cases over the values so far, and
//! what those assign is added, until nothing is new. A slot that is left with one value is no variable.

mod cases;
mod narrow;

use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;

use super::MoveSpace;
use crate::budget::Budget;
use crate::planner::{Effect, Needs, Operator, Task, Test, Value, Var, Variable, set_of};
use crate::protocol::{Limit, Result};
use crate::rules::instance::Instance;
use crate::rules::term::{Op, Slot, Term};
use crate::rules::value::Sort;
use cases::{Case, Cases, Splitter};
use narrow::{Region, Values, each_lone_part, lone_slot};

/// The most values of a variable, and the most operators.
const MOST_VALUES: usize = 1024;
const MOST_OPERATORS: usize = 100_000;

/// Those limits, as a hint.
pub(super) const LIMITS: &str = "that needs moves that come to at most 100,000 cases, with at most 1,024 \
                                 values in each place, and that use no groups or lines";

/// The most cases of the goal, and the most terms of a `distinct` that is taken two at a time.
const MOST_GOALS: usize = 256;
const MOST_DISTINCT: usize = 64;

/// What a task is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Search,
    /// It must have every position in which each slot has one of the first so many values of its type.
    Drafts(usize),
    /// It must have no tests, and should have few values.
    Export,
}

impl Purpose {
    /// After so many passes over the moves, a slot that still gains values gets its whole type.
    fn most_passes(self) -> usize {
        if self == Self::Export { MOST_VALUES } else { 10 }
    }

    fn most_cases_for_test(self) -> usize {
        if self == Self::Export { MOST_OPERATORS } else { 128 }
    }
}

pub(super) struct Grounded {
    pub task: Task,
    pub legend: Legend,
}

/// What a task's variables and values stand for.
#[derive(Clone)]
pub(super) struct Legend {
    /// By variable.
    slots: Rc<[Slot]>,
    /// By slot.
    vars: Rc<[Option<Var>]>,
    reached: Rc<[Values]>,
}

/// It gives up, with [`Limit::Work`], on moves that take too many cases or values.
pub(super) fn ground(
    move_space: &MoveSpace<'_>,
    purpose: Purpose,
    budget: &Budget,
) -> Result<Grounded> {
    let instance = move_space.instance();
    budget.make_room(128 * instance.start.len())?;
    let rules = parts_of(move_space.rules());
    let mut readers = vec![vec![]; instance.start.len()];
    for (number, rule) in rules.iter().enumerate() {
        // This gives up on a rule that reads slots in a way that cannot be seen.
        narrow::substituted(rule, &[], budget)?;
        each_lone_part(rule, budget, &mut |_, slot, _| readers[slot as usize].push(number))?;
    }
    let mut splitter = Splitter {
        instance,
        rules: &rules,
        readers: &readers,
        most_for_test: purpose.most_cases_for_test(),
        most_in_all: MOST_OPERATORS,
    };
    let mut reached = first_values(instance, purpose)?;
    let mut moves: Vec<Cases> = vec![];
    for pass in 1.. {
        let mut grown = BTreeSet::new();
        moves.clear();
        splitter.most_in_all = MOST_OPERATORS;
        for action in move_space.actions() {
            let found = splitter.action(action, Region::whole(&reached, budget))?;
            splitter.most_in_all =
                splitter.most_in_all.saturating_sub(found.cases.len() + found.alarms.len());
            for (slot, values) in new_values(&found, &reached, budget)? {
                let all = reached[slot as usize].iter().copied().merge(values);
                reached[slot as usize] = at_most_values(all)?;
                grown.insert(slot);
            }
            moves.push(found);
        }
        if grown.is_empty() {
            break;
        }
        if pass < purpose.most_passes() {
            continue;
        }
        for slot in grown {
            if let Ok(all) = at_most_values(instance.domain(slot).values()) {
                reached[slot as usize] = all;
            }
        }
    }
    splitter.most_for_test = splitter.most_for_test.max(MOST_GOALS);
    splitter.most_in_all = MOST_OPERATORS;
    let goal = splitter.goal(move_space.goal(), Region::whole(&reached, budget))?;
    let legend = Legend::new(reached);
    Ok(Grounded { task: legend.task(move_space, moves, goal, budget)?, legend })
}

/// By slot, the values that it has before any move.
fn first_values(instance: &Instance, purpose: Purpose) -> Result<Vec<Values>> {
    if let Purpose::Drafts(count) = purpose {
        let first = |slot| at_most_values(instance.domain(slot).values().take(count));
        return instance.slots().map(first).collect();
    }
    Ok(instance.start.iter().flatten().map(|&value| [value].into()).collect())
}

fn at_most_values(values: impl Iterator<Item = i64>) -> Result<Values> {
    let values: Values = values.take(MOST_VALUES + 1).sorted().collect();
    if values.len() > MOST_VALUES { Err(Limit::Work.into()) } else { Ok(values) }
}

/// Rules in parts as small as they come, since a move need only test those that read what it changes.
fn parts_of(rules: &[Term]) -> Vec<Term> {
    let parts = |rule: &Term| match rule.op() {
        Some(Op::All(parts)) if !rule.may_fail() => parts_of(parts),
        Some(Op::Distinct(parts)) if !rule.may_fail() && parts.len() <= MOST_DISTINCT => parts
            .iter()
            .cloned()
            .tuple_combinations()
            .map(|(a, b)| Term::equal(a, b).not())
            .collect(),
        _ => vec![rule.clone()],
    };
    rules.iter().flat_map(parts).collect()
}

/// For each slot, the values that some cases give it and that it had not reached.
fn new_values(found: &Cases, reached: &[Values], budget: &Budget) -> Result<Vec<(Slot, Vec<i64>)>> {
    let mut new = BTreeSet::new();
    for case in &found.cases {
        let mut region = Region::whole(reached, budget);
        region.narrowed.clone_from(&case.needs);
        for (slot, value) in &case.changes {
            let values = match lone_slot(value) {
                Some(source) => region
                    .outcomes(value, source)?
                    .filter_map(|(_, outcome)| outcome.ok())
                    .collect(),
                None => Vec::from_iter(value.value(&|_| 0).ok()),
            };
            let unknown =
                values.into_iter().filter(|it| reached[*slot as usize].binary_search(it).is_err());
            new.extend(unknown.map(|value| (*slot, value)));
        }
    }
    let mut by_slot = std::collections::BTreeMap::<Slot, Vec<i64>>::new();
    for (slot, value) in new {
        by_slot.entry(slot).or_default().push(value);
    }
    Ok(by_slot.into_iter().collect())
}

impl Legend {
    fn new(reached: Vec<Values>) -> Self {
        let slots: Rc<[Slot]> =
            reached.iter().positions(|it| it.len() > 1).map(|it| it as Slot).collect();
        let vars = (0..reached.len() as Slot).map(|slot| slots.binary_search(&slot).ok()).collect();
        Self { slots, vars, reached: reached.into() }
    }

    pub fn slot(&self, var: Var) -> Slot {
        self.slots[var]
    }

    pub fn var(&self, slot: Slot) -> Option<Var> {
        self.vars[slot as usize]
    }

    pub fn meaning(&self, var: Var, value: Value) -> i64 {
        self.reached[self.slot(var) as usize][value]
    }

    /// What a slot holds, if its variable is known or it has none.
    pub fn held(&self, slot: Slot, value_of: impl Fn(Var) -> Option<Value>) -> Option<i64> {
        Some(self.reached[slot as usize][self.var(slot).map_or(Some(0), value_of)?])
    }

    /// What each slot holds.
    pub fn position(&self, values: &[Value]) -> Vec<Option<i64>> {
        (0..self.vars.len() as Slot).map(|slot| self.held(slot, |var| Some(values[var]))).collect()
    }

    /// Each variable's value, where the slots hold these. `None` if one of them was not reached.
    pub fn values(&self, position: &[Option<i64>]) -> Option<Vec<Value>> {
        let values = (0..).zip(position).map(|(slot, held)| self.value(slot, (*held)?));
        let values: Vec<Value> = values.collect::<Option<_>>()?;
        Some(self.slots.iter().map(|&slot| values[slot as usize]).collect())
    }

    pub fn value(&self, slot: Slot, meaning: i64) -> Option<Value> {
        self.reached[slot as usize].binary_search(&meaning).ok()
    }

    fn needs(&self, narrowed: &[(Slot, Values)]) -> Needs {
        let need = |(slot, values): &(Slot, Values)| {
            let values = values.iter().filter_map(|&it| self.value(*slot, it));
            Some((self.var(*slot)?, set_of(self.reached[*slot as usize].len(), values)))
        };
        narrowed.iter().filter_map(need).collect()
    }

    fn test(&self, terms: Vec<Term>) -> Test {
        let legend = self.clone();
        Rc::new(move |value_of| {
            let held = |slot| legend.held(slot, |var| Some(value_of(var))).expect("all are known");
            terms.iter().all(|term| term.value(&held).is_ok_and(|it| it == 1))
        })
    }

    fn effect(&self, slot: Slot, value: &Term) -> Option<(Var, Effect)> {
        // An entry for a value that the operator's needs rule out is never read.
        let entry =
            |old: i64| value.value(&|_| old).ok().and_then(|it| self.value(slot, it)).unwrap_or(0);
        let effect = match lone_slot(value) {
            Some(source) => {
                let olds = &self.reached[source as usize];
                match self.var(source) {
                    Some(source) => {
                        Effect::Follow(source, olds.iter().map(|&it| entry(it)).collect())
                    }
                    None => Effect::Set(entry(olds[0])),
                }
            }
            None => Effect::Set(entry(0)),
        };
        Some((self.var(slot)?, effect))
    }

    fn task(
        &self,
        move_space: &MoveSpace<'_>,
        moves: Vec<Cases>,
        goal: Cases,
        budget: &Budget,
    ) -> Result<Task> {
        let instance = move_space.instance();
        let variable = |&slot: &Slot| Variable {
            family: instance.item_of(slot),
            is_number: instance.domain(slot).sort == Sort::Number,
            meanings: self.reached[slot as usize].to_vec(),
        };
        let variables: Vec<Variable> = self.slots.iter().map(variable).collect();
        let sizes: Vec<usize> = variables.iter().map(Variable::size).collect();
        let alarms = moves.iter().chain([&goal]).flat_map(|it| &it.alarms);
        let alarms = alarms.map(|it| self.needs(it)).unique().collect();
        let mut operators = vec![];
        for (found, action) in moves.into_iter().zip(0..) {
            for Case { needs, tests, changes, cost } in found.cases {
                budget.spend(16 + 4 * (needs.len() + changes.len()))?;
                let effects =
                    changes.iter().filter_map(|(slot, value)| self.effect(*slot, value)).collect();
                let test = (!tests.is_empty()).then(|| self.test(tests));
                operators.extend(
                    Operator { action, cost, needs: self.needs(&needs), test, effects }
                        .tidied(&sizes),
                );
            }
        }
        let has_tests = goal.cases.iter().any(|it| !it.tests.is_empty());
        Ok(Task {
            start: self.values(&instance.start).expect("the start is reached"),
            variables,
            operators,
            goals: goal.cases.iter().map(|it| self.needs(&it.needs)).collect(),
            goal_test: has_tests.then(|| self.test(move_space.goal().to_vec())),
            alarms,
        })
    }
}
