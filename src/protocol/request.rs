//! The one request that every front end builds.

use std::fmt;

use serde_json::{Map, Value};

use super::{Error, Source};
use crate::wording::{listed, quoted, suggest};

/// The longest puzzle or answer that is read, in bytes.
pub const MAX_TEXT_BYTES: usize = 16 << 20;

/// Something to do with a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verb {
    /// Find a solution and prove it unique or optimal, or prove that there is none.
    Solve,
    /// Count the solutions; for a move kind, the cheapest ones.
    Count,
    /// Judge an answer.
    Check,
    /// Find spare clues, where solutions differ, or which clues clash.
    Audit,
    /// Give the steps to the answer, or a hint.
    Explain,
    /// Make a new puzzle.
    Generate,
    /// Draw the puzzle, its solution, or an answer with its faults marked.
    Draw,
    /// Take one action, and list those that can follow.
    Play,
    /// Write the puzzle for another tool.
    Export,
}

impl Verb {
    /// Every verb.
    pub const ALL: &[Self] = &[
        Self::Solve,
        Self::Count,
        Self::Check,
        Self::Audit,
        Self::Explain,
        Self::Generate,
        Self::Draw,
        Self::Play,
        Self::Export,
    ];

    /// The verb as requests and the command line spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solve => "solve",
            Self::Count => "count",
            Self::Check => "check",
            Self::Audit => "audit",
            Self::Explain => "explain",
            Self::Generate => "generate",
            Self::Draw => "draw",
            Self::Play => "play",
            Self::Export => "export",
        }
    }

    /// The verb that has this name, in either letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|verb| verb.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for Verb {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// A verb applied to a kind of puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// Any value, echoed in the reply.
    pub id: Option<Value>,
    /// What to do.
    pub verb: Verb,
    /// The name of a [`Kind`](crate::Kind). If it is empty, the puzzle's puzz.link address picks one.
    pub kind: String,
    /// The puzzle, as it would be in a file.
    pub puzzle: Option<String>,
    /// The answer that `check` judges, or `draw` shows.
    pub answer: Option<String>,
    /// Work in progress, for which `explain` gives a hint, and from which `play` goes on.
    pub work: Option<String>,
    /// What `play` does.
    pub action: Option<String>,
    /// A rule file's text, when the kind is `rules`.
    pub rules: Option<String>,
    /// Values for the options that [`Kind::options`](crate::Kind::options) lists.
    pub options: Map<String, Value>,
}

impl Request {
    /// A request that has no puzzle yet, and no options.
    pub fn new(verb: Verb, kind: impl Into<String>) -> Self {
        Self {
            id: None,
            verb,
            kind: kind.into(),
            puzzle: None,
            answer: None,
            work: None,
            action: None,
            rules: None,
            options: Map::new(),
        }
    }

    /// Sets the puzzle.
    #[must_use]
    pub fn puzzle(mut self, text: impl Into<String>) -> Self {
        self.puzzle = Some(text.into());
        self
    }

    /// Sets the answer.
    #[must_use]
    pub fn answer(mut self, text: impl Into<String>) -> Self {
        self.answer = Some(text.into());
        self
    }

    /// Sets the work in progress.
    #[must_use]
    pub fn work(mut self, text: impl Into<String>) -> Self {
        self.work = Some(text.into());
        self
    }

    /// Sets the action.
    #[must_use]
    pub fn action(mut self, text: impl Into<String>) -> Self {
        self.action = Some(text.into());
        self
    }

    /// Sets the rule file.
    #[must_use]
    pub fn rules(mut self, text: impl Into<String>) -> Self {
        self.rules = Some(text.into());
        self
    }

    /// Sets one option.
    #[must_use]
    pub fn option(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.options.insert(name.into(), value.into());
        self
    }
}

impl TryFrom<Value> for Request {
    type Error = Error;

    /// Reads a request's JSON form, in which a null field is the same as a missing one.
    fn try_from(json: Value) -> Result<Self, Error> {
        const FIELDS: [&str; 9] =
            ["id", "verb", "kind", "puzzle", "answer", "work", "action", "rules", "options"];
        const EXAMPLE: &str = r#"write {"verb": "solve", "kind": "yin-yang", "puzzle": "1.\n.0"}"#;
        let fault = |message: String| Error::new(Source::Request, message);

        let Value::Object(mut fields) = json else {
            return Err(fault("a request is a JSON object".into()).hint(EXAMPLE));
        };
        let mut take = |name: &str| fields.get_mut(name).map(Value::take).filter(|v| !v.is_null());
        let mut text = |name: &str| match take(name) {
            None => Ok(None),
            Some(Value::String(text)) => Ok(Some(text)),
            Some(_) => Err(fault(format!("`{name}` must be a string")).hint(EXAMPLE)),
        };
        let verb = text("verb")?;
        let kind = text("kind")?;
        let puzzle = text("puzzle")?;
        let answer = text("answer")?;
        let rules = text("rules")?;
        let work = text("work")?;
        let action = text("action")?;
        let options = match take("options") {
            None => Map::new(),
            Some(Value::Object(options)) => options,
            Some(_) => return Err(fault("`options` must be an object".into())),
        };
        let id = take("id");
        if let Some((name, _)) = fields.iter().find(|(_, value)| !value.is_null()) {
            let message = format!("a request has no field {}", quoted(name));
            return Err(fault(message).hint(suggest(name, FIELDS)));
        }
        let missing = |name: &str| fault(format!("the request has no `{name}`")).hint(EXAMPLE);
        let verb = verb.ok_or_else(|| missing("verb"))?;
        let verb = Verb::named(&verb).ok_or_else(|| {
            fault(format!("there is no verb {}", quoted(&verb)))
                .hint(format!("the verbs are {}", listed(Verb::ALL, "and")))
        })?;
        let is_address = puzzle.as_ref().is_some_and(|it| it.contains("://"));
        let kind = match kind {
            Some(kind) => kind,
            None if is_address => String::new(),
            None => return Err(missing("kind")),
        };
        Ok(Self { id, verb, kind, puzzle, answer, work, action, rules, options })
    }
}
