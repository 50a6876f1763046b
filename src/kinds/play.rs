//! What a kind supplies so that a person can play its puzzles, or set them on a board.

use super::{ConstraintPuzzle, Mark, Partner};
use crate::grid::Grid;
use crate::picture::Scene;
use crate::protocol::{Control, Error, Reply, Result, Source};
use crate::wording::grouped;

/// The most choices or moves that a position may offer.
const MAX_CHOICES: usize = 100_000;

/// Collects what a position offers, unless there is too much.
pub(crate) fn offered<T>(choices: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let choices: Vec<T> = choices.into_iter().take(MAX_CHOICES + 1).collect();
    check_choices(choices.len()).map(|()| choices)
}

pub(crate) fn check_choices(count: usize) -> Result<()> {
    if count <= MAX_CHOICES {
        return Ok(());
    }
    let message = format!("a position in play may offer at most {} choices", grouped(MAX_CHOICES));
    Err(Error::new(Source::Puzzle, message).into())
}

/// An unknown of a constraint puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Unknown {
    pub values: usize,
    pub given: Option<usize>,
}

/// A place where a player chooses.
pub(crate) struct Field {
    pub place: String,
    pub picks: Vec<Pick>,
}

pub(crate) struct Pick {
    pub label: String,
    /// What choosing it says.
    pub marks: Vec<Mark>,
    /// Whether the picture looks the same with it as with no choice.
    pub is_unseen: bool,
}

impl Pick {
    pub fn new(label: impl ToString, marks: Vec<Mark>) -> Self {
        Self { label: label.to_string(), marks, is_unseen: false }
    }

    pub fn value(
        label: impl ToString,
        of: &impl ConstraintPuzzle,
        unknown: usize,
        value: usize,
    ) -> Self {
        Self::new(label, vec![Mark::value(of, unknown, value)])
    }
}

/// Each unknown that the marks give a value, with that value.
pub(crate) fn chosen(marks: &[Mark]) -> impl Iterator<Item = (usize, usize)> {
    marks.iter().filter_map(|mark| match mark.partner {
        Partner::Value(value) if mark.holds => Some((mark.unknown, value)),
        _ => None,
    })
}

/// A position in play.
pub(crate) struct Turn {
    /// With its status, its work and its legal actions.
    pub reply: Reply,
    pub scene: Scene,
    pub controls: Vec<Control>,
}

/// A puzzle that is a grid of symbols, and that need not be whole yet.
pub(crate) struct Stencil {
    /// The lines that must stay above the grid.
    pub heading: String,
    pub cells: Grid<String>,
    /// The first leaves a cell blank.
    pub brushes: Vec<Brush>,
    pub frame: Frame,
    pub scene: Scene,
}

pub(crate) struct Brush {
    pub symbol: String,
    pub name: String,
    /// For a piece of which there is only one: what it leaves behind when it is put elsewhere.
    pub leaves: Option<char>,
}

/// How a stencil changes its size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Frame {
    Fixed,
    Open,
    /// Inside a wall of this symbol.
    Walled(char),
}

impl Stencil {
    /// `brushes` are each a symbol, its name and what it leaves behind.
    pub fn new(
        cells: Grid<char>,
        brushes: &[(char, &str, Option<char>)],
        frame: Frame,
        scene: Scene,
    ) -> Self {
        let brush = |&(symbol, name, leaves): &(char, &str, _)| Brush {
            symbol: symbol.into(),
            name: name.into(),
            leaves,
        };
        Self {
            heading: String::new(),
            cells: cells.map(char::to_string),
            brushes: brushes.iter().map(brush).collect(),
            frame,
            scene,
        }
    }
}
