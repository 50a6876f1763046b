//! The scale of scores, and the levels of difficulty on it.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The scores at which medium and hard begin.
pub(crate) const LEVEL_BOUNDS: [f64; 2] = [3.5, 6.0];

/// How hard a puzzle is.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    /// A score below 3.5; `numbers` has bounds of its own
    #[default]
    Easy,
    /// A score from 3.5 to below 6
    Medium,
    /// A score of 6 or more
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

/// How hard a puzzle is, on the scale that all kinds share. Higher is harder.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Score {
    value: f64,
    level: Difficulty,
}

impl Score {
    /// It keeps two decimals, so that the level follows from the number that people see.
    pub fn new(score: f64) -> Self {
        let value = (score.max(0.0) * 100.0).round() / 100.0;
        Self { value, level: Difficulty::by(LEVEL_BOUNDS.map(|bound| value >= bound)) }
    }

    /// For a kind whose score has a meaning of its own, and so other bounds between its levels.
    pub fn with_level(value: f64, level: Difficulty) -> Self {
        Self { value, level }
    }

    pub fn level(self) -> Difficulty {
        self.level
    }
}

impl From<Score> for f64 {
    fn from(score: Score) -> Self {
        score.value
    }
}

/// Such as `medium (score 4.2)`.
impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} (score {})", self.level, self.value)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["easy", "medium", "hard"][*self as usize])
    }
}
