//! The family of puzzles that ask for moves. A kind implements one trait for each job.

use std::fmt;

use num_bigint::BigUint;

use super::{DataSetPuzzle, Effort, Estimate, Game, Nouns, Patience, Searches};
use crate::budget::Budget;
use crate::protocol::{Control, Limit, Result, Score};
use crate::search::{self, Move, Path, Paths, Problem};
use crate::text::Text;

/// Asks for the cheapest moves that reach a goal. Whatever does all of the jobs is one.
pub(crate) trait MovePuzzle: Planning + Replaying + DataSetPuzzle {}

impl<P: Planning + Replaying + DataSetPuzzle> MovePuzzle for P {}

/// Gives the search its moves, and turns its paths into plans.
pub(crate) trait Planning {
    /// The puzzle's single moves, with a heuristic.
    fn problem<'a>(&'a self, budget: &'a Budget) -> Result<Problem<'a>>;

    /// The plan that follows a path of [`Self::problem`].
    fn plan_along<'a>(&'a self, path: Path, budget: &'a Budget) -> Result<Plan<'a>>;

    /// A cheapest plan.
    fn solve<'a>(&'a self, budget: &'a Budget) -> Result<Verdict<'a>> {
        let path = search::cheapest(self.problem(budget)?, budget)?;
        NoPlan::unless(path.map(|path| self.plan_along(path, budget)))
    }

    /// Some plan, as [`search::hasty`] finds it.
    fn hasty<'a>(&'a self, quarters: u32, budget: &'a Budget) -> Result<Verdict<'a>> {
        let path = search::hasty(self.problem(budget)?, quarters, budget)?;
        NoPlan::unless(path.map(|path| self.plan_along(path, budget)))
    }

    /// Some plan, found quickly and then improved.
    fn any_plan<'a>(&'a self, patience: Patience, budget: &'a Budget) -> Result<Verdict<'a>> {
        let hasty = |quarters| self.hasty(quarters, budget);
        Searches { cheapest: &|| self.solve(budget), hasty: &hasty }.any_plan(patience, budget)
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
        Ok(Box::new(std::iter::from_fn(next).map(|path| self.plan_along(path?, budget))))
    }

    /// How much a cheapest plan has of what makes the kind hard.
    fn effort(&self, plan: &Plan<'_>) -> Effort;

    /// The user's own estimate, if they have picked one.
    fn estimate(&self) -> Option<Box<dyn Estimate + '_>> {
        None
    }

    /// The puzzle as a planner's domain and problem.
    fn pddl(&self, _: &Budget) -> Result<Option<[String; 2]>> {
        Ok(None)
    }
}

/// Makes the moves of an answer or a player one by one, apart from the search.
pub(crate) trait Replaying {
    fn nouns(&self) -> Nouns;

    /// The text of an answer that has no moves.
    fn opening(&self) -> String {
        String::new()
    }

    /// The start, ready to play an answer through; an error if that cannot be read.
    fn game<'a>(
        &'a self,
        answer: Option<Text<'a>>,
        budget: &'a Budget,
    ) -> Result<Box<dyn Game + 'a>>;

    /// The moves that a player might try at the start, every legal one among them.
    fn controls(&self, budget: &Budget) -> Result<Vec<Control>>;

    /// Whether [`Game::overview`] shows the moves. If not, a plan is drawn as a strip.
    fn has_overview(&self) -> bool {
        false
    }

    /// What a picture needs beneath it to be a whole puzzle.
    fn notes(&self) -> Vec<String> {
        vec![]
    }

    /// The rows of its board, for a kind that would take any line of cells for a board.
    fn rows(&self) -> Option<usize> {
        None
    }
}

impl dyn MovePuzzle + '_ {
    /// How hard it is, given a cheapest plan.
    pub fn score(&self, plan: &Plan<'_>) -> Score {
        self.effort(plan).score(&plan.moves)
    }
}

/// A plan, or a proof that there is none.
pub(crate) type Verdict<'a> = Result<Plan<'a>, NoPlan>;

/// What shows that there is no plan.
pub(crate) enum NoPlan {
    /// A search tried every position that is not plainly lost.
    Exhausted,
    /// An argument that a person can check.
    Because(String),
}

impl NoPlan {
    /// The verdict of a search that has come to its end, with the plan that it found.
    pub fn unless(plan: Option<Result<Plan<'_>>>) -> Result<Verdict<'_>> {
        Ok(plan.transpose()?.ok_or(Self::Exhausted))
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
    /// Why none is cheaper, if an argument that a person can check shows that.
    pub because: Option<String>,
}

impl<'a> Plan<'a> {
    pub fn new(cost: BigUint, moves: BigUint, write: Writer<'a>) -> Self {
        Self { cost, moves, write, unproved: None, because: None }
    }

    /// `text` gives the answer for some moves, once that is asked for.
    pub fn along(path: Path, text: impl Fn(&[Move]) -> String + 'a) -> Self {
        let cost = path.cost.into();
        let moves = path.moves.len().into();
        Self::new(cost, moves, Box::new(move |out| Ok(out.write_str(&text(&path.moves))?)))
    }
}
