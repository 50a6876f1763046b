//! The families that people sort puzzles into, by what a solver draws or does.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Genre {
    Shading,
    Objects,
    Numbers,
    Lines,
    Divisions,
    Reasoning,
    Moves,
}

impl Genre {
    pub const ALL: [Self; 7] = [
        Self::Shading,
        Self::Objects,
        Self::Numbers,
        Self::Lines,
        Self::Divisions,
        Self::Reasoning,
        Self::Moves,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Shading => "shading",
            Self::Objects => "objects",
            Self::Numbers => "numbers",
            Self::Lines => "lines",
            Self::Divisions => "divisions",
            Self::Reasoning => "reasoning",
            Self::Moves => "moves",
        }
    }
}
