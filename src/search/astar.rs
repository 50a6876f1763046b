//! A*, which reopens a state when it finds a cheaper way there.

use super::queue::Queue;
use super::store::{Id, MAX_COST, Store};
use super::{Cost, Path, Problem, Successors};
use crate::budget::Budget;
use crate::protocol::{Error, Result, Source};
use crate::wording::grouped;

/// A cheapest path. `None` is a proof that there is no path.
pub(crate) fn cheapest(problem: Problem<'_>, budget: &Budget) -> Result<Option<Path>> {
    let Some(mut search) = AStar::new(problem, budget)? else { return Ok(None) };
    search.next_goal(Cost::MAX)?.map(|goal| search.path_to(goal)).transpose()
}

pub(super) struct AStar<'a> {
    pub problem: Problem<'a>,
    pub store: Store<'a>,
    pub budget: &'a Budget,
    queue: Queue<'a>,
    successors: Successors,
}

impl<'a> AStar<'a> {
    /// `None` if the start breaks a rule.
    pub fn new(mut problem: Problem<'a>, budget: &'a Budget) -> Result<Option<Self>> {
        budget.note_expansions(0);
        let Some(start) = problem.space.start() else { return Ok(None) };
        let mut store = Store::new(start.len(), budget.lease());
        let mut queue = Queue::new(budget.lease());
        let id = store.insert(&start)?;
        if let Some(bound) = problem.heuristic.bound(&start)? {
            queue.push(id, 0, bound)?;
        }
        Ok(Some(Self { problem, store, budget, queue, successors: Successors::default() }))
    }

    /// Closes states in order of their estimates, up to `ceiling`, until one is a goal.
    pub fn next_goal(&mut self, ceiling: Cost) -> Result<Option<Id>> {
        while let Some(id) = self.queue.pop(ceiling) {
            // A state that was reached again more cheaply leaves its dearer entry behind.
            if self.store.is_closed(id) {
                continue;
            }
            self.store.close(id);
            if self.problem.space.is_goal(self.store.state(id)) {
                return Ok(Some(id));
            }
            self.expand(id)?;
        }
        Ok(None)
    }

    fn expand(&mut self, parent: Id) -> Result<()> {
        let Self { problem, store, budget, queue, successors } = self;
        budget.note_expansions(1);
        let so_far = store.cost(parent);
        for (_, step, state) in successors.fill(&mut *problem.space, store.state(parent))? {
            budget.spend(state.len())?;
            let cost = so_far.saturating_add(step);
            let known = store.find(state);
            if known.is_some_and(|id| store.cost(id) <= cost) {
                continue;
            }
            let Some(bound) = problem.heuristic.bound(state)? else { continue };
            if cost > MAX_COST {
                let message = format!("a path may cost at most {}", grouped(MAX_COST));
                return Err(Error::new(Source::Puzzle, message).into());
            }
            let id = known.map_or_else(|| store.insert(state), Ok)?;
            store.reach(id, parent, cost);
            queue.push(id, cost, bound)?;
        }
        Ok(())
    }

    /// Moves are not stored: each is found again among its parent's.
    pub fn path_to(&mut self, goal: Id) -> Result<Path> {
        let Self { problem, store, successors, .. } = self;
        let (mut moves, mut id) = (vec![], goal);
        while id != 0 {
            let parent = store.parent(id);
            let from_parent = successors.fill(&mut *problem.space, store.state(parent))?;
            let ways = from_parent.filter(|&(_, _, next)| next == store.state(id));
            let (action, ..) = ways.min_by_key(|&(_, cost, _)| cost).expect("a move led here");
            moves.push(action);
            id = parent;
        }
        moves.reverse();
        Ok(Path { moves, cost: store.cost(goal) })
    }
}
