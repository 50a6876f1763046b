//! The family of puzzles that ask for an expression. A kind implements one trait for each job.

use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};

use super::{Checking, DataSetPuzzle, Turn};
use crate::budget::Budget;
use crate::picture::Scene;
use crate::protocol::{Reply, Result};
use crate::text::Text;

/// Asks for an expression. Whatever does all of the jobs is one.
pub(crate) trait ExpressionPuzzle:
    Calculating + Checking + Narrating + Combining + DataSetPuzzle
{
}

impl<P> ExpressionPuzzle for P where
    P: Calculating + Checking + Narrating + Combining + DataSetPuzzle
{
}

/// Finds expressions. Neither engine serves for that, so it brings its own mathematics.
pub(crate) trait Calculating {
    fn solve(&self, budget: &Budget) -> Result<Attempt>;

    /// Passes on every answer, until `take` has had enough.
    fn list(&self, budget: &Budget, take: Take<'_>) -> Result<()>;

    /// A number, and what it is the number of.
    fn count(&self, budget: &Budget) -> Result<(BigUint, &'static str)>;
}

/// Tells an expression as steps.
pub(crate) trait Narrating {
    /// The steps and the difficulty; or, for work in progress, a hint.
    fn explain(&self, work: Option<Text<'_>>, budget: &Budget) -> Result<Reply>;
}

/// Shows the numbers, and lets a player combine them.
pub(crate) trait Combining {
    fn play(&self, work: Text<'_>, action: Option<Text<'_>>, budget: &Budget) -> Result<Turn>;

    /// The puzzle, with an answer that need not be right.
    fn scene(&self, answer: Option<Text<'_>>, budget: &Budget) -> Result<Scene>;
}

pub(crate) type Take<'t> = &'t mut dyn FnMut(String) -> Result<ControlFlow<()>>;

pub(crate) enum Attempt {
    Solved {
        answer: String,
        summary: String,
    },
    /// That is proved. The search for the nearest value may still have been cut short.
    Impossible(Result<Option<BigInt>>),
}
