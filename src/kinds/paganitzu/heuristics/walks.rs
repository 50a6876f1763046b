//! Distances in a maze that has no stones and no fire.

use std::collections::VecDeque;
use std::rc::Rc;

use super::super::STEP_COST;
use super::super::floor::{Floor, Spot};
use super::FAR;
use crate::budget::{Budget, Lease};
use crate::protocol::Result;
use crate::search::Cost;

/// The costs of the shortest walks that pass no wall, snake or closed exit.
pub(super) struct Walks<'b> {
    pub floor: Rc<Floor<'b>>,
    pub to_exit: Vec<Cost>,
    /// By spot, then by key.
    to_keys: Vec<Cost>,
    pub budget: &'b Budget,
    pub lease: Lease<'b>,
}

impl<'b> Walks<'b> {
    /// `open` says, by spot, where walks may go.
    pub fn new(floor: Rc<Floor<'b>>, open: &[bool], budget: &'b Budget) -> Result<Self> {
        let spots = floor.spots.len();
        let keys = floor.keys.len();
        let mut lease = budget.lease();
        lease.grow(spots.saturating_mul(keys + 1).saturating_mul(size_of::<Cost>()))?;
        let exits = (0..spots as Spot).filter(|&spot| floor.spot(spot).is_exit);
        let to_exit = flood(&floor, open, exits.collect(), budget)?;
        let mut to_keys = vec![0; spots * keys];
        for (key, &spot) in floor.keys.iter().enumerate() {
            for (spot, cost) in flood(&floor, open, [spot].into(), budget)?.into_iter().enumerate()
            {
                budget.spend(1)?;
                to_keys[spot * keys + key] = cost;
            }
        }
        Ok(Self { floor, to_exit, to_keys, budget, lease })
    }

    #[inline]
    pub fn keys_from(&self, spot: Spot) -> &[Cost] {
        let keys = self.floor.keys.len();
        &self.to_keys[spot as usize * keys..][..keys]
    }

    pub fn exit_from_key(&self, key: usize) -> Cost {
        self.to_exit[self.floor.keys[key] as usize]
    }

    /// Al must walk to each key that is left, and from there to an exit.
    pub fn through_farthest_key(&self, state: &[u64]) -> Cost {
        let al = self.floor.al(state);
        let through = |key: usize| self.keys_from(al)[key].saturating_add(self.exit_from_key(key));
        self.floor.keys_left(state).map(through).max().unwrap_or(self.to_exit[al as usize])
    }
}

/// By spot, the cost of the shortest walk to one of the spots in `queue`.
pub(super) fn flood(
    floor: &Floor<'_>,
    open: &[bool],
    mut queue: VecDeque<Spot>,
    budget: &Budget,
) -> Result<Vec<Cost>> {
    let mut costs = vec![FAR; floor.spots.len()];
    queue.retain(|&spot| open[spot as usize]);
    for &spot in &queue {
        costs[spot as usize] = 0;
    }
    while let Some(spot) = queue.pop_front() {
        budget.spend(1)?;
        for (_, next) in floor.around(spot) {
            if open[next as usize] && costs[next as usize] == FAR && !floor.spot(next).is_exit {
                costs[next as usize] = costs[spot as usize] + STEP_COST;
                queue.push_back(next);
            }
        }
    }
    Ok(costs)
}
