//! `check`, with a number on top.

use std::ops::Deref;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::kinds::Kind;
use crate::protocol::{Error, Limits, Request, Result, Source, Status, Verb};
use crate::runner::Runner;
use crate::text::answer::up_to_tags;
use crate::wording::grouped;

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
    /// 1 if it is correct, half the least cost over its own if it is suboptimal, and otherwise 0.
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

/// An error is the task's fault, and never the text's.
pub fn score(task: &Task, text: &str, runner: &mut Runner) -> Result<Score, Error> {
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
    let mut reply = runner.run(&request);
    let mut least = Some(task.cost).filter(|_| task.proved == "optimal");
    if reply.cost.is_some() && least.is_none() {
        reply = runner.run(&request.option("best", true));
        least = reply.best_cost.as_ref().and_then(|it| it.to_i64());
    }
    let (value, verdict, reason) =
        match (reply.status, reply.cost.and_then(|it| it.to_i64()), least) {
            (Status::Error, ..) => match reply.error {
                Some(error) if error.source == Source::Answer => {
                    (0.0, Verdict::Malformed, error.to_string())
                }
                error => {
                    return Err(error.unwrap_or_else(|| Error::internal("an error has no cause")));
                }
            },
            (Status::Correct, Some(cost), Some(least)) if cost > least => (
                0.5 * least as f64 / cost as f64,
                Verdict::Suboptimal,
                format!("it wins at cost {}, but the least is {}", grouped(cost), grouped(least)),
            ),
            (Status::Unknown, ..) | (Status::Correct, Some(_), None) => {
                (0.0, Verdict::Unknown, reply.summary)
            }
            (Status::Correct, ..) => (1.0, Verdict::Correct, reply.summary),
            (Status::Malformed, ..) => (0.0, Verdict::Malformed, reply.summary),
            _ => (0.0, Verdict::Wrong, reply.summary),
        };
    Ok(Score { value, verdict, reason })
}
