//! The family of puzzles that ask for moves.

use std::fmt;

use num_bigint::BigUint;

use super::{Effort, Game, Nouns, Specimen};
use crate::budget::Budget;
use crate::protocol::{Control, Limit, Result, Score};
use crate::search::{self, Move, Path, Paths, Problem};
use crate::text::Text;

/// Asks for the cheapest moves that reach a goal.
pub(crate) trait MovePuzzle: Specimen {
    fn nouns(&self) -> Nouns;

    /// The puzzle's single moves, with a heuristic.
    fn problem<'a>(&'a self, budget: &'a Budget) -> Result<Problem<'a>>;

    /// Moves from the start, as an answer's text.
    fn write(&self, moves: &[Move]) -> String;

    /// The start, ready to play an answer through; an error if that cannot be read.
    fn game<'a>(
        &'a self,
        answer: Option<Text<'a>>,
        budget: &'a Budget,
    ) -> Result<Box<dyn Game + 'a>>;

    /// The moves that a player might try at the start, every legal one among them.
    fn controls(&self, budget: &Budget) -> Result<Vec<Control>>;

    /// How much a cheapest plan has of what makes the kind hard.
    fn effort(&self, plan: &Plan<'_>) -> Effort;

    /// Why there is no plan, given how many states a search has expanded.
    fn why_not(&self, expansions: Option<u64>) -> String {
        format!(
            "no moves win: every position that they can lead to, and that is not plainly lost, was tried ({} in all)",
            crate::wording::grouped(expansions.unwrap_or(0))
        )
    }

    /// Whether [`Game::overview`] shows the moves. If not, a plan is drawn as a strip.
    fn has_overview(&self) -> bool {
        false
    }

    /// What a picture needs beneath it to be a whole puzzle.
    fn notes(&self) -> Vec<String> {
        vec![]
    }

    /// The puzzle as a planner's domain and problem.
    fn pddl(&self, _: &Budget) -> Result<Option<[String; 2]>> {
        Ok(None)
    }

    /// A cheapest plan. `None` is a proof that there is no plan.
    fn solve<'a>(&'a self, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
        Ok(search::cheapest(self.problem(budget)?, budget)?.map(|path| Plan::along(self, path)))
    }

    /// The number of cheapest plans.
    fn count(&self, budget: &Budget) -> Result<BigUint> {
        Ok(Paths::new(self.problem(budget)?, budget)?
            .map(|paths| paths.count())
            .unwrap_or_default())
    }

    /// Every cheapest plan.
    fn plans<'a>(&'a self, budget: &'a Budget) -> Result<Plans<'a>> {
        let mut paths = Paths::new(self.problem(budget)?, budget)?;
        let next = move || paths.as_mut()?.next().transpose();
        Ok(Box::new(std::iter::from_fn(next).map(|path| Ok(Plan::along(self, path?)))))
    }
}

impl dyn MovePuzzle + '_ {
    /// How hard it is, given a cheapest plan.
    pub fn score(&self, plan: &Plan<'_>) -> Score {
        self.effort(plan).score(&plan.moves)
    }
}

pub(crate) type Plans<'a> = Box<dyn Iterator<Item = Result<Plan<'a>>> + 'a>;

/// Writes an answer, in pieces if it is long.
type Writer<'a> = Box<dyn Fn(&mut dyn fmt::Write) -> Result<()> + 'a>;

/// A way to win.
pub(crate) struct Plan<'a> {
    pub cost: BigUint,
    pub moves: BigUint,
    pub write: Writer<'a>,
    /// What kept it from being proved the cheapest.
    pub unproved: Option<Limit>,
}

impl<'a> Plan<'a> {
    pub fn along(puzzle: &'a (impl MovePuzzle + ?Sized), path: Path) -> Self {
        let (cost, moves) = (path.cost.into(), path.moves.len().into());
        let write: Writer<'a> = Box::new(move |out| Ok(out.write_str(&puzzle.write(&path.moves))?));
        Self { cost, moves, write, unproved: None }
    }
}
