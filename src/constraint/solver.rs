//! CaDiCaL with a model's clauses, its theory, and the cuts that keep its regions connected.

use super::cnf::{Cnf, Lit};
use super::encode::Encoding;
use super::forest::Forest;
use super::propagators::{Global, RegionRule};
use super::sat::{Sat, Theory};
use super::theory::{Propagators, Setting};
use super::{Model, Region, Solution, Var};
use crate::budget::Budget;
use crate::protocol::{Error, Result};

/// What the propagators keep for each Boolean.
const BYTES_PER_VAR: usize = 128;

/// What a model's theory is made from. Threads can share it.
pub(super) struct Propagation<'m> {
    loopless: Vec<&'m Region>,
    globals: Vec<&'m Global>,
    setting: Setting<'m>,
}

impl<'m> Propagation<'m> {
    pub fn of(model: &'m Model<'_>, encoding: &'m Encoding<'_>) -> Self {
        let Encoding { numbering, cnf, .. } = encoding;
        Self {
            loopless: model.forest_regions(RegionRule::NoLoop),
            globals: model.unstated().collect(),
            setting: Setting {
                vars: &model.vars,
                always: model.always,
                numbering,
                booleans: cnf.vars(),
            },
        }
    }

    /// What runs the propagators, if there are any. Unless it `explains`, it must not be asked for reasons.
    pub fn theory(&self, explains: bool, budget: &Budget) -> Result<Option<Box<dyn Theory>>> {
        if !self.loopless.is_empty() {
            return Ok(Some(Box::new(Forest::new(&self.loopless, self.setting.numbering))));
        }
        if self.globals.is_empty() {
            return Ok(None);
        }
        budget.make_room(self.setting.booleans * BYTES_PER_VAR)?;
        Ok(Some(Box::new(Propagators::new(self.globals.iter().copied(), self.setting, explains))))
    }

    /// A solver that has the theory, and no variables for the literals that are `known`.
    pub fn solver<'b>(&self, vars: usize, known: &[Lit], budget: &'b Budget) -> Result<Sat<'b>> {
        let explains = true;
        Sat::knowing(vars, known, self.theory(explains, budget)?, budget)
    }
}

pub(super) fn load<'b>(
    model: &Model<'b>,
    encoding: &Encoding<'_>,
    clauses: &Cnf<'_>,
) -> Result<Sat<'b>> {
    load_rest(model, encoding, clauses, &[])
}

/// The same, where some literals are `known`.
pub(super) fn load_rest<'b>(
    model: &Model<'b>,
    encoding: &Encoding<'_>,
    clauses: &Cnf<'_>,
    known: &[Lit],
) -> Result<Sat<'b>> {
    let mut sat = Propagation::of(model, encoding).solver(clauses.vars(), known, model.budget)?;
    clauses.rows.iter().try_for_each(|&row| sat.add(clauses.lits(row)))?;
    for &lit in &encoding.wishes {
        sat.prefer(lit);
    }
    Ok(sat)
}

/// The one way to get a solution from the SAT solver. It is verified against the rules that `is_on`
/// accepts. Beside a forest, cuts are added for as long as a region that must be connected is not.
pub(super) fn search(
    model: &Model<'_>,
    encoding: &Encoding<'_>,
    sat: &mut Sat<'_>,
    assumed: &[Lit],
    is_on: &dyn Fn(usize) -> bool,
) -> Result<Option<Solution>> {
    loop {
        let Some(is_true) = sat.solve(assumed)?.map(|it| by_literal(encoding.cnf.vars(), it))
        else {
            return Ok(None);
        };
        let solution = encoding.numbering.decode(&is_true);
        let mut connected = true;
        for region in model.forest_regions(RegionRule::Connected) {
            for cut in region.cuts(&solution) {
                sat.add(&cut.iter().map(|&it| encoding.lit(it)).collect::<Vec<_>>())?;
                connected = false;
            }
        }
        if connected {
            return verify(model, &solution, &is_true, is_on).map(|()| Some(solution));
        }
    }
}

fn by_literal(vars: usize, holds: impl Fn(Lit) -> bool) -> Vec<bool> {
    let mut is_true = vec![false; 2 * vars + 2];
    for lit in (1..=vars).map(Lit::of) {
        is_true[if holds(lit) { lit } else { !lit }.index()] = true;
    }
    is_true
}

/// Evaluates the model and its base. `is_true` is the solution's assignment, by literal.
pub(super) fn verify(
    model: &Model<'_>,
    solution: &Solution,
    is_true: &[bool],
    is_on: &dyn Fn(usize) -> bool,
) -> Result<()> {
    if let Some(base) = &model.base
        && !(base.index.is_met_by(is_true) && base.checked.iter().all(|it| it.holds(solution)))
    {
        return Err(Error::internal("a solution breaks a rule of its board").into());
    }
    match model.broken_by(solution, is_on) {
        Some(rule) => Err(Error::internal(format!("a solution breaks {rule}")).into()),
        None => Ok(()),
    }
}

/// The clause that rules out a solution, whatever its helpers are.
pub(super) fn against(model: &Model<'_>, encoding: &Encoding<'_>, solution: &Solution) -> Vec<Lit> {
    model.unknowns.iter().map(|&var| encoding.lit(!var.is(solution[var]))).collect()
}

/// Makes the solver try a variable's value first.
pub(super) fn lean(sat: &mut Sat<'_>, encoding: &Encoding<'_>, var: Var, value: usize) {
    for other in var.values() {
        let fact = var.is(other);
        sat.prefer(encoding.lit(if other == value { fact } else { !fact }));
    }
}
