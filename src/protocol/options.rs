//! Checks a request's options, and declares those that belong to verbs and not to kinds.

use std::time::Duration;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Difficulty, Error, OptionSpec, OptionType, Result, Source};
use crate::wording::{quoted, suggest};

/// Options of every verb.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Limits {
    /// Give up after this many seconds; 0 for no limit
    time_limit: f64,
    /// Give up when the work needs more than this many MiB; 0 for no limit
    memory_limit: f64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time_limit: 60.0, memory_limit: 4096.0 }
    }
}

impl Limits {
    /// Those of a request whose options have not been validated yet. That will report a bad one.
    pub fn of(options: &Map<String, Value>) -> Self {
        let usual = Self::default();
        let number = |name| options.get(name).and_then(Value::as_f64);
        Self {
            time_limit: number("time_limit").unwrap_or(usual.time_limit),
            memory_limit: number("memory_limit").unwrap_or(usual.memory_limit),
        }
    }

    pub fn time(&self) -> Option<Duration> {
        if self.time_limit > 0.0 { Duration::try_from_secs_f64(self.time_limit).ok() } else { None }
    }

    pub fn bytes(&self) -> usize {
        if self.memory_limit > 0.0 { (self.memory_limit * 1048576.0) as usize } else { usize::MAX }
    }
}

/// Options of every verb, for a kind that a rule file states.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct LemmaOptions {
    /// Rely on the rule file's lemmas without proving them; the result then says that it does
    pub trust_lemmas: bool,
}

/// An option of every verb that reads a puzzle.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct LevelOption {
    /// Which puzzle of a file of many, counted from 1
    #[schemars(range(min = 1))]
    pub level: Option<usize>,
}

/// Options of `solve`.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct SolveOptions {
    /// List every solution; for a puzzle of moves, every cheapest one
    pub all: bool,
    /// The most solutions that `all` lists
    #[schemars(range(min = 1))]
    pub limit: usize,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self { all: false, limit: 1000 }
    }
}

/// An option of `solve`, for move kinds.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct HasteOption {
    /// Find some plan quickly, and improve it for a moment or, if a time limit is given, until that
    pub any: bool,
    #[schemars(skip)]
    pub time_limit: Option<f64>,
}

/// An option of `solve`, for a rule file of moves.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct TrialOption {
    /// First look for a position where the estimate that `heuristic` picks is too high
    pub test_heuristic: bool,
}

/// Options of `check`, for move kinds.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct CheckOptions {
    /// Also find the least possible cost
    pub best: bool,
    /// Judge an answer wrong if it costs more than the least possible
    pub require_optimal: bool,
}

/// Options of `draw`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct DrawOptions {
    /// The picture's format
    pub format: Format,
    /// Solve the puzzle, and draw its solution
    pub solved: bool,
    /// Mark the clues that are spare or that clash, or where solutions differ
    pub audit: bool,
    /// Number the rows and the columns from 1, as sentences do
    pub axes: bool,
    /// Draw the position after this many of the answer's moves
    pub step: Option<usize>,
    /// Draw each position along the answer's moves
    pub strip: bool,
    /// Words to write above the picture
    pub title: Option<String>,
    /// For a PDF: fit it to pages of this size, with every move of an answer
    pub paper: Option<Paper>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Paper {
    /// 210 × 297 mm
    A4,
    /// 8½ × 11 inches
    Letter,
    /// 148 × 210 mm
    A5,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    /// Shapes, for the web and for print; the default of a request
    #[default]
    Svg,
    /// Pixels; in a reply, as base64
    Png,
    /// For print; in a reply, as base64
    Pdf,
    /// Plain characters
    Text,
    /// Characters in a terminal's colours
    Ansi,
}

/// Options of `explain`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct ExplainOptions {
    /// Also write a walk-through, with a picture for each step
    pub format: Option<DocumentFormat>,
    /// How much a hint gives away
    pub stage: Stage,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum DocumentFormat {
    /// One web page that loads nothing else
    Html,
    /// Pages of A4; in a reply, as base64
    Pdf,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stage {
    /// Where to look
    Where,
    /// That, and which technique
    Technique,
    /// The whole step
    #[default]
    Step,
}

/// Options of `play`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct PlayOptions {
    /// The picture's format
    pub format: Format,
    /// Number the rows and the columns from 1, as sentences do
    pub axes: bool,
    /// Give a board's `tools` in place of its many controls, and the words below it as `notes`
    pub tools: bool,
    /// Change the puzzle itself, as a setter does
    pub edit: bool,
}

/// Options of `generate`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct GenerateOptions {
    /// The same seed always gives the same puzzle; one is drawn if it is not given
    pub seed: Option<u64>,
    /// ROWSxCOLUMNS, ITEMSxCATEGORIES or one number
    pub size: Option<String>,
    /// How hard it must be
    pub difficulty: Option<Difficulty>,
    /// The least score that it may have
    pub min_score: Option<f64>,
    /// The greatest score that it may have
    pub max_score: Option<f64>,
    /// Make a puzzle that looks normal, and is proved to have no solution
    pub unsolvable: bool,
}

/// An option of `generate`, for a puzzle of clues.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct TechniqueOption {
    /// A technique that it must need, as `explain` names it
    pub technique: Option<String>,
}

/// Options of `generate`, for a puzzle whose clues stand on a board.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct BoardOptions {
    /// How the clues are laid out; by default, as the kind's custom has it
    pub symmetry: Option<Symmetry>,
    /// Part of a puzzle, to be finished: its clues and its regions stay
    pub start: Option<String>,
    /// A grid with `x` where there must be a clue, and `.` where there must be none
    pub pattern: Option<String>,
    /// The answer that it must have
    pub picture: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Symmetry {
    /// Clues may stand anywhere
    None,
    /// The same upside down
    HalfTurn,
    /// The same after a quarter turn, on a square board
    QuarterTurn,
    /// The same from left to right as from right to left
    Mirror,
    /// That, and the same from top to bottom as from bottom to top
    TwoMirrors,
    /// The same on both sides of the falling diagonal, on a square board
    Diagonal,
}

impl Symmetry {
    #[rustfmt::skip]
    pub const NAMED: [(&str, Self); 6] = [
        ("none", Self::None), ("half-turn", Self::HalfTurn), ("quarter-turn", Self::QuarterTurn),
        ("mirror", Self::Mirror), ("two-mirrors", Self::TwoMirrors), ("diagonal", Self::Diagonal),
    ];

    pub fn needs_square(self) -> bool {
        matches!(self, Self::QuarterTurn | Self::Diagonal)
    }
}

/// Options of `export`.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct ExportOptions {
    /// The format; by default, the first that the kind has
    pub to: Option<Export>,
    /// For pddl, just one of the two files that a planner reads
    pub part: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Export {
    /// Clauses for a SAT solver, for a constraint puzzle
    Dimacs,
    /// A program for clingo, for yin-yang
    Asp,
    /// A task for a planner, for paganitzu or a rule file of moves
    Pddl,
    /// A puzz.link address, for yin-yang
    Url,
    /// The same puzzle with each clue in its plain form, for logic-grid
    Plain,
}

impl std::fmt::Display for Export {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(["dimacs", "asp", "pddl", "url", "plain"][*self as usize])
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Part {
    /// The rules
    Domain,
    /// This puzzle
    Problem,
}

/// The options of a kind that has none.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct NoOptions {}

/// A request's options, each known and of the right type.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Options(Map<String, Value>);

impl Options {
    /// `user` names what takes the options in `specs`, for messages.
    pub fn validate<'a>(
        given: &Map<String, Value>,
        specs: impl Iterator<Item = &'a OptionSpec> + Clone,
        user: impl std::fmt::Display,
    ) -> Result<Self> {
        let mut valid = Map::new();
        for (name, value) in given {
            let Some(spec) = specs.clone().find(|spec| spec.name == *name) else {
                let message = format!("{user} has no option {}", quoted(name));
                let hint = suggest(name, specs.map(|spec| spec.name.as_str()));
                return Err(Error::new(Source::Option, message).hint(hint).into());
            };
            if !value.is_null() {
                valid.insert(name.clone(), normalised(spec, value)?);
            }
        }
        match specs.into_iter().find(|spec| spec.required && !valid.contains_key(&spec.name)) {
            Some(OptionSpec { name, help, .. }) => {
                let message = format!("{user} needs option `{name}`");
                Err(Error::new(Source::Option, message).hint(help).into())
            }
            None => Ok(Self(valid)),
        }
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.0.insert(name.into(), value.into());
        self
    }

    /// The options that `T` declares.
    pub fn get<T: DeserializeOwned>(&self) -> Result<T> {
        T::deserialize(&self.0).map_err(|why| Error::new(Source::Option, why.to_string()).into())
    }
}

/// `value` as the option's struct expects it.
fn normalised(spec: &OptionSpec, value: &Value) -> Result<Value, Error> {
    let refuse = |wanted: &str| {
        let message = format!("option `{}` must be {wanted}, not {}", spec.name, quoted(value));
        Error::new(Source::Option, message)
    };
    let keep_if = |fits: bool, wanted| if fits { Ok(value.clone()) } else { Err(refuse(wanted)) };
    match &spec.values {
        OptionType::Flag => keep_if(value.is_boolean(), "true or false"),
        OptionType::Settings => keep_if(value.is_object(), "an object"),
        OptionType::Text if value.is_u64() => Ok(value.to_string().into()),
        OptionType::Text => keep_if(value.is_string(), "text"),
        OptionType::Number => keep_if(value.as_f64() >= Some(0.0), "a number, 0 or more"),
        OptionType::Whole { min } => {
            let exact = |float: &f64| *float == f64::from(*float as u32);
            let whole = value.as_u64().or(value.as_f64().filter(exact).map(|float| float as u64));
            let whole = whole.filter(|whole| whole >= min).map(Value::from);
            whole.ok_or_else(|| refuse(&format!("a whole number, {min} or more")))
        }
        OptionType::Choice { choices } => {
            let typed = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let names = choices.iter().map(|choice| choice.name.as_str());
            let name = names.clone().find(|name| name.eq_ignore_ascii_case(&typed));
            name.map(Value::from).ok_or_else(|| {
                let message = format!("option `{}` has no value {}", spec.name, quoted(&typed));
                Error::new(Source::Option, message).hint(suggest(&typed, names))
            })
        }
    }
}
