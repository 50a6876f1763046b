//! The one reply that every verb gives.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::{
    Control, Difficulty, Error, FormList, Integer, Limit, Reading, Reason, Score, Step, Stop, Tool,
    caveat,
};

/// The outcome of a request. A field that does not apply, or was not proved, is absent.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reply {
    /// The request's `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<Value>,
    /// What was found.
    pub status: Status,
    /// A solution, in a form that `check` reads back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<String>,
    /// True if `answer` is left out because it has over a million moves.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub answer_omitted: bool,
    /// Whether `answer` is the only solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unique: Option<bool>,
    /// A second solution, when `unique` is false.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<String>,
    /// The number of solutions; for a move kind, of cheapest solutions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<Integer>,
    /// What the answer's moves cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<Integer>,
    /// How many moves the answer has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Integer>,
    /// Whether no solution costs less than the answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub optimal: Option<bool>,
    /// The least that a solution costs, when `check` is asked for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_cost: Option<Integer>,
    /// The whole value nearest to a target that cannot be reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<Integer>,
    /// The solutions, with option `all`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answers: Option<Vec<String>>,
    /// Whether `answers` is proved to hold every solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    /// What `check` found wrong, the first fault first. Empty for a correct answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reasons: Option<Vec<Reason>>,
    /// The clues that could each be dropped, one at a time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redundant: Option<Vec<String>>,
    /// The cells or items on which solutions differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open: Option<Vec<String>>,
    /// For a puzzle that has several solutions, clues that would together leave one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggested: Option<Vec<Reason>>,
    /// For each suggested clue, the action that adds it, for `play` with option `edit`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) edits: Option<Vec<String>>,
    /// Clues that clash, of which none can be left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflict: Option<Vec<String>>,
    /// An explanation; for work in progress, just one step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<Step>>,
    /// How hard the puzzle is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
    /// A number that ranks the puzzles of one kind more finely. Higher is harder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<f64>,
    /// The techniques that an explanation uses, from the easiest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub techniques: Option<Vec<String>>,
    /// What `generate` made, or `play` edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<String>,
    /// From an edit, the puzzle as option `start` should take it, if most of its regions are yet to be drawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) start: Option<String>,
    /// From `play`, how many puzzles the text has, if option `level` picked one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) levels: Option<usize>,
    /// The seed that it was made from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The version of the generator. Within one, a seed always gives the same puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generator: Option<u32>,
    /// True if the one step points out a mistake in the work.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub mistake: bool,
    /// The work in progress, after `play`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work: Option<String>,
    /// The actions that are legal now.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actions: Option<Vec<String>>,
    /// How a player takes actions on the picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub controls: Option<Vec<Control>>,
    /// With option `tools`, how a person marks each layer of the picture.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) tools: Vec<Tool>,
    /// With option `tools`, the words that would stand below the picture.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<Reason>,
    /// The puzzle's text as fields, if `play` edits it in a form. It may come with an `error`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) form: Option<Vec<FormList>>,
    /// What `draw` or `play` drew, or the walk-through that `explain` wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
    /// What `export` wrote.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// How each clue in English was understood.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub readings: Vec<Reading>,
    /// With option `trust_lemmas`, the words of the lemmas that the result rests on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumes: Vec<String>,
    /// The limit that cut the work short. A reply that has a result too lacks only a proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Limit>,
    /// What is wrong with the request, or where a malformed answer cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
    /// One plain line on what was proved, for people. Its wording may change between releases.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub summary: String,
    /// Whether `picture` has the summary written on it.
    #[serde(skip)]
    pub(crate) is_summary_drawn: bool,
    /// What the work took. Only this differs from run to run.
    pub stats: Stats,
}

impl Reply {
    pub(crate) fn new(status: Status, summary: impl Into<String>) -> Self {
        Self {
            id: None,
            status,
            answer: None,
            answer_omitted: false,
            unique: None,
            other: None,
            count: None,
            cost: None,
            moves: None,
            optimal: None,
            best_cost: None,
            nearest: None,
            answers: None,
            complete: None,
            reasons: None,
            redundant: None,
            open: None,
            suggested: None,
            edits: None,
            conflict: None,
            steps: None,
            difficulty: None,
            score: None,
            techniques: None,
            puzzle: None,
            start: None,
            levels: None,
            seed: None,
            generator: None,
            mistake: false,
            work: None,
            actions: None,
            controls: None,
            tools: vec![],
            notes: vec![],
            form: None,
            picture: None,
            text: None,
            readings: vec![],
            assumes: vec![],
            reason: None,
            error: None,
            summary: summary.into(),
            is_summary_drawn: false,
            stats: Stats::default(),
        }
    }

    /// The reply with a score, and the difficulty that follows from it.
    pub(crate) fn rated(self, score: Option<Score>) -> Self {
        Self { difficulty: score.map(Score::level), score: score.map(f64::from), ..self }
    }

    /// Its score and its difficulty, if it has both.
    pub(crate) fn rating(&self) -> Option<Score> {
        Some(Score::with_level(self.score?, self.difficulty?))
    }

    /// The summary, followed by what it assumes.
    pub(crate) fn qualified_summary(&self) -> String {
        match caveat(&self.assumes) {
            None => self.summary.clone(),
            Some(caveat) if self.summary.is_empty() => caveat,
            Some(caveat) => format!("{}; {caveat}", self.summary),
        }
    }
}

impl From<Error> for Reply {
    fn from(error: Error) -> Self {
        Self { error: Some(error), ..Self::new(Status::Error, "") }
    }
}

impl From<Limit> for Reply {
    fn from(limit: Limit) -> Self {
        Self { reason: Some(limit), ..Self::new(Status::Unknown, format!("no result: {limit}")) }
    }
}

impl From<Stop> for Reply {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Error(error) => Self::from(*error),
            Stop::Limit(limit) => Self::from(limit),
        }
    }
}

/// What a request found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// `solve` found a solution.
    Solved,
    /// `solve` proved that there is none.
    Unsolvable,
    /// `count` counted every solution.
    Counted,
    /// `check` found no fault.
    Correct,
    /// `check` read the answer, and it is no solution.
    Wrong,
    /// `check` could not read the answer.
    Malformed,
    /// `audit` proved that there is one solution.
    Unique,
    /// There are several solutions.
    Ambiguous,
    /// `generate` made a puzzle.
    Generated,
    /// `draw` made a picture.
    Drawn,
    /// `play` left a game that goes on.
    Playing,
    /// `play` left a game that is won.
    Won,
    /// `export` wrote the puzzle.
    Exported,
    /// The request is at fault.
    Error,
    /// A limit was met before there was a result.
    Unknown,
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Solved => "solved",
            Self::Unsolvable => "unsolvable",
            Self::Counted => "counted",
            Self::Correct => "correct",
            Self::Wrong => "wrong",
            Self::Malformed => "malformed",
            Self::Unique => "unique",
            Self::Ambiguous => "ambiguous",
            Self::Generated => "generated",
            Self::Drawn => "drawn",
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Exported => "exported",
            Self::Error => "error",
            Self::Unknown => "unknown",
        })
    }
}

/// What a request took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stats {
    /// Milliseconds, reading the puzzle included.
    pub ms: f64,
    /// The states that a search expanded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expansions: Option<u64>,
}
