//! A puzzle of any family. Each family's traits say what a kind supplies, and what the engines then
//! give it for free.
//!
//! A kind that has better mathematics than an engine overrides a provided method. The engine then
//! serves as its test oracle.

use super::{ConstraintPuzzle, ExpressionPuzzle, MovePuzzle};
use crate::budget::Budget;
use crate::protocol::{Reading, Reason, Result};
use crate::text::Text;

/// A puzzle that has been read.
pub(crate) enum Puzzle {
    Constraint(Box<dyn ConstraintPuzzle>),
    Moves(Box<dyn MovePuzzle>),
    Expression(Box<dyn ExpressionPuzzle>),
}

impl Puzzle {
    pub fn readings(&self) -> Vec<Reading> {
        match self {
            Self::Constraint(puzzle) => puzzle.readings(),
            Self::Moves(_) | Self::Expression(_) => vec![],
        }
    }

    /// The rows of its board, for a kind that would take any line of cells for a board.
    pub fn rows(&self) -> Option<usize> {
        match self {
            Self::Constraint(puzzle) => puzzle.rows(),
            Self::Moves(puzzle) => puzzle.rows(),
            Self::Expression(_) => None,
        }
    }

    pub fn for_data_set(&self) -> &dyn DataSetPuzzle {
        match self {
            Self::Constraint(puzzle) => &**puzzle,
            Self::Moves(puzzle) => &**puzzle,
            Self::Expression(puzzle) => &**puzzle,
        }
    }
}

/// Judges an answer that is values or an expression.
pub(crate) trait Checking {
    /// Everything that is wrong with an answer; an error if it cannot be read.
    /// It shares no logic with the solver.
    fn check(&self, answer: Text<'_>, budget: &Budget) -> Result<Vec<Reason>>;
}

/// What a data set needs of any puzzle.
pub(crate) trait DataSetPuzzle {
    /// The rules in full, under this puzzle's options, for someone who will see only its text.
    fn rules_for_prompt(&self, budget: &Budget) -> String;

    /// The same for puzzles that differ only by a symmetry or by their names.
    fn fingerprint(&self, budget: &Budget) -> Result<u64>;
}
