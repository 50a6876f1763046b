//! Turns a model's variables and formulas into clauses, and a SAT model back into values.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::cnf::{Cnf, Lit};
use super::{Constraint, Fact, Formula, Model, Solution, Var};
use crate::protocol::Result;

/// A model as clauses, but for those of its base. A variable of two values is one Boolean; any other has
/// one for each value.
pub(super) struct Encoding<'b> {
    pub cnf: Cnf<'b>,
    /// The literals that the solver should try first, for a shuffled model.
    pub wishes: Vec<Lit>,
    pub numbering: Numbering,
    /// Unless rules are merged: the first row of each constraint of each rule, and then the end.
    pub first_rows: Vec<u32>,
}

#[derive(Clone, Default)]
pub(super) struct Numbering {
    /// For each variable, its first Boolean and its size.
    vars: Vec<(Lit, u32)>,
}

impl Numbering {
    #[inline]
    pub fn lit(&self, fact: Fact) -> Lit {
        let (lit, holds) = match self.vars[fact.var as usize] {
            (only, 2) => (only, fact.holds == (fact.value == 1)),
            (first, _) => (Lit::of(first.var() + fact.value as usize), fact.holds),
        };
        if holds { lit } else { !lit }
    }

    /// The Booleans of a fact's variable, each with what it says.
    pub fn lits_about(&self, fact: Fact) -> impl Iterator<Item = (Lit, Fact)> {
        let (_, size) = self.vars[fact.var as usize];
        let values = if size == 2 { 1..2 } else { 0..size };
        let facts = values.map(move |value| Fact { value, holds: true, ..fact });
        facts.map(|fact| (self.lit(fact), fact))
    }

    /// The values of an assignment, which is given by literal.
    pub fn decode(&self, is_true: &[bool]) -> Solution {
        let value = |&(first, size): &(Lit, u32)| match size {
            2 => usize::from(is_true[first.index()]),
            _ => (0..size as usize - 1)
                .take_while(|i| !is_true[Lit::of(first.var() + i).index()])
                .count(),
        };
        Solution(self.vars.iter().map(value).collect())
    }

    /// A variable's Booleans.
    pub fn booleans(&self, var: Var) -> impl Iterator<Item = Lit> + use<> {
        let (first, size) = self.vars[var.index as usize];
        (first.var()..first.var() + if size == 2 { 1 } else { size as usize }).map(Lit::of)
    }
}

impl<'b> Encoding<'b> {
    /// Each rule's rows are simplified by other rules' unit clauses.
    pub fn merged(model: &Model<'b>) -> Result<Self> {
        Self::new(model, true)
    }

    /// Each rule's rows stand alone, so that it can be quoted or switched off.
    pub fn rule_by_rule(model: &Model<'b>) -> Result<Self> {
        Self::new(model, false)
    }

    fn new(model: &Model<'b>, merges_rules: bool) -> Result<Self> {
        debug_assert!(model.is_finished(), "definitions would be lost: call `Model::finish`");
        let base = model.base.as_deref();
        let mut numbering = base.map(|base| base.numbering.clone()).unwrap_or_default();
        let own_vars = &model.vars[numbering.vars.len()..];
        numbering.vars.resize(model.vars.len(), (Lit::default(), 0));
        let mut this = Self {
            cnf: Cnf::after(base.map_or(0, |base| base.index.booleans), merges_rules, model.budget),
            wishes: vec![],
            numbering,
            first_rows: vec![],
        };
        // The solver first decides Booleans in the order of their numbers.
        let mut order = own_vars.to_vec();
        let mut random = model.seed.map(ChaCha8Rng::seed_from_u64);
        if let Some(random) = &mut random {
            order.shuffle(random);
        }
        for &var in &order {
            this.number(var);
        }
        for var in order {
            let lits: Vec<Lit> = match (var.size, &random) {
                (2, None) => continue,
                _ => var.values().map(|value| this.lit(var.is(value))).collect(),
            };
            if var.size != 2 {
                this.cnf.add(&[], &lits)?;
                this.cnf.at_most(&[], 1, &lits)?;
            }
            if var.size > 0
                && let Some(random) = &mut random
            {
                let wish = lits[random.random_range(0..var.size) as usize];
                this.wishes.extend(lits.iter().map(|&lit| if lit == wish { lit } else { !lit }));
            }
        }
        let mut unless = vec![];
        for (rule, number) in model.rules.iter().zip(0..) {
            this.cnf.owner = number;
            for constraint in &rule.constraints {
                if !merges_rules {
                    this.first_rows.push(this.cnf.rows.len() as u32);
                }
                if let Constraint::Holds(formula) = constraint {
                    this.require(formula, &mut unless)?;
                }
            }
        }
        this.first_rows.push(this.cnf.rows.len() as u32);
        Ok(this)
    }

    fn number(&mut self, var: Var) {
        self.numbering.vars[var.index as usize] = (Lit::of(self.cnf.vars() + 1), var.size);
        for _ in 0..if var.size == 2 { 1 } else { var.size } {
            self.cnf.fresh();
        }
    }

    pub fn lit(&self, fact: Fact) -> Lit {
        self.numbering.lit(fact)
    }

    /// Adds clauses that force `formula` unless one of `unless` holds, which is left as it was.
    fn require(&mut self, formula: &Formula, unless: &mut Vec<Lit>) -> Result<()> {
        match formula {
            Formula::Fact(fact) => self.cnf.add(unless, &[self.lit(*fact)]),
            Formula::All(parts) => parts.iter().try_for_each(|part| self.require(part, unless)),
            Formula::Any(parts) => {
                let Some((last, others)) = parts.split_last() else {
                    return self.cnf.add(unless, &[]);
                };
                let kept = unless.len();
                for part in others {
                    unless.push(self.lit_that_forces(part)?);
                }
                self.require(last, unless)?;
                unless.truncate(kept);
                Ok(())
            }
            Formula::AtMost(most, parts) => {
                let forced_by = |part: &Formula| match part {
                    Formula::Fact(fact) => Ok(self.lit(*fact)),
                    _ => Ok(!self.lit_that_forces(&!part.clone())?),
                };
                let lits = parts.iter().map(forced_by).collect::<Result<Vec<_>>>()?;
                self.cnf.at_most(unless, *most as usize, &lits)
            }
        }
    }

    fn lit_that_forces(&mut self, formula: &Formula) -> Result<Lit> {
        if let Formula::Fact(fact) = formula {
            return Ok(self.lit(*fact));
        }
        let lit = self.cnf.fresh();
        self.require(formula, &mut vec![!lit])?;
        Ok(lit)
    }
}
