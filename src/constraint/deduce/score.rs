//! How hard a puzzle is, from the steps that it needs.
//!
//! Each rank has an *effort*: how long a person takes to find one given step of it. With several steps
//! open they find one sooner, so a step costs its effort divided by how many were open. The score is the
//! logarithm, to base 2, of the geometric mean of the greatest effort and the whole cost. One point more
//! is twice as hard.

use super::{Deduction, Rank, Technique};
use crate::protocol::Score;

impl Rank {
    pub(super) fn effort(self) -> f64 {
        match self {
            Self::Glance => 1.0,
            Self::Single => 2.0,
            Self::OneRule | Self::Pattern => 3.0,
            Self::WholeBoard => 4.0,
            Self::TwoRules | Self::Supposition => 12.0,
            Self::Pairs => 32.0,
            Self::Sets => 64.0,
            Self::Search => 5000.0,
        }
    }
}

/// Each step of a supposition must be held in mind beside those before it, of which a person can hold so many.
const HELD_IN_MIND: usize = 5;

/// So many open unknowns are taken to need one search.
const UNKNOWNS_FOR_SEARCH: f64 = 16.0;

/// Even a small puzzle's steps cost about this much in all.
const LEAST_COST: f64 = 12.0;

/// It is rare for more of a puzzle's hardest steps than this to be open at once.
const MOST_OPEN: f64 = 2.0;

impl Technique {
    fn effort(self) -> f64 {
        let steps = if let Self::Supposition(links) = self { links + 1 } else { 1 };
        self.rank().effort() * (steps * steps.min(HELD_IN_MIND)) as f64
    }

    /// About the lowest score of a puzzle that needs it.
    pub fn least_score(self) -> f64 {
        of(self.effort(), LEAST_COST.max(self.effort() / MOST_OPEN)).into()
    }
}

impl Deduction {
    pub fn cost(&self) -> f64 {
        self.technique.effort() / self.open
    }
}

pub(super) fn of_steps(steps: &[Deduction]) -> Score {
    let hardest = steps.iter().map(|step| step.technique.effort()).fold(1.0, f64::max);
    of(hardest, steps.iter().map(Deduction::cost).sum())
}

/// Where single suppositions do not reach the end, all that counts is how much they leave open.
pub(super) fn of_unknowns_left(open: usize) -> Score {
    let effort = Rank::Search.effort();
    of(effort, effort * (1.0 + open as f64 / UNKNOWNS_FOR_SEARCH))
}

fn of(hardest: f64, cost: f64) -> Score {
    // The 1 keeps the scores of the very easiest puzzles apart, and above 0.
    Score::new((hardest * (1.0 + cost)).log2() / 2.0)
}
