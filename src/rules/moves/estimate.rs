//! An `estimate` of a rule file, as a heuristic and under test.

use super::{Guide, MoveSpace, Solver, written};
use crate::budget::Budget;
use crate::framework::{Estimate, NoPlan, Overestimate, Trial, Verdict};
use crate::protocol::Result;
use crate::rules::eval::Evaluator;
use crate::rules::instance::Instance;
use crate::rules::term::Term;
use crate::rules::{drawing, syntax};
use crate::search;
use crate::search::{AtGoal, Cost, Heuristic, Problem, Space, Survey};

/// A test expands at most so many positions.
const MOST_POSITIONS: usize = 1_000_000;

/// The most work, in looks at the clock, to find the plan round which a test spreads.
const WORK_FOR_PLAN: u64 = 200_000;

/// Failing that, it takes a hasty plan, found with so many quarters of a bound.
const HASTE: u32 = 20;

pub(super) struct OwnEstimate<'p> {
    pub instance: &'p Instance,
    pub declared: &'p syntax::Estimate,
}

struct Guess<'a> {
    move_space: MoveSpace<'a>,
    term: Term,
    budget: &'a Budget,
}

impl Guess<'_> {
    /// One below 0 says no more than 0 does.
    fn cost(&self, state: &[u64]) -> Result<Cost> {
        self.budget.spend(self.term.size() / 8)?;
        Ok(self.move_space.value(&self.term, state)?.clamp(0, Cost::MAX.into()) as Cost)
    }
}

impl Heuristic for Guess<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        self.cost(state).map(Some)
    }
}

impl OwnEstimate<'_> {
    fn guess<'a>(&'a self, budget: &'a Budget) -> Result<Guess<'a>> {
        let term = Evaluator::open(self.instance, budget)?.term(&self.declared.body)?;
        Ok(Guess { move_space: MoveSpace::new(self.instance, budget)?, term, budget })
    }
}

impl Estimate for OwnEstimate<'_> {
    fn name(&self) -> &str {
        &self.declared.name
    }

    fn solve<'a>(&self, budget: &'a Budget) -> Result<Verdict<'a>> {
        let guess = self.guess(budget)?;
        let mut move_space = guess.move_space.clone();
        let problem = Problem { space: Box::new(move_space.clone()), heuristic: Box::new(guess) };
        NoPlan::unless(
            search::cheapest(problem, budget)?.map(|path| written(&mut move_space, &path)),
        )
    }

    /// It spreads from every position of a plan, so that a puzzle too large to survey whole still has many
    /// positions whose cost is known.
    fn test(&self, budget: &Budget) -> Result<Trial> {
        let guess = self.guess(budget)?;
        let mut move_space = guess.move_space.clone();
        if move_space.start().is_none() {
            return Ok(Trial { positions: 1, is_whole: true, too_high: None });
        }
        let solver = Solver::new(move_space.clone(), Guide::Auto, budget);
        let path = match budget.attempt(WORK_FOR_PLAN, || solver.cheapest())? {
            Some(verdict) => verdict.ok().map(|(path, _)| path),
            None => solver.hasty(HASTE)?,
        };
        let along = move_space.states_along(&path.map(|it| it.moves).unwrap_or_default())?;
        let survey = Survey::new(&mut move_space, &along, MOST_POSITIONS, AtGoal::Stop, budget)?;
        let mut worst: Option<(&[u64], Cost, Cost)> = None;
        for (state, cost) in survey.winnable() {
            if worst.is_some_and(|(_, least_cost, _)| least_cost <= cost) {
                continue;
            }
            let estimate = guess.cost(state)?;
            if estimate > cost {
                worst = Some((state, cost, estimate));
            }
        }
        let mut too_high = None;
        if let Some((state, cost, estimate)) = worst {
            let values = move_space.values(state);
            let scene = drawing::scene(self.instance, &values, drawing::Occasion::Shown, budget)?;
            too_high = Some(Overestimate { estimate, cost, scene });
        }
        Ok(Trial { positions: survey.len(), is_whole: survey.is_whole, too_high })
    }
}
