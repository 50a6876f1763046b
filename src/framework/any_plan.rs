//! Finds some plan quickly, and then better ones.
//!
//! Hasty searches, which trust their heuristic less and less, take turns with the search for a cheapest plan.
//! Each turn has twice the work of the last.

use super::{Plan, Verdict};
use crate::budget::Budget;
use crate::protocol::{Limit, Result, Stop};
use crate::search::GREEDY;

/// How many quarters of its heuristic each hasty search counts, in the order in which they are tried.
const QUARTERS: [u32; 6] = [GREEDY, 20, 12, 8, 6, 5];

/// Until there is a plan, so many of those are tried in each turn.
const OPENERS: usize = 2;

/// In looks at the clock: the work of the first turn, and of the last where patience is short.
const FIRST_TURN: u64 = 128;
const LAST_SHORT_TURN: u64 = 8192;

/// How long to go on once there is a plan.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Patience {
    /// For a fixed amount of work.
    Short,
    UntilLimit,
}

/// The two searches of a puzzle.
pub(crate) struct Searches<'s, 'a> {
    pub cheapest: &'s dyn Fn() -> Result<Verdict<'a>>,
    /// It takes the quarters for [`crate::search::hasty`].
    pub hasty: &'s dyn Fn(u32) -> Result<Verdict<'a>>,
}

impl<'a> Searches<'_, 'a> {
    /// The cheapest plan that is found. It is `unproved` unless none is cheaper.
    pub fn any_plan(&self, patience: Patience, budget: &Budget) -> Result<Verdict<'a>> {
        let mut best = None;
        match (take_turns(self, patience, &mut best, budget), best) {
            (Err(Stop::Limit(limit)), Some(plan)) => Ok(Ok(Plan { unproved: Some(limit), ..plan })),
            (outcome, _) => outcome,
        }
    }
}

/// Keeps the best plan so far in `best`.
fn take_turns<'a>(
    searches: &Searches<'_, 'a>,
    patience: Patience,
    best: &mut Option<Plan<'a>>,
    budget: &Budget,
) -> Result<Verdict<'a>> {
    let mut untried = QUARTERS.to_vec();
    let mut work = FIRST_TURN;
    loop {
        let is_last = untried.is_empty();
        let allowed = if !is_last {
            work / 2
        } else if patience == Patience::Short && best.is_some() {
            2 * LAST_SHORT_TURN
        } else {
            u64::MAX
        };
        match budget.unless_out_of_memory(budget.within(allowed, searches.cheapest))? {
            Some(Some(Ok(plan))) if plan.unproved.is_some() && !is_last => keep(plan, best),
            Some(Some(verdict)) => return Ok(verdict),
            None if is_last => return Err(Limit::Memory.into()),
            Some(None) if is_last => return Err(Limit::Work.into()),
            _ => {}
        }
        let mut next = 0;
        while next < untried.len() && next < if best.is_some() { 1 } else { OPENERS } {
            let outcome = budget.within(work, || (searches.hasty)(untried[next]));
            match budget.unless_out_of_memory(outcome)? {
                Some(Some(Err(proof))) => return Ok(Err(proof)),
                Some(Some(Ok(plan))) => {
                    keep(plan, best);
                    untried.drain(..=next);
                    next = 0;
                }
                Some(None) => next += 1,
                None => {
                    untried.remove(next);
                }
            }
        }
        if best.is_some() && patience == Patience::Short && work >= LAST_SHORT_TURN {
            return Err(Limit::Work.into());
        }
        work = work.saturating_mul(2);
    }
}

fn keep<'a>(plan: Plan<'a>, best: &mut Option<Plan<'a>>) {
    if best.as_ref().is_none_or(|best| plan.cost < best.cost) {
        *best = Some(plan);
    }
}
