//! A rule file with a state, as a puzzle of moves.
//!
//! `space` runs the moves as they are written, which solves a small puzzle at once. For a larger one, `ground`
//! turns them into a task for the planner. `check` plays an answer through, apart from both.

mod check;
mod estimate;
mod export;
mod ground;
mod guide;
mod reasons;
mod solver;
mod space;
mod surveyor;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

use super::instance::Instance;
use super::syntax::Program;
use super::{drawing, play};
use crate::budget::Budget;
use crate::framework::{
    Effort, Estimate, Game, Nouns, Patience, Plan, Planning, Plans, Replaying, Verdict, offered,
};
use crate::protocol::{Control, Result};
use crate::search::{Path, Problem};
use crate::text::Text;

pub(super) use guide::Guide;
pub(super) use solver::Solver;
pub(super) use space::MoveSpace;
pub(super) use surveyor::{Sighting, Surveyor};

pub(super) struct PuzzleOfMoves {
    pub instance: Instance,
    pub guide: Guide,
}

/// A move's words depend on the state, and can be at fault, so a plan is written at once.
fn written<'a>(move_space: &mut MoveSpace<'_>, path: &Path) -> Result<Plan<'a>> {
    let text = move_space.write(path)?;
    let write = Box::new(move |out: &mut dyn std::fmt::Write| Ok(out.write_str(&text)?));
    Ok(Plan::new(path.cost.into(), path.moves.len().into(), write))
}

impl PuzzleOfMoves {
    fn solver<'a>(&'a self, budget: &'a Budget) -> Result<Solver<'a>> {
        Ok(Solver::new(MoveSpace::new(&self.instance, budget)?, self.guide, budget))
    }
}

impl Planning for PuzzleOfMoves {
    fn problem<'a>(&'a self, budget: &'a Budget) -> Result<Problem<'a>> {
        Ok(self.solver(budget)?.blind())
    }

    fn plan_along<'a>(&'a self, path: Path, budget: &'a Budget) -> Result<Plan<'a>> {
        written(&mut MoveSpace::new(&self.instance, budget)?, &path)
    }

    fn solve<'a>(&'a self, budget: &'a Budget) -> Result<Verdict<'a>> {
        let solver = self.solver(budget)?;
        solver.verdict(solver.cheapest()?)
    }

    fn any_plan<'a>(&'a self, patience: Patience, budget: &'a Budget) -> Result<Verdict<'a>> {
        self.solver(budget)?.any_plan(patience)
    }

    fn count(&self, budget: &Budget) -> Result<BigUint> {
        Ok(self.solver(budget)?.paths()?.map(|it| it.paths.count()).unwrap_or_default())
    }

    fn plans<'a>(&'a self, budget: &'a Budget) -> Result<Plans<'a>> {
        let mut solver = self.solver(budget)?;
        let mut paths = solver.paths()?;
        let paths = std::iter::from_fn(move || paths.as_mut()?.next().transpose());
        Ok(Box::new(paths.map(move |path| written(&mut solver.move_space, &path?))))
    }

    fn effort(&self, plan: &Plan<'_>) -> Effort {
        let [_, medium, hard, _] = distances(&self.instance.program);
        Effort::new(plan.moves.clone(), [medium - 1, hard - 1])
    }

    fn estimate(&self) -> Option<Box<dyn Estimate + '_>> {
        let Guide::Own(number) = self.guide else { return None };
        let declared = &self.instance.program.estimates[number];
        Some(Box::new(estimate::OwnEstimate { instance: &self.instance, declared }))
    }

    fn pddl(&self, budget: &Budget) -> Result<Option<[String; 2]>> {
        export::pddl(MoveSpace::new(&self.instance, budget)?, budget).map(Some)
    }
}

impl Replaying for PuzzleOfMoves {
    fn nouns(&self) -> Nouns {
        Nouns { plan: "plan", step: "move", joint: "\n" }
    }

    fn game<'a>(
        &'a self,
        answer: Option<Text<'a>>,
        budget: &'a Budget,
    ) -> Result<Box<dyn Game + 'a>> {
        Ok(Box::new(check::Replay::new(self, answer, budget)?))
    }

    fn controls(&self, budget: &Budget) -> Result<Vec<Control>> {
        let steps = offered(check::Replay::new(self, None, budget)?.options()?)?;
        let moves: Vec<_> = steps.into_iter().map(|it| (it.words, it.values)).collect();
        Ok(play::controls(&self.instance, &moves))
    }

    fn notes(&self) -> Vec<String> {
        drawing::remarks(&self.instance)
    }

    fn rows(&self) -> Option<usize> {
        self.instance.board.as_ref().map(|board| board.height())
    }
}

/// The fewest moves of an easy, a medium and a hard puzzle, unless the file advises others.
const USUAL_DISTANCES: [usize; 3] = [4, 10, 18];

/// The fewest moves at each level, and one more than the most that are aimed at.
pub(super) fn distances(program: &Program) -> [usize; 4] {
    let [easy, medium, hard] = program.advice.moves.unwrap_or(USUAL_DISTANCES);
    [easy, medium, hard, hard + hard.div_ceil(3)]
}
