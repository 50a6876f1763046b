//! Finds a solution and proves it unique or cheapest, or lists them all.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::{Sink, measure};
use crate::budget::Budget;
use crate::constraint::Solution;
use crate::framework::{
    Answers, Attempt, ConstraintPuzzle, ExpressionPuzzle, MovePuzzle, NoPlan, Patience, Plan,
    Puzzle, Take, Verdict,
};
use crate::protocol::{
    Error, HasteOption, Integer, Limit, Options, Reply, Result, SolveOptions, Source, Status,
    TrialOption,
};
use crate::wording::{counted, grouped};

/// A longer answer goes to a sink or nowhere.
const MAX_MOVES_IN_REPLY: u32 = 1_000_000;

/// As [`solve`], or in another way that the options ask for.
pub(crate) fn solve_as_asked(
    puzzle: &Puzzle,
    options: &Options,
    budget: &Budget,
    sink: Sink<'_>,
) -> Result<Reply> {
    let usual: SolveOptions = options.get()?;
    let Puzzle::Moves(moves) = puzzle else { return solve(puzzle, &usual, budget, sink) };
    let HasteOption { any, time_limit } = options.get()?;
    let TrialOption { test_heuristic } = options.get()?;
    let asked = [("all", usual.all), ("any", any), ("test_heuristic", test_heuristic)];
    let set = asked.into_iter().filter(|&(_, is_set)| is_set).map(|(name, _)| name);
    if let [one, other, ..] = set.collect_vec()[..] {
        let message = format!("options `{one}` and `{other}` do not go together");
        return Err(Error::new(Source::Option, message).into());
    }
    if any {
        let patience = if time_limit.is_some() { Patience::UntilLimit } else { Patience::Short };
        return planned(&**moves, moves.any_plan(patience, budget)?, sink);
    }
    match moves.estimate() {
        Some(estimate) if !usual.all => {
            super::estimate::solve(&**moves, &*estimate, test_heuristic, budget, sink)
        }
        None if test_heuristic => {
            let error = Error::new(Source::Option, "there is no estimate to test");
            Err(error
                .hint("declare an `estimate` in the rule file, and pick it with option `heuristic`")
                .into())
        }
        _ => solve(puzzle, &usual, budget, sink),
    }
}

pub(crate) fn solve(
    puzzle: &Puzzle,
    options: &SolveOptions,
    budget: &Budget,
    sink: Sink<'_>,
) -> Result<Reply> {
    match puzzle {
        Puzzle::Constraint(puzzle) => {
            solve_values(&**puzzle, options, budget).map(|(reply, _)| reply)
        }
        Puzzle::Moves(puzzle) if options.all => list_plans(&**puzzle, options.limit, budget),
        Puzzle::Moves(puzzle) => planned(&**puzzle, puzzle.solve(budget)?, sink),
        Puzzle::Expression(puzzle) => find_expression(&**puzzle, options, budget),
    }
}

fn unsolvable() -> Reply {
    Reply::new(Status::Unsolvable, "proved to have no solution")
}

/// For option `all`, whose list is then empty.
fn none_to_list() -> Reply {
    Reply { answers: Some(vec![]), complete: Some(true), ..unsolvable() }
}

/// The reply, and the solution that is its answer.
pub(super) fn solve_values(
    puzzle: &(dyn ConstraintPuzzle + 'static),
    options: &SolveOptions,
    budget: &Budget,
) -> Result<(Reply, Option<Solution>)> {
    let mut first = None;
    let reply = Answers::new(puzzle, budget)?.conclude(|mut answers| {
        let write = |solution: Solution| {
            let text = puzzle.write(&solution);
            first.get_or_insert(solution);
            text
        };
        find_values(
            std::iter::from_fn(move || answers.next().transpose()).map_ok(write),
            options,
            budget,
        )
    })?;
    Ok((reply, first))
}

fn find_values(
    texts: impl Iterator<Item = Result<String>>,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Reply> {
    let found = Listing::new(texts, if options.all { options.limit } else { 1 }, budget)?;
    let Some(first) = found.answers.first() else {
        return Ok(if options.all { none_to_list() } else { unsolvable() });
    };

    let other = found.answers.get(1).cloned();
    let (unique, summary) = match (&other, found.cut_short) {
        (Some(_), _) => (Some(false), "one of several solutions".to_owned()),
        (None, None) => (Some(true), "the only solution".to_owned()),
        (None, Some(limit)) => {
            (None, format!("a solution, not proved to be the only one: {limit}"))
        }
    };
    let answer = Some(first.clone());
    let reply = Reply {
        answer,
        unique,
        other,
        reason: found.cut_short,
        ..Reply::new(Status::Solved, summary)
    };
    Ok(if options.all { found.into_reply(reply, options.limit, "solution") } else { reply })
}

fn find_expression(
    puzzle: &dyn ExpressionPuzzle,
    options: &SolveOptions,
    budget: &Budget,
) -> Result<Reply> {
    if options.all {
        let found = Listing::fill(|take| puzzle.list(budget, take), options.limit, budget)?;
        if let Some(first) = found.answers.first().cloned() {
            let reply = Reply { answer: Some(first), ..Reply::new(Status::Solved, "") };
            return Ok(found.into_reply(reply, options.limit, "expression"));
        }
    }
    let mut reply = if options.all { none_to_list() } else { unsolvable() };
    match puzzle.solve(budget)? {
        Attempt::Solved { answer, summary } => {
            reply = Reply { answer: Some(answer), ..Reply::new(Status::Solved, summary) };
        }
        Attempt::Impossible(Ok(None)) => {}
        Attempt::Impossible(Ok(Some(nearest))) => {
            reply.summary += &format!("; the nearest is {nearest}");
            reply.nearest = Some(Integer::new(nearest));
        }
        Attempt::Impossible(Err(stop)) => {
            let limit = stop.limit()?;
            reply.summary += &format!("; the nearest is not known: {limit}");
            reply.reason = Some(limit);
        }
    }
    Ok(reply)
}

pub(super) fn planned(
    puzzle: &dyn MovePuzzle,
    verdict: Verdict<'_>,
    sink: Sink<'_>,
) -> Result<Reply> {
    let plan = match verdict {
        Ok(plan) => plan,
        Err(NoPlan::Exhausted) => return Ok(unsolvable()),
        Err(NoPlan::Because(why)) => {
            let reply = unsolvable();
            return Ok(Reply { summary: format!("{}: {why}", reply.summary), ..reply });
        }
    };
    let mut reply = describe(puzzle, &plan);
    match sink {
        Some(sink) => (plan.write)(sink)?,
        None if plan.moves > MAX_MOVES_IN_REPLY.into() => reply.answer_omitted = true,
        None => reply.answer = Some(text_of(&plan)?),
    }
    Ok(reply)
}

fn list_plans(puzzle: &dyn MovePuzzle, limit: usize, budget: &Budget) -> Result<Reply> {
    let mut plans = puzzle.plans(budget)?;
    let Some(first) = plans.next().transpose()? else { return Ok(none_to_list()) };
    let mut reply = describe(puzzle, &first);
    if first.moves > MAX_MOVES_IN_REPLY.into() {
        return Ok(Reply {
            answer_omitted: true,
            answers: Some(vec![]),
            complete: Some(false),
            ..reply
        });
    }
    let cost = grouped(&first.cost);
    let texts = std::iter::once(Ok(first)).chain(plans).map(|plan| text_of(&plan?));
    let found = Listing::new(texts, limit, budget)?;
    reply.answer = found.answers.first().cloned();
    let noun = format!("cheapest {}", puzzle.nouns().plan);
    let mut reply = found.into_reply(reply, limit, &noun);
    reply.summary += &format!(" (cost {cost})");
    Ok(reply)
}

fn describe(puzzle: &dyn MovePuzzle, plan: &Plan<'_>) -> Reply {
    let nouns = puzzle.nouns();
    let size = measure(&plan.cost, &plan.moves, nouns);
    let summary = match (plan.unproved, &plan.because) {
        (None, None) => format!("cheapest {}: {size}", nouns.plan),
        (None, Some(why)) => format!("cheapest {}: {size}; {why}", nouns.plan),
        (Some(limit), _) => format!("{size}, not proved to be the cheapest: {limit}"),
    };
    Reply {
        cost: Some(Integer::new(plan.cost.clone())),
        moves: Some(Integer::new(plan.moves.clone())),
        optimal: plan.unproved.is_none().then_some(true),
        reason: plan.unproved,
        ..Reply::new(Status::Solved, summary)
    }
}

fn text_of(plan: &Plan<'_>) -> Result<String> {
    let mut text = String::new();
    (plan.write)(&mut text)?;
    Ok(text)
}

/// The answers wanted, and one more if there is one, which shows that the list is not complete.
struct Listing {
    answers: Vec<String>,
    cut_short: Option<Limit>,
}

impl Listing {
    fn new(
        texts: impl Iterator<Item = Result<String>>,
        wanted: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let mut texts = texts.take(wanted.saturating_add(1));
        Self::fill(|take| texts.try_for_each(|text| take(text?).map(drop)), wanted, budget)
    }

    /// Fails on a limit only if it comes before the first answer.
    fn fill(
        source: impl FnOnce(Take<'_>) -> Result<()>,
        wanted: usize,
        budget: &Budget,
    ) -> Result<Self> {
        let mut answers = vec![];
        let mut lease = budget.lease();
        let outcome = source(&mut |text| {
            budget.spend(text.len() / 8)?;
            lease.grow(size_of::<String>() + text.capacity())?;
            answers.push(text);
            Ok(if answers.len() > wanted {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            })
        });
        let cut_short = match outcome {
            Ok(()) => None,
            Err(stop) if answers.is_empty() => return Err(stop),
            Err(stop) => Some(stop.limit()?),
        };
        Ok(Self { answers, cut_short })
    }

    fn into_reply(mut self, reply: Reply, wanted: usize, noun: &str) -> Reply {
        let has_more = self.answers.len() > wanted;
        self.answers.truncate(wanted);
        let listed = counted(self.answers.len(), noun);
        let summary = match self.cut_short {
            Some(limit) => format!("{listed} so far: {limit}"),
            None if has_more => format!("the first {listed}; there are more"),
            None if self.answers.len() == 1 => format!("the only {noun}"),
            None => format!("all {listed}"),
        };
        let complete = Some(!has_more && self.cut_short.is_none());
        Reply { answers: Some(self.answers), complete, reason: self.cut_short, summary, ..reply }
    }
}
