//! The two ways in which work ends without a result: bad input, and a limit.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Feature, FeatureHint};

/// Something wrong with a request, and where.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Error {
    /// What is wrong.
    pub message: String,
    /// The part of the request that is at fault.
    pub source: Source,
    /// The line of that part, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The column, counted in characters from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    /// How many characters are at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub length: Option<u32>,
    /// How to mend it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// What the hint was made from, if a front end may have words of its own for it.
    #[serde(skip)]
    pub(crate) feature_hint: Option<Box<FeatureHint>>,
    /// Further errors in the same request.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub more: Vec<Error>,
}

/// A part of a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// The puzzle's text.
    Puzzle,
    /// The text of the answer, or of the work.
    Answer,
    /// The action given to `play`.
    Action,
    /// The text of a rule file.
    Rules,
    /// One of the options.
    Option,
    /// The request as a whole.
    Request,
}

impl Error {
    /// An error that has no position.
    pub fn new(source: Source, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            message,
            source,
            line: None,
            column: None,
            length: None,
            hint: None,
            feature_hint: None,
            more: vec![],
        }
    }

    /// Adds advice on how to mend the error.
    #[must_use]
    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hint = Some(hint.into());
        self.feature_hint = None;
        self
    }

    /// Adds a hint that points to a feature.
    pub(crate) fn point_to(self, feature_hint: FeatureHint) -> Self {
        let hint = feature_hint.in_words(Feature::in_general);
        Self { hint: Some(hint), feature_hint: Some(Box::new(feature_hint)), ..self }
    }

    /// Takes over the hint of the error that caused this one.
    pub(crate) fn with_hint_of(self, cause: &Error) -> Self {
        Self { hint: cause.hint.clone(), feature_hint: cause.feature_hint.clone(), ..self }
    }

    /// A fault of Quandary's own, reported in place of a result that cannot be trusted.
    pub(crate) fn internal(what: impl fmt::Display) -> Self {
        Self::new(Source::Request, format!("internal fault: {what}"))
            .hint("this is a bug in Quandary; please report it with the puzzle")
    }

    /// `Ok` if there are no errors; otherwise the first, with the others in its `more`.
    pub(crate) fn gather(errors: Vec<Error>) -> Result<()> {
        let mut errors = errors.into_iter();
        let Some(first) = errors.next() else { return Ok(()) };
        Err(Self { more: errors.collect(), ..first }.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let (Some(line), Some(column)) = (self.line, self.column) {
            write!(out, "line {line}, column {column}: ")?;
        }
        out.write_str(&self.message)?;
        if let Some(hint) = &self.hint {
            write!(out, " ({hint})")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

/// Why work was cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub enum Limit {
    /// Option `time_limit` was met.
    #[serde(rename = "time_limit")]
    Time,
    /// Option `memory_limit`, or the runner's own cap, was met.
    #[serde(rename = "memory_limit")]
    Memory,
    /// A proof was not tried, because it would take far longer than any time limit.
    #[serde(rename = "work_limit")]
    Work,
    /// The caller cancelled the work, or stopped taking the answer.
    #[serde(rename = "cancelled")]
    Cancelled,
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Time => "the time limit was met",
            Self::Memory => "the memory limit was met",
            Self::Work => "there are too many cases to try",
            Self::Cancelled => "the work was cancelled",
        })
    }
}

/// The library's one failure type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Error(Box<Error>),
    Limit(Limit),
}

pub(crate) type Result<T, E = Stop> = std::result::Result<T, E>;

impl Stop {
    /// The limit, for a caller that has a partial result to give. An error still ends the request.
    pub fn limit(self) -> Result<Limit> {
        match self {
            Self::Limit(limit) => Ok(limit),
            error => Err(error),
        }
    }

    /// Adds to the hint of an error.
    pub fn with_hint(self, more: &str) -> Self {
        let Self::Error(error) = self else { return self };
        let hint = match &error.hint {
            Some(own) => format!("{more}; {own}"),
            None => more.to_owned(),
        };
        error.hint(hint).into()
    }

    /// Blames the action for an error in the text that it made, whose positions mean nothing to the user.
    pub fn in_action(self) -> Self {
        match self {
            Self::Error(error) if error.source != Source::Rules => {
                Error::new(Source::Action, &error.message).with_hint_of(&error).into()
            }
            other => other,
        }
    }

    /// For work that has no budget to run out of.
    pub fn into_error(self) -> Error {
        match self {
            Self::Error(error) => *error,
            Self::Limit(limit) => Error::internal(limit),
        }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Error(Box::new(error))
    }
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// A sink refuses more of an answer only when its reader has gone.
impl From<fmt::Error> for Stop {
    fn from(_: fmt::Error) -> Self {
        Self::Limit(Limit::Cancelled)
    }
}
