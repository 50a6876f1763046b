//! What a constraint puzzle gives the engine, and the answers that come back.

use hashbrown::HashSet;
use num_bigint::BigUint;

use crate::budget::{Budget, Lease};
use crate::constraint::{Model, Solution, Solutions};
use crate::protocol::{Assuming, Export, Reason, Result};

/// States a puzzle as a model, for our engine or for another.
pub(crate) trait Solving {
    fn model<'b>(&self, budget: &'b Budget) -> Result<Assuming<Model<'b>>>;

    /// A model that will only be solved, and so needs no words and may have a base. Its unknowns are the
    /// same, but may have fewer values: the last is then blurred, and stands for the rest too. A greater
    /// `breadth` blurs fewer, and in the end none.
    fn bare_model<'b>(&self, _breadth: u32, budget: &'b Budget) -> Result<Assuming<Model<'b>>> {
        self.model(budget)
    }

    /// Applies a rule that the model cannot state.
    fn accepts(&self, _: &Solution, _: &Budget) -> Result<bool> {
        Ok(true)
    }

    /// What [`Self::accepts`] applies, if anything.
    fn unstated_rule(&self) -> Option<&'static str> {
        None
    }

    fn count(&self, budget: &Budget) -> Result<Assuming<BigUint>> {
        Answers::new(self, budget)?.try_map(Answers::count)
    }

    /// A solution as an answer's text.
    fn write(&self, solution: &Solution) -> String;

    /// The lemmas and the patterns that it does without.
    fn unused_lemmas(&self, _: &Budget) -> Result<UnusedLemmas> {
        Ok(UnusedLemmas::default())
    }

    /// The puzzle in a format that is the kind's own.
    fn export(&self, _: Export) -> Result<Option<Exported>> {
        Ok(None)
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

/// A puzzle in another tool's format.
pub(crate) struct Exported {
    pub text: String,
    /// What the format has no room for, in a sentence; or nothing.
    pub loss: String,
}

impl From<String> for Exported {
    fn from(text: String) -> Self {
        Self { text, loss: String::new() }
    }
}

/// The solutions of a puzzle's model that the puzzle accepts.
pub(crate) struct Answers<'a, P: ?Sized> {
    puzzle: &'a P,
    solutions: Solutions<'a>,
    /// The breadth of their model.
    breadth: u32,
    /// The solutions of models that blur some values, which a broader one will find again.
    seen: HashSet<Box<[usize]>>,
    lease: Lease<'a>,
    budget: &'a Budget,
}

impl<'a, P: Solving + ?Sized> Answers<'a, P> {
    pub fn new(puzzle: &'a P, budget: &'a Budget) -> Result<Assuming<Self>> {
        puzzle.bare_model(0, budget)?.try_map(|model| {
            let solutions = Solutions::new(model)?;
            let lease = budget.lease();
            Ok(Self { puzzle, solutions, breadth: 0, seen: HashSet::new(), lease, budget })
        })
    }

    /// The next solution of the model that is new, and has no blurred value.
    fn next_sharp(&mut self) -> Result<Option<Solution>> {
        while let Some(solution) = self.solutions.next()? {
            if self.seen.is_empty() && !self.solutions.may_blur() {
                return Ok(Some(solution));
            }
            if self.solutions.is_blurred(&solution) {
                self.breadth += 1;
                // It rests on the same lemmas as the first.
                let broader = self.puzzle.bare_model(self.breadth, self.budget)?.for_draft();
                self.solutions = Solutions::new(broader)?;
                continue;
            }
            let values = self.solutions.unknowns_of(&solution);
            if self.seen.contains(&values) {
                continue;
            }
            if self.solutions.may_blur() {
                self.lease.grow(size_of_val(&*values) + 2 * size_of_val(&values))?;
                self.seen.insert(values);
            }
            return Ok(Some(solution));
        }
        Ok(None)
    }

    /// `None` is a proof that there are no more.
    pub fn next(&mut self) -> Result<Option<Solution>> {
        while let Some(solution) = self.next_sharp()? {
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
