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

/// Whether the text of a move's step goes on to draw the position after it.
#[derive(Clone, Copy)]
pub(crate) enum Positions {
    Drawn,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    LeftOut,
}

pub(crate) fn explain(
    puzzle: &Puzzle,
    work: Option<Text<'_>>,
    stage: Stage,
    positions: Positions,
    budget: &Budget,
) -> Result<Reply> {
    let mut reply = match puzzle {
        Puzzle::Constraint(puzzle) => values::explain(&**puzzle, work, stage, budget)?,
        Puzzle::Moves(puzzle) => moves::explain(&**puzzle, work, positions, budget)?,
        Puzzle::Expression(puzzle) => puzzle.explain(work, budget)?,
    };
    reply.summary = outcome(&reply, work.is_some());
    if let Some(techniques) = reply.techniques.as_ref().filter(|it| !it.is_empty()) {
        reply.summary += &format!("; by {}", listed(techniques, "and"));
    }
    Ok(reply)
}

fn outcome(reply: &Reply, is_hint: bool) -> String {
    let steps = counted(reply.steps.as_ref().map_or(0, Vec::len), "step");
    if reply.mistake {
        "the first mistake".into()
    } else if reply.status == Status::Unsolvable {
        "proved to have no solution".into()
    } else if is_hint {
        "a hint".into()
    } else if reply.status == Status::Ambiguous {
        format!("{steps}; the rest is open, as there are several solutions")
    } else if let Some(score) = reply.rating() {
        format!("{steps}; {score}")
    } else {
        steps
    }
}

impl Reply {
    pub(crate) fn explaining(status: Status, steps: Vec<Step>) -> Self {
        Self { steps: Some(steps), ..Self::new(status, "") }
    }
}
