//! A pattern database: the true costs of a puzzle that has only some of the variables.

use std::hash::Hash;

use itertools::Itertools;
use xxhash_rust::xxh3::Xxh3;

use crate::budget::Budget;
use crate::ordered::IndexMap;
use crate::planner::matcher::Matcher;
use crate::planner::reverse::{MOST_OPERATORS, reversed};
use crate::planner::task::{Effect, Needs, Operator, Task, Var, allowed};
use crate::protocol::{Limit, Result};
use crate::search::Cost;

/// The entry of a state from which no goal can be reached.
pub(super) const LOST: u8 = u8::MAX;

const UNREACHED: u16 = u16::MAX;

const FITS_IN_CACHE: usize = 1 << 19;
const SORTED_AT_ONCE: usize = 1 << 21;

/// A task with just the variables of a pattern.
pub(super) struct Projection {
    sizes: Vec<usize>,
    operators: Vec<Operator>,
    goals: Vec<Needs>,
}

pub(super) struct Table {
    /// By state, its cost in units, rounded down. A state's number has a digit for each variable.
    pub entries: Vec<u8>,
    pub unit: Cost,
}

/// An operator run backwards, on the numbers of states.
struct Jump {
    cost: u16,
    shift: isize,
    /// What it adds besides, by the values of some variables.
    more: Vec<(Var, Vec<isize>)>,
}

impl Projection {
    /// `costs` has what each operator is to cost here.
    pub fn new(task: &Task, pattern: &[Var], costs: &[Cost], budget: &Budget) -> Result<Self> {
        let sizes: Vec<usize> = pattern.iter().map(|&var| task.variables[var].size()).collect();
        let local = |var: Var| pattern.binary_search(&var).ok();
        let kept = |needs: &Needs| -> Needs {
            needs.iter().filter_map(|(var, set)| Some((local(*var)?, set.clone()))).collect()
        };
        let mut cheapest = IndexMap::<(Needs, Vec<(Var, Effect)>), Cost>::default();
        for (operator, &cost) in task.operators.iter().zip(costs) {
            budget.spend(1 + operator.effects.len() / 2)?;
            // An effect that follows a variable outside the pattern may give any value of its table.
            let outcomes = |(target, effect): &(Var, Effect)| {
                let target = local(*target)?;
                Some(match effect {
                    Effect::Set(_) => vec![(target, effect.clone())],
                    Effect::Follow(source, table) => match local(*source) {
                        Some(source) => vec![(target, Effect::Follow(source, table.clone()))],
                        None => {
                            let olds = allowed(&operator.needs, *source, table.len());
                            olds.map(|old| table[old])
                                .unique()
                                .map(|it| (target, Effect::Set(it)))
                                .collect()
                        }
                    },
                })
            };
            let outcomes = operator.effects.iter().filter_map(outcomes).collect_vec();
            let cases = outcomes.iter().map(Vec::len).fold(1, usize::saturating_mul);
            if outcomes.is_empty() {
                continue;
            }
            if cases > MOST_OPERATORS - cheapest.len() {
                return Err(Limit::Work.into());
            }
            for effects in outcomes.into_iter().multi_cartesian_product() {
                budget.spend(16 + 2 * pattern.len())?;
                let needs = kept(&operator.needs);
                let case = Operator { action: 0, cost, needs, test: None, effects };
                if let Some(Operator { needs, effects, .. }) = case.tidied(&sizes) {
                    let least = cheapest.entry((needs, effects)).or_insert(cost);
                    *least = cost.min(*least);
                }
            }
        }
        let operator =
            |((needs, effects), cost)| Operator { action: 0, cost, needs, test: None, effects };
        let operators = cheapest.into_iter().map(operator).collect();
        Ok(Self { sizes, operators, goals: task.goals.iter().map(kept).unique().collect() })
    }

    pub fn states(&self) -> usize {
        self.sizes.iter().product()
    }

    /// What each variable's value is multiplied by in a state's number.
    pub fn strides(&self) -> Vec<usize> {
        (0..self.sizes.len()).map(|var| self.sizes[..var].iter().product()).collect()
    }

    /// The same just for projections that have the same table.
    pub fn fingerprint(&self) -> u128 {
        let mut hasher = Xxh3::new();
        (&self.sizes, &self.goals).hash(&mut hasher);
        for operator in &self.operators {
            (operator.cost, &operator.needs, &operator.effects).hash(&mut hasher);
        }
        hasher.digest128()
    }

    fn jump(&self, undoing: &Operator, strides: &[usize]) -> Jump {
        let (shift, parts) =
            undoing.change(&self.sizes, |var, value| (value * strides[var]) as i64);
        let cost = undoing.cost.min((UNREACHED - 1).into()) as u16;
        let mut jump = Jump { cost, shift: shift as isize, more: vec![] };
        for (var, part) in parts {
            if let Ok(same) = part.iter().map(|&(_, shift)| shift).all_equal_value() {
                jump.shift += same as isize;
            } else {
                let mut by_value = vec![0; self.sizes[var]];
                for (value, shift) in part {
                    by_value[value] = shift as isize;
                }
                jump.more.push((var, by_value));
            }
        }
        jump
    }

    /// Searches back from the goals.
    pub fn table(&self, budget: &Budget) -> Result<Table> {
        let strides = self.strides();
        let undoings = reversed(&self.operators, &self.sizes, budget)?;
        let matcher =
            Matcher::new(&undoings.iter().map(|it| &it.needs).collect_vec(), |var| var, budget)?;
        let work_to_match = matcher.work();
        let jumps = undoings.iter().map(|it| self.jump(it, &strides)).collect_vec();

        budget.make_room(3 * self.states())?;
        let mut costs = vec![UNREACHED; self.states()];
        let mut layers = vec![self.goal_states(&strides, &mut costs, budget)?];
        let mut values = vec![0; self.sizes.len()];
        let mut cost = 0;
        while usize::from(cost) < layers.len() {
            let mut layer = std::mem::take(&mut layers[usize::from(cost)]);
            if layer.is_empty() {
                cost += 1;
            }
            // In order, the states and their neighbours are read from memory several times as fast.
            if self.states() > FITS_IN_CACHE {
                for chunk in layer.chunks_mut(SORTED_AT_ONCE) {
                    budget.look()?;
                    chunk.sort_unstable();
                }
            }
            for state in layer {
                if costs[state as usize] < cost {
                    continue;
                }
                let mut rest = state;
                for (value, &size) in values.iter_mut().zip(&self.sizes) {
                    *value = (rest % size as u32) as usize;
                    rest /= size as u32;
                }
                let mut moves = 0;
                matcher.each_match(
                    |var| values[var],
                    |number| {
                        let jump = &jumps[number];
                        let more: isize =
                            jump.more.iter().map(|(var, shifts)| shifts[values[*var]]).sum();
                        let before = (state as usize).wrapping_add_signed(jump.shift + more);
                        let total = cost.saturating_add(jump.cost).min(UNREACHED - 1);
                        if total < costs[before] {
                            costs[before] = total;
                            if layers.len() <= total.into() {
                                layers.resize(usize::from(total) + 1, vec![]);
                            }
                            layers[usize::from(total)].push(before as u32);
                        }
                        moves += 1;
                    },
                );
                budget.spend(work_to_match + 1 + moves / 4)?;
            }
        }
        Table::of_costs(&costs, cost, budget)
    }

    /// Lists the goals, and sets their costs to 0.
    fn goal_states(
        &self,
        strides: &[usize],
        costs: &mut [u16],
        budget: &Budget,
    ) -> Result<Vec<u32>> {
        let mut states = vec![];
        for goal in &self.goals {
            let parts = |var: Var| {
                allowed(goal, var, self.sizes[var]).map(|it| it * strides[var]).collect_vec()
            };
            for parts in (0..self.sizes.len()).map(parts).multi_cartesian_product() {
                budget.spend(4)?;
                let state: usize = parts.into_iter().sum();
                if std::mem::replace(&mut costs[state], 0) != 0 {
                    states.push(state as u32);
                }
            }
        }
        Ok(states)
    }
}

impl Table {
    /// Packs each cost into a byte. A state that can reach a goal costs less than `end`.
    fn of_costs(costs: &[u16], end: u16, budget: &Budget) -> Result<Self> {
        let unit = (end - 1).div_ceil((LOST - 1).into()).max(1);
        let mut in_units: Vec<u8> = (0..end).map(|cost| (cost / unit) as u8).collect();
        in_units.push(LOST);
        let mut entries = Vec::with_capacity(costs.len());
        for chunk in costs.chunks(1 << 14) {
            budget.spend(chunk.len() / 16)?;
            entries.extend(chunk.iter().map(|&it| in_units[usize::from(it.min(end))]));
        }
        Ok(Self { entries, unit: unit.into() })
    }
}
