//! The family of puzzles that ask for values. A kind implements one trait for each job.

mod explaining;
mod playing;
mod solving;
mod suggesting;

use super::{Checking, DataSetPuzzle};
pub(crate) use explaining::{Claim, Explaining, LinkingVerb, Mark, Partner};
pub(crate) use playing::Playing;
pub(crate) use solving::{Answers, Exported, Solving, UnusedLemmas};
pub(crate) use suggesting::{Suggesting, Suggestion, suggest_facts};

/// Asks for values that satisfy rules. Whatever does all of the jobs is one.
pub(crate) trait ConstraintPuzzle:
    Solving + Checking + Explaining + Playing + Suggesting + DataSetPuzzle
{
}

impl<P> ConstraintPuzzle for P where
    P: Solving + Checking + Explaining + Playing + Suggesting + DataSetPuzzle
{
}
