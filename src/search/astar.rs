//! A*, which reopens a state when it finds a cheaper way there.

use super::queue::Queue;
use super::store::{Id, Store};
use super::{Cost, Heuristic, Path, Problem, Progress, Search, Successors};
use crate::budget::Budget;
use crate::protocol::Result;

/// A cheapest path. `None` is a proof that there is no path.
pub(crate) fn cheapest(problem: Problem<'_>, budget: &Budget) -> Result<Option<Path>> {
    let Some(mut search) = AStar::new(problem, budget)? else { return Ok(None) };
    search.next_goal(Cost::MAX)?.map(|goal| search.path_to(goal)).transpose()
}

/// With so many quarters, a hasty search all but ignores the cost so far.
pub(crate) const GREEDY: u32 = 80;

/// Some path, found by making the heuristic so many `quarters` as large. `None` is a proof that there is
/// no path.
pub(crate) fn hasty(problem: Problem<'_>, quarters: u32, budget: &Budget) -> Result<Option<Path>> {
    let heuristic = Box::new(Inflated { heuristic: problem.heuristic, quarters });
    let problem = Problem { heuristic, ..problem };
    let Some(mut search) = AStar::new(problem, budget)? else { return Ok(None) };
    search.reopens = false;
    search.next_goal(Cost::MAX)?.map(|goal| search.path_to(goal)).transpose()
}

struct Inflated<'a> {
    heuristic: Box<dyn Heuristic + 'a>,
    quarters: u32,
}

impl Heuristic for Inflated<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        Ok(self.heuristic.bound(state)?.map(|bound| bound.saturating_mul(self.quarters) / 4))
    }
}

pub(crate) struct AStar<'a> {
    pub(super) problem: Problem<'a>,
    pub(super) store: Store<'a>,
    pub(super) budget: &'a Budget,
    reopens: bool,
    /// The highest estimate of a state that [`Search::advance`] has taken.
    bound: Cost,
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
        let successors = Successors::default();
        Ok(Some(Self { problem, store, budget, reopens: true, bound: 0, queue, successors }))
    }

    /// The estimate of the state that is to be closed next.
    pub fn next_estimate(&self) -> Option<Cost> {
        self.queue.least()
    }

    /// Closes states in order of their estimates, up to `ceiling`, until one is a goal.
    pub(super) fn next_goal(&mut self, ceiling: Cost) -> Result<Option<Id>> {
        while let Some(id) = self.queue.pop(ceiling) {
            if self.visit(id)? {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }

    /// Closes a state. Gives whether it is a goal, and expands it if not.
    #[inline]
    fn visit(&mut self, id: Id) -> Result<bool> {
        // A state that was reached again more cheaply leaves its dearer entry behind.
        if self.store.is_closed(id) {
            return Ok(false);
        }
        self.store.close(id);
        if self.problem.space.is_goal(self.store.state(id)) {
            return Ok(true);
        }
        self.expand(id).map(|()| false)
    }

    fn expand(&mut self, parent: Id) -> Result<()> {
        let Self { problem, store, budget, queue, successors, reopens, .. } = self;
        budget.note_expansions(1);
        let so_far = store.cost(parent);
        for (_, step, state) in successors.fill(&mut *problem.space, store.state(parent))? {
            budget.spend(state.len())?;
            let cost = so_far.saturating_add(step);
            let known = store.find(state);
            if known.is_some_and(|id| store.cost(id) <= cost || !*reopens && store.is_closed(id)) {
                continue;
            }
            let Some(bound) = problem.heuristic.bound(state)? else { continue };
            super::checked_sum(so_far, step)?;
            let id = known.map_or_else(|| store.insert(state), Ok)?;
            store.reach(id, parent, cost);
            queue.push(id, cost, bound)?;
        }
        Ok(())
    }

    /// Moves are not stored: each is found again among its parent's.
    fn path_to(&mut self, goal: Id) -> Result<Path> {
        let mut states = self.store.way_back(goal);
        states.reverse();
        Path::through(&states, &mut *self.problem.space)
    }
}

impl Search for AStar<'_> {
    fn advance(&mut self) -> Result<Progress> {
        let Some(least) = self.queue.least() else { return Ok(Progress::Exhausted) };
        self.bound = self.bound.max(least);
        let id = self.queue.pop(least).expect("the queue has a state");
        Ok(if self.visit(id)? { Progress::Found(self.path_to(id)?) } else { Progress::Going })
    }

    fn bound(&self) -> Cost {
        self.bound
    }
}
