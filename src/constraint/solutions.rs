//! Lists a model's solutions.
//!
//! Each solution found is ruled out by a clause. Those clauses slow the solver, so when it has
//! many, the search is split in two on one fact and each half starts afresh with only its own.
//! Time then grows in step with the number of solutions, and memory stays flat.
//!
//! A *hunch* narrows the search. The solutions that fit it come first. When there are no more, it is
//! either proved, or dropped so that the rest are found.

use std::sync::Arc;

use super::cnf::{Cnf, Lit};
use super::encode::Encoding;
use super::network::Network;
use super::propagators::RegionRule;
use super::sat::Sat;
use super::{Fact, Formula, Model, Routes, Solution, forest, solver};
use crate::budget::Lease;
use crate::protocol::Result;

/// The number of solutions at which a part of the search is split.
const SPLIT_AT: usize = if cfg!(test) { 24 } else { 512 };

/// The part of the search in which some facts hold, and the solutions already found there.
#[derive(Default)]
struct Part {
    facts: Vec<Fact>,
    found: Vec<Solution>,
}

/// That some routes are taut and use every cell.
struct Hunch {
    /// The search follows the hunch while it assumes this.
    switch: Fact,
    routes: Arc<Routes>,
    is_proved: bool,
}

impl Hunch {
    fn all_of(model: &mut Model<'_>) -> Result<Vec<Self>> {
        let mut hunches = vec![];
        for (binds, routes) in std::mem::take(&mut model.routes) {
            let switch = model.flag();
            let holds =
                Formula::any([(!switch).into(), (!binds).into(), routes.taut_and_full(model)?]);
            model.define(vec![holds.into()])?;
            hunches.push(Self { switch, routes, is_proved: false });
        }
        Ok(hunches)
    }
}

/// The solutions of a model, each once, in an order that is the same on every run.
pub(crate) struct Solutions<'b> {
    model: Model<'b>,
    encoding: Encoding<'b>,
    clauses: Cnf<'b>,
    /// The one solution, where propagation alone has found it.
    forced: Option<Solution>,
    /// The parts not yet exhausted. `sat` searches the last.
    parts: Vec<Part>,
    hunches: Vec<Hunch>,
    sat: Option<Sat<'b>>,
    lease: Lease<'b>,
}

impl<'b> Solutions<'b> {
    pub fn new(mut model: Model<'b>) -> Result<Self> {
        let hunches = Hunch::all_of(&mut model)?;
        let mut lease = model.budget.lease();
        let nodes: usize = model
            .forest_regions(RegionRule::NoLoop)
            .iter()
            .map(|region| region.members.len())
            .sum();
        lease.grow(nodes * forest::BYTES_PER_NODE)?;
        let encoding = Encoding::new(&model, true)?;
        // Where a theory does most of the work, propagating rows first gains nothing.
        let known = if nodes > 0 {
            Some(vec![])
        } else {
            Network::new(&encoding.cnf, model.budget)?.consequences(model.budget)?
        };
        let (mut clauses, mut forced, mut parts) = (Cnf::new(true, model.budget), None, vec![]);
        match known {
            None => {}
            Some(known)
                if known.len() == encoding.cnf.vars() && model.unstated().next().is_none() =>
            {
                let mut is_true = vec![false; known.len() + 1];
                known.iter().for_each(|lit| is_true[lit.var()] = lit.0 > 0);
                forced = Some(encoding.decode(|lit| is_true[lit.var()]));
            }
            Some(known) => {
                (clauses, parts) =
                    (encoding.cnf.clauses(&known, 0, |_| None)?, vec![Part::default()])
            }
        }
        Ok(Self { model, encoding, clauses, forced, parts, hunches, sat: None, lease })
    }

    /// The next solution. `None` is a proof that there are no more.
    pub fn next(&mut self) -> Result<Option<Solution>> {
        if let Some(only) = self.forced.take() {
            return solver::verified(&self.model, only, &|_| true).map(Some);
        }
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
            sat.add(&solver::against(&self.model, &self.encoding, &solution))?;
            self.lease.grow(bytes_each)?;
            part.found.push(solution.clone());
            self.parts.push(part);
            self.sat = Some(sat);
            return Ok(Some(solution));
        }
        Ok(None)
    }

    fn search(&mut self, sat: &mut Sat<'_>) -> Result<Option<Solution>> {
        let Self { model, encoding, hunches, .. } = self;
        loop {
            let assumed: Vec<Lit> = hunches.iter().map(|it| encoding.lit(it.switch)).collect();
            if let Some(solution) = solver::search(model, encoding, sat, &assumed, &|_| true)? {
                return Ok(Some(solution));
            }
            let mut needed = hunches.iter().zip(assumed);
            let Some(doubtful) = needed.position(|(it, lit)| !it.is_proved && sat.failed(lit))
            else {
                return Ok(None);
            };
            if hunches[doubtful].routes.are_tight(model.budget)? {
                hunches[doubtful].is_proved = true;
            } else {
                sat.add(&[encoding.lit(!hunches.remove(doubtful).switch)])?;
            }
        }
    }

    fn solver_for(&self, part: &Part) -> Result<Sat<'b>> {
        let Self { model, encoding, clauses, .. } = self;
        let facts: Vec<Lit> = part.facts.iter().map(|&fact| encoding.lit(fact)).collect();
        let mut sat = solver::load(model, encoding, clauses, &facts)?;
        part.found
            .iter()
            .try_for_each(|known| sat.add(&solver::against(model, encoding, known)))?;
        Ok(sat)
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
