//! The planner: finds the cheapest moves of a puzzle that comes with no heuristic.
//!
//! It is given a [`Task`], and derives the rest from that.
//!
//! | Module | Derives |
//! |---|---|
//! | `pairs` | Which facts never hold together |
//! | `pieces` | Which values are only ever rearranged, and the task by where each of them is |
//! | `symmetry` | Which values or variables are alike |
//! | `proofs` | Counts and remainders that bound a plan's cost, or rule out any plan |
//! | `patterns` | Tables of the true costs of parts of the task |
//! | `landmarks` | A bound from the relaxed task |
//! | `agenda`, `novelty` | Guides for a hasty search |
//! | `reverse` | The moves backwards |
//!
//! `race` then picks among the searches that these allow, and `faults` makes sure that the result stands.

mod agenda;
mod faults;
mod landmarks;
mod matcher;
mod novelty;
mod pairs;
mod patterns;
mod pddl;
mod pieces;
mod proofs;
mod race;
mod reverse;
mod space;
mod symmetry;
mod task;
#[cfg(test)]
pub(crate) mod tests;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::budget::Budget;
use crate::protocol::{Result, Stop};
use crate::search::{self, Cost, Heuristic, Path, Paths, Problem, Space, Successors};
use agenda::Agenda;
pub(crate) use faults::Referee;
use landmarks::LandmarkCut;
use landmarks::relaxed::{Helpful, Relaxed};
use novelty::Novelty;
use patterns::{Library, Patterns};
pub(crate) use pddl::{Names, pddl};
use pieces::Pieces;
pub(crate) use proofs::{Counted, Gap, Proof, Remainder};
use proofs::{Tally, TallyBound};
pub(crate) use space::Positions;
use symmetry::Symmetry;
pub(crate) use task::{Effect, Needs, Operator, Task, Test, Value, Var, Variable, set_of};

/// The most work, in looks at the clock, for each thing that is derived before the search.
const WORK_TO_DERIVE: u64 = 10_000;

/// Bounds are compared on so many states, each so many random moves after the last.
const SAMPLES: usize = 32;
const MOVES_BETWEEN_SAMPLES: usize = 4;

/// The states in a table, where just one size is built.
const MIDDLING_TABLE: usize = 1 << 17;

pub(crate) struct Planner<'a> {
    /// The task as it was given, and with what `pairs` adds.
    stated: Rc<Task>,
    task: Rc<Task>,
    positions: Positions<'a>,
    referee: Referee<'a>,
    polls_at_start: u64,
    symmetry: Option<Rc<Symmetry>>,
    pieces: Vec<Pieces>,
    tally: Option<Rc<Tally>>,
    middling: OnceCell<Patterns<'a>>,
    /// Whether an earlier search has looked for a proof that there is no plan, in vain.
    has_no_obstacle: Cell<bool>,
    budget: &'a Budget,
}

/// A bound that a user can ask for by name.
#[derive(Clone, Copy)]
pub(crate) enum Derived {
    Patterns,
    Landmarks,
}

/// Makes a heuristic afresh for each search.
#[derive(Clone)]
enum Guide<'a> {
    Tables(Patterns<'a>, Option<Rc<Tally>>),
    Landmarks,
}

/// The greater of two bounds.
struct Greater<A, B> {
    first: A,
    second: B,
}

impl<A: Heuristic, B: Heuristic> Heuristic for Greater<A, B> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let Some(first) = self.first.bound(state)? else { return Ok(None) };
        Ok(self.second.bound(state)?.map(|second| first.max(second)))
    }
}

/// Something that helps, unless it takes too much work or memory.
fn derive<T>(budget: &Budget, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    budget.attempt(WORK_TO_DERIVE, work)
}

impl<'a> Planner<'a> {
    pub fn new(stated: Task, referee: Referee<'a>, budget: &'a Budget) -> Result<Self> {
        let stated = Rc::new(stated.with_few_copies());
        let symmetry_of =
            |task| Ok::<_, Stop>(derive(budget, || Symmetry::find(task, budget))?.flatten());
        let mut task = stated.clone();
        let mut symmetry = symmetry_of(&stated)?;
        let stronger = derive(budget, || pairs::strengthened(&stated, budget))?.map(Rc::new);
        if let Some(stronger) = &stronger {
            // What `pairs` finds depends on the start, which may tell alike pieces apart.
            let kept = if symmetry.is_some() { symmetry_of(stronger)? } else { None };
            let strength = |it: &Option<Symmetry>| it.as_ref().map(Symmetry::strength);
            if strength(&kept) >= strength(&symmetry) || stronger.goals.is_empty() {
                task = stronger.clone();
                symmetry = kept;
            }
        }
        Ok(Self {
            positions: Positions::new(&task, budget)?,
            referee,
            polls_at_start: budget.polls(),
            pieces: derive(budget, || Pieces::find(&task, symmetry.as_ref(), budget))?
                .unwrap_or_default(),
            symmetry: symmetry.map(Rc::new),
            tally: derive(budget, || Tally::best(&task, &stated, budget))?.flatten().map(Rc::new),
            middling: OnceCell::new(),
            has_no_obstacle: Cell::new(false),
            stated,
            task,
            budget,
        })
    }

    /// A cheapest path, or why there is none.
    pub fn cheapest(&self) -> Result<Result<Path, Proof>> {
        let verdict = self.race()?.map(|(path, _)| path);
        self.look_for_fault(verdict.as_ref().ok().map(|path| path.cost))?;
        Ok(verdict)
    }

    /// Every cheapest path. Each must go through [`Self::real_path`].
    pub fn paths(&self) -> Result<Option<Paths<'a>>> {
        let verdict = self.race()?;
        self.look_for_fault(verdict.as_ref().ok().map(|(path, _)| path.cost))?;
        let Ok((_, guide)) = verdict else { return Ok(None) };
        Paths::new(self.problem(&guide)?, self.budget)
    }

    pub fn real_path(&self, path: Path) -> Result<Path> {
        self.stored().real_path(path)
    }

    /// A cheapest path, by plain A* with one bound.
    pub fn cheapest_by(&self, derived: Derived) -> Result<Option<Path>> {
        let guide = match derived {
            Derived::Patterns => Guide::Tables(self.middling_patterns()?, None),
            Derived::Landmarks => Guide::Landmarks,
        };
        let space = Box::new(self.positions.stored(None));
        let path =
            search::cheapest(Problem { space, heuristic: self.heuristic(&guide)? }, self.budget)?;
        self.look_for_fault(path.as_ref().map(|path| path.cost))?;
        Ok(path)
    }

    /// Some path, as [`search::hasty`] finds it.
    pub fn hasty(&self, quarters: u32) -> Result<Option<Path>> {
        let packing = self.positions.packing();
        let start = packing.pack(&self.task.start);
        let mut tables = self.heuristic(&self.with_tally(self.middling_patterns()?)?)?;
        let mut cuts = LandmarkCut::new(&self.stated, &packing.fields, self.budget)?;
        // Where the relaxed task says as much of the start as tables do, it is the better guide.
        let is_relaxed = cuts.bound(&start)? >= tables.bound(&start)?;
        let is_greedy = quarters == search::GREEDY;
        let ordered = |guide| Agenda::around(guide, &self.stated, &packing.fields, self.budget);
        let relaxed = || ordered(Box::new(Relaxed { cuts: cuts.clone(), is_steep: is_greedy }));
        if is_relaxed && is_greedy {
            let space =
                Box::new(Helpful { positions: self.positions.stored(None), cuts: cuts.clone() });
            if let Some(path) =
                search::hasty(Problem { space, heuristic: relaxed()? }, quarters, self.budget)?
            {
                return Ok(Some(path));
            }
        }
        let mut heuristic = if is_relaxed { relaxed()? } else { ordered(tables)? };
        if is_greedy {
            heuristic = Box::new(Novelty::new(heuristic, &self.task, &packing.fields, self.budget));
        }
        let problem = Problem { space: Box::new(self.stored()), heuristic };
        let path = search::hasty(problem, quarters, self.budget)?;
        if path.is_none() {
            self.look_for_fault(None)?;
        }
        path.map(|path| self.real_path(path)).transpose()
    }

    /// The count that says the most of a plan's cost.
    pub fn gap(&self) -> Option<Gap> {
        self.tally.as_ref().map(|tally| tally.gap)
    }

    /// A proof that there is no plan, if one needs no search.
    fn obstacle(&self) -> Result<Option<Proof>> {
        if let Some(gap) = self.gap().filter(|gap| gap.least_cost().is_none()) {
            return Ok(Some(Proof::Count(gap)));
        }
        if self.stated.goals.is_empty() {
            return Ok(Some(Proof::OutOfReach));
        }
        // A person can check a remainder, so that is tried even where `pairs` has ruled out every goal.
        let is_out_of_reach = self.task.goals.is_empty();
        let (task, pieces) =
            if is_out_of_reach { (&self.stated, &[][..]) } else { (&self.task, &self.pieces[..]) };
        let found =
            derive(self.budget, || proofs::remainders(task, pieces, self.budget))?.flatten();
        Ok(found.map(Proof::Remainders).or(is_out_of_reach.then_some(Proof::OutOfReach)))
    }

    fn stored(&self) -> Positions<'a> {
        self.positions.stored(self.symmetry.as_ref())
    }

    fn library(&self) -> Result<Library<'a>> {
        Library::new(&self.task, &self.pieces, &self.positions.packing().fields, self.budget)
    }

    fn middling_patterns(&self) -> Result<Patterns<'a>> {
        if let Some(patterns) = self.middling.get() {
            return Ok(patterns.clone());
        }
        let library = self.library()?;
        let patterns = library.patterns(&library.schemes(), MIDDLING_TABLE, &self.samples()?)?;
        Ok(self.middling.get_or_init(|| patterns).clone())
    }

    /// Some tables, and the count too if that says more of the start.
    fn with_tally(&self, mut patterns: Patterns<'a>) -> Result<Guide<'a>> {
        let by_tables = patterns.bound(&self.positions.packing().pack(&self.task.start))?;
        let tally = self.tally.clone().filter(|it| it.gap.least_cost() > by_tables);
        Ok(Guide::Tables(patterns, tally))
    }

    fn heuristic(&self, guide: &Guide<'a>) -> Result<Box<dyn Heuristic + 'a>> {
        let fields = &self.positions.packing().fields;
        Ok(match guide.clone() {
            Guide::Tables(patterns, None) => Box::new(patterns),
            Guide::Tables(patterns, Some(tally)) => Box::new(Greater {
                first: patterns,
                second: TallyBound { tally, fields: fields.clone() },
            }),
            Guide::Landmarks => Box::new(LandmarkCut::new(&self.stated, fields, self.budget)?),
        })
    }

    fn problem(&self, guide: &Guide<'a>) -> Result<Problem<'a>> {
        Ok(Problem { space: Box::new(self.stored()), heuristic: self.heuristic(guide)? })
    }

    /// The start, and states along a random walk from it.
    fn samples(&self) -> Result<Vec<Vec<u64>>> {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut space = self.positions.clone();
        let start = space.start().expect("a task has a start");
        let mut state = start.clone();
        let mut successors = Successors::default();
        let mut samples = vec![];
        for number in 0..SAMPLES * MOVES_BETWEEN_SAMPLES {
            if number % MOVES_BETWEEN_SAMPLES == 0 {
                samples.push(state.clone());
            }
            let mut ways = successors.fill(&mut space, &state)?;
            let count = ways.clone().count().max(1) as u64;
            let way = ways.nth(random.random_range(0..count) as usize);
            let next = way.map(|(_, _, next)| next).filter(|it| !space.is_goal(it));
            state = next.unwrap_or(&start).to_vec();
        }
        Ok(samples)
    }
}
