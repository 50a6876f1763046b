//! Drafts a puzzle of moves by scrambling its goal.

use hashbrown::HashSet;

use crate::framework::Order;
use crate::grid::Grid;
use crate::protocol::{Error, Result, Source};
use crate::rules::instance::Instance;
use crate::rules::moves::MoveSpace;
use crate::search::{Space, Successors};

const MOST_STATES: usize = 300_000;

/// A position some moves from the goal. Moves need not be reversible, as the draft is solved anyway.
pub(super) fn scramble(mut instance: Instance, order: &mut Order<'_>) -> Result<Option<String>> {
    let goal = MoveSpace::new(&instance, order.budget)?.goal_values().ok_or_else(|| {
        Error::new(Source::Option, "only a goal that gives every cell its value can be scrambled")
    })?;
    instance.start = goal.into_iter().map(Some).collect();
    let mut move_space = MoveSpace::new(&instance, order.budget)?;
    let mut successors = Successors::default();
    let distance = super::lengths(&instance.program, order)?.end - 1;
    let mut layer: Vec<Vec<u64>> = move_space.start().into_iter().collect();
    let mut seen: HashSet<Vec<u64>> = layer.iter().cloned().collect();
    let mut lease = order.budget.lease();
    for _ in 0..distance {
        let mut next = vec![];
        for state in layer.iter().take(MOST_STATES / 4) {
            for (.., successor) in successors.fill(&mut move_space, state)? {
                if seen.insert(successor.to_vec()) {
                    next.push(successor.to_vec());
                }
            }
        }
        lease.grow(next.iter().map(|it| 96 + 2 * size_of_val(&it[..])).sum())?;
        layer = next;
    }
    if layer.is_empty() {
        return Ok(None);
    }
    let values = move_space.values(&layer[order.below(layer.len())]);
    let Some(symbols) = instance.symbols(&values) else { return Ok(None) };
    let mut cells = symbols.values().to_vec();
    // Two cells are drawn even if they stay: a seed's later drafts depend on that.
    let picked = order.some(2, cells.len());
    if order.is_unsolvable
        && let [a, b] = picked[..]
    {
        cells.swap(a, b);
    }
    Ok(Some(Grid::new(symbols.width(), cells).write_words()))
}
