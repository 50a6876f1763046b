//! Makes new puzzles. A kind drafts one; it is then solved and graded like any other, and kept only
//! if it is what was asked for.

mod carve;
#[cfg(test)]
mod tests;

use std::hash::{BuildHasher, RandomState};

use super::solve;
use crate::budget::Budget;
use crate::constraint::{Deducer, Study};
use crate::kinds::{Draft, Kind, Order, Puzzle};
use crate::protocol::{
    Difficulty, Error, GenerateOptions, Options, Reply, Result, SolveOptions, Source, Status,
};
use crate::text::Text;

/// Raised whenever a seed may give another puzzle than before.
const GENERATOR: u32 = 1;

/// The most drafts, and the most work in all and for each, in looks at the clock.
const MOST_DRAFTS: usize = 3000;
const MOST_WORK: u64 = 400_000;
const MOST_FOR_ONE: u64 = 100_000;

pub(crate) fn generate(kind: &Kind, options: &Options, budget: &Budget) -> Result<Reply> {
    let wanted: GenerateOptions = options.get()?;
    let seed = wanted.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
    let (mut order, start) = (Order::new(seed, &wanted, options, budget)?, budget.polls());
    for _ in (0..MOST_DRAFTS).take_while(|_| budget.polls() - start < MOST_WORK) {
        budget.poll()?;
        if let Some(reply) = budget.within(MOST_FOR_ONE, || attempt(kind, &mut order))?.flatten() {
            let level = reply.difficulty.map_or("proved to have no solution".into(), |it| {
                format!("{it}; {}", reply.summary)
            });
            let summary = format!("seed {seed}; {level}");
            return Ok(Reply {
                status: Status::Generated,
                seed: Some(seed),
                generator: Some(GENERATOR),
                summary,
                ..reply
            });
        }
    }
    let sort = [
        wanted.difficulty.map(|it| format!("{it} ")),
        wanted.unsolvable.then(|| "unsolvable ".into()),
    ]
    .into_iter()
    .flatten();
    let message = format!("no {}puzzle of this size was found", sort.collect::<String>());
    Err(Error::new(Source::Option, message)
        .hint("there may be none; try another size or difficulty")
        .into())
}

fn attempt(kind: &Kind, order: &mut Order<'_>) -> Result<Option<Reply>> {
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
    let solved = solve(&puzzle, &SolveOptions::default(), budget, None)?;
    if let Some(limit) = solved.reason {
        return Err(limit.into());
    } else if (solved.status == Status::Unsolvable) != order.is_unsolvable {
        return Ok(None);
    } else if order.is_unsolvable {
        return Ok(Some(Reply {
            puzzle: Some(text),
            answer: Some("no solution".into()),
            nearest: None,
            ..solved
        }));
    }
    let difficulty = grade(&puzzle, &solved, budget)?
        .filter(|&it| order.difficulty.is_none_or(|wanted| it == wanted));
    Ok(difficulty.map(|it| Reply {
        puzzle: Some(text),
        difficulty: Some(it),
        other: None,
        ..solved
    }))
}

/// `None` if a puzzle that should have one solution has more.
fn grade(puzzle: &Puzzle, solved: &Reply, budget: &Budget) -> Result<Option<Difficulty>> {
    match puzzle {
        Puzzle::Constraint(puzzle)
            if puzzle.own_difficulty().is_some() || solved.unique != Some(true) =>
        {
            Ok(puzzle.own_difficulty())
        }
        Puzzle::Constraint(puzzle) => {
            let study = Study::new(puzzle.model(budget)?)?;
            Deducer::new(&study, &study.clues())?.grade().map(Some)
        }
        Puzzle::Moves(puzzle) => Ok(puzzle
            .solve(budget)?
            .filter(|plan| plan.moves > 0u8.into())
            .map(|plan| puzzle.difficulty(&plan))),
        Puzzle::Expression(puzzle) => Ok(puzzle.explain(None, budget)?.difficulty),
    }
}
