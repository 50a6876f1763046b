//! Counts that a move changes by little, such as the number of pegs.

use std::rc::Rc;

use crate::budget::Budget;
use crate::planner::task::{Task, Value, Var, allowed, need};
use crate::protocol::Result;
use crate::search::{Cost, Field, Heuristic};

/// The most values of a family that are each counted.
const MOST_COUNTED: usize = 32;

/// Larger numbers are not summed, so that no total overflows.
const LARGEST_SUMMED: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) enum Counted {
    /// The variables of a family that hold something.
    Holders { family: usize, meaning: i64 },
    /// What the variables of a family hold, added up.
    Sum { family: usize },
    /// The variables that are not as the one goal has them.
    Misplaced,
}

/// How far a count is from the goal's, and how fast moves close that gap.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub counted: Counted,
    pub at_start: i64,
    /// The nearest that a goal has.
    pub at_goal: i64,
    /// The most by which a move takes it towards that, and what such a move costs. No move does more for
    /// its cost.
    pub pace: i64,
    pub cost: Cost,
    /// Whether any move costs more than 1.
    pub has_costs: bool,
    /// Whether all plans cost the same: every move does just that, and every goal has that count.
    pub is_exact: bool,
}

/// A count that the start has too little or too much of.
pub(in crate::planner) struct Tally {
    pub gap: Gap,
    /// By variable and value. They are negated if the count must fall, so their total must rise.
    weights: Vec<Vec<i64>>,
    target: i64,
}

impl Tally {
    /// The one that says the most of the start. Values are misplaced by the goal of `stated`, which asks no
    /// more than the user does.
    pub fn best(task: &Task, stated: &Task, budget: &Budget) -> Result<Option<Self>> {
        let mut counts = vec![];
        for vars in task.families() {
            let family = task.variables[vars[0]].family;
            let meanings = task.meanings(&vars);
            if vars.len() > 1 && meanings.len() <= MOST_COUNTED {
                counts.extend(meanings.iter().map(|&meaning| Counted::Holders { family, meaning }));
            }
            if task.variables[vars[0]].is_number
                && meanings.iter().all(|it| it.unsigned_abs() <= LARGEST_SUMMED)
            {
                counts.push(Counted::Sum { family });
            }
        }
        counts.extend(
            (stated.goals.len() == 1 && stated.goal_test.is_none()).then_some(Counted::Misplaced),
        );
        let mut tallies = vec![];
        for counted in counts {
            tallies.extend(Self::new(task, stated, counted, budget)?);
        }
        // Of equals, a count that falls is the easier to follow, and then the first.
        let worth = |Self { gap, .. }: &Self| {
            (gap.least_cost().unwrap_or(Cost::MAX), gap.is_exact, gap.at_goal < gap.at_start)
        };
        Ok(tallies.into_iter().rev().max_by_key(worth))
    }

    fn new(task: &Task, stated: &Task, counted: Counted, budget: &Budget) -> Result<Option<Self>> {
        let sizes = task.sizes();
        budget.spend((1 + task.goals.len()) * sizes.iter().sum::<usize>() / 8)?;
        let of_var = |var: Var| (0..sizes[var]).map(|it| counted.weight(stated, var, it)).collect();
        let mut weights: Vec<Vec<i64>> = (0..sizes.len()).map(of_var).collect();
        let at_start: i64 = weights.iter().zip(&task.start).map(|(it, &value)| it[value]).sum();
        let mut lowest = i64::MAX;
        let mut highest = i64::MIN;
        for goal in &task.goals {
            let parts = weights.iter().enumerate().map(|(var, weights)| {
                allowed(goal, var, weights.len()).map(|value| weights[value])
            });
            let (low, high) = range_of_sum(parts);
            lowest = lowest.min(low);
            highest = highest.max(high);
        }
        if task.goals.is_empty() || (lowest..=highest).contains(&at_start) {
            return Ok(None);
        }
        let sign = if at_start < lowest { 1 } else { -1 };
        for weight in weights.iter_mut().flatten() {
            *weight *= sign;
        }

        let at_goal = at_start.clamp(lowest, highest);
        let mut gap = Gap {
            counted,
            at_start,
            at_goal,
            pace: 0,
            cost: 1,
            has_costs: task.operators.iter().any(|it| it.cost > 1),
            is_exact: lowest == highest,
        };
        for (number, operator) in task.operators.iter().enumerate() {
            budget.spend(8 + 4 * operator.effects.len())?;
            let (constant, parts) = operator.change(&sizes, |var, value| weights[var][value]);
            let (least, most) = range_of_sum(
                parts.iter().map(|(_, by_value)| by_value.iter().map(|&(_, change)| change)),
            );
            let pace = constant + most;
            let is_as_before = number == 0 || pace == gap.pace && operator.cost == gap.cost;
            gap.is_exact &= least == most && is_as_before;
            if i128::from(pace) * i128::from(gap.cost)
                > i128::from(gap.pace) * i128::from(operator.cost)
            {
                gap.pace = pace;
                gap.cost = operator.cost;
            } else if number == 0 {
                gap.is_exact = false;
            }
        }
        Ok(Some(Self { gap, weights, target: sign * at_goal }))
    }
}

/// The least and the greatest sum of one number from each list.
fn range_of_sum(lists: impl Iterator<Item = impl Iterator<Item = i64> + Clone>) -> (i64, i64) {
    lists.fold((0, 0), |(low, high), list| {
        (low + list.clone().min().unwrap_or(0), high + list.max().unwrap_or(0))
    })
}

impl Counted {
    fn weight(self, task: &Task, var: Var, value: Value) -> i64 {
        let variable = &task.variables[var];
        match self {
            Self::Holders { family, meaning } => {
                (variable.family == family && variable.meanings[value] == meaning).into()
            }
            Self::Sum { family } if variable.family == family => variable.meanings[value],
            Self::Sum { .. } => 0,
            Self::Misplaced => need(&task.goals[0], var).is_some_and(|it| !it[value]).into(),
        }
    }
}

impl Gap {
    /// `None` if it can never be closed.
    pub fn least_cost(&self) -> Option<Cost> {
        self.cost_to_close(self.at_start.abs_diff(self.at_goal))
    }

    fn cost_to_close(&self, width: u64) -> Option<Cost> {
        let pace = u64::try_from(self.pace).ok().filter(|&pace| pace > 0)?;
        let cost = width.saturating_mul(self.cost.into()).div_ceil(pace);
        Some(cost.try_into().unwrap_or(Cost::MAX))
    }
}

pub(in crate::planner) struct TallyBound {
    pub tally: Rc<Tally>,
    pub fields: Vec<Field>,
}

impl Heuristic for TallyBound {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let weights = self.fields.iter().zip(&self.tally.weights);
        let total: i64 = weights.map(|(field, weights)| weights[field.get(state) as Value]).sum();
        Ok(match self.tally.target - total {
            ..=0 => Some(0),
            width => self.tally.gap.cost_to_close(width as u64),
        })
    }
}
