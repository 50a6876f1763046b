//! Lists a model's solutions.
//!
//! The lookahead comes first, and CaDiCaL gets what it leaves.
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
use super::index::Index;
use super::lookahead;
use super::propagators::RegionRule;
use super::sat::Sat;
use super::{Fact, Formula, Model, Routes, Solution, forest, solver, team};
use crate::budget::Lease;
use crate::cores;
use crate::protocol::{Limit, Result, Stop};

/// The number of solutions at which a part of the search is split.
const SPLIT_AT: usize = if cfg!(test) { 24 } else { 512 };

/// A proof that takes more conflicts than this is shared among the free cores.
const CONFLICTS_ALONE: u16 = if cfg!(test) { 2 } else { 3000 };

/// The most cores that a proof takes besides its own.
const MOST_HELPERS: usize = 31;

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

fn solution_bytes(model: &Model<'_>) -> usize {
    size_of::<Solution>() + model.vars.len() * size_of::<usize>()
}

/// The solutions of a model, each once, in an order that is the same on every run.
pub(crate) struct Solutions<'b> {
    model: Model<'b>,
    encoding: Encoding<'b>,
    /// The encoding's rows.
    index: Index,
    /// The solutions that the lookahead has found and that have not been given yet, the next one last.
    in_hand: Vec<Solution>,
    /// What cut the lookahead short after those, if anything did.
    stop: Option<Stop>,
    /// What holds in all others.
    known: Vec<Lit>,
    /// What is left of the rows where that holds, once CaDiCaL has needed it.
    clauses: Option<Cnf<'b>>,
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
        let encoding = Encoding::merged(&model)?;
        let index = Index::new(&encoding.cnf, model.budget)?;
        lease.grow(index.bytes())?;
        // A hunch and a shuffle each decide which solutions come first.
        let may_search = hunches.is_empty() && model.seed.is_none();
        let mut solutions = vec![];
        let (rest, stop) =
            match lookahead::look(&model, &encoding, &index, may_search, &mut solutions) {
                Ok(rest) => (rest, None),
                Err(stop @ Stop::Limit(_)) if !solutions.is_empty() => (None, Some(stop)),
                Err(stop) => return Err(stop),
            };
        let mut parts = vec![];
        if rest.is_some() {
            lease.grow(solutions.len() * solution_bytes(&model))?;
            parts.push(Part { facts: vec![], found: solutions.clone() });
        }
        let in_hand = solutions.into_iter().rev().collect();
        let known = rest.unwrap_or_default();
        Ok(Self {
            model,
            encoding,
            index,
            in_hand,
            stop,
            known,
            clauses: None,
            parts,
            hunches,
            sat: None,
            lease,
        })
    }

    /// Whether a solution has a fact that stands for several values.
    pub fn is_blurred(&self, solution: &Solution) -> bool {
        self.model.blurred.iter().any(|&fact| solution.has(fact))
    }

    /// Whether any solution may be blurred.
    pub fn may_blur(&self) -> bool {
        !self.model.blurred.is_empty()
    }

    /// The values that tell a solution from others.
    pub fn unknowns_of(&self, solution: &Solution) -> Box<[usize]> {
        self.model.unknowns.iter().map(|&var| solution[var]).collect()
    }

    /// The next solution. `None` is a proof that there are no more.
    pub fn next(&mut self) -> Result<Option<Solution>> {
        self.next_expecting(1)
    }

    /// Whether there is any solution, where there is likely to be none.
    pub(super) fn has_any(mut self) -> Result<bool> {
        Ok(self.next_expecting(0)?.is_some())
    }

    /// The next solution, where there are likely to be so many in all.
    fn next_expecting(&mut self, expected: usize) -> Result<Option<Solution>> {
        if let Some(solution) = self.in_hand.pop() {
            return Ok(Some(solution));
        }
        if let Some(stop) = &self.stop {
            return Err(stop.clone());
        }
        let bytes_each = solution_bytes(&self.model);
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
            let is_proof =
                part.facts.is_empty() && part.found.len() == expected && self.hunches.is_empty();
            let next = if is_proof { self.prove(&part, &mut sat)? } else { self.search(&mut sat)? };
            let Some(solution) = next else {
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

    /// As [`Self::search`], where there is likely to be no other solution. A team may prove that. If there is
    /// one, it comes from the same solver in the same state, however many cores there are.
    fn prove(&mut self, part: &Part, sat: &mut Sat<'_>) -> Result<Option<Solution>> {
        let budget = self.model.budget;
        // A limit on work must be met alike on every machine, and a team's work varies.
        if budget.has_work_limit() {
            return self.search(sat);
        }
        sat.limit_conflicts(Some(CONFLICTS_ALONE));
        let early = budget.unless_given_up(|| self.search(sat))?;
        sat.limit_conflicts(None);
        if let Some(outcome) = early {
            return Ok(outcome);
        }
        // The rest does not count as the request's work, so the request goes on alike after either.
        let rest = budget.aside(u64::MAX, || {
            if self.team_refutes(part)? { Ok(None) } else { self.search(sat) }
        })?;
        rest.ok_or(Limit::Work.into())
    }

    fn team_refutes(&self, part: &Part) -> Result<bool> {
        let Self { model, encoding, known, .. } = self;
        let helpers = cores::Claim::of_free(MOST_HELPERS);
        if helpers.count() == 0 {
            return Ok(false);
        }
        let Some(clauses) = &self.clauses else { return Ok(false) };
        let against: Vec<Vec<Lit>> =
            part.found.iter().map(|it| solver::against(model, encoding, it)).collect();
        let rows = clauses.rows.iter().map(|&row| clauses.lits(row));
        let problem = team::Problem {
            propagation: solver::Propagation::of(model, encoding),
            vars: clauses.vars(),
            known,
            clauses: rows.chain(against.iter().map(Vec::as_slice)).collect(),
        };
        team::refutes(&problem, 1 + helpers.count(), model.budget)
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

    fn clauses_left(&self) -> Result<Cnf<'b>> {
        let mut clauses = Cnf::after(self.index.booleans, true, self.model.budget);
        for &lit in &self.known {
            clauses.take_for_granted(lit);
        }
        if let Some(base) = &self.model.base {
            base.index.write(&mut clauses)?;
        }
        self.index.write(&mut clauses)?;
        Ok(clauses)
    }

    fn solver_for(&mut self, part: &Part) -> Result<Sat<'b>> {
        let clauses = self.clauses.take().map_or_else(|| self.clauses_left(), Ok)?;
        let Self { model, encoding, known, .. } = self;
        let mut sat = solver::load_rest(model, encoding, self.clauses.insert(clauses), known)?;
        part.facts.iter().try_for_each(|&fact| sat.add(&[encoding.lit(fact)]))?;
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
            for solution in &part.found {
                tally[solution[var]] += 1;
            }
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
