//! Iterative deepening: depth-first searches under a rising limit, which hold just one path.

use super::{Cost, Move, Path, Problem, Progress, Search, Successors};
use crate::budget::{Budget, Lease};
use crate::protocol::Result;

pub(crate) struct Deepening<'a> {
    problem: Problem<'a>,
    start: Option<Vec<u64>>,
    /// No path costs less. The pass in hand tries the states whose estimates are within it.
    limit: Cost,
    /// The least estimate that this pass has found too high.
    next_limit: Option<Cost>,
    untried: Vec<Untried>,
    /// The state of each, one after another.
    untried_states: Vec<u64>,
    moves: Vec<Move>,
    /// The states on the path, from the start.
    path_states: Vec<u64>,
    successors: Successors,
    most_held: usize,
    lease: Lease<'a>,
    budget: &'a Budget,
}

/// The end of a path that is yet to be tried.
struct Untried {
    length: usize,
    last_move: Option<Move>,
    cost: Cost,
}

impl<'a> Deepening<'a> {
    /// `least` is a cost that no path is below.
    pub fn new(mut problem: Problem<'a>, least: Cost, budget: &'a Budget) -> Result<Self> {
        let start = problem.space.start();
        let bound = start.as_ref().map(|it| problem.heuristic.bound(it)).transpose()?.flatten();
        Ok(Self {
            problem,
            start,
            limit: 0,
            next_limit: bound.map(|bound| bound.max(least)),
            untried: vec![],
            untried_states: vec![],
            moves: vec![],
            path_states: vec![],
            successors: Successors::default(),
            most_held: 0,
            lease: budget.lease(),
            budget,
        })
    }

    fn begin_pass(&mut self) -> Progress {
        let Some(start) = &self.start else {
            return Progress::Exhausted;
        };
        let Some(limit) = self.next_limit.take() else {
            return Progress::Exhausted;
        };
        self.limit = limit;
        self.untried.push(Untried { length: 0, last_move: None, cost: 0 });
        self.untried_states.extend(start);
        Progress::Going
    }

    /// Adds the moves from the end of the path that keep within the limit.
    fn expand(&mut self, end: &Untried, words: usize) -> Result<()> {
        self.budget.note_expansions(1);
        let Problem { space, heuristic } = &mut self.problem;
        let (earlier, state) = self.path_states.split_at(end.length * words);
        let parent = earlier.rchunks_exact(words).next();
        for (action, step, next) in self.successors.fill(&mut **space, state)? {
            self.budget.spend(words)?;
            let goes_back = parent.is_some_and(|it| it.iter().zip(next).all(|(a, b)| a == b));
            if goes_back || end.last_move.is_some_and(|last| space.is_out_of_order(last, action)) {
                continue;
            }
            let Some(bound) = heuristic.bound(next)? else { continue };
            let cost = super::checked_sum(end.cost, step)?;
            let estimate = cost.saturating_add(bound);
            if estimate > self.limit {
                self.next_limit = Some(self.next_limit.map_or(estimate, |it| it.min(estimate)));
            } else {
                self.untried.push(Untried {
                    length: end.length + 1,
                    last_move: Some(action),
                    cost,
                });
                self.untried_states.extend(next.iter().copied());
            }
        }
        let held = self.untried.len() + end.length;
        if held > self.most_held {
            // The lists double as they grow.
            self.lease.grow((held - self.most_held) * 2 * (size_of::<Untried>() + 8 * words))?;
            self.most_held = held;
        }
        Ok(())
    }
}

impl Search for Deepening<'_> {
    fn advance(&mut self) -> Result<Progress> {
        let Some(end) = self.untried.pop() else { return Ok(self.begin_pass()) };
        let words = self.start.as_ref().map_or(0, Vec::len);
        self.moves.truncate(end.length.saturating_sub(1));
        self.moves.extend(end.last_move);
        self.path_states.truncate(end.length * words);
        self.path_states.extend(self.untried_states.drain(self.untried.len() * words..));
        if self.problem.space.is_goal(&self.path_states[end.length * words..]) {
            return Ok(Progress::Found(Path { moves: self.moves.clone(), cost: end.cost }));
        }
        self.expand(&end, words)?;
        Ok(Progress::Going)
    }

    fn bound(&self) -> Cost {
        self.limit
    }
}
