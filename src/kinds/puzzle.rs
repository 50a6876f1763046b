//! What a kind supplies for one puzzle, and what the engines then give it for free.
//!
//! A kind that has better mathematics than an engine overrides a provided method. The engine then
//! serves as its test oracle.

use std::fmt;
use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};

use super::{Field, Game, Nouns, Turn, Unknown};
use crate::budget::Budget;
use crate::constraint::{Model, Solution, Solutions};
use crate::picture::Scene;
use crate::protocol::{Control, Difficulty, Export, Limit, Reason, Reply, Result};
use crate::search::{self, Move, Path, Paths, Problem};
use crate::text::Text;

/// A puzzle that has been read.
pub(crate) enum Puzzle {
    Constraint(Box<dyn ConstraintPuzzle>),
    Moves(Box<dyn MovePuzzle>),
    Expression(Box<dyn ExpressionPuzzle>),
}

impl Puzzle {
    pub fn specimen(&self) -> &dyn Specimen {
        match self {
            Self::Constraint(puzzle) => &**puzzle,
            Self::Moves(puzzle) => &**puzzle,
            Self::Expression(puzzle) => &**puzzle,
        }
    }
}

/// What a data set needs of any puzzle.
pub(crate) trait Specimen {
    /// The rules in full, under this puzzle's options, for someone who will see only its text.
    fn brief(&self) -> String;

    /// The same for puzzles that differ only by a symmetry or by their names.
    fn fingerprint(&self, budget: &Budget) -> Result<u64>;
}

/// Asks for values that satisfy rules.
pub(crate) trait ConstraintPuzzle: Specimen {
    fn model<'b>(&self, budget: &'b Budget) -> Result<Model<'b>>;

    /// A solution as an answer's text.
    fn write(&self, solution: &Solution) -> String;

    /// Everything that is wrong with an answer; an error if it cannot be read.
    /// It shares no logic with the model.
    fn check(&self, answer: Text<'_>, budget: &Budget) -> Result<Vec<Reason>>;

    /// Words for whether an unknown, numbered as the model made it, has a value.
    fn fact(&self, unknown: usize, value: usize, holds: bool) -> Reason;

    /// The puzzle, with an answer on it that need not be right or complete.
    fn scene(&self, answer: Option<Text<'_>>, budget: &Budget) -> Result<Scene>;

    /// What work in progress says, in its order.
    fn marks(&self, work: Text<'_>, budget: &Budget) -> Result<Vec<Mark>>;

    /// The unknowns, as the model numbers them.
    fn unknowns(&self) -> Vec<Unknown>;

    /// Where a player chooses, and from what.
    fn fields(&self) -> Vec<Field>;

    /// The picture of what a player has marked, and the answer if that amounts to one.
    fn filled(&self, marks: &[Mark], budget: &Budget) -> Result<(Scene, Option<String>)>;

    /// For a generator: the puzzle that has a clue for all that it can say of a solution.
    fn with_clues(&self, solution: &Solution) -> String {
        self.write(solution)
    }

    /// For a generator: the puzzle with just the clues at `places`, and one that gives an unknown a
    /// value if `spoiler` says so. `salt` is for any choice that is left.
    fn keeping(&self, _places: &[&String], _spoiler: Option<(usize, usize)>, _salt: u32) -> String {
        String::new()
    }

    /// The difficulty of a puzzle that is meant to have many solutions.
    fn own_difficulty(&self) -> Option<Difficulty> {
        None
    }

    /// The lemmas that do not follow from the rules. If there are any, later models do without all.
    fn unfounded(&self, _: &Budget) -> Result<Vec<Reason>> {
        Ok(vec![])
    }

    /// The puzzle in a format that is the kind's own.
    fn export(&self, _: Export) -> Option<String> {
        None
    }

    /// What its proofs take on trust, if anything.
    fn assumes(&self) -> Option<&'static str> {
        None
    }

    /// What [`Self::accepts`] applies, if anything.
    fn unstated_rule(&self) -> Option<&'static str> {
        None
    }

    /// Applies a rule that the model cannot state.
    fn accepts(&self, _: &Solution, _: &Budget) -> Result<bool> {
        Ok(true)
    }

    fn count(&self, budget: &Budget) -> Result<BigUint> {
        Answers::new(self, budget)?.count()
    }
}

/// Something that work in progress says of an unknown.
#[derive(Clone)]
pub(crate) struct Mark {
    pub unknown: usize,
    pub partner: Partner,
    pub holds: bool,
    pub words: Reason,
}

/// What an unknown is said to equal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Partner {
    Value(usize),
    Unknown(usize),
}

impl Mark {
    /// What it says, whatever its words.
    pub fn claim(&self) -> (usize, Partner, bool) {
        (self.unknown, self.partner, self.holds)
    }

    pub fn value(puzzle: &impl ConstraintPuzzle, unknown: usize, value: usize) -> Self {
        Self {
            unknown,
            partner: Partner::Value(value),
            holds: true,
            words: puzzle.fact(unknown, value, true),
        }
    }
}

/// The solutions of a puzzle's model that the puzzle accepts.
pub(crate) struct Answers<'a, P: ?Sized> {
    puzzle: &'a P,
    solutions: Solutions<'a>,
    budget: &'a Budget,
}

impl<'a, P: ConstraintPuzzle + ?Sized> Answers<'a, P> {
    pub fn new(puzzle: &'a P, budget: &'a Budget) -> Result<Self> {
        Ok(Self { puzzle, solutions: Solutions::new(puzzle.model(budget)?)?, budget })
    }

    /// `None` is a proof that there are no more.
    pub fn next(&mut self) -> Result<Option<Solution>> {
        while let Some(solution) = self.solutions.next()? {
            if self.puzzle.accepts(&solution, self.budget)? {
                self.budget.note_solution();
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    pub fn count(mut self) -> Result<BigUint> {
        let mut count = 0u64;
        while self.next()?.is_some() {
            count += 1;
        }
        Ok(count.into())
    }
}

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

    /// How hard it is, given a cheapest plan.
    fn difficulty(&self, plan: &Plan<'_>) -> Difficulty;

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

/// Asks for an expression. Neither engine serves it, so it brings its own mathematics.
pub(crate) trait ExpressionPuzzle: Specimen {
    fn solve(&self, budget: &Budget) -> Result<Attempt>;

    /// Passes on every answer, until `take` has had enough.
    fn list(&self, budget: &Budget, take: Take<'_>) -> Result<()>;

    /// The steps and the difficulty; or, for work in progress, a hint.
    fn explain(&self, work: Option<Text<'_>>, budget: &Budget) -> Result<Reply>;

    fn play(&self, work: Text<'_>, action: Option<Text<'_>>, budget: &Budget) -> Result<Turn>;

    /// A number, and what it is the number of.
    fn count(&self, budget: &Budget) -> Result<(BigUint, &'static str)>;

    /// What is wrong with an answer; an error if it cannot be read.
    fn check(&self, answer: Text<'_>, budget: &Budget) -> Result<Vec<Reason>>;

    fn scene(&self, answer: Option<Text<'_>>, budget: &Budget) -> Result<Scene>;
}

pub(crate) type Take<'t> = &'t mut dyn FnMut(String) -> Result<ControlFlow<()>>;

pub(crate) enum Attempt {
    Solved {
        answer: String,
        summary: String,
    },
    /// That is proved. The search for the nearest value may still have been cut short.
    Impossible(Result<Option<BigInt>>),
}
