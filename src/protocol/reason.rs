//! Sentences about places, and the steps that they make up.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use crate::grid::Cell;

/// One step of an explanation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// The step in words. For a move, the position after it follows on further lines.
    pub text: String,
    /// The name of its technique, in a puzzle of clues.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub technique: Option<String>,
    /// What it establishes.
    pub facts: Vec<Reason>,
    /// The clues, rules and earlier facts that it needs.
    pub because: Vec<Reason>,
    /// What `play` takes to make the step, if it is one that can be made.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub action: Option<String>,
}

impl Step {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), technique: None, facts: vec![], because: vec![], action: None }
    }
}

/// How a clue in English was understood.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reading {
    /// The clue's number.
    pub clue: String,
    /// The clue as it was written.
    pub text: String,
    /// What it was taken to say, in the plain forms. That can be written in its place.
    pub plain: String,
}

/// A sentence, and the places of the puzzle that it is about.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reason {
    /// The sentence.
    pub text: String,
    /// Cells such as `(3,1)`, clue numbers, or names of items or moves.
    pub places: Vec<String>,
}

impl Reason {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), places: vec![] }
    }

    pub(crate) fn at(mut self, places: impl IntoIterator<Item = impl Into<Place>>) -> Self {
        self.places.extend(places.into_iter().map(|place| place.into().to_string()));
        self
    }
}

/// A part of a puzzle that a message can point to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Cell(Cell),
    /// A clue, an item or a move.
    Named(String),
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<&str> for Place {
    fn from(name: &str) -> Self {
        Self::Named(name.to_owned())
    }
}

impl From<String> for Place {
    fn from(name: String) -> Self {
        Self::Named(name)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(out),
            Self::Named(name) => name.fmt(out),
        }
    }
}
