//! Propagates rows one at a time, and remembers why each literal holds.
//!
//! This is no solver: it never learns or chooses. It is the reasoning that explanations follow.

use std::collections::VecDeque;

use super::cnf::{Cnf, Lit};
use super::propagators::Why;
use crate::budget::{Budget, Lease};
use crate::protocol::Result;

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Cause {
    Row(u32),
    /// A rule's propagator, the literals that it took, and its argument.
    Rule(u32, Box<[Lit]>, Why),
    /// It holds in each way that is left, of a list with this number.
    Ways(u32),
    /// Inside a supposition, the opposite was supposed too and failed. That argument has this number.
    Refuted(u32),
    /// It was given, stated or supposed.
    Told,
}

pub(super) struct UnitPropagation<'a> {
    cnf: &'a Cnf<'a>,
    /// For each row, how many more of its literals may fail.
    slack: Vec<i32>,
    /// The rows of literal `n` are `rows[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    rows: Vec<u32>,
    is_true: Vec<bool>,
    /// The literals that hold, in order, with their causes.
    pub trail: Vec<(Lit, Cause)>,
    /// By variable, its place in the trail.
    places: Vec<u32>,
    /// Rows that have run out of slack.
    pub ready: VecDeque<u32>,
    _lease: Lease<'a>,
}

impl<'a> UnitPropagation<'a> {
    pub fn new(cnf: &'a Cnf<'a>, budget: &'a Budget) -> Result<Self> {
        let mut starts = vec![0u32; 2 * cnf.vars() + 3];
        let mut lease = budget.lease();
        for &row in &cnf.rows {
            for lit in cnf.lits(row) {
                starts[lit.index()] += 1;
            }
        }
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        let total = starts[starts.len() - 1] as usize;
        lease.grow(4 * total + 8 * cnf.rows.len() + 48 * cnf.vars())?;
        budget.spend(total / 4)?;
        let mut rows = vec![0; total];
        for (number, &row) in cnf.rows.iter().enumerate().rev() {
            for lit in cnf.lits(row) {
                starts[lit.index()] -= 1;
                rows[starts[lit.index()] as usize] = number as u32;
            }
        }
        let slack: Vec<i32> =
            cnf.rows.iter().map(|&row| cnf.lits(row).len() as i32 - row.need as i32).collect();
        let ready = (0..slack.len() as u32).filter(|&row| slack[row as usize] <= 0).collect();
        let is_true = vec![false; starts.len()];
        let places = vec![0; cnf.vars() + 1];
        Ok(Self { cnf, slack, starts, rows, is_true, trail: vec![], places, ready, _lease: lease })
    }

    #[inline]
    pub fn holds(&self, lit: Lit) -> bool {
        self.is_true[lit.index()]
    }

    #[inline]
    pub fn is_open(&self, lit: Lit) -> bool {
        !self.holds(lit) && !self.holds(!lit)
    }

    pub fn is_tight(&self, row: u32) -> bool {
        self.slack[row as usize] <= 0
    }

    /// How many more of a row's literals may fail. Below 0, it is broken.
    #[inline]
    pub fn slack(&self, row: u32) -> i32 {
        self.slack[row as usize]
    }

    /// The rows that have a literal.
    #[inline]
    pub fn rows_of(&self, lit: Lit) -> &[u32] {
        &self.rows[self.span(lit)]
    }

    /// The place in the trail of a literal that holds.
    pub fn place(&self, lit: Lit) -> usize {
        self.places[lit.var()] as usize
    }

    fn span(&self, lit: Lit) -> std::ops::Range<usize> {
        self.starts[lit.index()] as usize..self.starts[lit.index() + 1] as usize
    }

    /// Makes an open literal hold.
    #[inline]
    pub fn assign(&mut self, lit: Lit, cause: Cause) {
        self.is_true[lit.index()] = true;
        self.places[lit.var()] = self.trail.len() as u32;
        self.trail.push((lit, cause));
        for &row in &self.rows[self.span(!lit)] {
            self.slack[row as usize] -= 1;
            if self.slack[row as usize] <= 0 {
                self.ready.push_back(row);
            }
        }
    }

    /// Makes the open literals of a tight row hold. False if the row is broken.
    #[inline]
    pub fn fire(&mut self, row: u32) -> bool {
        if self.slack[row as usize] < 0 {
            return false;
        }
        for &lit in self.cnf.lits(self.cnf.rows[row as usize]) {
            if self.is_open(lit) {
                self.assign(lit, Cause::Row(row));
            }
        }
        true
    }

    /// Cuts the trail back, and forgets which rows are ready.
    pub fn undo(&mut self, length: usize) {
        for at in length..self.trail.len() {
            let lit = self.trail[at].0;
            self.is_true[lit.index()] = false;
            for &row in &self.rows[self.span(!lit)] {
                self.slack[row as usize] += 1;
            }
        }
        self.trail.truncate(length);
        self.ready.clear();
    }

    /// What made a row's literals fail, above `before` in the trail.
    pub fn failures(&self, row: u32, before: usize) -> impl Iterator<Item = Lit> {
        let failed = self.cnf.lits(self.cnf.rows[row as usize]).iter().map(|&lit| !lit);
        failed.filter(move |&lit| self.holds(lit) && self.place(lit) < before)
    }
}
