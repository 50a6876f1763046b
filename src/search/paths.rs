//! Counts and lists every cheapest path.
//!
//! Once A* has closed every state whose estimate is within the least cost, each state on a
//! cheapest path is stored with its true cost. The cheapest paths are then exactly those that
//! reach a goal by tight moves: moves that cost the difference between two stored costs.

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::Zero;

use super::astar::AStar;
use super::store::Id;
use super::{Cost, Move, Path, Problem, Successors};
use crate::budget::{Budget, Lease};
use crate::protocol::Result;

const BYTES_PER_COUNT: usize = 96;

/// All the cheapest paths of a problem that has one.
pub(crate) struct Paths<'a> {
    search: AStar<'a>,
    cost: Cost,
    /// For each state on a cheapest path, the number of ways to finish.
    ways: HashMap<Id, BigUint>,
    /// The moves that listing has yet to try, each with the number of moves before it.
    untried: Vec<(usize, Option<Move>, Id)>,
    moves: Vec<Move>,
    successors: Successors,
    lease: Lease<'a>,
}

impl<'a> Paths<'a> {
    /// `None` is a proof that there is no path.
    pub fn new(problem: Problem<'a>, budget: &'a Budget) -> Result<Option<Self>> {
        let Some(mut search) = AStar::new(problem, budget)? else { return Ok(None) };
        let Some(first) = search.next_goal(Cost::MAX)? else { return Ok(None) };
        let cost = search.store.cost(first);
        let mut paths = Self {
            search,
            cost,
            ways: HashMap::new(),
            untried: vec![(0, None, 0)],
            moves: vec![],
            successors: Successors::default(),
            lease: budget.lease(),
        };
        let mut goal = Some(first);
        while let Some(id) = goal {
            paths.record(id, 1u8.into())?;
            goal = paths.search.next_goal(cost)?;
        }
        paths.count_ways()?;
        Ok(Some(paths))
    }

    /// Every move costs something, so going from dear states to cheap ones meets each state
    /// after all that it leads to.
    fn count_ways(&mut self) -> Result<()> {
        let AStar { store, budget, .. } = &self.search;
        let mut by_cost = std::collections::BTreeMap::<Cost, Vec<Id>>::new();
        for id in store.ids().filter(|&id| store.is_closed(id) && store.cost(id) < self.cost) {
            budget.spend(1)?;
            self.lease.grow(2 * size_of::<Id>())?;
            by_cost.entry(store.cost(id)).or_default().push(id);
        }
        for id in by_cost.into_values().rev().flatten() {
            let ways: BigUint = self.onward(id)?.iter().map(|(_, next)| &self.ways[next]).sum();
            if !ways.is_zero() {
                self.record(id, ways)?;
            }
        }
        Ok(())
    }

    fn record(&mut self, id: Id, ways: BigUint) -> Result<()> {
        self.lease.grow(BYTES_PER_COUNT + ways.bits() as usize / 8)?;
        self.ways.insert(id, ways);
        Ok(())
    }

    /// The tight moves from a state to those known to lie on a cheapest path.
    fn onward(&mut self, id: Id) -> Result<Vec<(Move, Id)>> {
        let AStar { problem, store, budget, .. } = &mut self.search;
        let mut onward = vec![];
        for (action, step, state) in self.successors.fill(&mut *problem.space, store.state(id))? {
            budget.spend(state.len())?;
            let tight = |&next: &Id| store.cost(id).saturating_add(step) == store.cost(next);
            let next = store.find(state).filter(tight).filter(|it| self.ways.contains_key(it));
            onward.extend(next.map(|next| (action, next)));
        }
        Ok(onward)
    }

    pub fn count(&self) -> BigUint {
        self.ways[&0].clone()
    }

    /// The next path, in the order in which the space gives its moves.
    pub fn next(&mut self) -> Result<Option<Path>> {
        while let Some((before, action, id)) = self.untried.pop() {
            self.moves.truncate(before);
            self.moves.extend(action);
            if self.search.store.cost(id) == self.cost {
                return Ok(Some(Path { moves: self.moves.clone(), cost: self.cost }));
            }
            let onward = self.onward(id)?.into_iter().rev();
            self.untried
                .extend(onward.map(|(action, next)| (self.moves.len(), Some(action), next)));
        }
        Ok(None)
    }
}
