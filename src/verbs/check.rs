//! Judges someone's answer.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::measure;
use crate::budget::Budget;
use crate::framework::{Answers, MovePuzzle, Puzzle};
use crate::protocol::{
    Assuming, CheckOptions, Integer, Limit, Reason, Reply, Result, Source, Status, Stop,
};
use crate::text::{Text, answer};
use crate::wording::grouped;

/// What solving a puzzle gives.
#[derive(Clone, Debug)]
enum Best {
    Unsolvable,
    /// The least cost. Only moves have one above 0.
    Cost(BigUint),
    /// There is a solution, but a limit kept it from being proved the cheapest.
    Unproved(Limit),
}

/// A puzzle's [`Best`], kept so that grading many answers solves it once.
#[derive(Debug, Default)]
pub(crate) struct Optimum(OnceCell<Result<Assuming<Best>>>);

impl Optimum {
    fn get(&self, puzzle: &Puzzle, budget: &Budget) -> Result<Assuming<Best>> {
        if let Some(known) = self.0.get() {
            return known.clone();
        }
        let outcome = best_of(puzzle, budget);
        // A cancellation says nothing of what the next request can do.
        if budget.is_cancelled() { outcome } else { self.0.get_or_init(|| outcome).clone() }
    }
}

fn best_of(puzzle: &Puzzle, budget: &Budget) -> Result<Assuming<Best>> {
    let free = || Best::Cost(BigUint::ZERO);
    match puzzle {
        Puzzle::Constraint(puzzle) => Answers::new(&**puzzle, budget)?
            .try_map(|mut answers| Ok(answers.next()?.map_or(Best::Unsolvable, |_| free()))),
        Puzzle::Moves(puzzle) => {
            let best = match puzzle.solve(budget)? {
                Err(_) => Best::Unsolvable,
                Ok(plan) => plan.unproved.map_or(Best::Cost(plan.cost), Best::Unproved),
            };
            Ok(best.into())
        }
        Puzzle::Expression(puzzle) => {
            let mut best = Best::Unsolvable;
            puzzle.list(budget, &mut |_| {
                best = free();
                Ok(ControlFlow::Break(()))
            })?;
            Ok(best.into())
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
    let reply = match judge(puzzle, answer::find(text), optimum, budget) {
        Err(Stop::Error(error)) if error.source == Source::Answer => {
            let reply = wrong(Reason::new(error.to_string()));
            Reply { status: Status::Malformed, error: Some(*error), ..reply }
        }
        judged => judged?,
    };
    let must_compare = options.require_optimal && reply.cost.is_some();
    if !options.best && !must_compare {
        return Ok(reply);
    }
    let best = match optimum.get(puzzle, budget) {
        Ok(best) => best,
        Err(stop) => Best::Unproved(stop.limit()?).into(),
    };
    best.conclude(|best| match best {
        Best::Unsolvable => Ok(reply),
        Best::Cost(cost) => Ok(compared(reply, Integer::new(cost), options.require_optimal)),
        Best::Unproved(limit) if must_compare => Err(limit.into()),
        Best::Unproved(limit) => Ok(without_best(reply, limit)),
    })
}

fn judge(puzzle: &Puzzle, answer: Text<'_>, optimum: &Optimum, budget: &Budget) -> Result<Reply> {
    if answer::claims_no_solution(answer) {
        return optimum.get(puzzle, budget)?.conclude(|best| {
            Ok(match best {
                Best::Unsolvable => verdict(vec![], "the puzzle is proved to have no solution"),
                _ => wrong(Reason::new("the puzzle does have a solution")),
            })
        });
    }
    match puzzle {
        Puzzle::Constraint(puzzle) => {
            Ok(verdict(puzzle.check(answer, budget)?, "every rule holds"))
        }
        Puzzle::Expression(puzzle) => {
            Ok(verdict(puzzle.check(answer, budget)?, "every rule holds, and the value is exact"))
        }
        Puzzle::Moves(puzzle) => replay(&**puzzle, answer, budget),
    }
}

fn wrong(fault: Reason) -> Reply {
    verdict(vec![fault], "")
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
        Err(reason) => wrong(reason),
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
        if is_optimal {
            reply.summary += "; none is cheaper";
        } else {
            reply.summary += &format!("; the cheapest costs {}", grouped(&best));
        }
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
