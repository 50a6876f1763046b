//! The states round some first ones, each with the cost of winning from it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::store::{Id, Store};
use super::{Cost, Space, Successors};
use crate::budget::Budget;
use crate::protocol::Result;

pub(crate) struct Survey<'a> {
    store: Store<'a>,
    /// By id.
    to_goal: Vec<Option<Cost>>,
    /// Whether it has every state that can be reached. If not, it may have missed cheaper ways to win.
    pub is_whole: bool,
}

/// Whether a survey makes the moves from a goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AtGoal {
    Stop,
    GoOn,
}

/// A move.
struct Arc {
    to: Id,
    from: Id,
    cost: Cost,
}

impl<'a> Survey<'a> {
    /// Spreads from at least one state, until it has expanded `most_states`.
    pub fn new(
        space: &mut dyn Space,
        first_states: &[Vec<u64>],
        most_states: usize,
        at_goal: AtGoal,
        budget: &'a Budget,
    ) -> Result<Self> {
        let mut store = Store::new(first_states[0].len(), budget.lease());
        for state in first_states {
            store.find(state).map_or_else(|| store.insert(state), Ok)?;
        }
        let mut lease = budget.lease();
        let mut arcs = vec![];
        let mut successors = Successors::default();
        let mut from = 0;
        while store.ids().contains(&from) && (from as usize) < most_states {
            if at_goal == AtGoal::Stop && space.is_goal(store.state(from)) {
                from += 1;
                continue;
            }
            for (_, cost, state) in successors.fill(space, store.state(from))? {
                budget.spend(4 + state.len())?;
                lease.grow(3 * size_of::<Arc>())?;
                let to = store.find(state).map_or_else(|| store.insert(state), Ok)?;
                arcs.push(Arc { to, from, cost });
            }
            from += 1;
        }
        let is_whole = !store.ids().contains(&from);
        let goals = store.ids().filter(|&id| space.is_goal(store.state(id))).collect();
        let to_goal = costs_to(goals, arcs, store.ids().len(), budget)?;
        Ok(Self { store, to_goal, is_whole })
    }

    pub fn len(&self) -> usize {
        self.to_goal.len()
    }

    /// Each state from which a way to win was seen, and what that costs.
    pub fn winnable(&self) -> impl Iterator<Item = (&[u64], Cost)> + Clone {
        self.store.ids().filter_map(|id| Some((self.store.state(id), self.to_goal[id as usize]?)))
    }
}

/// Dijkstra's method, backwards.
fn costs_to(
    goals: Vec<Id>,
    arcs: Vec<Arc>,
    states: usize,
    budget: &Budget,
) -> Result<Vec<Option<Cost>>> {
    budget.make_room(32 * states + 4 * arcs.len())?;
    // The arcs into each state are chained, the last first.
    let mut last_into = vec![None; states];
    let mut earlier = Vec::with_capacity(arcs.len());
    for (number, arc) in (0u32..).zip(&arcs) {
        budget.spend(1)?;
        earlier.push(last_into[arc.to as usize].replace(number));
    }
    let mut costs = vec![None; states];
    let mut open: BinaryHeap<_> = goals.into_iter().map(|id| Reverse((0, id))).collect();
    while let Some(Reverse((cost, id))) = open.pop() {
        if costs[id as usize].is_some() {
            continue;
        }
        costs[id as usize] = Some(cost);
        for number in std::iter::successors(last_into[id as usize], |&it| earlier[it as usize]) {
            budget.spend(4)?;
            let arc = &arcs[number as usize];
            if costs[arc.from as usize].is_none() {
                open.push(Reverse((super::checked_sum(cost, arc.cost)?, arc.from)));
            }
        }
    }
    Ok(costs)
}
