//! Works a term out as far as it goes, where each slot has one of some values.

use std::rc::Rc;

use itertools::Itertools;

use crate::budget::Budget;
use crate::grid::Grid;
use crate::protocol::{Limit, Result};
use crate::rules::term::{Fault, Op, Pair, Reads, Slot, Term};

/// Some values of a slot, in rising order.
pub(super) type Values = Rc<[i64]>;

/// The states in which each slot has one of some values.
#[derive(Clone)]
pub(super) struct Region<'a> {
    /// By slot, all that it is known to reach.
    reached: &'a [Values],
    /// The slots that have fewer here, in rising order.
    pub narrowed: Vec<(Slot, Values)>,
    pub budget: &'a Budget,
}

/// The slot of a term that reads just one.
pub(super) fn lone_slot(term: &Term) -> Option<Slot> {
    if let Reads::One(slot) = term.node()?.reads { Some(slot) } else { None }
}

impl<'a> Region<'a> {
    pub fn whole(reached: &'a [Values], budget: &'a Budget) -> Self {
        Self { reached, narrowed: vec![], budget }
    }

    /// Where a slot is among those that are narrowed, or else where it would go.
    fn position(&self, slot: Slot) -> Result<usize, usize> {
        self.narrowed.binary_search_by_key(&slot, |&(slot, _)| slot)
    }

    pub fn values(&self, slot: Slot) -> &Values {
        match self.position(slot) {
            Ok(at) => {
                let (_, values) = &self.narrowed[at];
                values
            }
            Err(_) => &self.reached[slot as usize],
        }
    }

    pub fn narrow(&mut self, slot: Slot, values: Values) {
        match self.position(slot) {
            Ok(at) => self.narrowed[at] = (slot, values),
            Err(at) => self.narrowed.insert(at, (slot, values)),
        }
    }

    /// Each value of the one slot that a term reads, with what the term then comes to.
    pub fn outcomes<'t>(
        &self,
        term: &'t Term,
        slot: Slot,
    ) -> Result<impl Iterator<Item = (i64, Result<i64, &'t Fault>)> + Clone> {
        self.budget.spend(1 + self.values(slot).len() * term.size().min(64) / 8)?;
        Ok(self.values(slot).iter().map(move |&value| (value, term.value(&|_| value))))
    }

    /// A term that comes to the same throughout the region. It gives up on one that reads groups or lines.
    pub fn simplified(&self, term: &Term) -> Result<Term> {
        rebuilt(term, self.budget, &|term, slot| {
            let mut outcomes = self.outcomes(term, slot)?.map(|(_, outcome)| outcome);
            Ok(match outcomes.next().expect("a slot has a value") {
                Ok(first) if outcomes.all(|it| it.is_ok_and(|it| it == first)) => {
                    Term::Known(first)
                }
                Err(fault) if self.values(slot).len() == 1 => Term::failing(fault.clone()),
                _ => term.clone(),
            })
        })
    }
}

/// A term with other terms in place of some slots. Their values must be within those slots' types.
pub(super) fn substituted(term: &Term, changes: &[(Slot, Term)], budget: &Budget) -> Result<Term> {
    fn replace(term: &Term, changes: &[(Slot, Term)], budget: &Budget) -> Result<Term> {
        match term.op() {
            Some(Op::Slot(slot)) => {
                let change = changes.iter().find(|(changed, _)| changed == slot);
                Ok(change.map_or(term, |(_, value)| value).clone())
            }
            Some(op) => with_parts(term, op, &|part| replace(part, changes, budget), budget),
            None => Ok(term.clone()),
        }
    }
    replace(term, changes, budget)
}

/// A term in which each greatest part that reads one slot has been through `of_lone`.
fn rebuilt(
    term: &Term,
    budget: &Budget,
    of_lone: &dyn Fn(&Term, Slot) -> Result<Term>,
) -> Result<Term> {
    match (term.op(), lone_slot(term)) {
        (None, _) => Ok(term.clone()),
        (_, Some(slot)) => of_lone(term, slot),
        (Some(op), None) => {
            let term = with_parts(term, op, &|part| rebuilt(part, budget, of_lone), budget)?;
            lone_slot(&term).map_or(Ok(term.clone()), |slot| of_lone(&term, slot))
        }
    }
}

fn with_parts(
    term: &Term,
    op: &Op,
    new: &dyn Fn(&Term) -> Result<Term>,
    budget: &Budget,
) -> Result<Term> {
    budget.spend(3)?;
    let each = |parts: &[Term]| parts.iter().map(new).collect::<Result<Vec<_>>>();
    let made = match op {
        Op::Slot(_) | Op::Fault(_) => Some(term.clone()),
        Op::Not(inner) => Some(new(inner)?.not()),
        Op::All(parts) | Op::Any(parts) => {
            let is_any = matches!(op, Op::Any(_));
            let mut kept = vec![];
            for part in parts.iter() {
                let part = new(part)?;
                let decides = part.known() == Some(is_any.into());
                kept.push(part);
                if decides {
                    break;
                }
            }
            Some(if is_any { Term::any(kept) } else { Term::all(kept) })
        }
        Op::Sum(constant, parts) => {
            let parts: Vec<_> =
                parts.iter().map(|(factor, it)| new(it).map(|it| (*factor, it))).try_collect()?;
            Term::sum(parts.into_iter().chain([(1, Term::Known(*constant))]))
        }
        Op::Pair(Pair::Equal, [a, b]) => Some(Term::equal(new(a)?, new(b)?)),
        Op::Pair(Pair::Less, [a, b]) => Some(Term::less(new(a)?, new(b)?)),
        Op::Pair(pair, [a, b]) => Term::pair(*pair, new(a)?, new(b)?),
        Op::Select(index, cases) => {
            let lowest = index.least();
            let index = new(index)?;
            // A value outside the old bounds never comes about, so any case will do for it.
            let case = |value: i64| {
                new(&cases[(value - lowest).clamp(0, cases.len() as i64 - 1) as usize])
            };
            let (low, high) = index.bounds();
            let is_too_wide = high.abs_diff(low) > 4 * cases.len() as u64;
            if is_too_wide {
                None
            } else {
                Some(Term::select(index, (low..=high).map(case).try_collect()?))
            }
        }
        Op::Distinct(parts) => Some(Term::distinct(each(parts)?)),
        Op::Product(parts) => Term::product(each(parts)?),
        Op::Connected(cells) => {
            Some(Term::judging(Op::Connected(Grid::new(cells.width(), each(cells.values())?))))
        }
        Op::Runs { line, lengths, is_ring } => Some(Term::judging(Op::Runs {
            line: each(line)?,
            lengths: lengths.clone(),
            is_ring: *is_ring,
        })),
        Op::Lines(_) | Op::Joins(_) | Op::Together(..) | Op::Tally(..) => None,
    };
    Ok(made.ok_or(Limit::Work)?)
}

/// Calls `visit` on each greatest part of a term that reads one slot, and says whether that part picks
/// among others.
pub(super) fn each_lone_part<'t>(
    term: &'t Term,
    budget: &Budget,
    visit: &mut dyn FnMut(&'t Term, Slot, bool),
) -> Result<()> {
    let is_index = false;
    lone_parts_in(term, is_index, budget, visit)
}

fn lone_parts_in<'t>(
    term: &'t Term,
    is_index: bool,
    budget: &Budget,
    visit: &mut dyn FnMut(&'t Term, Slot, bool),
) -> Result<()> {
    budget.spend(1)?;
    if let Some(slot) = lone_slot(term) {
        visit(term, slot, is_index);
    } else if let Some(op) = term.op() {
        for (number, part) in op.parts().enumerate() {
            let picks_case = number == 0 && matches!(op, Op::Select(..));
            lone_parts_in(part, is_index || picks_case, budget, visit)?;
        }
    }
    Ok(())
}
