//! Makes terms, and works out at once whatever can be.

use std::rc::Rc;
use std::sync::Arc;

use super::{FALSE, Fault, Grouping, Node, Op, Pair, Parts, Reads, Slot, TRUE, Term};
use crate::budget::Budget;
use crate::protocol::Result;

impl Term {
    #[inline]
    fn open(op: Op, (low, high): (i64, i64)) -> Self {
        let mut reads = if let Op::Slot(slot) = op { Reads::One(slot) } else { Reads::None };
        let mut depth = 0;
        let mut size = 1u32;
        if matches!(op, Op::Together(..) | Op::Tally(..)) {
            reads = Reads::Many;
        }
        let mut may_fail = matches!(op, Op::Fault(_));
        for part in op.parts().filter_map(Self::node) {
            reads = reads.with(part.reads);
            depth = depth.max(part.depth);
            size = size.saturating_add(part.size);
            may_fail |= part.may_fail;
        }
        if low == high && !may_fail {
            return Self::Known(low);
        }
        Self::Open(Rc::new(Node { op, low, high, may_fail, reads, depth: depth + 1, size }))
    }

    /// A term that needs each of its parts, and so is a fault if one of them is.
    #[inline]
    fn strict(op: Op, bounds: (i64, i64)) -> Self {
        let term = Self::open(op, bounds);
        if !term.may_fail() {
            return term;
        }
        let Some(op) = term.op() else { return term };
        let fault = op.parts().find(|part| part.may_fail()).filter(|part| part.fault().is_some());
        fault.cloned().unwrap_or(term)
    }

    pub fn slot(slot: Slot, bounds: (i64, i64)) -> Self {
        Self::open(Op::Slot(slot), bounds)
    }

    pub fn failing(fault: Fault) -> Self {
        Self::open(Op::Fault(fault), (0, 0))
    }

    pub fn truth(holds: bool) -> Self {
        Self::Known(holds.into())
    }

    pub fn not(self) -> Self {
        match self.op() {
            None => Self::truth(self.known() == Some(0)),
            Some(Op::Not(inner)) => inner.clone(),
            _ => Self::strict(Op::Not(self), (0, 1)),
        }
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(parts, 0)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::junction(parts, 1)
    }

    #[inline]
    pub fn and(&self, other: Self) -> Self {
        match (self, &other) {
            (Self::Known(1), _) => other,
            (_, Self::Known(1)) => self.clone(),
            _ => Self::all([self.clone(), other]),
        }
    }

    #[inline]
    pub fn implies(&self, other: Self) -> Self {
        if self.known() == Some(1) { other } else { Self::any([self.clone().not(), other]) }
    }

    fn junction(parts: impl IntoIterator<Item = Self>, decisive: i64) -> Self {
        let mut kept: Vec<Self> = vec![];
        for part in parts {
            match (&part, part.op()) {
                (Self::Known(value), _) if *value != decisive => {}
                (Self::Known(_), _) if !kept.iter().any(Self::may_fail) => return part,
                (Self::Known(_), _) | (_, Some(Op::Fault(_))) => {
                    kept.push(part);
                    break;
                }
                (_, Some(Op::All(inner))) if decisive == 0 => kept.extend_from_slice(inner),
                (_, Some(Op::Any(inner))) if decisive == 1 => kept.extend_from_slice(inner),
                _ => kept.push(part),
            }
        }
        match kept.len() {
            0 => Self::Known(1 - decisive),
            1 => kept.remove(0),
            _ if decisive == 0 => Self::open(Op::All(Parts::Own(kept)), (0, 1)),
            _ => Self::open(Op::Any(Parts::Own(kept)), (0, 1)),
        }
    }

    /// For each of some truths, that it and all before it hold. It stops before the first that is known not
    /// to. None of them may fail.
    pub fn all_so_far(truths: &[Self]) -> Vec<Self> {
        let truths = truths.iter().take_while(|it| it.known() != Some(0));
        let open: Rc<[Self]> = truths.clone().filter(|it| it.known().is_none()).cloned().collect();
        let mut so_far = TRUE;
        let mut count = 0;
        let next = |truth: &Self| {
            let Some(part) = truth.node() else { return so_far.clone() };
            count += 1;
            so_far = match so_far.node() {
                None => truth.clone(),
                Some(before) => Self::Open(Rc::new(Node {
                    op: Op::All(Parts::First(open.clone(), count)),
                    low: 0,
                    high: 1,
                    may_fail: false,
                    reads: before.reads.with(part.reads),
                    depth: (before.depth + u32::from(count == 2)).max(part.depth + 1),
                    size: before
                        .size
                        .saturating_add(part.size)
                        .saturating_add(u32::from(count == 2)),
                })),
            };
            so_far.clone()
        };
        truths.map(next).collect()
    }

    /// `None` if it may overflow.
    pub fn sum(parts: impl IntoIterator<Item = (i64, Self)>) -> Option<Self> {
        let parts = parts.into_iter();
        let mut constant = 0i64;
        let mut kept = Vec::with_capacity(parts.size_hint().0);
        for (factor, part) in parts {
            let (known, inner) = match part.op() {
                None => (part.known()?, &[][..]),
                Some(Op::Sum(known, inner)) => (*known, &inner[..]),
                _ => {
                    kept.push((factor, part));
                    continue;
                }
            };
            constant = constant.checked_add(factor.checked_mul(known)?)?;
            for (own, term) in inner {
                kept.push((factor.checked_mul(*own)?, term.clone()));
            }
        }
        let mut low = constant;
        let mut high = constant;
        for (factor, part) in &kept {
            let a = factor.checked_mul(part.least())?;
            let b = factor.checked_mul(part.greatest())?;
            low = low.checked_add(a.min(b))?;
            high = high.checked_add(a.max(b))?;
        }
        if low == i64::MIN {
            return None;
        }
        match kept[..] {
            [] => Some(Self::Known(constant)),
            [(1, _)] if constant == 0 => kept.pop().map(|(_, only)| only),
            _ => Some(Self::strict(Op::Sum(constant, kept), (low, high))),
        }
    }

    pub fn equal(a: Self, b: Self) -> Self {
        if let (Self::Known(a), Self::Known(b)) = (&a, &b) {
            return Self::truth(a == b);
        }
        let (a_low, a_high) = a.bounds();
        let (b_low, b_high) = b.bounds();
        Self::strict(
            Op::Pair(Pair::Equal, [a, b]),
            (0, (a_low <= b_high && b_low <= a_high).into()),
        )
    }

    pub fn less(a: Self, b: Self) -> Self {
        let must_hold = a.greatest() < b.least();
        let may_hold = a.least() < b.greatest();
        let bounds = (must_hold.into(), may_hold.into());
        Self::strict(Op::Pair(Pair::Less, [a, b]), bounds)
    }

    /// Arithmetic on two numbers; `None` if it may overflow.
    pub fn pair(pair: Pair, a: Self, b: Self) -> Option<Self> {
        let (a_low, a_high) = a.bounds();
        let (b_low, b_high) = b.bounds();
        let bounds = match (pair, a.known(), b.known()) {
            (Pair::Multiply, Some(factor), _) => return Self::sum([(factor, b)]),
            (Pair::Multiply, _, Some(factor)) => return Self::sum([(factor, a)]),
            (_, Some(a), Some(b)) => return Some(Self::Known(pair.apply(a, b))),
            (Pair::Multiply, ..) => {
                let product = |a: i64, b| a.checked_mul(b).filter(|&it| it != i64::MIN);
                let corners = [
                    product(a_low, b_low)?,
                    product(a_low, b_high)?,
                    product(a_high, b_low)?,
                    product(a_high, b_high)?,
                ];
                (corners.into_iter().min()?, corners.into_iter().max()?)
            }
            (Pair::Divide, ..) if a_low >= 0 && b_low >= 0 => (0, a_high / b_low.max(1)),
            (Pair::Divide, ..) => (-a_low.abs().max(a_high), a_low.abs().max(a_high)),
            (Pair::Remainder, ..) => ((b_low + 1).min(0), (b_high - 1).max(0)),
            (Pair::Min | Pair::Max, ..) => (pair.apply(a_low, b_low), pair.apply(a_high, b_high)),
            (Pair::Equal | Pair::Less, ..) => (0, 1),
        };
        Some(Self::strict(Op::Pair(pair, [a, b]), bounds))
    }

    /// There is a case for each value within the index's bounds.
    pub fn select(index: Self, mut cases: Vec<Self>) -> Self {
        if index.known().is_some() {
            return cases.swap_remove(0);
        }
        if index.fault().is_some() {
            return index;
        }
        let values = cases.iter().filter(|it| it.fault().is_none()).map(Self::bounds);
        let bounds = values
            .reduce(|(low, high), (least, greatest)| (low.min(least), high.max(greatest)))
            .unwrap_or((0, 0));
        Self::open(Op::Select(index, cases), bounds)
    }

    pub fn choose(condition: Self, yes: Self, no: Self) -> Self {
        let (low, high) = condition.bounds();
        Self::select(condition, [no, yes][low as usize..=high as usize].to_vec())
    }

    pub fn distinct(parts: Vec<Self>) -> Self {
        match parts.iter().map(Self::known).collect::<Option<Vec<_>>>() {
            Some(values) => Self::truth(itertools::Itertools::all_unique(&mut values.iter())),
            None => Self::strict(Op::Distinct(parts), (0, 1)),
        }
    }

    /// A truth that needs each of its parts, which is worked out if those are known.
    pub fn judging(op: Op) -> Self {
        if op.parts().all(|part| part.known().is_some()) {
            return Self::truth(op.value(&|_| 0).is_ok_and(|it| it == 1));
        }
        Self::strict(op, (0, 1))
    }

    /// `None` if it may overflow.
    pub fn product(parts: Vec<Self>) -> Option<Self> {
        let mut bounds = Self::Known(1);
        for part in &parts {
            let (low, high) = part.bounds();
            // A stand-in with the same bounds keeps the term from growing deep.
            bounds = Self::pair(Pair::Multiply, bounds, Self::slot(0, (low, high)))?;
            bounds = Self::slot(0, bounds.bounds());
        }
        Some(Self::strict(Op::Product(parts), bounds.bounds()))
    }

    pub fn together(grouping: &Rc<Grouping>, a: usize, b: usize) -> Self {
        if a == b { TRUE } else { Self::open(Op::Together(grouping.clone(), [a, b]), (0, 1)) }
    }

    pub fn tally(grouping: &Rc<Grouping>, cell: usize, weights: Arc<[i64]>) -> Self {
        let bounds = (weights[cell], weights.iter().sum());
        Self::open(Op::Tally(grouping.clone(), cell, weights), bounds)
    }

    /// Whether evaluating it meets any fault. In a junction, the parts before one that fails are
    /// read only once they are known not to.
    pub fn fails(&self, budget: &Budget) -> Result<Self> {
        if !self.may_fail() {
            return Ok(FALSE);
        }
        let Some(op) = self.op() else { return Ok(FALSE) };
        let each_fails = |parts: &mut dyn Iterator<Item = &Self>| {
            parts.map(|it| it.fails(budget)).collect::<Result<Vec<_>>>()
        };
        budget.make_room(0)?;
        Ok(match op {
            Op::Fault(_) => TRUE,
            Op::Select(index, cases) => Self::any([
                index.fails(budget)?,
                Self::select(index.clone(), each_fails(&mut cases.iter())?),
            ]),
            Op::All(parts) | Op::Any(parts) => {
                let goes_on = |part: &Self| {
                    if matches!(op, Op::All(_)) { part.clone() } else { part.clone().not() }
                };
                let mut ways = vec![];
                for (at, part) in parts.iter().enumerate().filter(|(_, part)| part.may_fail()) {
                    let is_reached = parts[..at].iter().map(goes_on);
                    ways.push(Self::all(is_reached.chain([part.fails(budget)?])));
                }
                Self::any(ways)
            }
            _ => Self::any(each_fails(&mut op.parts())?),
        })
    }
}
