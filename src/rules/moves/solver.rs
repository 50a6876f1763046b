//! Solves a file's puzzle: by blind search if that is quick, and otherwise with the planner.

use std::rc::Rc;

use super::ground::{self, Grounded, Legend, Purpose};
use super::reasons::Reasons;
use super::{Guide, MoveSpace, written};
use crate::budget::Budget;
use crate::framework::{NoPlan, Patience, Plan, Searches, Verdict};
use crate::planner::{Planner, Referee};
use crate::protocol::{Error, Result, Source};
use crate::rules::term::Term;
use crate::search::{self, Blind, Cost, Heuristic, Path, Paths, Problem, Space, Successors};

/// The work of each turn of blind search, in looks at the clock.
const BLIND_TURNS: [u64; 3] = [16, 400, 4000];

/// After each, the planner gets so many times as much to prepare.
const WORK_TO_PREPARE: u64 = 32;

pub(in crate::rules) struct Solver<'a> {
    pub move_space: MoveSpace<'a>,
    guide: Guide,
    budget: &'a Budget,
}

enum Outcome<'a, T> {
    /// Blind search has come to its end.
    Done(T),
    Prepared(Box<Planner<'a>>, Legend),
    /// There can be no planner, or none is wanted.
    Unprepared,
}

/// A path, with why none is cheaper if a count shows that.
type Found = Result<(Path, Option<String>), NoPlan>;

/// How many parts of the goal do not hold. It may be too high, and so guides only a hasty search.
struct UnmetGoals<'a>(MoveSpace<'a>);

impl Heuristic for UnmetGoals<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let is_unmet = |part: &&Term| self.0.value(part, state) != Ok(1);
        Ok(Some(self.0.goal_parts().filter(is_unmet).count() as Cost))
    }
}

/// Every cheapest path.
pub(in crate::rules) struct AllPaths<'a> {
    pub paths: Paths<'a>,
    planner: Option<Box<Planner<'a>>>,
}

impl AllPaths<'_> {
    pub fn next(&mut self) -> Result<Option<Path>> {
        match (self.paths.next()?, &self.planner) {
            (Some(path), Some(planner)) => planner.real_path(path).map(Some),
            (path, _) => Ok(path),
        }
    }
}

fn without_reason(path: Option<Path>) -> Found {
    path.map(|path| (path, None)).ok_or(NoPlan::Exhausted)
}

/// Has the moves run as they are written, which reports any fault that they meet.
fn referee<'a>(move_space: &MoveSpace<'a>, legend: &Legend) -> Referee<'a> {
    let move_space = move_space.clone();
    let legend = legend.clone();
    Rc::new(move |values| {
        let state = move_space.state(&legend.position(values));
        move_space.clone().moves(&state, &mut Successors::default())
    })
}

impl<'a> Solver<'a> {
    pub fn new(move_space: MoveSpace<'a>, guide: Guide, budget: &'a Budget) -> Self {
        Self { move_space, guide, budget }
    }

    pub fn blind(&self) -> Problem<'a> {
        Problem { space: Box::new(self.move_space.clone()), heuristic: Box::new(Blind) }
    }

    pub fn cheapest(&self) -> Result<Found> {
        if let Guide::Derived(derived) = self.guide
            && self.move_space.clone().start().is_some()
        {
            let grounded = self.budget.unless_given_up(|| self.ground())?.ok_or_else(|| {
                Error::new(Source::Option, "no heuristic can be derived from these moves")
                    .hint(ground::LIMITS)
            })?;
            return self.planner(&grounded)?.cheapest_by(derived).map(without_reason);
        }
        self.cheapest_after(&self.solved_or_prepared()?)
    }

    fn cheapest_after(&self, outcome: &Outcome<'a, Option<Path>>) -> Result<Found> {
        let (planner, legend) = match outcome {
            Outcome::Done(path) => return Ok(without_reason(path.clone())),
            Outcome::Unprepared => {
                return search::cheapest(self.blind(), self.budget).map(without_reason);
            }
            Outcome::Prepared(planner, legend) => (planner, legend),
        };
        let reasons = Reasons {
            instance: self.move_space.instance(),
            legend,
            asked: self.move_space.asked().collect(),
        };
        Ok(match planner.cheapest()? {
            Ok(path) => {
                let gap = planner.gap().filter(|gap| gap.least_cost() == Some(path.cost));
                Ok((path, gap.map(|gap| reasons.none_is_cheaper(&gap))))
            }
            Err(proof) => Err(reasons.no_plan(&proof)),
        })
    }

    pub fn verdict<'p>(&self, found: Found) -> Result<Verdict<'p>> {
        match found {
            Ok((path, because)) => {
                Ok(Ok(Plan { because, ..written(&mut self.move_space.clone(), &path)? }))
            }
            Err(why) => Ok(Err(why)),
        }
    }

    /// The planner is prepared just once for all the searches.
    pub fn any_plan<'p>(&self, patience: Patience) -> Result<Verdict<'p>> {
        let outcome = self.solved_or_prepared()?;
        let cheapest = || self.verdict(self.cheapest_after(&outcome)?);
        let hasty = |quarters| self.verdict(without_reason(self.hasty_after(&outcome, quarters)?));
        Searches { cheapest: &cheapest, hasty: &hasty }.any_plan(patience, self.budget)
    }

    pub fn hasty(&self, quarters: u32) -> Result<Option<Path>> {
        self.hasty_after(&self.solved_or_prepared()?, quarters)
    }

    fn hasty_after(
        &self,
        outcome: &Outcome<'a, Option<Path>>,
        quarters: u32,
    ) -> Result<Option<Path>> {
        match outcome {
            Outcome::Done(path) => Ok(path.clone()),
            Outcome::Prepared(planner, _) => planner.hasty(quarters),
            Outcome::Unprepared => {
                let heuristic = Box::new(UnmetGoals(self.move_space.clone()));
                search::hasty(Problem { heuristic, ..self.blind() }, quarters, self.budget)
            }
        }
    }

    /// `None` is a proof that there is no path.
    pub fn paths(&self) -> Result<Option<AllPaths<'a>>> {
        let search = |problem| Paths::new(problem, self.budget);
        let (paths, planner) = match self.blind_or_prepared(search)? {
            Outcome::Done(paths) => (paths, None),
            Outcome::Unprepared => (search(self.blind())?, None),
            Outcome::Prepared(planner, _) => (planner.paths()?, Some(planner)),
        };
        Ok(paths.map(|paths| AllPaths { paths, planner }))
    }

    fn ground(&self) -> Result<Grounded> {
        ground::ground(&self.move_space, Purpose::Search, self.budget)
    }

    fn planner(&self, Grounded { task, legend }: &Grounded) -> Result<Planner<'a>> {
        Planner::new(task.clone(), referee(&self.move_space, legend), self.budget)
    }

    fn solved_or_prepared(&self) -> Result<Outcome<'a, Option<Path>>> {
        self.blind_or_prepared(|problem| search::cheapest(problem, self.budget))
    }

    /// A search takes turns with preparing the planner, until one of them is done.
    fn blind_or_prepared<T>(
        &self,
        search: impl Fn(Problem<'a>) -> Result<T>,
    ) -> Result<Outcome<'a, T>> {
        let budget = self.budget;
        let mut grounded = None;
        if matches!(self.guide, Guide::None) {
            return Ok(Outcome::Unprepared);
        }
        for work in BLIND_TURNS {
            if let Some(result) = budget.attempt(work, || search(self.blind()))? {
                return Ok(Outcome::Done(result));
            }
            let allowed = WORK_TO_PREPARE * work;
            let deadline = budget.polls() + allowed;
            if grounded.is_none() {
                grounded = budget.attempt(allowed, || self.ground())?;
            }
            if let Some(grounded) = &grounded
                && let Some(planner) = budget.attempt(allowed, || self.planner(grounded))?
            {
                return Ok(Outcome::Prepared(Box::new(planner), grounded.legend.clone()));
            }
            if budget.polls() < deadline {
                // It gave up for another cause than the work, so more of that is no use.
                break;
            }
        }
        Ok(Outcome::Unprepared)
    }
}
