//! The levels of difficulty.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How hard a puzzle is.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    /// Each step follows from one rule or clue; or few moves are needed
    #[default]
    Easy,
    /// Some steps need a short supposition; or more moves are needed
    Medium,
    /// Some steps need a long supposition; or many moves are needed
    Hard,
}

impl Difficulty {
    /// Given whether a puzzle is above easy, and whether above medium.
    pub(crate) fn by(is_above: [bool; 2]) -> Self {
        match is_above {
            [_, true] => Self::Hard,
            [true, _] => Self::Medium,
            _ => Self::Easy,
        }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["easy", "medium", "hard"][*self as usize])
    }
}
