//! An answer, as far as its text shows it.

use crate::rules::term::Slot;

/// How far an answer has got, which decides what a blank in it says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::rules) enum Progress {
    /// Nothing is there.
    Finished,
    /// The place is still open.
    Unfinished,
}

/// What an answer's text says.
#[derive(Clone)]
pub(in crate::rules) struct Reading {
    /// By slot, helpers included.
    pub slots: Vec<Option<i64>>,
    /// The slots that it need not give, as a drawing cannot show them.
    pub unseen: Vec<Slot>,
    /// Pairs of those, of which just one has a line.
    pub opposed: Vec<[Slot; 2]>,
}

impl Reading {
    pub fn new(slots: Vec<Option<i64>>) -> Self {
        Self { slots, unseen: vec![], opposed: vec![] }
    }
}
