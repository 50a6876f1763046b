//! The landmark-cut bound of Helmert and Domshlak.
//!
//! In the relaxed puzzle, a variable keeps every value that it has had. A landmark is a set of moves of
//! which each relaxed plan has one. The bound finds a landmark, counts the least cost in it, takes that
//! off all of its moves, and goes on until the goal is free.

pub(super) mod relaxed;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashMap;
use itertools::Itertools;

use super::task::{Effect, Needs, Operator, Task, ValueSet, Var, allowed, only, set_of};
use crate::budget::Budget;
use crate::protocol::Result;
use crate::search::{Cost, Field, Heuristic};

type Fact = usize;

const UNREACHED: Cost = Cost::MAX;

const FEW_VALUES: usize = 5;

/// The price of steps that belong to no operator.
const FREE: usize = 0;

/// Once all its needs are facts, so are these others.
#[derive(Clone)]
struct Step {
    needs: Vec<Fact>,
    adds: Vec<Fact>,
    /// The steps of one operator share a price.
    price: usize,
}

#[derive(Clone)]
pub(super) struct LandmarkCut<'a> {
    /// Where each variable lies, and its first fact.
    fields: Vec<(Field, Fact)>,
    always: Fact,
    goal: Fact,
    steps: Vec<Step>,
    /// By fact, the steps that need it and those that add it.
    users: Vec<Vec<usize>>,
    adders: Vec<Vec<usize>>,
    /// By price.
    full_prices: Vec<Cost>,
    priced: Vec<Vec<usize>>,
    prices: Vec<Cost>,
    /// By fact: its cost, if each step costs its price and its dearest need.
    costs: Vec<Cost>,
    /// By fact, the step that gave it that cost at the full prices.
    best_adders: Vec<usize>,
    /// By step: how many of its needs are not reached, and then the dearest.
    missing: Vec<usize>,
    dearest: Vec<Fact>,
    queue: BinaryHeap<Reverse<(Cost, Fact)>>,
    /// By fact, whether the goal is free from it.
    is_near: Vec<bool>,
    budget: &'a Budget,
}

/// Gives facts to the needs. A need that several values meet is a fact of its own.
struct Relaxer {
    firsts: Vec<Fact>,
    facts: usize,
    sets: HashMap<(Var, ValueSet), Fact>,
    /// By fact of a variable, the sets that it is in.
    memberships: Vec<Vec<Fact>>,
}

impl Relaxer {
    fn facts(&mut self, needs: &Needs) -> Vec<Fact> {
        let mut facts = vec![];
        for (var, set) in needs {
            if let Some(value) = only(set) {
                facts.push(self.firsts[*var] + value);
            } else if set.count_zeroes(..) == 2 && set.len() > FEW_VALUES {
                // "Neither a nor b" is taken as two needs, since there are far fewer values than pairs.
                for barred in set.zeroes() {
                    let others = set_of(set.len(), (0..set.len()).filter(|&it| it != barred));
                    facts.push(self.fact_for(*var, others));
                }
            } else {
                facts.push(self.fact_for(*var, set.clone()));
            }
        }
        facts
    }

    fn fact_for(&mut self, var: Var, set: ValueSet) -> Fact {
        let first = self.firsts[var];
        *self.sets.entry((var, set)).or_insert_with_key(|(_, set)| {
            for value in set.ones() {
                self.memberships[first + value].push(self.facts);
            }
            self.facts += 1;
            self.facts - 1
        })
    }

    /// Adds the steps of an operator, which share a price.
    fn relax(
        &mut self,
        operator: &Operator,
        price: usize,
        steps: &mut Vec<Step>,
        budget: &Budget,
    ) -> Result<()> {
        budget.spend(8 + 4 * operator.needs.len())?;
        let needs = self.facts(&operator.needs);
        let firsts = &self.firsts;
        let mut adds = vec![];
        for (target, effect) in &operator.effects {
            match effect {
                Effect::Set(value) => adds.push(firsts[*target] + value),
                Effect::Follow(source, table) => {
                    budget.spend(4 * table.len())?;
                    for old in allowed(&operator.needs, *source, table.len()) {
                        let needs = [&needs[..], &[firsts[*source] + old]].concat();
                        steps.push(Step { needs, adds: vec![firsts[*target] + table[old]], price });
                    }
                }
            }
        }
        steps.push(Step { needs, adds, price });
        Ok(())
    }
}

/// An operator that reads just one variable has a case for each value, so that each has a price of its own.
/// Sliding one tile then does not pay for sliding another.
fn cases(operator: &Operator, sizes: &[usize]) -> Vec<Operator> {
    let sources =
        operator.involved().into_iter().filter(|&var| operator.followers(var).next().is_some());
    match sources.exactly_one() {
        Ok(var) => operator.cases_by(var, sizes).collect(),
        Err(_) => vec![operator.clone()],
    }
}

impl<'a> LandmarkCut<'a> {
    pub fn new(task: &Task, fields: &[Field], budget: &'a Budget) -> Result<Self> {
        let firsts = task.first_facts();
        let always = firsts[fields.len()];
        let goal = always + 1;
        let mut relaxer = Relaxer {
            firsts: firsts.clone(),
            facts: goal + 1,
            sets: HashMap::new(),
            memberships: vec![vec![]; always],
        };
        let mut steps = vec![];
        let mut full_prices = vec![0];
        let sizes = task.sizes();
        for operator in task.operators.iter().flat_map(|it| cases(it, &sizes)) {
            relaxer.relax(&operator, full_prices.len(), &mut steps, budget)?;
            full_prices.push(operator.cost);
        }
        for needs in &task.goals {
            steps.push(Step { needs: relaxer.facts(needs), adds: vec![goal], price: FREE });
        }
        for (fact, adds) in relaxer.memberships.into_iter().enumerate() {
            steps.push(Step { needs: vec![fact], adds, price: FREE });
        }
        steps.retain(|step| !step.adds.is_empty());

        let mut users = vec![vec![]; relaxer.facts];
        let mut adders = users.clone();
        let mut priced = vec![vec![]; full_prices.len()];
        for (number, step) in steps.iter_mut().enumerate() {
            budget.spend(1 + step.needs.len() / 2)?;
            if step.needs.is_empty() {
                step.needs.push(always);
            }
            for &fact in &step.needs {
                users[fact].push(number);
            }
            for &fact in &step.adds {
                adders[fact].push(number);
            }
            priced[step.price].push(number);
        }
        Ok(Self {
            fields: fields.iter().copied().zip(firsts).collect(),
            always,
            goal,
            missing: vec![0; steps.len()],
            dearest: vec![always; steps.len()],
            steps,
            users,
            adders,
            prices: full_prices.clone(),
            full_prices,
            priced,
            costs: vec![UNREACHED; relaxer.facts],
            best_adders: vec![0; relaxer.facts],
            queue: BinaryHeap::new(),
            is_near: vec![false; relaxer.facts],
            budget,
        })
    }

    /// Lowers the costs of what a step adds, if it is now the cheapest way to them.
    #[inline]
    fn offer(
        costs: &mut [Cost],
        queue: &mut BinaryHeap<Reverse<(Cost, Fact)>>,
        step: &Step,
        cost: Cost,
    ) {
        for &fact in &step.adds {
            if cost < costs[fact] {
                costs[fact] = cost;
                queue.push(Reverse((cost, fact)));
            }
        }
    }

    /// Works out each fact's cost at the full prices. A step costs its price and its dearest need or, if
    /// `is_additive`, all of its needs.
    fn reach_from(&mut self, state: &[u64], is_additive: bool) -> Result<()> {
        self.prices.copy_from_slice(&self.full_prices);
        let Self { steps, users, prices, costs, best_adders, missing, dearest, queue, .. } = self;
        self.budget.spend(1 + steps.len() / 16)?;
        costs.fill(UNREACHED);
        for (missing, step) in missing.iter_mut().zip(&*steps) {
            *missing = step.needs.len();
        }
        queue.clear();
        let facts = self.fields.iter().map(|(field, first)| first + field.get(state) as Fact);
        for fact in facts.chain([self.always]) {
            costs[fact] = 0;
            queue.push(Reverse((0, fact)));
        }
        while let Some(Reverse((cost, fact))) = queue.pop() {
            if cost > costs[fact] {
                continue;
            }
            self.budget.spend(2 + users[fact].len() / 12)?;
            for &number in &users[fact] {
                missing[number] -= 1;
                if missing[number] == 0 {
                    dearest[number] = fact;
                    let step = &steps[number];
                    let mut cost = cost;
                    if is_additive {
                        cost = step.needs.iter().map(|&need| costs[need]).fold(0, plus);
                    }
                    let cost = plus(cost, prices[step.price]);
                    for &fact in step.adds.iter().filter(|&&fact| cost < costs[fact]) {
                        best_adders[fact] = number;
                    }
                    Self::offer(costs, queue, step, cost);
                }
            }
        }
        Ok(())
    }

    /// The prices of the steps that lead into the facts from which the goal is free.
    fn landmark(&mut self) -> Result<Vec<usize>> {
        let mut near = vec![self.goal];
        let mut entering = vec![];
        self.is_near[self.goal] = true;
        let mut done = 0;
        while let Some(&fact) = near.get(done) {
            done += 1;
            self.budget.spend(1 + self.adders[fact].len() / 8)?;
            for &number in self.adders[fact].iter().filter(|&&it| self.missing[it] == 0) {
                if self.prices[self.steps[number].price] > 0 {
                    entering.push(number);
                } else if !std::mem::replace(&mut self.is_near[self.dearest[number]], true) {
                    near.push(self.dearest[number]);
                }
            }
        }
        entering.retain(|&number| !self.is_near[self.dearest[number]]);
        for fact in near {
            self.is_near[fact] = false;
        }
        let mut prices: Vec<usize> = entering.into_iter().map(|it| self.steps[it].price).collect();
        prices.sort_unstable();
        prices.dedup();
        Ok(prices)
    }

    /// Takes an amount off some prices, and works out again the costs that this lowers.
    fn discount(&mut self, landmark: &[usize], amount: Cost) -> Result<()> {
        let Self { steps, users, priced, prices, costs, missing, dearest, queue, .. } = self;
        let renew = |number: usize, costs: &mut [Cost], queue: &mut _, prices: &[Cost]| {
            let step = &steps[number];
            let needs = step.needs.iter().copied();
            let need = needs.max_by_key(|&it| costs[it]).expect("each step has a need");
            Self::offer(costs, queue, step, plus(costs[need], prices[step.price]));
            self.budget.spend(1 + step.needs.len() / 16).map(|()| need)
        };
        for &price in landmark {
            prices[price] -= amount;
            for &number in priced[price].iter().filter(|&&it| missing[it] == 0) {
                dearest[number] = renew(number, costs, queue, prices)?;
            }
        }
        while let Some(Reverse((cost, fact))) = queue.pop() {
            if cost > costs[fact] {
                continue;
            }
            self.budget.spend(2 + users[fact].len() / 16)?;
            for &number in &users[fact] {
                if dearest[number] == fact && missing[number] == 0 {
                    dearest[number] = renew(number, costs, queue, prices)?;
                }
            }
        }
        Ok(())
    }
}

/// A sum that is too large stays below the mark of what is not reached.
fn plus(cost: Cost, price: Cost) -> Cost {
    cost.saturating_add(price).min(UNREACHED - 1)
}

impl Heuristic for LandmarkCut<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        self.reach_from(state, false)?;
        if self.costs[self.goal] == UNREACHED {
            return Ok(None);
        }
        let mut bound: Cost = 0;
        while self.costs[self.goal] > 0 {
            let landmark = self.landmark()?;
            let Some(least) = landmark.iter().map(|&price| self.prices[price]).min() else { break };
            bound = bound.saturating_add(least);
            self.discount(&landmark, least)?;
        }
        Ok(Some(bound))
    }
}
