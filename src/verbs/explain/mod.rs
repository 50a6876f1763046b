//! Says why an answer holds, a step at a time; or, for work in progress, gives one hint.

mod edges;
mod moves;
mod phrases;
mod sentences;
mod techniques;
#[cfg(test)]
pub(super) mod tests;
mod units;
mod values;
mod walkthrough;

pub(super) use techniques::{technique_of, techniques};
pub(super) use values::rate;
pub(crate) use walkthrough::walk_through;

use crate::budget::Budget;
use crate::framework::Puzzle;
use crate::protocol::{Reply, Result, Stage, Status, Step};
use crate::text::Text;
use crate::wording::{counted, listed};

/// `draws` says whether the position follows each move.
pub(crate) fn explain(
    puzzle: &Puzzle,
    work: Option<Text<'_>>,
    stage: Stage,
    draws: bool,
    budget: &Budget,
) -> Result<Reply> {
    let mut reply = match puzzle {
        Puzzle::Constraint(puzzle) => values::explain(&**puzzle, work, stage, budget)?,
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
    if let Some(techniques) = reply.techniques.as_ref().filter(|it| !it.is_empty()) {
        reply.summary += &format!("; by {}", listed(techniques, "and"));
    }
    Ok(reply)
}

impl Reply {
    pub(crate) fn explaining(status: Status, steps: Vec<Step>) -> Self {
        Self { steps: Some(steps), ..Self::new(status, "") }
    }
}
