//! Makes new puzzles. A kind drafts one; it is then solved and graded like any other, and kept only
//! if it is what was asked for.

#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};

use itertools::Itertools;

use super::explain::{rate, technique_of, techniques};
use super::solve;
use super::solve::{planned, solve_values};
use crate::budget::Budget;
use crate::constraint::{Deducer, EncodedModel, Solution, Technique};
use crate::framework::setting::{Aim, Needed};
use crate::framework::{Answers, Family, Kind, Order, Puzzle};
use crate::protocol::{
    Error, GenerateOptions, Options, Reply, Result, SolveOptions, Source, Status, Stop,
    TechniqueOption,
};
use crate::text::Text;
use crate::wording::{quoted, suggest};

/// Raised whenever a seed may give another puzzle than before.
pub(crate) const GENERATOR: u32 = 2;

/// The most drafts that a kind is asked for.
const MOST_DRAFTS: usize = 3000;

/// The most work for a draft of moves or of an expression, in looks at the clock.
const MOST_FOR_ONE: u64 = 100_000;

/// A new puzzle, and what is known of it. The reply has its steps if grading it gave them.
pub(crate) struct Made {
    pub puzzle: Puzzle,
    pub reply: Reply,
}

pub(crate) fn generate(kind: &Kind, options: &Options, budget: &Budget) -> Result<Reply> {
    let wanted: GenerateOptions = options.get()?;
    let seed = wanted.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 32);
    let Made { reply, .. } = seek(kind, &options.clone().with("seed", seed), budget)??;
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
    seek(kind, options, budget).map(Result::ok)
}

/// The inner error says that none was found.
fn seek(kind: &Kind, options: &Options, budget: &Budget) -> Result<Result<Made, Error>> {
    let wanted: GenerateOptions = options.get()?;
    let aim = Aim { needed: needed(kind, options)?, ..Aim::new(&wanted) };
    // The levels of a hand of numbers have other bounds.
    if kind.family() != Family::Expression {
        aim.check()?;
    }
    let judge =
        Judge { kind, options, wanted: &wanted, aim: &aim, budget, made: RefCell::new(None) };
    let accepts = |text: &str| match judge.accepts(text) {
        Err(Stop::Error(error)) if error.source == Source::Puzzle => Ok(false),
        outcome => outcome,
    };
    let mut order = Order::new(&wanted, aim.clone(), options, &accepts, budget)?;
    let work_for_one = if kind.family() == Family::Constraint { u64::MAX } else { MOST_FOR_ONE };
    for _ in 0..MOST_DRAFTS {
        budget.poll()?;
        if budget.within(work_for_one, || attempt(&judge, &mut order))? == Some(true) {
            return Ok(Ok(judge.made.take().expect("it was accepted")));
        }
        if !order.has_work_left() {
            break;
        }
    }
    Ok(Err(none_found(&wanted, &order)))
}

/// The technique that option `technique` names.
fn needed(kind: &Kind, options: &Options) -> Result<Option<Needed>> {
    let Some(typed) = options.get::<TechniqueOption>()?.technique else { return Ok(None) };
    let patterns =
        kind.patterns().iter().map(|name| (name.as_str(), Technique::Pattern { is_wide: true }));
    let known = patterns.chain(techniques().map(|(name, technique)| (name as &str, technique)));
    let plain = |name: &str| name.trim().to_lowercase().replace(['-', '_'], " ");
    match known.clone().find(|(name, _)| plain(name) == plain(&typed)) {
        Some((name, technique)) => {
            Ok(Some(Needed { name: name.into(), technique, name_of: technique_of }))
        }
        None => {
            let error =
                Error::new(Source::Option, format!("there is no technique {}", quoted(&typed)));
            Err(error.hint(suggest(&typed, known.map(|(name, _)| name).unique())).into())
        }
    }
}

fn none_found(wanted: &GenerateOptions, order: &Order<'_>) -> Error {
    let level = wanted.difficulty.map(|it| format!("{it} ")).unwrap_or_default();
    let sort = if wanted.unsolvable { "unsolvable " } else { "" };
    let has_bounds = wanted.min_score.or(wanted.max_score).is_some();
    let score = if has_bounds { " and score" } else { "" };
    let technique = order
        .aim
        .needed
        .as_ref()
        .map(|it| format!(" that needs “{}”", it.name))
        .unwrap_or_default();
    let (message, hint) = if order.is_finishing() {
        (
            format!(
                "this could not be finished: no {level}{sort}puzzle{technique} with one solution was found for it"
            ),
            "there may be none; try another seed or difficulty, or give less",
        )
    } else {
        (
            format!("no {level}{sort}puzzle of this size{score}{technique} was found"),
            "there may be none; try another size or difficulty",
        )
    };
    let hint = match &order.obstacle {
        Some(Error { message, line: Some(line), source: Source::Rules, .. }) => {
            format!("on some drafts, line {line} of the rules failed: {message}")
        }
        _ => hint.into(),
    };
    Error::new(Source::Option, message).hint(hint)
}

/// Whether a kind's next draft is accepted.
fn attempt(judge: &Judge<'_>, order: &mut Order<'_>) -> Result<bool> {
    let Some(text) = judge.kind.draft(order)? else { return Ok(false) };
    judge.accepts(&text)
}

/// Reads a draft's text as a user would, and grades it.
struct Judge<'a> {
    kind: &'a Kind,
    options: &'a Options,
    wanted: &'a GenerateOptions,
    aim: &'a Aim,
    budget: &'a Budget,
    /// The puzzle that was accepted.
    made: RefCell<Option<Made>>,
}

impl Judge<'_> {
    fn read(&self, text: &str) -> Result<Puzzle> {
        self.kind.read(Text::new(text, Source::Puzzle)?, self.options, self.budget)
    }

    fn accepts(&self, text: &str) -> Result<bool> {
        if self.made.borrow().as_ref().is_some_and(|it| it.reply.puzzle.as_deref() == Some(text)) {
            return Ok(true);
        }
        let puzzle = self.read(text)?;
        let graded = if self.wanted.unsolvable {
            refute(&puzzle, self.budget)?
        } else {
            grade(&puzzle, self.budget)?
        };
        let Some(reply) = graded else { return Ok(false) };
        if let Some(limit) = reply.reason {
            return Err(limit.into());
        }
        let is_wanted =
            self.wanted.unsolvable || self.has_level(&reply) && self.has_technique(&puzzle)?;
        if is_wanted {
            let reply = Reply { puzzle: Some(text.into()), other: None, nearest: None, ..reply };
            self.made.replace(Some(Made { puzzle, reply }));
        }
        Ok(is_wanted)
    }

    fn has_level(&self, reply: &Reply) -> bool {
        let GenerateOptions { difficulty, min_score, max_score, .. } = *self.wanted;
        let scores = min_score.unwrap_or(f64::NEG_INFINITY)..=max_score.unwrap_or(f64::INFINITY);
        reply.rating().is_some_and(|score| {
            difficulty.is_none_or(|it| it == score.level()) && scores.contains(&score.into())
        })
    }

    fn has_technique(&self, puzzle: &Puzzle) -> Result<bool> {
        let Puzzle::Constraint(puzzle) = puzzle else { return Ok(true) };
        if self.aim.needed.is_none() {
            return Ok(true);
        }
        let Some(solution) = Answers::new(&**puzzle, self.budget)?.for_draft().next()? else {
            return Ok(false);
        };
        let encoded = EncodedModel::new(puzzle.lesson(&[], self.budget)?)?;
        let answer = encoded.answer(&solution);
        let (steps, _) = Deducer::new(&encoded, &encoded.clues(), &answer)?.solve()?;
        Ok(self.aim.is_met_by(&steps, &encoded))
    }
}

/// What solving a puzzle gives, if it has a solution. It has no difficulty if it is won already, or
/// should have one solution and has more.
pub(crate) fn grade(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Reply>> {
    let (mut reply, solution) = solved(puzzle, budget)?;
    if reply.status == Status::Unsolvable {
        return Ok(None);
    }
    match puzzle {
        Puzzle::Constraint(puzzle) => {
            let mut score = puzzle.own_score();
            if score.is_none()
                && reply.unique == Some(true)
                && let Some(solution) = solution
            {
                score = Some(rate(&**puzzle, &solution, budget)?);
            }
            reply = reply.rated(score);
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

/// The reply that says that a puzzle has no solution, if it has none.
fn refute(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Reply>> {
    let (reply, _) = solved(puzzle, budget)?;
    if reply.status != Status::Unsolvable {
        return Ok(None);
    }
    Ok(Some(Reply { answer: Some("no solution".into()), ..reply }))
}

/// The reply of `solve`, and a constraint puzzle's solution. A plan's score comes with it.
fn solved(puzzle: &Puzzle, budget: &Budget) -> Result<(Reply, Option<Solution>)> {
    match puzzle {
        Puzzle::Constraint(puzzle) => solve_values(&**puzzle, &SolveOptions::default(), budget),
        Puzzle::Moves(puzzle) => {
            let verdict = puzzle.solve(budget)?;
            let score = match &verdict {
                Ok(plan) if plan.moves > 0u8.into() => Some(puzzle.score(plan)),
                _ => None,
            };
            Ok((planned(&**puzzle, verdict, None)?.rated(score), None))
        }
        Puzzle::Expression(_) => Ok((solve(puzzle, &SolveOptions::default(), budget, None)?, None)),
    }
}
