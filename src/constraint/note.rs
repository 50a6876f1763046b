//! What a model says of a rule so that it can be taught. Solving needs none of it.

use std::fmt;
use std::rc::Rc;

use super::{Fact, Var};

#[derive(Debug, Default)]
pub(crate) struct Note {
    /// What a picture lights for it.
    pub places: Vec<String>,
    /// The cases of one statement share this number.
    pub statement: Option<usize>,
    /// What tells this case from the others, such as `r4c7`.
    pub subject: Option<String>,
    /// The cells that it is about, if they have a name together.
    pub unit: Option<Unit>,
    pub test: Option<Test>,
    /// The name of the technique, for a lemma or a pattern.
    pub technique: Option<String>,
    /// Whether that technique takes in more of the board than is seen at a glance.
    pub is_wide: bool,
    /// For a pattern, what it takes to check this case.
    pub proof: Option<Proof>,
}

#[derive(Debug)]
pub(crate) struct Unit {
    /// Such as `box 6`.
    pub name: String,
    /// Whether its cells lie in one row or one column.
    pub is_line: bool,
}

/// Says whether a rule holds, given the value of each variable by its number.
pub(crate) type Holds = Rc<dyn Fn(&[usize]) -> bool>;

/// A plain test of a rule that reads just a few variables.
pub(crate) struct Test {
    pub scope: Vec<Var>,
    pub holds: Holds,
}

impl fmt::Debug for Test {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a test of {:?}", self.scope)
    }
}

/// A case of a pattern is right if no solution of the rules and these clues has its denial.
#[derive(Debug)]
pub(crate) struct Proof {
    pub clues: Vec<String>,
    /// A pattern that is taken on trust has none.
    pub denial: Option<Fact>,
}
