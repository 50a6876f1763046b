//! The family of puzzles that ask for values.

use num_bigint::BigUint;

use super::{Field, Specimen, Unknown};
use crate::budget::Budget;
use crate::constraint::{Model, Solution, Solutions};
use crate::picture::Scene;
use crate::protocol::{Assuming, Difficulty, Export, Reason, Result};
use crate::text::Text;

/// Asks for values that satisfy rules.
pub(crate) trait ConstraintPuzzle: Specimen {
    fn model<'b>(&self, budget: &'b Budget) -> Result<Assuming<Model<'b>>>;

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

    /// The lemmas that its model does without.
    fn unused_lemmas(&self, _: &Budget) -> Result<UnusedLemmas> {
        Ok(UnusedLemmas::default())
    }

    /// The puzzle in a format that is the kind's own.
    fn export(&self, _: Export) -> Option<String> {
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

    fn count(&self, budget: &Budget) -> Result<Assuming<BigUint>> {
        Answers::new(self, budget)?.try_map(Answers::count)
    }
}

/// Lemmas that were not shown to follow from the rules.
#[derive(Default)]
pub(crate) struct UnusedLemmas {
    /// Why each of some is false.
    pub refuted: Vec<Reason>,
    /// The words of those whose proof took too much work.
    pub undecided: Vec<String>,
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
    pub fn new(puzzle: &'a P, budget: &'a Budget) -> Result<Assuming<Self>> {
        let model = puzzle.model(budget)?;
        model.try_map(|model| Ok(Self { puzzle, solutions: Solutions::new(model)?, budget }))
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
