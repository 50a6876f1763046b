//! A rule file with a state, as a puzzle of moves.

mod check;
mod space;

use super::instance::Instance;
use super::{picture, play, specimen};
use crate::budget::Budget;
use crate::kinds::{Effort, Game, MovePuzzle, Nouns, Plan, Plans, Specimen, offered};
use crate::protocol::{Control, Result};
use crate::search::{self, Blind, Move, Path, Paths, Problem};
use crate::text::Text;
pub(super) use space::Machine;

pub(super) struct Moves(pub Instance);

impl Moves {
    fn plan<'a>(&self, machine: &mut Machine<'_>, path: &Path) -> Result<Plan<'a>> {
        let text = machine.write(&path.moves)?;
        let write = Box::new(move |out: &mut dyn std::fmt::Write| Ok(out.write_str(&text)?));
        Ok(Plan { cost: path.cost.into(), moves: path.moves.len().into(), write, unproved: None })
    }
}

fn problem(machine: Machine<'_>) -> Problem<'_> {
    Problem { space: Box::new(machine), heuristic: Box::new(Blind) }
}

impl Specimen for Moves {
    fn brief(&self) -> String {
        let first = self.controls(&Budget::unlimited()).into_iter().flatten().next();
        let example =
            first.map(|it| format!(" One move that could come first is written `{}`.", it.action));
        specimen::brief(&self.0) + &example.unwrap_or_default()
    }

    fn fingerprint(&self, budget: &Budget) -> Result<u64> {
        specimen::fingerprint(&self.0, budget)
    }
}

impl MovePuzzle for Moves {
    fn nouns(&self) -> Nouns {
        Nouns { plan: "plan", step: "move", joint: "\n" }
    }

    fn problem<'a>(&'a self, budget: &'a Budget) -> Result<Problem<'a>> {
        Machine::new(&self.0, budget).map(problem)
    }

    fn write(&self, moves: &[Move]) -> String {
        // `play` asks for this before any limit has judged whether the moves fit in memory.
        if moves.is_empty() {
            return String::new();
        }
        let budget = Budget::unlimited();
        Machine::new(&self.0, &budget).and_then(|mut it| it.write(moves)).unwrap_or_default()
    }

    fn controls(&self, budget: &Budget) -> Result<Vec<Control>> {
        let steps = offered(check::Replay::new(&self.0, None, budget)?.options()?)?;
        Ok(play::controls(
            &self.0,
            &steps.into_iter().map(|it| (it.words, it.values)).collect::<Vec<_>>(),
        ))
    }

    fn game<'a>(
        &'a self,
        answer: Option<Text<'a>>,
        budget: &'a Budget,
    ) -> Result<Box<dyn Game + 'a>> {
        Ok(Box::new(check::Replay::new(&self.0, answer, budget)?))
    }

    fn effort(&self, plan: &Plan<'_>) -> Effort {
        Effort::new(plan.moves.clone(), [1, 2].map(|level| super::generate::DISTANCES[level] - 1))
    }

    fn notes(&self) -> Vec<String> {
        picture::remarks(&self.0)
    }

    /// A move's words depend on the state, and can be at fault, so a plan is written at once.
    fn solve<'a>(&'a self, budget: &'a Budget) -> Result<Option<Plan<'a>>> {
        let mut machine = Machine::new(&self.0, budget)?;
        search::cheapest(problem(machine.clone()), budget)?
            .map(|path| self.plan(&mut machine, &path))
            .transpose()
    }

    fn plans<'a>(&'a self, budget: &'a Budget) -> Result<Plans<'a>> {
        let mut machine = Machine::new(&self.0, budget)?;
        let mut paths = Paths::new(problem(machine.clone()), budget)?;
        let paths = std::iter::from_fn(move || paths.as_mut()?.next().transpose());
        Ok(Box::new(paths.map(move |path| self.plan(&mut machine, &path?))))
    }
}
