//! What is left of an expression when all that is known has been worked out.
//!
//! Every value is a number here: a truth is 0 or 1, a cell its place in reading order, and a symbol
//! its place in the file's table. A fault, such as dividing by zero, is a term too, and counts only
//! where evaluation reaches it.

mod build;
mod connectivity;
mod parts;

use std::rc::Rc;
use std::sync::Arc;

use super::syntax::Span;
use crate::constraint::propagators::{Runs, ring_runs_fit};
use crate::grid::Grid;
pub(super) use connectivity::{Grouping, Joins, Lines};
pub(super) use parts::Parts;

/// The number of one value of a `find` or a `state`.
pub(super) type Slot = u32;

#[derive(Clone)]
pub(super) enum Term {
    Known(i64),
    Open(Rc<Node>),
}

pub(super) const TRUE: Term = Term::Known(1);
pub(super) const FALSE: Term = Term::Known(0);

pub(super) struct Node {
    pub op: Op,
    /// No value lies outside these.
    pub low: i64,
    pub high: i64,
    pub may_fail: bool,
    pub reads: Reads,
    /// The depth of the tree, and its nodes with shared ones counted each time.
    pub depth: u32,
    pub size: u32,
}

pub(super) enum Op {
    Slot(Slot),
    Fault(Fault),
    Not(Term),
    /// From the left, as far as the first that decides.
    All(Parts),
    Any(Parts),
    /// A constant, and terms with their factors.
    Sum(i64, Vec<(i64, Term)>),
    Pair(Pair, [Term; 2]),
    /// The case whose place is the index's value, counted from the index's lowest.
    Select(Term, Vec<Term>),
    Distinct(Vec<Term>),
    /// Whether the cells where the term is true form at most one group.
    Connected(Grid<Term>),
    Lines(Box<Lines>),
    Joins(Box<Joins>),
    /// Whether the true terms form runs of some lengths. `None` is any length.
    Runs {
        line: Vec<Term>,
        lengths: Vec<Option<i64>>,
        is_ring: bool,
    },
    Product(Vec<Term>),
    /// Whether two cells are in one group.
    Together(Rc<Grouping>, [usize; 2]),
    /// The sum of the weights of the cells in the group that holds one.
    Tally(Rc<Grouping>, usize, Arc<[i64]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pair {
    Equal,
    Less,
    Multiply,
    /// Both round down, and give 0 for a divisor of 0, which a `Select` keeps from them.
    Divide,
    Remainder,
    Min,
    Max,
}

#[derive(Clone)]
pub(super) struct Fault {
    pub span: Span,
    pub message: String,
    pub kind: FaultKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FaultKind {
    /// A move that leaves the board does not exist.
    OffBoard,
    /// A clue's `?`, which equals any number.
    Hidden,
    Other,
}

/// The slots that a term reads, if they are few.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reads {
    None,
    One(Slot),
    Two(Slot, Slot),
    Many,
}

impl Reads {
    pub fn are_several(self) -> bool {
        matches!(self, Self::Two(..) | Self::Many)
    }

    fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::None, all) | (all, Self::None) => all,
            _ if self == other => self,
            (Self::One(a), Self::One(b)) => Self::Two(a.min(b), a.max(b)),
            (Self::One(one), two @ Self::Two(a, b)) | (two @ Self::Two(a, b), Self::One(one))
                if one == a || one == b =>
            {
                two
            }
            _ => Self::Many,
        }
    }
}

impl Pair {
    /// The bounds of a term keep it from overflowing.
    #[inline]
    pub fn apply(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Equal => (a == b).into(),
            Self::Less => (a < b).into(),
            Self::Multiply => a * b,
            Self::Divide | Self::Remainder if b == 0 => 0,
            Self::Divide => num_integer::div_floor(a, b),
            Self::Remainder => num_integer::mod_floor(a, b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
        }
    }
}

impl Op {
    /// How many parts a sum or a junction has.
    #[inline]
    pub fn breadth(&self) -> usize {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.len(),
            Self::Sum(_, parts) => parts.len(),
            _ => 0,
        }
    }

    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = &Term> {
        let (first, list, weighted): (_, &[Term], &[(i64, Term)]) = match self {
            Self::Slot(_) | Self::Fault(_) | Self::Together(..) | Self::Tally(..) => {
                (None, &[], &[])
            }
            Self::Lines(lines) => (None, &lines.drawn, &[]),
            Self::Joins(joins) => (None, &joins.drawn, &[]),
            Self::Runs { line: parts, .. } | Self::Product(parts) => (None, parts, &[]),
            Self::Not(inner) => (Some(inner), &[], &[]),
            Self::All(parts) | Self::Any(parts) => (None, parts, &[]),
            Self::Distinct(parts) => (None, parts, &[]),
            Self::Sum(_, parts) => (None, &[], parts),
            Self::Pair(_, parts) => (None, parts, &[]),
            Self::Select(index, cases) => (Some(index), cases, &[]),
            Self::Connected(cells) => (None, cells.values(), &[]),
        };
        first.into_iter().chain(list).chain(weighted.iter().map(|(_, it)| it))
    }
}

impl Term {
    #[inline]
    pub fn known(&self) -> Option<i64> {
        if let Self::Known(value) = self { Some(*value) } else { None }
    }

    #[inline]
    pub fn node(&self) -> Option<&Node> {
        if let Self::Open(node) = self { Some(node) } else { None }
    }

    #[inline]
    pub fn op(&self) -> Option<&Op> {
        self.node().map(|node| &node.op)
    }

    #[inline]
    pub fn fault(&self) -> Option<&Fault> {
        if let Some(Op::Fault(fault)) = self.op() { Some(fault) } else { None }
    }

    #[inline]
    pub fn is_hidden(&self) -> bool {
        self.fault().is_some_and(|fault| fault.kind == FaultKind::Hidden)
    }

    #[inline]
    pub fn bounds(&self) -> (i64, i64) {
        match self {
            Self::Known(value) => (*value, *value),
            Self::Open(node) => (node.low, node.high),
        }
    }

    #[inline]
    pub fn least(&self) -> i64 {
        let (low, _) = self.bounds();
        low
    }

    #[inline]
    pub fn greatest(&self) -> i64 {
        let (_, high) = self.bounds();
        high
    }

    #[inline]
    pub fn may_fail(&self) -> bool {
        self.node().is_some_and(|node| node.may_fail)
    }

    pub fn size(&self) -> usize {
        self.node().map_or(1, |node| node.size as usize)
    }

    /// The value, given each slot's.
    #[inline]
    pub fn value(&self, slots: &impl Fn(Slot) -> i64) -> Result<i64, &Fault> {
        match self {
            Self::Known(value) => Ok(*value),
            Self::Open(node) => match node.op {
                Op::Slot(slot) => Ok(slots(slot)),
                _ => node.op.value(slots),
            },
        }
    }
}

impl Op {
    fn value(&self, slots: &impl Fn(Slot) -> i64) -> Result<i64, &Fault> {
        Ok(match self {
            Self::Slot(slot) => slots(*slot),
            Self::Fault(fault) => return Err(fault),
            Self::Not(inner) => 1 - inner.value(slots)?,
            Self::All(parts) | Self::Any(parts) => {
                let decisive = i64::from(matches!(self, Self::Any(_)));
                for part in parts.iter() {
                    if part.value(slots)? == decisive {
                        return Ok(decisive);
                    }
                }
                1 - decisive
            }
            Self::Sum(constant, parts) => {
                let mut sum = *constant;
                for (factor, part) in parts {
                    sum = sum.wrapping_add(factor.wrapping_mul(part.value(slots)?));
                }
                sum
            }
            Self::Pair(pair, [a, b]) => pair.apply(a.value(slots)?, b.value(slots)?),
            Self::Select(index, cases) => {
                cases[(index.value(slots)? - index.least()) as usize].value(slots)?
            }
            Self::Distinct(parts) => {
                let values =
                    parts.iter().map(|it| it.value(slots)).collect::<Result<Vec<_>, _>>()?;
                itertools::Itertools::all_unique(&mut values.iter()).into()
            }
            Self::Lines(lines) => lines.holds(slots)?.into(),
            Self::Joins(joins) => joins.holds(slots)?.into(),
            Self::Runs { line, lengths, is_ring } => {
                let line: Vec<bool> =
                    line.iter().map(|it| Ok(it.value(slots)? == 1)).collect::<Result<_, _>>()?;
                let fits =
                    if *is_ring { ring_runs_fit(lengths, &line) } else { Runs(lengths).fit(&line) };
                fits.into()
            }
            Self::Product(parts) => {
                parts.iter().map(|it| it.value(slots)).product::<Result<_, _>>()?
            }
            Self::Together(grouping, [a, b]) => grouping.members(*a, slots).contains(b).into(),
            Self::Tally(grouping, cell, weights) => {
                grouping.members(*cell, slots).iter().map(|&it| weights[it]).sum()
            }
            Self::Connected(cells) => {
                let values = cells
                    .values()
                    .iter()
                    .map(|it| Ok(it.value(slots)? == 1))
                    .collect::<Result<_, _>>()?;
                (Grid::new(cells.width(), values).groups(true).len() <= 1).into()
            }
        })
    }
}
