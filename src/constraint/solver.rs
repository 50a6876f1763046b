//! CaDiCaL with a model's clauses, its theory, and the cuts that keep its regions connected.

use super::cnf::{Cnf, Lit};
use super::encode::Encoding;
use super::forest::Forest;
use super::propagators::RegionRule;
use super::sat::{Sat, Theory};
use super::theory::{Propagators, Setting};
use super::{Model, Solution, Var};
use crate::protocol::{Error, Result};

/// What the propagators keep for each Boolean.
const BYTES_PER_VAR: usize = 128;

pub(super) fn load<'b>(
    model: &Model<'b>,
    encoding: &Encoding<'_>,
    clauses: &Cnf<'_>,
    first: &[Lit],
) -> Result<Sat<'b>> {
    let loopless = model.forest_regions(RegionRule::NoLoop);
    let theory: Option<Box<dyn Theory>> = if !loopless.is_empty() {
        Some(Box::new(Forest::new(&loopless, encoding)))
    } else if model.unstated().next().is_some() {
        model.budget.make_room(encoding.cnf.vars() * BYTES_PER_VAR)?;
        Some(Box::new(Propagators::new(
            model.unstated(),
            Setting {
                vars: &model.vars,
                always: model.always,
                numbering: &encoding.numbering,
                booleans: encoding.cnf.vars(),
            },
            true,
        )))
    } else {
        None
    };
    let mut sat = Sat::new(clauses.vars(), theory, model.budget)?;
    first.iter().try_for_each(|&lit| sat.add(&[lit]))?;
    clauses.rows.iter().try_for_each(|&row| sat.add(clauses.lits(row)))?;
    encoding.wishes.iter().for_each(|&lit| sat.prefer(lit));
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
        let Some(solution) = sat.solve(assumed)?.map(|is_true| encoding.decode(is_true)) else {
            return Ok(None);
        };
        let mut connected = true;
        for region in model.forest_regions(RegionRule::Connected) {
            for cut in region.cuts(&solution) {
                sat.add(&cut.iter().map(|&it| encoding.lit(it)).collect::<Vec<_>>())?;
                connected = false;
            }
        }
        if connected {
            return verified(model, solution, is_on).map(Some);
        }
    }
}

pub(super) fn verified(
    model: &Model<'_>,
    solution: Solution,
    is_on: &dyn Fn(usize) -> bool,
) -> Result<Solution> {
    match model.broken_by(&solution, is_on) {
        Some(rule) => Err(Error::internal(format!("a solution breaks {rule}")).into()),
        None => Ok(solution),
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
