//! The search engine: finds the cheapest moves from a start to a goal.
//!
//! A [`Space`] defines single moves on states packed into words, and a [`Heuristic`] bounds the
//! cost still to come. [`cheapest`] runs A*; [`Paths`] counts and lists every cheapest path. Each
//! [`Search`] finds a cheapest path a step at a time, so that a caller can try several.

mod astar;
mod beam;
mod both_ends;
mod deepening;
mod packing;
mod paths;
mod queue;
mod store;
mod survey;
#[cfg(test)]
mod tests;
mod walks;

pub(crate) use astar::{AStar, GREEDY, cheapest, hasty};
pub(crate) use beam::{Preference, beam};
pub(crate) use both_ends::BothEnds;
pub(crate) use deepening::Deepening;
pub(crate) use packing::{Field, Layout, ones};
pub(crate) use paths::Paths;
pub(crate) use survey::{AtGoal, Survey};
pub(crate) use walks::Walks;

use crate::budget::Budget;
use crate::protocol::{Error, Result, Source};
use crate::wording::grouped;

pub(crate) type Cost = u32;

/// A move, numbered as its space sees fit. The moves from one state have different numbers.
pub(crate) type Move = u32;

/// States, and the moves between them. All of a space's states have the same number of words.
pub(crate) trait Space {
    /// The first state, or `None` if it breaks a rule.
    fn start(&mut self) -> Option<Vec<u64>>;

    /// A path ends at the first goal that it reaches.
    fn is_goal(&self, state: &[u64]) -> bool;

    /// Adds each legal move from `state` to `out`, in an order that depends on the state alone.
    fn moves(&mut self, state: &[u64], out: &mut Successors) -> Result<()>;

    /// Whether `second` could always have come before `first`, to the same effect, and has the lower
    /// number. A search that keeps no states need not try that order.
    fn is_out_of_order(&self, _first: Move, _second: Move) -> bool {
        false
    }
}

/// A lower bound on the cost from a state to a goal.
///
/// It must be admissible: never above the true cost. It need not be consistent.
pub(crate) trait Heuristic {
    /// `None` claims that no goal can be reached.
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>>;
}

/// The heuristic that knows nothing, which turns A* into uniform-cost search.
pub(crate) struct Blind;

impl Heuristic for Blind {
    fn bound(&mut self, _: &[u64]) -> Result<Option<Cost>> {
        Ok(Some(0))
    }
}

/// What to search, and with which guide.
pub(crate) struct Problem<'a> {
    pub space: Box<dyn Space + 'a>,
    pub heuristic: Box<dyn Heuristic + 'a>,
}

/// Moves from the start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Path {
    pub moves: Vec<Move>,
    pub cost: Cost,
}

impl Path {
    /// The cheapest move from each of some states to the next.
    fn through(states: &[&[u64]], space: &mut dyn Space) -> Result<Self> {
        let mut path = Self { moves: vec![], cost: 0 };
        let mut successors = Successors::default();
        for pair in states.windows(2) {
            let ways = successors.fill(space, pair[0])?.filter(|&(.., next)| next == pair[1]);
            let (action, cost, _) = ways.min_by_key(|&(_, cost, _)| cost).expect("a move led here");
            path.moves.push(action);
            path.cost += cost;
        }
        Ok(path)
    }
}

/// A search for a cheapest path.
pub(crate) trait Search {
    /// Expands at most one state.
    fn advance(&mut self) -> Result<Progress>;

    /// It has proved that no path costs less.
    fn bound(&self) -> Cost;
}

pub(crate) enum Progress {
    Going,
    Found(Path),
    /// It is proved that there is no path.
    Exhausted,
}

/// The cost of a path and one more step, unless that is too dear to store.
#[inline]
fn checked_sum(cost: Cost, step: Cost) -> Result<Cost> {
    match cost.saturating_add(step) {
        sum @ ..=store::MAX_COST => Ok(sum),
        _ => {
            let message = format!("a path may cost at most {}", grouped(store::MAX_COST));
            Err(Error::new(Source::Puzzle, message).into())
        }
    }
}

/// The moves from one state, and where they lead.
#[derive(Default)]
pub(crate) struct Successors {
    moves: Vec<(Move, Cost)>,
    states: Vec<u64>,
}

impl Successors {
    /// Adds a move that costs at least 1. Returns a copy of `from`, for the move to change.
    #[inline]
    pub fn add(&mut self, from: &[u64], action: Move, cost: Cost) -> &mut [u64] {
        debug_assert!(cost >= 1);
        self.moves.push((action, cost));
        let start = self.states.len();
        self.states.extend(from.iter().copied());
        &mut self.states[start..]
    }

    /// For a space whose states may be both large and many: call this before adding one.
    #[inline]
    pub fn make_room(&self, words: usize, budget: &Budget) -> Result<()> {
        budget.make_room_in(&self.states, words)
    }

    /// Replaces the contents with the moves from `state`.
    pub fn fill(
        &mut self,
        space: &mut dyn Space,
        state: &[u64],
    ) -> Result<impl Iterator<Item = (Move, Cost, &[u64])> + Clone + use<'_>> {
        self.moves.clear();
        self.states.clear();
        space.moves(state, self)?;
        let states = self.states.chunks_exact(state.len());
        Ok(self.moves.iter().zip(states).map(|(&(action, cost), next)| (action, cost, next)))
    }
}
