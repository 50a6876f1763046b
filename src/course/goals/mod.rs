//! Answers the goals of the Prolog exercises. It is no interpreter: each goal asks a kind.

mod matching;
mod moves;
mod trees;

use std::ops::ControlFlow;
use std::time::Duration;

use crate::budget::{Budget, Monitor};
use crate::protocol::{Error, Limit, Limits, Result, Source, Stop};
use crate::text::Text;
use crate::text::term::{Form, Term};
use crate::wording::{listed, quoted};
use matching::Collector;

/// What a goal came to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// Each distinct solution, as `N = 6, Tree = [+,1,[+,2,3]]`, or `true` if it binds nothing.
    pub lines: Vec<String>,
    /// Whether there are more than were asked for.
    pub has_more: bool,
    /// The limit that cut the search short. Without one, no lines is a proof that the goal is false.
    pub cut_short: Option<Limit>,
}

/// A goal being answered.
struct Query<'a> {
    text: Text<'a>,
    arguments: &'a [Term<'a>],
    budget: &'a Budget,
    found: Collector<'a>,
}

type Flow = Result<ControlFlow<()>>;
type Goal = fn(&mut Query<'_>) -> Result<()>;

const GOALS: [(&str, usize, Goal); 8] = [
    ("solve", 4, trees::solve),
    ("tree", 3, trees::tree),
    ("eval", 2, trees::eval),
    ("solve", 2, moves::river),
    ("validmove", 3, moves::crossing),
    ("lightsOut", 2, moves::lights_out),
    ("valid", 3, moves::hanoi_move),
    ("hanoi", 2, moves::hanoi),
];

/// Up to `limit` solutions of one goal, such as `hanoi([[1,2],[],[]], Moves)`, within `time`.
pub fn query(
    goal: &str,
    limit: usize,
    time: Option<Duration>,
    monitor: Monitor,
) -> Result<Solutions, Error> {
    let budget = Budget::new(time, Limits::default().bytes(), monitor);
    let text = Text::new(goal, Source::Puzzle).map_err(Stop::into_error)?;
    let trimmed = text.as_str().trim_start();
    let text = text.narrow(trimmed.strip_prefix("?-").unwrap_or(trimmed));
    let term = Term::read(text).map_err(Stop::into_error)?;
    let (name, arguments) = match &term.form {
        Form::Call(name, arguments) => (*name, &arguments[..]),
        _ => (term.word(), &[][..]),
    };
    let is_asked = |(known, arity, _): &&(&str, usize, Goal)| {
        known.eq_ignore_ascii_case(name) && *arity == arguments.len()
    };
    let (_, _, goal) = GOALS.iter().find(is_asked).ok_or_else(|| {
        let goals = listed(GOALS.map(|(name, arity, _)| format!("{name}/{arity}")), "and");
        let message = format!("there is no goal {}", quoted(format!("{name}/{}", arguments.len())));
        text.error(name, message).hint(format!("the goals are {goals}"))
    })?;
    let mut query =
        Query { text, arguments, budget: &budget, found: Collector::new(limit, &budget) };
    let cut_short = match goal(&mut query) {
        Ok(()) => None,
        Err(Stop::Limit(limit)) => Some(limit),
        Err(Stop::Error(error)) => return Err(*error),
    };
    let (lines, has_more) = query.found.finish();
    Ok(Solutions { lines, has_more, cut_short })
}

impl<'a> Query<'a> {
    fn refuse(&self, term: &Term<'_>, wanted: &str) -> Stop {
        let error =
            self.text.error(term.text, format!("expected {wanted}, not {}", quoted(term.text)));
        match term.form {
            Form::Variable => error.hint("this argument must be given in full").into(),
            _ => error.into(),
        }
    }

    /// The items of an argument that must be a whole list.
    fn list(&self, number: usize, wanted: &str) -> Result<&'a [Term<'a>]> {
        let term = &self.arguments[number];
        term.items().ok_or_else(|| self.refuse(term, wanted))
    }
}
