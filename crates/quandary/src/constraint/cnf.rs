//! Clauses over Boolean variables.

use std::ops::Not;

use crate::budget::{Budget, Lease};
use crate::protocol::Result;

/// Up to this many literals, "at most one" is cheaper as pairs than as a counter.
const PAIRWISE_UP_TO: usize = 9;

/// A Boolean variable or its negation, numbered as in DIMACS.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Lit(pub i32);

impl Lit {
    /// Ends a clause.
    const END: Self = Self(0);

    /// A small number that differs for each literal.
    pub fn index(self) -> usize {
        2 * self.0.unsigned_abs() as usize + usize::from(self.0 < 0)
    }
}

impl Not for Lit {
    type Output = Self;

    fn not(self) -> Self {
        Self(-self.0)
    }
}

/// Each clause is simplified by the unit clauses before it, which is cheaper here than in the
/// solver.
pub(super) struct Cnf<'b> {
    vars: i32,
    /// By literal, whether it is a unit clause.
    is_unit: Vec<bool>,
    lits: Vec<Lit>,
    budget: &'b Budget,
    lease: Lease<'b>,
}

impl<'b> Cnf<'b> {
    pub fn new(budget: &'b Budget) -> Self {
        Self { vars: 0, is_unit: vec![false; 2], lits: vec![], budget, lease: budget.lease() }
    }

    pub fn vars(&self) -> usize {
        self.vars as usize
    }

    pub fn clauses(&self) -> impl Iterator<Item = &[Lit]> {
        self.lits.split_inclusive(|&lit| lit == Lit::END).map(|clause| &clause[..clause.len() - 1])
    }

    pub fn fresh(&mut self) -> Lit {
        self.vars += 1;
        self.is_unit.extend([false; 2]);
        Lit(self.vars)
    }

    /// Adds the clause that holds if any of `unless` or of `lits` does.
    pub fn add(&mut self, unless: &[Lit], lits: &[Lit]) -> Result<()> {
        self.budget.spend(1 + unless.len() + lits.len())?;
        let clause = unless.iter().chain(lits).copied();
        if clause.clone().any(|lit| self.is_unit[lit.index()]) {
            return Ok(());
        }
        self.lease.grow(size_of_val(unless) + size_of_val(lits) + size_of::<Lit>())?;
        let start = self.lits.len();
        self.lits.extend(clause.filter(|&lit| !self.is_unit[(!lit).index()]));
        if let [unit] = self.lits[start..] {
            self.is_unit[unit.index()] = true;
        }
        self.lits.push(Lit::END);
        Ok(())
    }

    /// At most `most` of `lits` hold, or else one of `unless` does.
    pub fn at_most(&mut self, unless: &[Lit], most: usize, lits: &[Lit]) -> Result<()> {
        let negated = || lits.iter().map(|&lit| !lit);
        match most {
            _ if most >= lits.len() => Ok(()),
            0 => negated().try_for_each(|lit| self.add(unless, &[lit])),
            _ if most + 1 == lits.len() => self.add(unless, &negated().collect::<Vec<_>>()),
            1 if lits.len() <= PAIRWISE_UP_TO => negated().enumerate().try_for_each(|(i, a)| {
                negated().take(i).try_for_each(|b| self.add(unless, &[a, b]))
            }),
            _ => self.count_up_to(unless, most, lits),
        }
    }

    /// A sequential counter. `reached[j]` is forced when more than `j` of the literals so far
    /// hold. Totals too low to pass `most` with the literals that are left are not tracked, so
    /// the size is `most × (len − most)`.
    fn count_up_to(&mut self, unless: &[Lit], most: usize, lits: &[Lit]) -> Result<()> {
        let mut reached: Vec<Lit> = vec![];
        for (i, &lit) in lits.iter().enumerate() {
            if i >= most {
                self.add(unless, &[!lit, !reached[most - 1]])?;
            }
            let left = lits.len() - 1 - i;
            for j in (most.saturating_sub(left)..most.min(i + 1)).rev() {
                let now = self.fresh();
                match j.checked_sub(1) {
                    Some(below) => self.add(&[], &[!lit, !reached[below], now])?,
                    None => self.add(&[], &[!lit, now])?,
                }
                match reached.get_mut(j) {
                    Some(before) => self.add(&[], &[!std::mem::replace(before, now), now])?,
                    None => reached.push(now),
                }
            }
        }
        Ok(())
    }
}
