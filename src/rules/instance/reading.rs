//! An answer, as far as its text shows it.

use crate::rules::term::Slot;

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
