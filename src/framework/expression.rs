//! The family of puzzles that ask for an expression.

use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};

use super::{DataSetPuzzle, Turn};
use crate::budget::Budget;
use crate::picture::Scene;
use crate::protocol::{Reason, Reply, Result};
use crate::text::Text;

/// Asks for an expression. Neither engine serves it, so it brings its own mathematics.
pub(crate) trait ExpressionPuzzle: DataSetPuzzle {
    fn solve(&self, budget: &Budget) -> Result<Attempt>;

    /// Passes on every answer, until `take` has had enough.
    fn list(&self, budget: &Budget, take: Take<'_>) -> Result<()>;

    /// The steps and the difficulty; or, for work in progress, a hint.
    fn explain(&self, work: Option<Text<'_>>, budget: &Budget) -> Result<Reply>;

    fn play(&self, work: Text<'_>, action: Option<Text<'_>>, budget: &Budget) -> Result<Turn>;

    /// A number, and what it is the number of.
    fn count(&self, budget: &Budget) -> Result<(BigUint, &'static str)>;

    /// What is wrong with an answer; an error if it cannot be read.
    fn check(&self, answer: Text<'_>, budget: &Budget) -> Result<Vec<Reason>>;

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
