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
            Self::OneRule => 3.0,
            // A pattern is high on the ladder as it must be learnt. Once it is, it is soon seen.
            Self::Network | Self::Pattern => 4.0,
            Self::TwoRules => 12.0,
            Self::Pairs => 32.0,
            Self::Supposition => 48.0,
            Self::Sets => 64.0,
            Self::Search => 4096.0,
        }
    }
}

/// A supposition takes its rank's effort for each of its steps.
fn effort(step: &Deduction) -> f64 {
    let steps = if let Technique::Supposition(links) = step.technique { links + 1 } else { 1 };
    step.technique.rank().effort() * steps as f64
}

pub(crate) fn score(steps: &[Deduction]) -> Score {
    let hardest = steps.iter().map(effort).fold(1.0, f64::max);
    let cost: f64 = steps.iter().map(|step| effort(step) / step.open).sum();
    // The 1 keeps the scores of the very easiest puzzles apart, and above 0.
    Score::new((hardest * (1.0 + cost)).log2() / 2.0)
}
