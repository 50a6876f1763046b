//! What a kind supplies so that a person can play its puzzles.

use std::rc::Rc;

use super::{Explaining, Mark, Partner};
use crate::grid::Cell;
use crate::picture::Scene;
use crate::protocol::{Control, Error, Gesture, Reply, Result, Source};
use crate::wording::grouped;

/// The most choices or moves that a position may offer.
const MAX_CHOICES: usize = 100_000;

/// Collects what a position offers, unless there is too much.
pub(crate) fn offered<T>(choices: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let choices: Vec<T> = choices.into_iter().take(MAX_CHOICES + 1).collect();
    check_choices(choices.len())?;
    Ok(choices)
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
    /// The name of its layer, and how that is marked.
    pub layer: Rc<str>,
    pub gesture: Gesture,
    /// For a border of a division, the cells that it parts.
    pub parts: Option<[Cell; 2]>,
    pub picks: Vec<Pick>,
}

impl Field {
    /// A field of a puzzle that has one layer, which is painted.
    pub fn painted(place: impl ToString, picks: Vec<Pick>) -> Self {
        let place = place.to_string();
        Self { place, layer: "marks".into(), gesture: Gesture::Paint, parts: None, picks }
    }
}

pub(crate) struct Pick {
    /// What a control calls it, which tells it from the picks of other layers.
    pub label: String,
    /// What its layer's tool calls it, and the character for it there.
    pub name: String,
    pub key: String,
    /// What choosing it says.
    pub marks: Vec<Mark>,
    /// Whether the picture looks the same with it as with no choice.
    pub is_unseen: bool,
}

impl Pick {
    pub fn new(label: impl ToString, marks: Vec<Mark>) -> Self {
        let label = label.to_string();
        let key = label.chars().take(1).collect();
        Self { name: label.clone(), key, label, marks, is_unseen: false }
    }

    /// Its mark, if it says no more than that an unknown has a value.
    pub fn sole_value(&self) -> Option<&Mark> {
        match &self.marks[..] {
            [mark @ Mark { partner: Partner::Value(_), holds: true, .. }] => Some(mark),
            _ => None,
        }
    }

    pub fn value(label: impl ToString, of: &impl Explaining, unknown: usize, value: usize) -> Self {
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
