//! Finds the kinds that a text may be a puzzle of.
//!
//! An address names its kind. Any other text is read as each kind, and the `candidates` that read it are
//! judged by their solutions and by their `likeness` to the kind's example.

mod candidates;
mod likeness;
#[cfg(test)]
mod tests;

use std::time::Duration;

use serde::Serialize;
use serde_json::{Map, Value};

use crate::budget::Budget;
use crate::framework::{Kind, Puzzle};
use crate::protocol::{Error, Limits, Options, Result, Source, Stop, Verb};
use crate::text::heading::check_no_saved_file;
use crate::text::{Address, Text};
use crate::{Runner, cores};

#[derive(Debug, Default, Serialize)]
pub(crate) struct Recognition {
    /// The likeliest is first.
    kinds: Vec<Match>,
    /// Whether the text is meant as a rule file, which need not be sound.
    is_rules: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Error>,
}

#[derive(Debug, Serialize)]
struct Match {
    kind: &'static str,
    /// How many puzzles of that kind the text holds.
    puzzles: usize,
    /// Those without which the kind reads nothing, as its example has them.
    options: Map<String, Value>,
}

/// `patience` is the most time for reading, and again for solving. The likeliest kinds are tried first.
pub(crate) fn recognise(text: &str, runner: Runner, patience: Duration) -> Recognition {
    if is_rule_file(text) {
        return Recognition { is_rules: true, ..Recognition::default() };
    }
    let _core = cores::Claim::one();
    match matches(text, runner, patience) {
        Ok(kinds) => Recognition { kinds, ..Recognition::default() },
        Err(Stop::Error(error)) => Recognition { error: Some(*error), ..Recognition::default() },
        Err(_) => Recognition::default(),
    }
}

fn matches(whole: &str, runner: Runner, patience: Duration) -> Result<Vec<Match>> {
    let text = Text::new(whole, Source::Puzzle)?;
    let budget = runner.budget(&Limits::default());
    // An address above a grid only says where that came from.
    let ends_in_address = text.content_lines().last().is_some_and(Address::is_in);
    let kinds = match addressed(text, &budget) {
        Ok(Some(kind)) => vec![kind],
        Err(stop) if ends_in_address => return Err(stop),
        _ if text.as_str().trim().is_empty() => vec![],
        _ => {
            let kinds = candidates::by_likeness(text);
            let runner = runner.time_cap(patience);
            let readers = candidates::among(&kinds, text, &runner.budget(&Limits::default()));
            candidates::best(readers, &runner.budget(&Limits::default()))
        }
    };
    if kinds.is_empty() {
        check_no_saved_file(text)?;
    }
    let describe = |kind: &'static Kind| {
        let puzzles = kind.split(text, false).ok()?.len();
        Some(Match { kind: kind.name(), puzzles, options: kind.example().options })
    };
    Ok(kinds.into_iter().filter_map(describe).collect())
}

/// The kind that a text's first address names. It is an error if that cannot read it.
fn addressed(text: Text<'_>, budget: &Budget) -> Result<Option<&'static Kind>> {
    let Some(kind) = Kind::of_address(text.as_str())? else { return Ok(None) };
    read(kind, kind.split(text, false)?[0], budget).map(|_| Some(kind))
}

fn read(kind: &Kind, text: Text<'_>, budget: &Budget) -> Result<Puzzle> {
    let options =
        Options::validate(&kind.example().options, kind.options(Verb::Solve), kind.name())?;
    kind.read(text, &options, budget)
}

/// Whether some line is a declaration that no puzzle would have. Each rule file has one of these.
fn is_rule_file(text: &str) -> bool {
    let is_name = |word: &str| {
        !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || "_-".contains(it))
    };
    let declares = |line: &str| match line.split_once(' ') {
        Some(("rule" | "move" | "goal", rest)) => rest.starts_with('"'),
        Some(("find" | "state", rest)) => {
            rest.split_once([':', '[']).is_some_and(|(name, _)| is_name(name))
        }
        Some(("extends", rest)) => is_name(rest.trim()),
        _ => false,
    };
    text.trim_start_matches('\u{feff}').lines().any(declares)
}
