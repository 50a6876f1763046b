//! The literals that hold, and what follows from them by the rows and the theory. It keeps no reasons.

use crate::budget::Budget;
use crate::constraint::cnf::Lit;
use crate::constraint::index::Index;
use crate::constraint::sat::Theory;
use crate::protocol::Result;

/// The work of telling the theory of a literal. The unit is a look at one literal or one row.
const WORK_OF_THEORY: usize = 16;

/// So much work makes one unit of the budget's.
const WORK_PER_UNIT: usize = 16;

/// An index, and how many more literals of each of its long rows may fail.
pub(super) struct Rows<'a> {
    pub index: &'a Index,
    pub slack: Vec<i32>,
}

/// Where the trail stood before a supposition.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub length: usize,
    level: usize,
}

pub(super) struct Trail<'a> {
    pub rows: Vec<Rows<'a>>,
    /// By literal.
    is_true: Vec<bool>,
    lits: Vec<Lit>,
    /// How many of the literals the rows have counted, and how many the theory has been told.
    counted: usize,
    told: usize,
    level: usize,
    theory: Option<Box<dyn Theory>>,
    /// By Boolean, whether the theory observes it.
    is_observed: Vec<bool>,
    work: usize,
    /// The work that the budget has been charged for.
    charged: usize,
    budget: &'a Budget,
}

impl<'a> Trail<'a> {
    /// All that follows at the start; `None` if that is a contradiction.
    pub fn new(
        shared: Option<&'a Index>,
        own: &'a Index,
        theory: Option<Box<dyn Theory>>,
        budget: &'a Budget,
    ) -> Result<Option<Self>> {
        let indexes = || shared.into_iter().chain([own]);
        let mut is_observed = vec![];
        if let Some(theory) = &theory {
            is_observed.resize(own.booleans + 1, false);
            theory.observed().iter().for_each(|lit| is_observed[lit.var()] = true);
        }
        let with_rows = indexes().filter(|index| !index.has_only_units());
        let mut this = Self {
            rows: with_rows.map(|index| Rows { index, slack: index.slack.clone() }).collect(),
            is_true: vec![false; 2 * own.booleans + 2],
            lits: Vec::with_capacity(own.booleans),
            counted: 0,
            told: 0,
            level: 0,
            theory,
            is_observed,
            work: 0,
            charged: 0,
            budget,
        };
        let is_sound =
            |index: &Index| !index.is_broken && index.units.iter().all(|&it| this.add(it));
        let holds = indexes().all(is_sound) && this.propagate()?;
        Ok(holds.then_some(this))
    }

    pub fn lits(&self) -> &[Lit] {
        &self.lits
    }

    /// By literal, whether it holds.
    pub fn truths(&self) -> &[bool] {
        &self.is_true
    }

    pub fn booleans(&self) -> usize {
        self.is_true.len() / 2 - 1
    }

    #[inline]
    pub fn holds(&self, lit: Lit) -> bool {
        self.is_true[lit.index()]
    }

    #[inline]
    pub fn is_open(&self, lit: Lit) -> bool {
        is_open(&self.is_true, lit)
    }

    /// The work done so far. It is counted alike on every run.
    pub fn work(&self) -> usize {
        self.work
    }

    pub fn note_work(&mut self, work: usize) {
        self.work += work;
    }

    pub fn mark(&self) -> Mark {
        Mark { length: self.lits.len(), level: self.level }
    }

    /// Makes a literal hold, with all that follows, until the trail goes back to a mark from before. False
    /// if that is a contradiction.
    pub fn suppose(&mut self, lit: Lit) -> Result<bool> {
        self.level += 1;
        if let Some(theory) = &mut self.theory {
            theory.decide();
        }
        self.assert(lit)
    }

    /// The same, as a part of the last supposition; or for good, if there is none.
    pub fn assert(&mut self, lit: Lit) -> Result<bool> {
        Ok(self.add(lit) && self.propagate()?)
    }

    /// Adds all that the theory can find. False if that is a contradiction.
    pub fn look_far(&mut self) -> Result<bool> {
        if let Some(theory) = &mut self.theory {
            theory.look_far();
        }
        self.propagate()
    }

    pub fn go_back(&mut self, Mark { length, level }: Mark) {
        for Rows { index, slack } in &mut self.rows {
            for lit in &self.lits[length..self.counted.max(length)] {
                index.weakened[lit.index()].iter().for_each(|&row| slack[row as usize] += 1);
            }
        }
        self.lits.drain(length..).for_each(|lit| self.is_true[lit.index()] = false);
        self.counted = self.counted.min(length);
        self.told = self.told.min(length);
        self.level = level;
        if let Some(theory) = &mut self.theory {
            theory.backtrack(level);
        }
    }

    fn add(&mut self, lit: Lit) -> bool {
        if self.is_open(lit) {
            self.is_true[lit.index()] = true;
            self.lits.push(lit);
        }
        self.holds(lit)
    }

    fn propagate(&mut self) -> Result<bool> {
        loop {
            let holds = self.propagate_rows();
            self.budget.spend(1 + (self.work - self.charged) / WORK_PER_UNIT)?;
            self.charged = self.work;
            let Some(theory) = self.theory.as_mut().filter(|_| holds) else { return Ok(holds) };
            for &lit in self.lits[self.told..].iter().filter(|lit| self.is_observed[lit.var()]) {
                theory.assign(lit);
                self.work += WORK_OF_THEORY;
            }
            self.told = self.lits.len();
            match theory.propagate() {
                None => return Ok(true),
                Some(lit) if !self.add(lit) => return Ok(false),
                Some(_) => {}
            }
        }
    }

    fn propagate_rows(&mut self) -> bool {
        let Self { rows, is_true, lits, counted, work, .. } = self;
        let is_true = &mut is_true[..];
        let mut holds = true;
        while holds && let Some(lit) = lits.get(*counted).map(|lit| lit.index()) {
            *counted += 1;
            // Each row counts the literal even after a contradiction, since going back uncounts it in all.
            for Rows { index, slack } in rows.iter_mut() {
                let mut add_open = |forced: &[Lit], is_true: &mut [bool]| {
                    for &lit in forced {
                        if is_open(is_true, lit) {
                            is_true[lit.index()] = true;
                            lits.push(lit);
                        }
                    }
                };
                let implied = &index.implied[lit];
                add_open(implied, is_true);
                holds &= implied.iter().all(|it| is_true[it.index()]);
                let weakened = &index.weakened[lit];
                *work += 1 + implied.len() + weakened.len();
                for &row in weakened {
                    let left = &mut slack[row as usize];
                    *left -= 1;
                    if *left == 0 {
                        let row = index.row(row as usize);
                        *work += row.len();
                        add_open(row, is_true);
                    }
                    holds &= *left >= 0;
                }
            }
        }
        holds
    }
}

#[inline]
fn is_open(is_true: &[bool], lit: Lit) -> bool {
    !is_true[2 * lit.var()] & !is_true[2 * lit.var() + 1]
}
