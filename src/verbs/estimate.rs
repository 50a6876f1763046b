//! Solves a puzzle of moves with a user's own estimate, and tests that estimate.

use super::solve::planned;
use super::{Sink, measure};
use crate::budget::Budget;
use crate::framework::{Estimate, MovePuzzle, Overestimate, Trial};
use crate::protocol::{Format, Reason, Reply, Result, Status};
use crate::wording::{counted, grouped, quoted};

/// The plan is called the cheapest only if a test has shown that the estimate is nowhere too high.
pub(super) fn solve(
    puzzle: &dyn MovePuzzle,
    estimate: &dyn Estimate,
    is_tested: bool,
    budget: &Budget,
    sink: Sink<'_>,
) -> Result<Reply> {
    let name = quoted(estimate.name());
    let trial = if is_tested { Some(estimate.test(budget)?) } else { None };
    let is_admissible = trial.as_ref().is_some_and(|it| it.is_whole && it.too_high.is_none());
    let remark = match trial {
        Some(Trial { too_high: Some(fault), is_whole, .. }) => {
            return too_high(&name, fault, is_whole, budget);
        }
        Some(Trial { positions, is_whole, .. }) => {
            let tried = counted(positions, "position");
            if is_whole {
                format!("{name} is too high in none of the puzzle's {tried}")
            } else {
                format!("{name} was not found too high in {tried}, but the puzzle has more")
            }
        }
        None => format!("{name} may be too high somewhere"),
    };
    let verdict = estimate.solve(budget)?;
    let Ok(plan) = &verdict else { return planned(puzzle, verdict, sink) };
    let size = measure(&plan.cost, &plan.moves, puzzle.nouns());
    let reply = planned(puzzle, verdict, sink)?;
    if is_admissible {
        return Ok(Reply { summary: format!("{}; {remark}", reply.summary), ..reply });
    }
    Ok(Reply {
        optimal: None,
        summary: format!("{size}, not proved to be the cheapest: {remark}"),
        ..reply
    })
}

fn too_high(name: &str, fault: Overestimate, is_least: bool, budget: &Budget) -> Result<Reply> {
    let way = if is_least { "the cheapest way" } else { "a way" };
    let text = format!(
        "{name} is too high in this position: it says {}, and {way} to win costs {}",
        grouped(fault.estimate),
        grouped(fault.cost)
    );
    let picture = Some(fault.scene.render(Format::Text, budget)?);
    Ok(Reply {
        reasons: Some(vec![Reason::new(&text)]),
        picture,
        ..Reply::new(Status::Wrong, text)
    })
}
