//! What is known of a model's variables at some point of a search.

use crate::constraint::{Fact, Model, Var};

const NO_VALUE: u32 = u32::MAX;

pub(crate) struct Known {
    /// By variable, where its values start in `truths`. The last is the end.
    starts: Vec<u32>,
    /// By value, whether the variable has it.
    truths: Vec<Option<bool>>,
    values: Vec<u32>,
    never: Fact,
}

impl Known {
    /// Knows nothing yet, but what is always so.
    pub(in crate::constraint) fn new(model: &Model<'_>) -> Self {
        Self::of(&model.vars, model.always)
    }

    /// The same, for a model's variables and its fact that always holds.
    pub(in crate::constraint) fn of(vars: &[Var], always: Option<Fact>) -> Self {
        let mut starts = vec![0];
        let mut end = 0;
        for var in vars {
            end += var.size;
            starts.push(end);
        }
        // A model that has no fact that always holds gets one here, after its own variables.
        let spare = Var { index: vars.len() as u32, size: 1 };
        starts.push(end + 1);
        let always = always.unwrap_or(spare.is(0));
        let mut this = Self {
            starts,
            truths: vec![None; end as usize + 1],
            values: vec![NO_VALUE; vars.len() + 1],
            never: !always,
        };
        this.learn(always);
        this
    }

    /// A fact that is always false.
    pub(in crate::constraint) fn never(&self) -> Fact {
        self.never
    }

    #[inline]
    pub fn is(&self, fact: Fact) -> bool {
        self.truth(fact) == Some(fact.holds)
    }

    #[inline]
    pub fn is_open(&self, fact: Fact) -> bool {
        self.truth(fact).is_none()
    }

    #[inline]
    fn truth(&self, fact: Fact) -> Option<bool> {
        self.truths[(self.starts[fact.var as usize] + fact.value) as usize]
    }

    #[inline]
    pub fn value(&self, var: Var) -> Option<usize> {
        let value = self.values[var.index as usize];
        (value != NO_VALUE).then_some(value as usize)
    }

    #[inline]
    pub(in crate::constraint) fn learn(&mut self, fact: Fact) {
        let var = fact.var as usize;
        let start = self.starts[var];
        self.truths[(start + fact.value) as usize] = Some(fact.holds);
        if self.starts[var + 1] - start == 2 {
            self.truths[(start + 1 - fact.value) as usize] = Some(!fact.holds);
            self.values[var] = if fact.holds { fact.value } else { 1 - fact.value };
        } else if fact.holds && self.values[var] == NO_VALUE {
            // A second value is a contradiction, and is forgotten before the first.
            self.values[var] = fact.value;
        }
    }

    #[inline]
    pub(in crate::constraint) fn forget(&mut self, fact: Fact) {
        if fact.var == self.never.var {
            return;
        }
        let var = fact.var as usize;
        let start = self.starts[var];
        self.truths[(start + fact.value) as usize] = None;
        if self.starts[var + 1] - start == 2 {
            self.truths[(start + 1 - fact.value) as usize] = None;
            self.values[var] = NO_VALUE;
        } else if self.values[var] == fact.value {
            self.values[var] = NO_VALUE;
        }
    }
}
