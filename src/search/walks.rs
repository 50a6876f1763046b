//! Lists ways to a goal by their number of moves, the shortest first, dear ones included.

use std::ops::{ControlFlow, RangeInclusive};

use super::{Move, Problem, Successors};
use crate::budget::Budget;
use crate::ordered::IndexSet;
use crate::protocol::Result;

const BYTES_PER_FRAME: usize = 128;

/// Which walks to list. Every move must cost 1.
pub(crate) struct Walks<'a> {
    pub lengths: RangeInclusive<usize>,
    /// Whether a walk may pass through a state twice.
    pub may_loop: bool,
    /// Whether a move may come after so many others.
    pub allows: &'a dyn Fn(usize, Move) -> bool,
}

/// A move that is yet to be tried, after `depth` others.
struct Untried {
    depth: usize,
    action: Move,
    state: Vec<u64>,
}

impl Walks<'_> {
    /// Deepens by a move at a time. The heuristic cuts off what cannot end in time, so with an
    /// exact one the work is in step with the walks found.
    pub fn each(
        &self,
        mut problem: Problem<'_>,
        budget: &Budget,
        visit: &mut dyn FnMut(&[Move]) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let Some(start) = problem.space.start() else { return Ok(()) };
        let Some(least) = problem.heuristic.bound(&start)? else { return Ok(()) };
        for length in (least as usize).max(*self.lengths.start())..=*self.lengths.end() {
            if !self.of_length(length, &start, &mut problem, budget, visit)? {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether to go on: `visit` wants more, and a longer walk may exist.
    fn of_length(
        &self,
        length: usize,
        start: &[u64],
        Problem { space, heuristic }: &mut Problem<'_>,
        budget: &Budget,
        visit: &mut dyn FnMut(&[Move]) -> Result<ControlFlow<()>>,
    ) -> Result<bool> {
        let mut lease = budget.lease();
        let frame = BYTES_PER_FRAME + size_of_val(start);
        let mut moves = vec![];
        let mut passed = IndexSet::<Vec<u64>>::default();
        let mut untried = vec![];
        let mut successors = Successors::default();
        let mut state = start.to_vec();
        let mut was_cut = false;
        let mut most_frames = 0;
        loop {
            let is_goal = space.is_goal(&state);
            if is_goal && moves.len() == length && visit(&moves)?.is_break() {
                return Ok(false);
            }
            if self.may_loop || !is_goal {
                let depth = moves.len();
                let first = untried.len();
                for (action, _, next) in successors.fill(&mut **space, &state)? {
                    budget.spend(next.len())?;
                    if !(self.allows)(depth, action) || passed.contains(next) {
                        continue;
                    }
                    match heuristic.bound(next)? {
                        Some(bound) if depth + 1 + bound as usize > length => was_cut = true,
                        Some(_) => untried.push(Untried { depth, action, state: next.to_vec() }),
                        None => {}
                    }
                }
                untried[first..].reverse();
            }
            if !self.may_loop {
                passed.insert(state);
            }
            let frames = untried.len() + moves.len();
            lease.grow(frames.saturating_sub(most_frames) * frame)?;
            most_frames = most_frames.max(frames);

            let Some(next) = untried.pop() else { return Ok(was_cut) };
            moves.truncate(next.depth);
            passed.truncate(next.depth + 1);
            moves.push(next.action);
            state = next.state;
        }
    }
}
