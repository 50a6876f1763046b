//! Asks one solver for solution after solution of a model, each near to some values. It serves the making
//! of puzzles, so it gives up soon, and claims nothing.

use super::cnf::Lit;
use super::encode::Encoding;
use super::sat::Sat;
use super::{Fact, Model, Solution, Var, solver};
use crate::protocol::Result;

pub(crate) enum Sample {
    Found(Solution),
    /// There is none. Of the facts that were fixed, these are enough to show it.
    Barred(Vec<Fact>),
    GivenUp,
}

pub(crate) struct Sampler<'b> {
    model: Model<'b>,
    encoding: Encoding<'b>,
    sat: Sat<'b>,
}

impl<'b> Sampler<'b> {
    pub fn new(model: Model<'b>) -> Result<Self> {
        let encoding = Encoding::merged(&model)?;
        let clauses = encoding.cnf.clauses(0, |_| None)?;
        let sat = solver::load(&model, &encoding, &clauses)?;
        Ok(Self { model, encoding, sat })
    }

    /// Makes later searches try this value first.
    pub fn lean(&mut self, var: Var, value: usize) {
        solver::lean(&mut self.sat, &self.encoding, var, value);
    }

    /// The same, for the fact that a variable has a value.
    pub fn lean_to(&mut self, fact: Fact) {
        self.lean(self.model.vars[fact.unknown()], fact.value());
    }

    /// A solution that has all the facts that are `fixed` and, unless there are none, one of `one_of`.
    pub fn sample(
        &mut self,
        fixed: &[Fact],
        one_of: &[Fact],
        most_conflicts: u16,
    ) -> Result<Sample> {
        let Self { model, encoding, sat } = self;
        let lits = |facts: &[Fact]| facts.iter().map(|&it| encoding.lit(it)).collect::<Vec<Lit>>();
        sat.hurry(most_conflicts);
        sat.demand_one_of(lits(one_of));
        model.budget.spend(encoding.cnf.vars())?;
        let search = || solver::search(model, encoding, sat, &lits(fixed), &|_| true);
        Ok(match model.budget.unless_given_up(search)? {
            Some(Some(solution)) => Sample::Found(solution),
            Some(None) => Sample::Barred(
                fixed.iter().copied().filter(|&fact| sat.failed(encoding.lit(fact))).collect(),
            ),
            None => Sample::GivenUp,
        })
    }
}
