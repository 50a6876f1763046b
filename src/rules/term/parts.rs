//! The parts of a junction.

use std::ops::Deref;
use std::rc::Rc;

use super::Term;

pub(in crate::rules) enum Parts {
    Own(Vec<Term>),
    /// The first so many of a list that other junctions share. How far a cell sees takes one for each
    /// distance, and copies would grow with the square of the board's side.
    First(Rc<[Term]>, usize),
}

impl Deref for Parts {
    type Target = [Term];

    #[inline]
    fn deref(&self) -> &[Term] {
        match self {
            Self::Own(parts) => parts,
            Self::First(list, count) => &list[..*count],
        }
    }
}
