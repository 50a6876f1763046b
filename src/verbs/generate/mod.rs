//! Makes new puzzles. A kind drafts one; it is then solved and graded like any other, and kept only
//! if it is what was asked for.

mod carve;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};

use super::explain::rate;
use super::solve;
use super::solve::planned;
use crate::budget::Budget;
use crate::kinds::{Answers, Draft, Kind, Order, Puzzle};
use crate::protocol::{
    Error, GenerateOptions, Options, Reply, Result, SolveOptions, Source, Status,
};
use crate::text::Text;

/// Raised whenever a seed may give another puzzle than before.
pub(crate) const GENERATOR: u32 = 2;

/// The most drafts, and the most work in all and for each, in looks at the clock.
const MOST_DRAFTS: usize = 3000;
const MOST_WORK: u64 = 400_000;
const MOST_FOR_ONE: u64 = 100_000;

/// A new puzzle, and what is known of it. The reply has its steps if grading it gave them.
pub(crate) struct Made {
    pub puzzle: Puzzle,
    pub reply: Reply,
}

pub(crate) fn generate(kind: &Kind, options: &Options, budget: &Budget) -> Result<Reply> {
    let wanted: GenerateOptions = options.get()?;
    let seed = wanted.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
    let Some(Made { reply, .. }) = search(kind, &options.clone().with("seed", seed), budget)?
    else {
        let sort = [
            wanted.difficulty.map(|it| format!("{it} ")),
            wanted.unsolvable.then(|| "unsolvable ".into()),
        ];
        let message = format!(
            "no {}puzzle of this size was found",
            sort.into_iter().flatten().collect::<String>()
        );
        return Err(Error::new(Source::Option, message)
            .hint("there may be none; try another size or difficulty")
            .into());
    };
    let level = reply
        .rating()
        .map_or("proved to have no solution".into(), |it| format!("{it}; {}", reply.summary));
    Ok(Reply {
        status: Status::Generated,
        seed: Some(seed),
        generator: Some(GENERATOR),
        summary: format!("seed {seed}; {level}"),
        steps: None,
        ..reply
    })
}

/// The puzzle of option `seed`, unless a fixed amount of work finds none.
pub(crate) fn search(kind: &Kind, options: &Options, budget: &Budget) -> Result<Option<Made>> {
    let wanted: GenerateOptions = options.get()?;
    let (mut order, start) =
        (Order::new(wanted.seed.unwrap_or(0), &wanted, options, budget)?, budget.polls());
    for _ in (0..MOST_DRAFTS).take_while(|_| budget.polls() - start < MOST_WORK) {
        budget.poll()?;
        if let Some(made) = budget.within(MOST_FOR_ONE, || attempt(kind, &mut order))?.flatten() {
            return Ok(Some(made));
        }
    }
    Ok(None)
}

fn attempt(kind: &Kind, order: &mut Order<'_>) -> Result<Option<Made>> {
    let (options, budget) = (order.options, order.budget);
    let read = |text: &str| kind.read(Text::new(text, Source::Puzzle)?, options, budget);
    let text = match kind.draft(order)? {
        None => None,
        Some(Draft::Finished(text)) => Some(text),
        Some(Draft::Pool(text)) => carve::from_pool(&read(&text)?, order)?,
        Some(Draft::Blank(text)) => match carve::fill(&read(&text)?, order)? {
            Some(full) => carve::from_pool(&read(&full)?, order)?,
            None => None,
        },
    };
    let Some(text) = text else { return Ok(None) };
    let puzzle = read(&text)?;
    let Some(reply) = grade(&puzzle, order.is_unsolvable, budget)? else { return Ok(None) };
    if let Some(limit) = reply.reason {
        return Err(limit.into());
    }
    let is_wanted = order.is_unsolvable
        || reply.difficulty.is_some_and(|it| order.difficulty.is_none_or(|wanted| it == wanted));
    Ok(is_wanted.then_some(Made {
        puzzle,
        reply: Reply { puzzle: Some(text), other: None, nearest: None, ..reply },
    }))
}

/// What solving a puzzle gives, unless it is solvable when it should not be, or the reverse. It has
/// no difficulty if it is won already, or should have one solution and has more.
pub(crate) fn grade(
    puzzle: &Puzzle,
    is_unsolvable: bool,
    budget: &Budget,
) -> Result<Option<Reply>> {
    let mut reply = match puzzle {
        Puzzle::Moves(puzzle) => {
            let plan = puzzle.solve(budget)?;
            let score = plan.as_ref().filter(|it| it.moves > 0u8.into()).map(|it| puzzle.score(it));
            planned(&**puzzle, plan, None)?.rated(score)
        }
        _ => solve(puzzle, &SolveOptions::default(), budget, None)?,
    };
    match puzzle {
        _ if (reply.status == Status::Unsolvable) != is_unsolvable => return Ok(None),
        _ if is_unsolvable => reply.answer = Some("no solution".into()),
        Puzzle::Constraint(puzzle)
            if puzzle.own_score().is_some() || reply.unique != Some(true) =>
        {
            reply = reply.rated(puzzle.own_score())
        }
        Puzzle::Constraint(puzzle) => {
            reply = Answers::new(&**puzzle, budget)?.conclude(|mut answers| {
                let score = answers.next()?.map(|solution| rate(&**puzzle, &solution, budget));
                Ok(reply.rated(score.transpose()?))
            })?;
        }
        Puzzle::Expression(puzzle) => {
            let explained = puzzle.explain(None, budget)?;
            reply = reply.rated(explained.rating());
            reply.steps = explained.steps;
        }
        Puzzle::Moves(_) => {}
    }
    Ok(Some(reply))
}
