//! Lists a model's solutions.
//!
//! Each solution found is ruled out by a clause. Those clauses slow the solver, so when it has
//! many, the search is split in two on one fact and each half starts afresh with only its own.
//! Time then grows in step with the number of solutions, and memory stays flat.

use super::cnf::Lit;
use super::encode::Encoding;
use super::forest::{self, Forest};
use super::sat::{Sat, Theory};
use super::{Constraint, Fact, Model, Region, Solution};
use crate::budget::Lease;
use crate::protocol::{Error, Result};

/// The number of solutions at which a part of the search is split.
const SPLIT_AT: usize = if cfg!(test) { 24 } else { 512 };

/// The part of the search in which some facts hold, and the solutions already found there.
#[derive(Default)]
struct Part {
    facts: Vec<Fact>,
    found: Vec<Solution>,
}

/// The solutions of a model, each once, in an order that is the same on every run.
pub(crate) struct Solutions<'b> {
    model: Model<'b>,
    encoding: Encoding<'b>,
    /// The parts not yet exhausted. `sat` searches the last.
    parts: Vec<Part>,
    sat: Option<Sat<'b>>,
    lease: Lease<'b>,
}

impl<'b> Solutions<'b> {
    pub fn new(model: Model<'b>) -> Result<Self> {
        let mut lease = model.budget.lease();
        let nodes: usize = loopless(&model).iter().map(|region| region.members.len()).sum();
        lease.grow(nodes * forest::BYTES_PER_NODE)?;
        let encoding = Encoding::new(&model)?;
        Ok(Self { model, encoding, parts: vec![Part::default()], sat: None, lease })
    }

    /// The next solution. `None` is a proof that there are no more.
    pub fn next(&mut self) -> Result<Option<Solution>> {
        let bytes_each = size_of::<Solution>() + self.model.vars.len() * size_of::<usize>();
        while let Some(mut part) = self.parts.pop() {
            if part.found.len() >= SPLIT_AT {
                self.sat = None;
                self.parts.extend(self.split(part)?);
                continue;
            }
            let mut sat = match self.sat.take() {
                Some(sat) => sat,
                None => self.solver_for(&part)?,
            };
            let Some(solution) = self.search(&mut sat)? else {
                self.lease.shrink(part.found.len() * bytes_each);
                continue;
            };
            if let Some(rule) = self.model.broken_by(&solution) {
                return Err(Error::internal(format!("a solution breaks {rule}")).into());
            }
            sat.add(&self.clause_against(&solution))?;
            self.lease.grow(bytes_each)?;
            part.found.push(solution.clone());
            self.parts.push(part);
            self.sat = Some(sat);
            return Ok(Some(solution));
        }
        Ok(None)
    }

    fn solver_for(&self, part: &Part) -> Result<Sat<'b>> {
        let Self { model, encoding, .. } = self;
        let regions = loopless(model);
        let theory = (!regions.is_empty())
            .then(|| Box::new(Forest::new(&regions, encoding)) as Box<dyn Theory>);
        let mut sat = Sat::new(encoding.cnf.vars(), theory, model.budget)?;
        part.facts.iter().try_for_each(|&fact| sat.add(&[encoding.lit(fact)]))?;
        encoding.cnf.clauses().try_for_each(|clause| sat.add(clause))?;
        part.found.iter().try_for_each(|known| sat.add(&self.clause_against(known)))?;
        encoding.wishes.iter().for_each(|&lit| sat.prefer(lit));
        Ok(sat)
    }

    /// Solves, adding cuts for as long as a region that must be connected is not.
    fn search(&self, sat: &mut Sat<'_>) -> Result<Option<Solution>> {
        loop {
            let Some(solution) = sat.solve()?.map(|is_true| self.encoding.decode(is_true)) else {
                return Ok(None);
            };
            let mut connected = true;
            for constraint in self.model.constraints() {
                let Constraint::Connected(region) = constraint else { continue };
                for cut in region.cuts(&solution) {
                    sat.add(&cut.iter().map(|&it| self.encoding.lit(it)).collect::<Vec<_>>())?;
                    connected = false;
                }
            }
            if connected {
                return Ok(Some(solution));
            }
        }
    }

    fn clause_against(&self, solution: &Solution) -> Vec<Lit> {
        self.model.unknowns.iter().map(|&var| self.encoding.lit(!var.is(solution[var]))).collect()
    }

    /// Splits on the fact that divides the known solutions most evenly.
    fn split(&self, part: Part) -> Result<[Part; 2]> {
        let mut best = None;
        for &var in &self.model.unknowns {
            self.model.budget.spend(part.found.len())?;
            let mut tally = vec![0; var.values().len()];
            part.found.iter().for_each(|solution| tally[solution[var]] += 1);
            for (value, with) in tally.into_iter().enumerate() {
                let smaller_half = with.min(part.found.len() - with);
                if best.is_none_or(|(size, _)| smaller_half > size) {
                    best = Some((smaller_half, var.is(value)));
                }
            }
        }
        let (_, fact) = best.expect("solutions that differ have an unknown");
        let (with, without) = part.found.into_iter().partition(|solution| solution.has(fact));
        let half = |fact, found| Part { facts: [&part.facts[..], &[fact]].concat(), found };
        Ok([half(fact, with), half(!fact, without)])
    }
}

fn loopless<'m>(model: &'m Model<'_>) -> Vec<&'m Region> {
    let region = |constraint: &'m Constraint| match constraint {
        Constraint::NoLoop(region) => Some(&**region),
        _ => None,
    };
    model.constraints().filter_map(region).collect()
}
