//! `check`, with a number on top.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::partial::nearness;
use crate::framework::{Family, Kind, Puzzle};
use crate::protocol::{Error, Limits, Options, Request, Result, Source, Status, Verb};
use crate::runner::Runner;
use crate::text::Text;
use crate::text::answer::{self, up_to_tags};
use crate::wording::grouped;

/// With partial credit, what a wrong answer can approach.
const MOST_FOR_WRONG: f64 = 0.5;

/// What an item says of its puzzle. Only the first two are needed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Task {
    /// A kind's name, or `rules`.
    pub kind: String,
    /// Its text.
    pub puzzle: String,
    /// A JSON object as text, or empty.
    #[serde(default)]
    pub options: String,
    /// The rule file, or empty.
    #[serde(default)]
    pub rules: String,
    /// `easy`, `medium` or `hard`; `none` if it is unsolvable.
    #[serde(default)]
    pub difficulty: String,
    /// `unique`, `optimal`, `solvable` or `unsolvable`.
    #[serde(default)]
    pub proved: String,
    /// The least cost if `proved` is `optimal`; 0 if the kind has no costs.
    #[serde(default)]
    pub cost: i64,
}

/// What an answer amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// And as cheap as can be.
    Correct,
    /// A plan that wins, but costs more than it need.
    Suboptimal,
    /// It was read, and is no solution.
    Wrong,
    /// It cannot be read.
    Malformed,
    /// A limit was met.
    Unknown,
}

/// A verdict, its worth and its cause.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    /// 1 if it is correct, half the least cost over its own if it is suboptimal, and otherwise 0,
    /// partial credit aside.
    pub value: f64,
    /// What it amounts to.
    pub verdict: Verdict,
    /// Why.
    pub reason: String,
}

/// A rule file is compiled once, as the runner keeps it.
fn kind_of(request: &Request, runner: &mut Runner) -> Result<Box<dyn Deref<Target = Kind>>> {
    let budget = runner.budget(&Limits::of(&request.options));
    Ok(match runner.written_kind(request, &budget)? {
        Some(written) => Box::new(written),
        None => Box::new(Kind::of_request(request)?),
    })
}

/// Whether an option says how a puzzle was made, and not what its rules are.
fn is_only_for_generate(kind: &Kind, option: &str) -> bool {
    let takes = |verb| kind.options(verb).any(|spec| spec.name == option);
    takes(Verb::Generate) && !takes(Verb::Check)
}

fn check_request(task: &Task, text: &str, runner: &mut Runner) -> Result<Request, Error> {
    // A prompt asks for tags, so whatever follows them is no answer.
    let mut request =
        Request::new(Verb::Check, &task.kind).puzzle(&task.puzzle).answer(up_to_tags(text));
    request.rules = Some(task.rules.clone()).filter(|it| !it.is_empty());
    if !task.options.is_empty() {
        request.options =
            serde_json::from_str::<Map<String, Value>>(&task.options).map_err(|why| {
                Error::new(
                    Source::Option,
                    format!("the item's options are not a JSON object: {why}"),
                )
            })?;
    }
    // If there is no such kind, `check` says why.
    if let Ok(kind) = kind_of(&request, runner) {
        request.options.retain(|name, _| !is_only_for_generate(&kind, name));
    }
    Ok(request)
}

/// An error is the task's fault, and never the text's.
pub fn score(task: &Task, text: &str, runner: &mut Runner) -> Result<Score, Error> {
    let request = check_request(task, text, runner)?;
    let mut reply = runner.run(&request);
    let mut least = (task.proved == "optimal").then_some(task.cost);
    if reply.cost.is_some() && least.is_none() {
        reply = runner.run(&request.option("best", true));
        least = reply.best_cost.as_ref().and_then(|it| it.to_i64());
    }
    if reply.status == Status::Error {
        let error = reply.error.unwrap_or_else(|| Error::internal("an error has no cause"));
        if error.source != Source::Answer {
            return Err(error);
        }
        return Ok(Score { value: 0.0, verdict: Verdict::Malformed, reason: error.to_string() });
    }
    let cost = reply.cost.and_then(|it| it.to_i64());
    let verdict = match (reply.status, cost, least) {
        (Status::Correct, Some(cost), Some(least)) if cost > least => {
            return Ok(suboptimal(cost, least));
        }
        (Status::Unknown, ..) | (Status::Correct, Some(_), None) => Verdict::Unknown,
        (Status::Correct, ..) => Verdict::Correct,
        (Status::Malformed, ..) => Verdict::Malformed,
        _ => Verdict::Wrong,
    };
    let value = if verdict == Verdict::Correct { 1.0 } else { 0.0 };
    Ok(Score { value, verdict, reason: reply.summary })
}

fn suboptimal(cost: i64, least: i64) -> Score {
    Score {
        value: 0.5 * least as f64 / cost as f64,
        verdict: Verdict::Suboptimal,
        reason: format!("it wins at cost {}, but the least is {}", grouped(cost), grouped(least)),
    }
}

/// As [`score`], but a wrong answer to a puzzle of values is worth more, the nearer it is to the solution.
pub fn score_partly(task: &Task, text: &str, runner: &mut Runner) -> Result<Score, Error> {
    let score = score(task, text, runner)?;
    if score.verdict != Verdict::Wrong {
        return Ok(score);
    }
    let request = check_request(task, text, runner)?;
    // What cannot be measured, or not within the limits, earns nothing.
    let nearness = nearness_of(&request, task.proved == "unique", runner).unwrap_or(0.0);
    Ok(Score { value: MOST_FOR_WRONG * nearness, ..score })
}

fn nearness_of(check: &Request, is_proved_unique: bool, runner: &mut Runner) -> Result<f64> {
    let kind = kind_of(check, runner)?;
    let answer = check.answer.as_deref().unwrap_or_default();
    let answer = answer::find(Text::new(answer, Source::Answer)?);
    if kind.family() != Family::Constraint || answer::claims_no_solution(answer) {
        return Ok(0.0);
    }
    let budget = runner.budget(&Limits::of(&check.options));
    let options = Options::validate(&check.options, kind.options(Verb::Check), kind.name())?;
    let text = Text::new(check.puzzle.as_deref().unwrap_or_default(), Source::Puzzle)?;
    let text = kind.pick(text, &options)?;
    match kind.read(text, &options, &budget)? {
        Puzzle::Constraint(puzzle) => {
            nearness(&*puzzle, text.as_str(), answer, is_proved_unique, &budget)
        }
        _ => Ok(0.0),
    }
}
