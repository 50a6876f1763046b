//! Solves what it can before any clause is made: it propagates, probes, and tries a short search.
//!
//! Most puzzles that people set end here, with their proof. It learns no clauses, and so gives up after a
//! fixed amount of work. What it has found out by then makes CaDiCaL's problem smaller.

mod probe;
mod search;
mod trail;

use super::cnf::Lit;
use super::encode::Encoding;
use super::index::Index;
use super::packing::{self, Packing};
use super::{Model, Solution, solver};
use crate::protocol::Result;
use trail::Trail;

/// The work that each stage may do, for each literal of the rows: the first search, probing since it last
/// found something, and the second search.
const FIRST_SEARCH: usize = 4;
const PROBING: usize = 30;
const SECOND_SEARCH: usize = 10;

/// What it keeps for each Boolean.
const BYTES_PER_BOOLEAN: usize = 64;

/// So many solutions answer most questions. CaDiCaL lists the rest.
const MOST_SOLUTIONS: usize = 2;

/// Literals that hold in every solution that has not been found; `None` is a proof that there is none.
pub(super) type Remainder = Option<Vec<Lit>>;

/// Whether there may be solutions that have not been found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Rest {
    Open,
    Exhausted,
}

struct Lookahead<'a> {
    model: &'a Model<'a>,
    encoding: &'a Encoding<'a>,
    trail: Trail<'a>,
    /// By Boolean, whether it belongs to an unknown.
    is_unknown: Vec<bool>,
    solutions: &'a mut Vec<Solution>,
}

/// `own` has the encoding's rows. It adds the solutions that it finds, each verified, even if it then meets
/// a limit. Unless it `may_search`, it only propagates.
pub(super) fn look(
    model: &Model<'_>,
    encoding: &Encoding<'_>,
    own: &Index,
    may_search: bool,
    solutions: &mut Vec<Solution>,
) -> Result<Remainder> {
    if may_search && pack(model, encoding, own, solutions)? == Rest::Exhausted {
        return Ok(None);
    }
    if solutions.len() == MOST_SOLUTIONS {
        return Ok(Some(vec![]));
    }
    model.budget.make_room(own.booleans * BYTES_PER_BOOLEAN)?;
    let shared = model.base.as_ref().map(|base| &base.index);
    let explains = false;
    let theory = solver::Propagation::of(model, encoding).theory(explains, model.budget)?;
    let Some(trail) = Trail::new(shared, own, theory, model.budget)? else { return Ok(None) };
    let mut is_unknown = vec![false; own.booleans + 1];
    for lit in model.unknowns.iter().flat_map(|&var| encoding.numbering.booleans(var)) {
        is_unknown[lit.var()] = true;
    }
    let mut this = Lookahead { model, encoding, trail, is_unknown, solutions };
    let size = own.size + shared.map_or(0, |it| it.size);
    let rest = if may_search { this.run(size)? } else { Rest::Open };
    Ok((rest == Rest::Open).then(|| this.trail.lits().to_vec()))
}

/// Searches the model as a packing, if it is one.
fn pack(
    model: &Model<'_>,
    encoding: &Encoding<'_>,
    own: &Index,
    solutions: &mut Vec<Solution>,
) -> Result<Rest> {
    let base = model.base.as_deref();
    let booleans = |&var| encoding.numbering.booleans(var).count();
    let has_helpers = || {
        model.unknowns.iter().map(booleans).sum::<usize>() + usize::from(model.always.is_some())
            < own.booleans
    };
    if base.is_some_and(|it| it.packing.is_none())
        || model.unstated().next().is_some()
        || has_helpers()
    {
        return Ok(Rest::Open);
    }
    let Some(own_part) = Packing::of(own) else { return Ok(Rest::Open) };
    let parts: Vec<&Packing> = base.iter().flat_map(|it| &it.packing).chain([&own_part]).collect();
    let units = base.iter().flat_map(|it| &it.index.units).chain(&own.units).copied();
    let mut take = |is_true: &[bool]| {
        let solution = encoding.numbering.decode(is_true);
        solver::verify(model, &solution, is_true, &|_| true)?;
        solutions.push(solution);
        Ok(solutions.len() < MOST_SOLUTIONS)
    };
    let is_exhausted = packing::search(&parts, own.booleans, units, model.budget, &mut take)?;
    Ok(if is_exhausted { Rest::Exhausted } else { Rest::Open })
}

impl Lookahead<'_> {
    fn run(&mut self, size: usize) -> Result<Rest> {
        let mut rest = self.search(FIRST_SEARCH * size)?;
        if rest == Rest::Open && self.solutions.len() < MOST_SOLUTIONS {
            rest = probe::probe(&mut self.trail, &self.is_unknown, PROBING * size)?;
        }
        if rest == Rest::Open && self.solutions.len() < MOST_SOLUTIONS {
            rest = self.search(SECOND_SEARCH * size)?;
        }
        Ok(rest)
    }
}
