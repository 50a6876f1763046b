//! Rows, filed by the literals that bear on them. An index never changes, so searches can share one.

use super::cnf::{Cnf, Lit};
use super::lists::Lists;
use crate::budget::Budget;
use crate::protocol::Result;

/// What an index takes for each literal of its rows while it is being made.
const BYTES_PER_LIT: usize = 24;

pub(super) struct Index {
    /// Its Booleans are numbered from 1 to this.
    pub booleans: usize,
    /// The literals that must hold.
    pub units: Vec<Lit>,
    /// Whether some row can never be met.
    pub is_broken: bool,
    /// By literal, what it implies through the clauses of two literals.
    pub implied: Lists<Lit>,
    /// By literal, the long rows that have its negation.
    pub weakened: Lists<u32>,
    /// Long row `n` is `lits[starts[n]..starts[n + 1]]`.
    starts: Vec<u32>,
    lits: Vec<Lit>,
    /// For each long row, how many of its literals may fail.
    pub slack: Vec<i32>,
    slack_if_all_false: Vec<i32>,
    /// The long rows that need no more than half of their literals.
    pub choices: Vec<u32>,
    /// The number of literals in all its rows.
    pub size: usize,
}

impl Index {
    pub fn new(cnf: &Cnf<'_>, budget: &Budget) -> Result<Self> {
        budget.make_room(cnf.size() * BYTES_PER_LIT + cnf.vars() * 16)?;
        let mut units = vec![];
        let mut is_broken = false;
        let mut implied = vec![];
        let mut weakened = vec![];
        let mut starts = vec![0];
        let mut long = vec![];
        let mut slack = vec![];
        let mut slack_if_all_false = vec![];
        let mut choices = vec![];
        for &row in &cnf.rows {
            let lits = cnf.lits(row);
            budget.spend(1 + lits.len() / 8)?;
            match (lits, lits.len().checked_sub(row.need as usize)) {
                (_, None) => is_broken = true,
                (_, Some(0)) => units.extend(lits),
                (&[a, b], _) => {
                    implied.extend([((!a).index() as u32, b), ((!b).index() as u32, a)])
                }
                (_, Some(spare)) => {
                    let number = slack.len() as u32;
                    weakened.extend(lits.iter().map(|&lit| ((!lit).index() as u32, number)));
                    long.extend(lits);
                    starts.push(long.len() as u32);
                    slack.push(spare as i32);
                    let positive = lits.iter().filter(|lit| lit.is_positive()).count();
                    slack_if_all_false.push(spare as i32 - positive as i32);
                    if row.need as usize <= spare {
                        choices.push(number);
                    }
                }
            }
        }
        let count = |entries: usize| if entries == 0 { 0 } else { 2 * cnf.vars() + 2 };
        Ok(Self {
            booleans: cnf.vars(),
            units,
            is_broken,
            implied: Lists::new(count(implied.len()), &implied),
            weakened: Lists::new(count(weakened.len()), &weakened),
            starts,
            lits: long,
            slack,
            slack_if_all_false,
            choices,
            size: cnf.size(),
        })
    }

    /// The literals of a long row.
    #[inline]
    pub fn row(&self, row: usize) -> &[Lit] {
        &self.lits[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    /// How many of a long row's literals must hold.
    pub fn need(&self, row: usize) -> usize {
        self.row(row).len() - self.slack[row] as usize
    }

    pub fn has_only_units(&self) -> bool {
        self.size == self.units.len()
    }

    pub fn bytes(&self) -> usize {
        let numbers = self.units.len() + self.lits.len() + 4 * self.slack.len();
        self.implied.bytes() + self.weakened.bytes() + numbers * size_of::<u32>()
    }

    /// The clauses of two literals.
    pub fn pairs(&self) -> impl Iterator<Item = [Lit; 2]> {
        let booleans = if self.implied.is_empty() { 0 } else { self.booleans };
        let lits = (1..=booleans).map(Lit::of).flat_map(|lit| [lit, !lit]);
        let pairs = lits.flat_map(|a| self.implied[(!a).index()].iter().map(move |&b| [a, b]));
        pairs.filter(|[a, b]| a.index() <= b.index())
    }

    /// Adds its rows to some clauses.
    pub fn write(&self, clauses: &mut Cnf<'_>) -> Result<()> {
        self.units.iter().try_for_each(|&lit| clauses.add(&[], &[lit]))?;
        self.pairs().try_for_each(|pair| clauses.add(&[], &pair))?;
        (0..self.slack.len())
            .try_for_each(|row| clauses.add_plainly(None, self.row(row), self.need(row)))
    }

    /// Whether a whole assignment, given by literal, meets every row. It starts from the one in which all is
    /// false, since few Booleans are true.
    pub fn is_met_by(&self, is_true: &[bool]) -> bool {
        let holds = |lit: &Lit| is_true[lit.index()];
        let mut slack = self.slack_if_all_false.clone();
        for lit in (1..=self.booleans).map(Lit::of).filter(holds) {
            for &row in &self.weakened[lit.index()] {
                slack[row as usize] -= 1;
            }
            for &row in &self.weakened[(!lit).index()] {
                slack[row as usize] += 1;
            }
        }
        let is_followed = |(implied, &it): (&[Lit], &bool)| !it || implied.iter().all(holds);
        !self.is_broken
            && self.units.iter().all(holds)
            && self.implied.iter().zip(is_true).all(is_followed)
            && slack.iter().min().is_none_or(|&least| least >= 0)
    }
}
