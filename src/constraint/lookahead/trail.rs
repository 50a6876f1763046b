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

/// The literals that hold, in order.
struct Assigned {
    /// The first `len` count. There is always room for one more.
    lits: Vec<Lit>,
    len: usize,
    /// By literal.
    is_true: Vec<bool>,
}

impl Assigned {
    /// Makes the open ones of some literals hold, and gives whether all hold then. Which are open is
    /// anyone's guess, so it does not branch on that.
    #[inline(always)]
    fn add_open(&mut self, forced: &[Lit]) -> bool {
        let lits = &mut self.lits[..];
        let is_true = &mut self.is_true[..];
        let mut len = self.len;
        let mut all_hold = true;
        for &lit in forced {
            let holds = !is_true[(!lit).index()];
            let is_new = holds & !std::mem::replace(&mut is_true[lit.index()], holds);
            lits[len] = lit;
            len += usize::from(is_new);
            all_hold &= holds;
        }
        self.len = len;
        all_hold
    }
}

/// An index, and the state of its long rows.
pub(super) struct Rows<'a> {
    pub index: &'a Index,
    /// For each row, how many more of its literals may fail.
    pub slack: Vec<i32>,
    /// How many of the literals that hold it has counted.
    counted: usize,
    /// Scratch space for the rows that have run out of slack.
    tight: Vec<u32>,
}

impl<'a> Rows<'a> {
    fn new(index: &'a Index) -> Self {
        let rows = index.slack.len();
        Self { index, slack: index.slack.clone(), counted: 0, tight: vec![0; rows + 1] }
    }

    /// Counts the literals that it has not, and adds what they force. False if that is a contradiction.
    fn catch_up(&mut self, assigned: &mut Assigned, work: &mut usize) -> bool {
        let index = self.index;
        let slack = &mut self.slack[..];
        let tight = &mut self.tight[..];
        let mut waiting = 0;
        loop {
            while self.counted < assigned.len {
                let lit = assigned.lits[self.counted].index();
                self.counted += 1;
                let implied = &index.implied[lit];
                let weakened = &index.weakened[lit];
                *work += 1 + implied.len() + weakened.len();
                let mut least = 0;
                for &row in weakened {
                    let left = &mut slack[row as usize];
                    *left -= 1;
                    tight[waiting] = row;
                    waiting += usize::from(*left == 0);
                    least |= *left;
                }
                if least < 0 || !assigned.add_open(implied) {
                    return false;
                }
            }
            if waiting == 0 {
                return true;
            }
            for &row in &tight[..std::mem::take(&mut waiting)] {
                let lits = index.row(row as usize);
                *work += lits.len();
                assigned.add_open(lits);
            }
        }
    }

    /// Uncounts all but the first literals.
    fn go_back(&mut self, lits: &[Lit], length: usize) {
        let slack = &mut self.slack[..];
        for lit in &lits[length..self.counted.max(length)] {
            for &row in &self.index.weakened[lit.index()] {
                slack[row as usize] += 1;
            }
        }
        self.counted = self.counted.min(length);
    }
}

/// Where the trail stood before a supposition.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub length: usize,
    level: usize,
}

pub(super) struct Trail<'a> {
    pub rows: Vec<Rows<'a>>,
    assigned: Assigned,
    /// How many of the literals the theory has been told.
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
            for lit in theory.observed() {
                is_observed[lit.var()] = true;
            }
        }
        let with_rows = indexes().filter(|index| !index.has_only_units());
        let mut this = Self {
            rows: with_rows.map(Rows::new).collect(),
            assigned: Assigned {
                lits: vec![Lit::default(); own.booleans + 1],
                len: 0,
                is_true: vec![false; 2 * own.booleans + 2],
            },
            told: 0,
            level: 0,
            theory,
            is_observed,
            work: 0,
            charged: 0,
            budget,
        };
        let is_sound = |index: &Index| !index.is_broken && this.assigned.add_open(&index.units);
        let holds = indexes().all(is_sound) && this.propagate()?;
        Ok(holds.then_some(this))
    }

    pub fn lits(&self) -> &[Lit] {
        &self.assigned.lits[..self.assigned.len]
    }

    /// By literal, whether it holds.
    pub fn truths(&self) -> &[bool] {
        &self.assigned.is_true
    }

    pub fn booleans(&self) -> usize {
        self.assigned.lits.len() - 1
    }

    #[inline]
    pub fn holds(&self, lit: Lit) -> bool {
        self.assigned.is_true[lit.index()]
    }

    #[inline]
    pub fn is_open(&self, lit: Lit) -> bool {
        !self.holds(lit) & !self.holds(!lit)
    }

    /// The work done so far. It is counted alike on every run.
    pub fn work(&self) -> usize {
        self.work
    }

    pub fn note_work(&mut self, work: usize) {
        self.work += work;
    }

    pub fn mark(&self) -> Mark {
        Mark { length: self.assigned.len, level: self.level }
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
        Ok(self.assigned.add_open(&[lit]) && self.propagate()?)
    }

    /// Adds all that the theory can find. False if that is a contradiction.
    pub fn look_far(&mut self) -> Result<bool> {
        if let Some(theory) = &mut self.theory {
            theory.look_far();
        }
        self.propagate()
    }

    pub fn go_back(&mut self, Mark { length, level }: Mark) {
        let Assigned { lits, len, is_true } = &mut self.assigned;
        for rows in &mut self.rows {
            rows.go_back(lits, length);
        }
        for lit in &lits[length..*len] {
            is_true[lit.index()] = false;
        }
        *len = length;
        self.told = self.told.min(length);
        self.level = level;
        if let Some(theory) = &mut self.theory {
            theory.backtrack(level);
        }
    }

    fn propagate(&mut self) -> Result<bool> {
        loop {
            let holds = self.propagate_rows();
            self.budget.spend(1 + (self.work - self.charged) / WORK_PER_UNIT)?;
            self.charged = self.work;
            if !holds {
                return Ok(false);
            }
            let Some(theory) = &mut self.theory else { return Ok(true) };
            for &lit in self.assigned.lits[self.told..self.assigned.len]
                .iter()
                .filter(|lit| self.is_observed[lit.var()])
            {
                theory.assign(lit);
                self.work += WORK_OF_THEORY;
            }
            self.told = self.assigned.len;
            match theory.propagate() {
                None => return Ok(true),
                Some(lit) if !self.assigned.add_open(&[lit]) => return Ok(false),
                Some(_) => {}
            }
        }
    }

    fn propagate_rows(&mut self) -> bool {
        let Self { rows, assigned, work, .. } = self;
        while let Some(rows) = rows.iter_mut().find(|it| it.counted < assigned.len) {
            if !rows.catch_up(assigned, work) {
                return false;
            }
        }
        true
    }
}
