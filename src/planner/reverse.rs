//! Operators that undo others.

use super::task::{Effect, Needs, Operator, Value, Var, allowed, need, only, set_of};
use crate::budget::Budget;
use crate::protocol::{Limit, Result};

/// With more than this, the work gives up.
pub(super) const MOST_OPERATORS: usize = 50_000;

/// For each way to come to a state by one of `operators`, an operator that goes back. Tests are passed over.
pub(super) fn reversed(
    operators: &[Operator],
    sizes: &[usize],
    budget: &Budget,
) -> Result<Vec<Operator>> {
    let mut undoings = vec![];
    let mut waiting: Vec<Operator> = operators.iter().rev().cloned().collect();
    while let Some(operator) = waiting.pop() {
        budget.spend(16 + 4 * operator.needs.len())?;
        match operator.involved().into_iter().find(|&var| is_lost(&operator, var, sizes[var])) {
            Some(var) => waiting.extend(operator.cases_by(var, sizes)),
            None => undoings.extend(undoing(&operator, sizes)),
        }
        if undoings.len() + waiting.len() > MOST_OPERATORS {
            return Err(Limit::Work.into());
        }
    }
    Ok(undoings)
}

/// Whether a variable's old value is neither known nor kept in just one place.
fn is_lost(operator: &Operator, var: Var, size: usize) -> bool {
    let values = allowed(&operator.needs, var, size);
    let followers: Vec<_> = operator.followers(var).collect();
    if values.clone().count() == 1 {
        return false;
    }
    match followers[..] {
        [(_, table)] if operator.effect(var).is_some() => {
            !itertools::Itertools::all_unique(&mut values.map(|value| table[value]))
        }
        _ => true,
    }
}

fn undoing(operator: &Operator, sizes: &[usize]) -> Option<Operator> {
    let mut needs: Needs = operator.needs.clone();
    needs.retain(|&(var, _)| operator.effect(var).is_none());
    let mut effects = vec![];
    for (target, effect) in &operator.effects {
        if let Some(old) = need(&operator.needs, *target).and_then(only) {
            effects.push((*target, Effect::Set(old)));
        }
        match effect {
            Effect::Set(value) => needs.push((*target, set_of(sizes[*target], [*value]))),
            Effect::Follow(source, table) => {
                let values = allowed(&operator.needs, *source, table.len());
                let mut back: Vec<Value> = vec![0; sizes[*target]];
                for old in values.clone() {
                    back[table[old]] = old;
                }
                needs.push((*target, set_of(sizes[*target], values.map(|old| table[old]))));
                effects.push((*source, Effect::Follow(*target, back.into())));
            }
        }
    }
    Operator { action: operator.action, cost: operator.cost, needs, test: None, effects }
        .tidied(sizes)
}
