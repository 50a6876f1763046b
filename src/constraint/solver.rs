//! CaDiCaL with a model's clauses, its theory, and the cuts that keep its regions connected.

use super::cnf::{Cnf, Lit};
use super::encode::Encoding;
use super::forest::Forest;
use super::sat::{Sat, Theory};
use super::{Constraint, Model, Solution};
use crate::protocol::Result;

pub(super) fn load<'b>(
    model: &Model<'b>,
    encoding: &Encoding<'_>,
    clauses: &Cnf<'_>,
    first: &[Lit],
) -> Result<Sat<'b>> {
    let regions = model.loopless();
    let theory =
        (!regions.is_empty()).then(|| Box::new(Forest::new(&regions, encoding)) as Box<dyn Theory>);
    let mut sat = Sat::new(clauses.vars(), theory, model.budget)?;
    first.iter().try_for_each(|&lit| sat.add(&[lit]))?;
    clauses.rows.iter().try_for_each(|&row| sat.add(clauses.lits(row)))?;
    encoding.wishes.iter().for_each(|&lit| sat.prefer(lit));
    Ok(sat)
}

/// Solves, adding cuts for as long as a region that must be connected is not.
pub(super) fn search(
    model: &Model<'_>,
    encoding: &Encoding<'_>,
    sat: &mut Sat<'_>,
    assumed: &[Lit],
) -> Result<Option<Solution>> {
    loop {
        let Some(solution) = sat.solve(assumed)?.map(|is_true| encoding.decode(is_true)) else {
            return Ok(None);
        };
        let mut connected = true;
        for constraint in model.constraints() {
            let Constraint::Connected(region) = constraint else { continue };
            for cut in region.cuts(&solution) {
                sat.add(&cut.iter().map(|&it| encoding.lit(it)).collect::<Vec<_>>())?;
                connected = false;
            }
        }
        if connected {
            return Ok(Some(solution));
        }
    }
}

/// The clause that rules out a solution, whatever its helpers are.
pub(super) fn against(model: &Model<'_>, encoding: &Encoding<'_>, solution: &Solution) -> Vec<Lit> {
    model.unknowns.iter().map(|&var| encoding.lit(!var.is(solution[var]))).collect()
}
