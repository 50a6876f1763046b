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
use super::{Model, Solution, solver};
use crate::protocol::Result;
use trail::Trail;

/// The work that each stage may do, for each literal of the rows: the first search, probing since it last
/// found something, and the second search.
const FIRST_SEARCH: usize = 2;
const PROBING: usize = 30;
const SECOND_SEARCH: usize = 10;

/// What it keeps for each Boolean.
const BYTES_PER_BOOLEAN: usize = 64;

/// So many solutions answer most questions. CaDiCaL lists the rest.
const MOST_SOLUTIONS: usize = 2;

/// How far it got.
pub(super) struct Findings {
    /// Some solutions, each verified.
    pub solutions: Vec<Solution>,
    /// Literals that hold in every other solution; `None` is a proof that there is no other.
    pub rest: Option<Vec<Lit>>,
}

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
    solutions: Vec<Solution>,
}

/// `own` has the encoding's rows. If it `may_search`, it looks for solutions too.
pub(super) fn look(
    model: &Model<'_>,
    encoding: &Encoding<'_>,
    own: &Index,
    may_search: bool,
) -> Result<Findings> {
    model.budget.make_room(own.booleans * BYTES_PER_BOOLEAN)?;
    let shared = model.base.as_ref().map(|base| &base.index);
    let theory = solver::theory(model, encoding, false)?;
    let Some(trail) = Trail::new(shared, own, theory, model.budget)? else {
        return Ok(Findings { solutions: vec![], rest: None });
    };
    let mut this = Lookahead { model, encoding, trail, solutions: vec![] };
    let size = own.size + shared.map_or(0, |it| it.size);
    let rest = if may_search { this.run(size)? } else { Rest::Open };
    let rest = (rest == Rest::Open).then(|| this.trail.lits().to_vec());
    Ok(Findings { solutions: this.solutions, rest })
}

impl Lookahead<'_> {
    fn run(&mut self, size: usize) -> Result<Rest> {
        let mut rest = self.search(FIRST_SEARCH * size)?;
        if rest == Rest::Open && self.solutions.len() < MOST_SOLUTIONS {
            rest = probe::probe(&mut self.trail, PROBING * size)?;
        }
        if rest == Rest::Open && self.solutions.len() < MOST_SOLUTIONS {
            rest = self.search(SECOND_SEARCH * size)?;
        }
        Ok(rest)
    }
}
