//! The order in which the parts of a goal must come about, as a guide for a hasty search.
//!
//! A tower is built from the bottom. A block that is put in its place too soon looks like progress to every
//! bound, and yet must come off again.

use super::task::{Effect, Task, ValueSet, Var, need};
use crate::budget::Budget;
use crate::protocol::Result;
use crate::search::{Cost, Field, Heuristic};

/// Adds to a heuristic for each part of the goal that holds too soon.
pub(super) struct Agenda<'a> {
    heuristic: Box<dyn Heuristic + 'a>,
    parts: Vec<Part>,
    /// What it costs at least to undo a part and to bring it about again.
    penalty: Cost,
    budget: &'a Budget,
}

struct Part {
    field: Field,
    values: ValueSet,
    /// The parts that must not hold at the moment when this one comes about.
    later: Vec<usize>,
}

impl<'a> Agenda<'a> {
    /// The heuristic itself, if the goal's parts have no order.
    pub fn around(
        heuristic: Box<dyn Heuristic + 'a>,
        task: &Task,
        fields: &[Field],
        budget: &'a Budget,
    ) -> Result<Box<dyn Heuristic + 'a>> {
        let [goal] = &task.goals[..] else { return Ok(heuristic) };
        let part_of = |var: Var| goal.binary_search_by_key(&var, |&(var, _)| var).ok();
        // For each part, those that every operator so far which may bring it about has ruled out.
        let mut later: Vec<Option<Vec<usize>>> = vec![None; goal.len()];
        for operator in &task.operators {
            for (var, effect) in &operator.effects {
                budget.spend(1 + operator.needs.len() / 2)?;
                let Some(part) = part_of(*var) else { continue };
                if matches!(effect, Effect::Set(value) if !goal[part].1[*value]) {
                    continue;
                }
                let is_ruled_out = |&other: &usize| {
                    let (var, values) = &goal[other];
                    operator.effect(*var).is_none()
                        && need(&operator.needs, *var).is_some_and(|it| it.is_disjoint(values))
                };
                let needed =
                    || operator.needs.iter().filter_map(|&(var, _)| part_of(var)).collect();
                later[part].get_or_insert_with(needed).retain(is_ruled_out);
            }
        }
        if later.iter().flatten().all(Vec::is_empty) {
            return Ok(heuristic);
        }
        let part = |((var, values), later): (&(Var, ValueSet), Option<_>)| Part {
            field: fields[*var],
            values: values.clone(),
            later: later.unwrap_or_default(),
        };
        let parts = goal.iter().zip(later).map(part).collect();
        let penalty = 2 * task.operators.iter().map(|it| it.cost).min().unwrap_or(1);
        Ok(Box::new(Self { heuristic, parts, penalty, budget }))
    }
}

impl Heuristic for Agenda<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let Some(mut bound) = self.heuristic.bound(state)? else { return Ok(None) };
        let mut is_settled: Vec<bool> =
            self.parts.iter().map(|it| it.values[it.field.get(state) as usize]).collect();
        let mut unsettled: Vec<usize> =
            (0..is_settled.len()).filter(|&part| !is_settled[part]).collect();
        while let Some(part) = unsettled.pop() {
            self.budget.spend(1)?;
            for &later in &self.parts[part].later {
                if std::mem::take(&mut is_settled[later]) {
                    bound = bound.saturating_add(self.penalty);
                    unsettled.push(later);
                }
            }
        }
        Ok(Some(bound))
    }
}
