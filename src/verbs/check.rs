//! Judges someone's answer.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::measure;
use crate::budget::Budget;
use crate::kinds::{Answers, MovePuzzle, Puzzle};
use crate::protocol::{CheckOptions, Integer, Limit, Reason, Reply, Result, Source, Status, Stop};
use crate::text::{Text, answer};
use crate::wording::grouped;

/// What solving a puzzle gave, kept so that grading many answers solves it once: `None` if it has
/// no solution, or else the least cost, if that was proved. Only moves have a cost above 0.
#[derive(Debug, Default)]
pub(crate) struct Optimum(OnceCell<Result<Option<Result<BigUint, Limit>>>>);

impl Optimum {
    fn get(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Option<Result<BigUint, Limit>>> {
        let solve = || match puzzle {
            Puzzle::Constraint(puzzle) => {
                Ok(Answers::new(&**puzzle, budget)?.next()?.map(|_| Ok(BigUint::ZERO)))
            }
            Puzzle::Moves(puzzle) => {
                Ok(puzzle.solve(budget)?.map(|plan| plan.unproved.map_or(Ok(plan.cost), Err)))
            }
            Puzzle::Expression(puzzle) => {
                let mut found = None;
                puzzle.list(budget, &mut |_| {
                    found = Some(Ok(BigUint::ZERO));
                    Ok(ControlFlow::Break(()))
                })?;
                Ok(found)
            }
        };
        // A cancellation says nothing of what the next request can do.
        match self.0.get().cloned().unwrap_or_else(solve) {
            cancelled @ (Err(Stop::Limit(Limit::Cancelled)) | Ok(Some(Err(Limit::Cancelled)))) => {
                cancelled
            }
            outcome => self.0.get_or_init(|| outcome).clone(),
        }
    }
}

pub(crate) fn check(
    puzzle: &Puzzle,
    text: Text<'_>,
    options: &CheckOptions,
    optimum: &Optimum,
    budget: &Budget,
) -> Result<Reply> {
    let text = answer::find(text);
    let judged = match puzzle {
        _ if answer::claims_no_solution(text) => Ok(match optimum.get(puzzle, budget)? {
            None => verdict(vec![], "the puzzle is proved to have no solution"),
            Some(_) => verdict(vec![Reason::new("the puzzle does have a solution")], ""),
        }),
        Puzzle::Constraint(puzzle) => {
            puzzle.check(text, budget).map(|it| verdict(it, "every rule holds"))
        }
        Puzzle::Expression(puzzle) => puzzle
            .check(text, budget)
            .map(|it| verdict(it, "every rule holds, and the value is exact")),
        Puzzle::Moves(puzzle) => replay(&**puzzle, text, budget),
    };
    let reply = match judged {
        Err(Stop::Error(error)) if error.source == Source::Answer => {
            let reply = verdict(vec![Reason::new(error.to_string())], "");
            Reply { status: Status::Malformed, error: Some(*error), ..reply }
        }
        judged => judged?,
    };
    let must_compare = options.require_optimal && reply.cost.is_some();
    if !options.best && !must_compare {
        return Ok(reply);
    }
    match optimum.get(puzzle, budget).and_then(|best| Ok(best.transpose()?)) {
        Ok(None) => Ok(reply),
        Ok(Some(best)) => Ok(compared(reply, Integer::new(best), options.require_optimal)),
        Err(stop) if must_compare => Err(stop),
        Err(stop) => Ok(without_best(reply, stop.limit()?)),
    }
}

/// Correct, with `praise` as the summary, if there are no faults.
fn verdict(faults: Vec<Reason>, praise: &str) -> Reply {
    let reply = match faults.first() {
        None => Reply::new(Status::Correct, praise),
        Some(first) => Reply::new(Status::Wrong, &first.text),
    };
    Reply { reasons: Some(faults), ..reply }
}

fn replay(puzzle: &dyn MovePuzzle, answer: Text<'_>, budget: &Budget) -> Result<Reply> {
    let mut game = puzzle.game(Some(answer), budget)?;
    let moves = game.moves();
    Ok(match game.replay(budget)? {
        Err(reason) => verdict(vec![reason], ""),
        Ok(cost) => Reply {
            cost: Some(Integer::new(cost)),
            moves: Some(Integer::new(moves)),
            ..verdict(vec![], &measure(&cost, &moves, puzzle.nouns()))
        },
    })
}

fn compared(mut reply: Reply, best: Integer, require_optimal: bool) -> Reply {
    if let Some(cost) = &reply.cost {
        let is_optimal = *cost == best;
        reply.optimal = Some(is_optimal);
        reply.summary += &match is_optimal {
            true => "; none is cheaper".to_owned(),
            false => format!("; the cheapest costs {}", grouped(&best)),
        };
        if require_optimal && !is_optimal {
            reply.status = Status::Wrong;
            reply.reasons = Some(vec![Reason::new(&reply.summary)]);
        }
    }
    Reply { best_cost: Some(best), ..reply }
}

fn without_best(mut reply: Reply, limit: Limit) -> Reply {
    if reply.cost.is_some() {
        reply.summary += &format!("; the least cost is not known: {limit}");
    }
    Reply { reason: Some(limit), ..reply }
}
