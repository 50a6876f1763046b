//! One puzzle of a rule file's kind: the size of its board, its types' values, and its data.

mod claims;
mod clues;
pub(super) mod labels;
pub(super) mod layers;
mod layout;
mod phrases;
mod reading;
mod words;

use std::cell::RefCell;
use std::sync::Arc;

use super::notation::sheet::Clue;
use super::syntax::Program;
use super::term::{Fault, FaultKind, Slot};
use super::value::Domain;
use crate::board::{Board, shapes};
use crate::ordered::IndexSet;
use crate::protocol::Stop;
use labels::Labels;
use layers::Layers;

pub(super) use layout::{Layout, Values};
pub(super) use phrases::{Filling, Voice};
pub(super) use reading::{Progress, Reading};

/// A type or a variable, with its sets worked out.
#[derive(Clone)]
pub(super) struct Shape {
    pub indices: Vec<Domain>,
    pub values: Domain,
    /// For a `find` or a `state`. The others follow it, in index order.
    pub first_slot: Option<Slot>,
    /// For a `given`.
    pub data: Vec<i64>,
    /// Whether that data is a default which reads a state's start.
    pub is_from_start: bool,
    /// For a `clue`, in index order.
    pub clues: Vec<Option<Clue>>,
    /// For a `clue` that is left to the solver, the named values that it chooses from.
    pub symbols: Vec<i64>,
}

impl Shape {
    pub fn len(&self) -> usize {
        self.indices.iter().map(Domain::len).fold(1, usize::saturating_mul)
    }
}

#[derive(Clone)]
pub(super) struct Instance {
    pub program: Arc<Program>,
    pub board: Option<Board>,
    /// By item; `None` for a `let`.
    shapes: Vec<Option<Shape>>,
    /// For each slot, its variable.
    owners: Vec<usize>,
    /// The number of slots that are no helpers. They come first.
    shown: usize,
    /// For each slot, its clue or its start.
    pub start: Vec<Option<i64>>,
    pub layers: Layers,
    pub labels: Labels,
    /// The words of each `note` that applies to it.
    pub notes: Vec<String>,
    /// By cell, a pencil puzzle's clue as it was written; empty for none.
    pub tokens: Vec<String>,
    /// Whether some layers of the puzzle are left to the solver.
    pub has_open_layers: bool,
    /// While it is being made, the greatest that a hidden number can turn out to be.
    pub greatest_hidden: Option<i64>,
    /// The height and the width of its boxes, if it has them in one size.
    pub box_size: Option<(usize, usize)>,
    /// The shapes of pieces that have been asked for, which go by their numbers here.
    piece_shapes: RefCell<IndexSet<shapes::Shape>>,
}

impl Instance {
    /// A puzzle with no types or variables yet.
    pub fn empty(
        program: Arc<Program>,
        board: Option<Board>,
        tokens: Vec<String>,
        labels: Labels,
    ) -> Self {
        Self {
            program,
            board,
            tokens,
            labels,
            shown: 0,
            has_open_layers: false,
            greatest_hidden: None,
            box_size: None,
            piece_shapes: RefCell::default(),
            shapes: vec![],
            owners: vec![],
            start: vec![],
            layers: Layers::default(),
            notes: vec![],
        }
    }

    /// Adds the shape of the file's next item.
    pub fn declare(&mut self, shape: Option<Shape>) {
        self.shapes.push(shape);
    }

    /// Gives a variable a slot for each of its starting values, and returns the first.
    pub fn add_slots(&mut self, item: usize, start: impl Iterator<Item = Option<i64>>) -> Slot {
        let first = self.start.len() as Slot;
        self.start.extend(start);
        self.owners.resize(self.start.len(), item);
        first
    }

    /// Gives the helpers their slots, after those of the unknowns that are shown.
    pub fn put_helpers_last(&mut self) {
        self.shown = self.start.len();
        for (item, _) in self.program.variables().filter(|(_, variable)| variable.is_helper) {
            let shape = self.shapes[item].as_mut().expect("a variable has a shape");
            shape.first_slot = Some(self.start.len() as Slot);
            self.start.resize(self.start.len() + shape.len(), None);
            self.owners.resize(self.start.len(), item);
        }
    }

    /// The same puzzle, where a variable whose values are a range of numbers has none above one.
    pub fn with_greatest(&self, item: usize, greatest: i64) -> Self {
        let mut narrowed = self.clone();
        narrowed.shapes[item].as_mut().expect("a variable has a shape").values.high = greatest;
        narrowed
    }

    #[inline]
    pub fn declared(&self, item: usize) -> &Shape {
        self.shapes[item].as_ref().expect("a `let` has no shape")
    }

    #[inline]
    pub fn domain(&self, slot: Slot) -> &Domain {
        &self.declared(self.owners[slot as usize]).values
    }

    /// The slots that make up an answer.
    pub fn slots(&self) -> std::ops::Range<Slot> {
        0..self.shown as Slot
    }

    pub fn helper_slots(&self) -> std::ops::Range<Slot> {
        self.shown as Slot..self.start.len() as Slot
    }

    pub fn all_slots(&self) -> std::ops::Range<Slot> {
        0..self.start.len() as Slot
    }

    /// The board, of a file that has one.
    pub fn board(&self) -> &Board {
        self.board.as_ref().expect("the file has a board")
    }

    /// Whether an answer has a grid.
    pub fn has_grid(&self) -> bool {
        self.board.is_some() && (self.program.is_pencil || !self.layers.is_empty())
    }

    /// A number that is the same just for the same shape.
    pub fn shape_number(&self, shape: shapes::Shape) -> i64 {
        let (place, _) = self.piece_shapes.borrow_mut().insert_full(shape);
        place as i64 + 1
    }

    pub fn error(&self, fault: &Fault) -> Stop {
        let error = self.program.error(fault.span, &fault.message);
        if fault.kind == FaultKind::OffBoard {
            return error.hint("test for that first, as in `step(c, d) in Cell implies …`").into();
        }
        error.into()
    }

    /// A variable's value at a place, where the slots have these values.
    pub fn element(&self, item: usize, place: usize, slots: &[Option<i64>]) -> Option<i64> {
        let shape = self.declared(item);
        match shape.first_slot {
            Some(first) => slots[first as usize + place],
            None => Some(shape.data[place]),
        }
    }
}
