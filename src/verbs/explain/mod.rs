//! Says why an answer holds, a step at a time; or, for work in progress, gives one hint.

mod moves;
mod sentences;
#[cfg(test)]
mod tests;
mod values;
mod walkthrough;

pub(crate) use walkthrough::walk_through;

use crate::budget::Budget;
use crate::kinds::Puzzle;
use crate::protocol::{Reply, Result, Stage, Status, Step};
use crate::text::Text;
use crate::wording::counted;

/// `draws` says whether the position follows each move.
pub(crate) fn explain(
    puzzle: &Puzzle,
    work: Option<Text<'_>>,
    _stage: Stage,
    draws: bool,
    budget: &Budget,
) -> Result<Reply> {
    let mut reply = match puzzle {
        Puzzle::Constraint(puzzle) => values::explain(&**puzzle, work, budget)?,
        Puzzle::Moves(puzzle) => moves::explain(&**puzzle, work, draws, budget)?,
        Puzzle::Expression(puzzle) => puzzle.explain(work, budget)?,
    };
    let steps = counted(reply.steps.as_ref().map_or(0, Vec::len), "step");
    reply.summary = match (reply.status, reply.rating()) {
        _ if reply.mistake => "the first mistake".into(),
        (Status::Unsolvable, _) => "proved to have no solution".into(),
        _ if work.is_some() => "a hint".into(),
        (Status::Ambiguous, _) => {
            format!("{steps}; the rest is open, as there are several solutions")
        }
        (_, Some(score)) => format!("{steps}; {score}"),
        _ => steps,
    };
    Ok(reply)
}

impl Reply {
    pub(crate) fn explaining(status: Status, steps: Vec<Step>) -> Self {
        Self { steps: Some(steps), ..Self::new(status, "") }
    }
}
