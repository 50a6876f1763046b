//! Rows of Boolean literals, of which some number must hold: for a clause, one.

use std::ops::Not;

use crate::budget::{Budget, Lease};
use crate::protocol::Result;

/// Up to this many literals, "at most one" is cheaper as pairs than as a counter.
const PAIRWISE_UP_TO: usize = 9;

/// The owner of the rows that give each variable one value.
pub(super) const NO_RULE: u32 = u32::MAX;

/// A Boolean variable or its negation. Variables are numbered from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Lit(u32);

impl Lit {
    /// That a variable is true.
    #[inline]
    pub const fn of(var: usize) -> Self {
        Self(2 * var as u32)
    }

    #[inline]
    pub fn from_dimacs(number: i32) -> Self {
        Self(2 * number.unsigned_abs() + u32::from(number < 0))
    }

    /// Its variable's number, which is negative for a negation.
    #[inline]
    pub fn dimacs(self) -> i32 {
        if self.is_positive() { self.var() as i32 } else { -(self.var() as i32) }
    }

    /// A small number that differs for each literal.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn var(self) -> usize {
        self.index() / 2
    }

    #[inline]
    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl Not for Lit {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    start: u32,
    end: u32,
    /// How many of its literals must hold.
    pub need: u32,
    /// The rule that it comes from.
    pub owner: u32,
}

pub(super) struct Cnf<'b> {
    vars: usize,
    /// By literal, whether it is known to hold. Each new row is simplified by those.
    is_unit: Vec<bool>,
    /// Whether a unit clause makes its literal known, which blurs what each rule says.
    learns_units: bool,
    /// The owner of new rows.
    pub owner: u32,
    pub rows: Vec<Row>,
    lits: Vec<Lit>,
    budget: &'b Budget,
    lease: Lease<'b>,
}

impl<'b> Cnf<'b> {
    /// No rows yet, where the variables `1..=vars` have been made already.
    pub fn after(vars: usize, learns_units: bool, budget: &'b Budget) -> Self {
        let is_unit = vec![false; 2 * vars + 2];
        let lease = budget.lease();
        Self {
            vars,
            is_unit,
            learns_units,
            owner: NO_RULE,
            rows: vec![],
            lits: vec![],
            budget,
            lease,
        }
    }

    pub fn vars(&self) -> usize {
        self.vars
    }

    /// The number of literals in all its rows.
    pub fn size(&self) -> usize {
        self.lits.len()
    }

    /// Simplifies later rows by a literal that holds. No row says that it does.
    pub fn take_for_granted(&mut self, lit: Lit) {
        self.is_unit[lit.index()] = true;
    }

    #[inline]
    pub fn lits(&self, row: Row) -> &[Lit] {
        &self.lits[row.start as usize..row.end as usize]
    }

    pub fn fresh(&mut self) -> Lit {
        self.vars += 1;
        self.is_unit.extend([false; 2]);
        Lit::of(self.vars)
    }

    fn close_row(&mut self, start: usize, need: usize) -> Result<()> {
        let end = u32::try_from(self.lits.len()).map_err(|_| crate::protocol::Limit::Memory)?;
        self.budget.make_room_in(&self.rows, 1)?;
        self.rows.push(Row { start: start as u32, end, need: need as u32, owner: self.owner });
        self.lease.grow(size_of::<Row>() + size_of_val(&self.lits[start..]))
    }

    /// Adds the clause that holds if any of `unless` or of `lits` does.
    pub fn add(&mut self, unless: &[Lit], lits: &[Lit]) -> Result<()> {
        self.budget.spend(1 + unless.len() + lits.len())?;
        let clause = unless.iter().chain(lits).copied();
        if clause.clone().any(|lit| self.is_unit[lit.index()]) {
            return Ok(());
        }
        let start = self.lits.len();
        self.budget.make_room_in(&self.lits, unless.len() + lits.len())?;
        self.lits.extend(clause.filter(|&lit| !self.is_unit[(!lit).index()]));
        if self.learns_units
            && let [unit] = self.lits[start..]
        {
            self.is_unit[unit.index()] = true;
        }
        self.close_row(start, 1)
    }

    /// At most `most` of `lits` hold, or else one of `unless` does. Without `unless`, it is one row.
    pub fn at_most(&mut self, unless: &[Lit], most: usize, lits: &[Lit]) -> Result<()> {
        if !unless.is_empty() || most == 0 || most + 1 >= lits.len() {
            return self.spell_out(unless, most, lits);
        }
        self.budget.spend(lits.len())?;
        let start = self.lits.len();
        self.budget.make_room_in(&self.lits, lits.len())?;
        self.lits.extend(lits.iter().map(|&lit| !lit));
        self.close_row(start, lits.len() - most)
    }

    /// The same rows as plain clauses. Each rule's rows bind unless the literal that `switch` gives for it
    /// is false. It has `more_vars` variables of the caller's own.
    pub fn clauses(&self, more_vars: usize, switch: impl Fn(u32) -> Option<Lit>) -> Result<Self> {
        let mut plain = Self::after(self.vars() + more_vars, true, self.budget);
        for &row in &self.rows {
            let unless = switch(row.owner).map(Not::not);
            plain.add_plainly(unless, self.lits(row), row.need as usize)?;
        }
        Ok(plain)
    }

    /// Adds, as clauses, that `need` of some literals hold, or else `unless` does.
    pub fn add_plainly(&mut self, unless: Option<Lit>, lits: &[Lit], need: usize) -> Result<()> {
        if need == 1 {
            return self.add(unless.as_slice(), lits);
        }
        let failed = lits.iter().filter(|&&lit| self.is_unit[(!lit).index()]).count();
        let Some(most) = (lits.len() - need).checked_sub(failed) else {
            return self.add(unless.as_slice(), &[]);
        };
        let is_open = |lit: &Lit| !self.is_unit[lit.index()] && !self.is_unit[(!*lit).index()];
        let failures: Vec<Lit> = lits.iter().map(|&lit| !lit).filter(is_open).collect();
        self.spell_out(unless.as_slice(), most, &failures)
    }

    /// [`Self::at_most`], as clauses.
    fn spell_out(&mut self, unless: &[Lit], most: usize, lits: &[Lit]) -> Result<()> {
        let negated = || lits.iter().map(|&lit| !lit);
        if most >= lits.len() {
            return Ok(());
        }
        if most == 0 {
            return negated().try_for_each(|lit| self.add(unless, &[lit]));
        }
        if most + 1 == lits.len() {
            return self.add(unless, &negated().collect::<Vec<_>>());
        }
        if most > 1 || lits.len() > PAIRWISE_UP_TO {
            return self.count_up_to(unless, most, lits);
        }
        for (at, a) in negated().enumerate() {
            for b in negated().take(at) {
                self.add(unless, &[a, b])?;
            }
        }
        Ok(())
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
