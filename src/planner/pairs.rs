//! Which two facts can hold together. This finds what a file leaves unsaid, such as that no two tiles
//! share a cell, and adds it to the needs of the operators and of the goal.

use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::task::{Effect, Needs, Operator, Task, Var, need, set_of};
use crate::budget::Budget;
use crate::protocol::{Limit, Result};

const MOST_FACTS: usize = 4096;

struct Pairs<'a> {
    firsts: Vec<usize>,
    reached: FixedBitSet,
    /// For each fact, those that may hold with it in some state that can be reached. It is among them.
    with: Vec<FixedBitSet>,
    has_grown: bool,
    budget: &'a Budget,
}

/// A task that has the same moves and goals in every state that can be reached. It gives up on a large one.
pub(super) fn strengthened(task: &Task, budget: &Budget) -> Result<Task> {
    let pairs = Pairs::new(task, budget)?;
    let sizes = task.sizes();
    let mut stronger = Task { operators: vec![], goals: vec![], alarms: vec![], ..task.clone() };
    for operator in &task.operators {
        let Some(needs) = pairs.narrowed(&operator.needs)? else { continue };
        stronger.operators.extend(Operator { needs, ..operator.clone() }.tidied(&sizes));
    }
    for goal in &task.goals {
        stronger.goals.extend(pairs.narrowed(goal)?);
    }
    for alarm in &task.alarms {
        stronger.alarms.extend(pairs.possible(alarm)?.map(|_| alarm.clone()));
    }
    Ok(stronger)
}

/// The operators that may ever apply. Each has narrower needs, but of no variable that is new to it.
pub(super) fn possible_operators(task: &Task, budget: &Budget) -> Result<Vec<Operator>> {
    let pairs = Pairs::new(task, budget)?;
    let sizes = task.sizes();
    let mut operators = vec![];
    for operator in &task.operators {
        let Some(mut needs) = pairs.narrowed(&operator.needs)? else { continue };
        let involved = operator.involved();
        needs.retain(|(var, _)| need(&operator.needs, *var).is_some() || involved.contains(var));
        operators.extend(Operator { needs, ..operator.clone() }.tidied(&sizes));
    }
    Ok(operators)
}

impl<'a> Pairs<'a> {
    fn new(task: &Task, budget: &'a Budget) -> Result<Self> {
        let firsts = task.first_facts();
        let facts = firsts[task.variables.len()];
        if facts > MOST_FACTS {
            return Err(Limit::Work.into());
        }
        let none = FixedBitSet::with_capacity(facts);
        let start =
            set_of(facts, task.start.iter().zip(&firsts).map(|(value, first)| first + value));
        let with = vec![none.clone(); facts];
        let mut pairs = Self { firsts, reached: none, with, has_grown: false, budget };
        for fact in start.ones() {
            pairs.add(fact, &start);
        }
        while std::mem::take(&mut pairs.has_grown) {
            task.operators.iter().try_for_each(|operator| pairs.apply(operator))?;
        }
        Ok(pairs)
    }

    fn facts_of(&self, var: Var) -> Range<usize> {
        self.firsts[var]..self.firsts[var + 1]
    }

    fn vars(&self) -> Range<Var> {
        0..self.firsts.len() - 1
    }

    fn add(&mut self, fact: usize, partners: &FixedBitSet) {
        self.reached.insert(fact);
        if partners.is_subset(&self.with[fact]) {
            return;
        }
        self.has_grown = true;
        let new: Vec<usize> = partners.difference(&self.with[fact]).collect();
        for partner in new {
            self.with[fact].insert(partner);
            self.with[partner].insert(fact);
        }
    }

    /// The facts that may hold where some needs are met; `None` if those never are.
    fn possible(&self, needs: &Needs) -> Result<Option<FixedBitSet>> {
        let mut possible = self.reached.clone();
        let mut support = possible.clone();
        // A second pass lets the later needs narrow the earlier ones.
        for (var, set) in needs.iter().chain(needs) {
            self.budget.spend(1 + set.count_ones(..) * (128 + possible.len()) / 1024)?;
            support.clear();
            let facts = set.ones().map(|value| self.firsts[*var] + value);
            for fact in facts.filter(|&it| possible[it]) {
                support.union_with(&self.with[fact]);
            }
            if support.is_clear() {
                return Ok(None);
            }
            possible.intersect_with(&support);
        }
        self.budget.spend(4 + self.vars().len() / 4)?;
        let has_values = self.vars().all(|var| possible.contains_any_in_range(self.facts_of(var)));
        Ok(has_values.then_some(possible))
    }

    fn narrowed(&self, needs: &Needs) -> Result<Option<Needs>> {
        let Some(possible) = self.possible(needs)? else { return Ok(None) };
        self.budget.spend(possible.len() / 8)?;
        let narrowed = self.vars().filter_map(|var| {
            let facts = self.facts_of(var);
            let is_news =
                possible.count_ones(facts.clone()) < self.reached.count_ones(facts.clone());
            let values = (0..facts.len()).filter(|value| possible[facts.start + value]);
            (is_news || need(needs, var).is_some()).then(|| (var, set_of(facts.len(), values)))
        });
        Ok(Some(narrowed.collect()))
    }

    fn apply(&mut self, operator: &Operator) -> Result<()> {
        let Some(before) = self.possible(&operator.needs)? else { return Ok(()) };
        for (target, effect) in &operator.effects {
            match effect {
                Effect::Set(value) => self.add_outcome(operator, *target, *value, &before)?,
                Effect::Follow(source, table) => {
                    for (fact, &value) in self.facts_of(*source).zip(table.iter()) {
                        if before[fact] {
                            self.add_outcome(
                                operator,
                                *target,
                                value,
                                &(&before & &self.with[fact]),
                            )?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Records what may hold once an operator has given `var` a value, where `before` may have held.
    fn add_outcome(
        &mut self,
        operator: &Operator,
        var: Var,
        value: usize,
        before: &FixedBitSet,
    ) -> Result<()> {
        self.budget.spend(4 + 2 * operator.effects.len() + before.len() / 256)?;
        let mut after = before.clone();
        for (target, effect) in &operator.effects {
            let first = self.firsts[*target];
            after.remove_range(self.facts_of(*target));
            if *target == var {
                after.insert(first + value);
                continue;
            }
            match effect {
                Effect::Set(value) => after.insert(first + value),
                Effect::Follow(source, table) => {
                    let olds = self.facts_of(*source).zip(table.iter());
                    after.extend(olds.filter(|&(old, _)| before[old]).map(|(_, new)| first + new));
                }
            }
        }
        self.add(self.firsts[var] + value, &after);
        Ok(())
    }
}
