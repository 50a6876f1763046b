//! The one way in: runs a request to its reply.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::budget::{Budget, Monitor};
use crate::cores;
use crate::framework::{Kind, Puzzle};
use crate::picture::Drawing;
use crate::protocol::{
    Error, ExplainOptions, LevelOption, Limits, Options, PlayOptions, Reply, Request, Result,
    Source, Stage, Verb,
};
use crate::text::{Text, collection};
use crate::verbs::{self, Optimum, Positions};

/// Runs one request. Bad input and limits come back as replies, never as panics.
///
/// ```
/// use quandary::{Request, Status, Verb};
///
/// let reply = quandary::run(&Request::new(Verb::Solve, "paganitzu").puzzle("A K E"));
/// assert_eq!(reply.status, Status::Solved);
/// assert_eq!(reply.cost, Some(8.into()));
/// ```
pub fn run(request: &Request) -> Reply {
    Runner::new().run(request)
}

/// Runs requests one after another, where [`run`] is not enough: to watch or cancel them, to cap
/// their memory, to stream long answers, or to check many answers while solving the puzzle once.
#[derive(Debug, Default)]
pub struct Runner {
    monitor: Monitor,
    memory_cap: Option<usize>,
    time_cap: Option<Duration>,
    /// What the caller has already spent on the next request.
    time_spent: Duration,
    /// The last check, without its answer, and what is known of its puzzle.
    last_checked: Option<(Request, Optimum)>,
    last_rules: Option<Arc<Kind>>,
}

/// One puzzle of a text that the caller has split, and perhaps one answer of many.
#[derive(Clone, Copy)]
pub(crate) struct Excerpts<'a> {
    pub puzzle: Text<'a>,
    pub answer: Option<Text<'a>>,
}

/// Where the bulk of a result goes.
pub(crate) enum Outlet<'s> {
    Reply,
    /// Takes a plan of moves in pieces.
    Plan(&'s mut dyn fmt::Write),
    /// Takes a picture's pages, to go among those of others.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Pages(&'s mut Vec<Vec<Drawing>>),
}

/// The texts that a verb works on.
struct Texts<'a> {
    puzzle: Text<'a>,
    answer: Option<Text<'a>>,
    work: Option<Text<'a>>,
    action: Option<Text<'a>>,
}

impl<'a> Texts<'a> {
    fn of(
        request: &'a Request,
        excerpts: Option<Excerpts<'a>>,
        kind: &Kind,
        options: &Options,
        budget: &'a Budget,
    ) -> Result<Self> {
        let puzzle = match (excerpts, request.puzzle.as_deref()) {
            (Some(excerpts), _) => excerpts.puzzle.within(budget),
            (None, None) if kind.needs_puzzle() => {
                return Err(missing("puzzle", kind.puzzle_format()).into());
            }
            (None, text) => {
                let text = Text::new(text.unwrap_or_default(), Source::Puzzle)?;
                kind.pick(text.within(budget), options)?
            }
        };
        let read = |text: Option<&'a str>, source| text.map(|it| Text::new(it, source)).transpose();
        let answer = read(request.answer.as_deref(), Source::Answer)?.map(|it| it.within(budget));
        let work = read(request.work.as_deref(), Source::Answer)?.map(|it| it.within(budget));
        let action = request.action.as_deref().filter(|it| !it.trim().is_empty());
        let action = read(action, Source::Action)?;
        let answer = match excerpts.and_then(|it| it.answer) {
            None => answer.map(|it| picked_answer(it, options)).transpose()?,
            excerpt => excerpt,
        };
        Ok(Self { puzzle, answer, work, action })
    }
}

/// `format` says what the field should hold.
fn missing(field: &str, format: &str) -> Error {
    Error::new(Source::Request, format!("the request has no `{field}`")).hint(format)
}

/// Option `level` picks among answers too, if each has a header.
fn picked_answer<'a>(answer: Text<'a>, options: &Options) -> Result<Text<'a>> {
    match (options.get::<LevelOption>()?.level, collection::under_headers(answer)) {
        (level @ Some(_), Some(answers)) if answers.len() > 1 => collection::pick(&answers, level),
        _ => Ok(answer),
    }
}

fn explain(
    kind: &Kind,
    puzzle: &Puzzle,
    work: Option<Text<'_>>,
    ExplainOptions { format, stage }: ExplainOptions,
    budget: &Budget,
) -> Result<Reply> {
    // To ask for a stage is to ask for a hint.
    let is_staged = !matches!(stage, Stage::Step);
    let work = match work {
        None if is_staged => Some(Text::whole("", Source::Answer)),
        work => work,
    };
    if format.is_some() && work.is_some() {
        let error = Error::new(Source::Option, "a walk-through is of a whole puzzle");
        return Err(error
            .hint("leave out the work and the stage, or ask for the hint as text")
            .into());
    }
    let mut reply = verbs::explain(puzzle, work, stage, Positions::Drawn, budget)?;
    if let Some(format) = format {
        reply.picture = Some(verbs::walk_through(kind, puzzle, &reply, format, budget)?);
    }
    Ok(reply)
}

impl Runner {
    /// A runner that no one watches, with no cap of its own on memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reports progress to `monitor`, and obeys its cancellation.
    #[must_use]
    pub fn monitor(mut self, monitor: Monitor) -> Self {
        self.monitor = monitor;
        self
    }

    /// Gives no request more than `bytes`, whatever its option `memory_limit` says.
    #[must_use]
    pub fn memory_cap(mut self, bytes: usize) -> Self {
        self.memory_cap = Some(bytes);
        self.last_checked = None;
        self
    }

    /// Gives no request longer than `time`, whatever its option `time_limit` says.
    #[must_use]
    pub fn time_cap(mut self, time: Duration) -> Self {
        self.time_cap = Some(time);
        self.last_checked = None;
        self
    }

    /// Takes `time` off the next request's limit.
    #[cfg(feature = "cli")]
    pub(crate) fn charge_next(&mut self, time: Duration) {
        self.time_spent = time;
    }

    /// Runs one request.
    pub fn run(&mut self, request: &Request) -> Reply {
        self.reply(request, None, Outlet::Reply)
    }

    /// Runs one request, and writes a plan of moves to `sink` in pieces, however long it is, in
    /// place of the reply's `answer`. If `sink` fails, the request is cancelled.
    pub fn stream(&mut self, request: &Request, sink: &mut dyn fmt::Write) -> Reply {
        self.reply(request, None, Outlet::Plan(sink))
    }

    /// The kind that a rule file states, compiled within this runner's caps; or the reply that says why
    /// there is none.
    pub(crate) fn compile(&self, rules: &str) -> Result<Kind, Box<Reply>> {
        Kind::compile(rules, &self.budget(&Limits::default())).map_err(|it| Box::new(it.into()))
    }

    pub(crate) fn budget(&self, limits: &Limits) -> Budget {
        let bytes = limits.bytes().min(self.memory_cap.unwrap_or(usize::MAX));
        let time = limits.time().into_iter().chain(self.time_cap).min();
        let time = time.map(|time| time.saturating_sub(self.time_spent));
        Budget::new(time, bytes, self.monitor.clone())
    }

    /// Runs one request, on `excerpts` in place of its own texts if those are given.
    pub(crate) fn reply(
        &mut self,
        request: &Request,
        excerpts: Option<Excerpts<'_>>,
        outlet: Outlet<'_>,
    ) -> Reply {
        let started = Instant::now();
        let _core = cores::Claim::one();
        let mut expansions = None;
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let budget = self.budget(&Limits::of(&request.options));
            self.time_spent = Duration::ZERO;
            let written = self.written_kind(request, &budget)?;
            let kind = written.as_deref().map_or_else(|| Kind::of_request(request), Ok)?;
            kind.offers(request.verb)?;
            let user = format_args!("`{} {}`", request.verb, kind.name());
            let options = Options::validate(&request.options, kind.options(request.verb), user)?;
            let outcome = self.apply(request, excerpts, kind, &options, &budget, outlet);
            expansions = budget.expansions();
            budget.check_read_whole()?;
            outcome
        }));
        let mut reply = match outcome {
            Ok(Ok(reply)) => reply,
            Ok(Err(stop)) => Reply::from(stop),
            Err(_) => Error::internal("the solver panicked").into(),
        };
        reply.summary = reply.qualified_summary();
        reply.id = request.id.clone();
        reply.stats.ms = started.elapsed().as_micros() as f64 / 1000.0;
        reply.stats.expansions = expansions;
        reply
    }

    /// The kind that the request's rule file states, if it has one.
    pub(crate) fn written_kind(
        &mut self,
        request: &Request,
        budget: &Budget,
    ) -> Result<Option<Arc<Kind>>> {
        let refuse = |message| Err(Error::new(Source::Request, message).into());
        let is_of_rules = request.kind.eq_ignore_ascii_case(Kind::RULES);
        let Some(text) = request.rules.as_deref() else {
            return if is_of_rules { refuse("the request has no `rules`") } else { Ok(None) };
        };
        if !is_of_rules {
            return refuse("a request that has `rules` must have the kind `rules`");
        }
        if self.last_rules.as_ref().is_none_or(|it| it.source() != Some(text)) {
            self.last_rules = Some(Arc::new(Kind::compile(text, budget)?));
        }
        Ok(self.last_rules.clone())
    }

    fn apply(
        &mut self,
        request: &Request,
        excerpts: Option<Excerpts<'_>>,
        kind: &Kind,
        options: &Options,
        budget: &Budget,
        outlet: Outlet<'_>,
    ) -> Result<Reply> {
        if request.verb == Verb::Generate {
            return verbs::generate(kind, options, budget);
        }
        let Texts { puzzle: text, answer, work, action } =
            Texts::of(request, excerpts, kind, options, budget)?;
        let mut levels = None;
        if request.verb == Verb::Play && options.get::<LevelOption>()?.level.is_some() {
            levels = Some(kind.puzzles(text.uncut(), options)?.len());
        }
        if request.verb == Verb::Play
            && let asked @ PlayOptions { edit: true, .. } = options.get()?
        {
            let edit = if kind.form_editor().is_some() { verbs::edit_form } else { verbs::edit };
            let reply = edit(kind, text, action, options, &asked, budget)?;
            return Ok(Reply { levels, ..reply });
        }
        let puzzle = kind.read(text, options, budget)?;
        let mut reply = match request.verb {
            Verb::Audit | Verb::Generate => match &puzzle {
                Puzzle::Constraint(puzzle) => verbs::audit(&**puzzle, budget),
                _ => Err(Error::internal("this verb is not offered").into()),
            },
            Verb::Explain => explain(kind, &puzzle, work, options.get()?, budget),
            Verb::Play => {
                let work = work.unwrap_or(Text::whole("", Source::Answer));
                verbs::play(&puzzle, work, action, &options.get()?, budget)
            }
            Verb::Draw => match outlet {
                Outlet::Pages(pages) => {
                    let (reply, own) = verbs::draw_pages(&puzzle, answer, &options.get()?, budget)?;
                    pages.push(own);
                    Ok(reply)
                }
                _ => verbs::draw(&puzzle, answer, &options.get()?, budget),
            },
            Verb::Export => verbs::export(kind, &puzzle, &options.get()?, budget),
            Verb::Solve => match outlet {
                Outlet::Plan(sink) => verbs::solve_as_asked(&puzzle, options, budget, Some(sink)),
                _ => verbs::solve_as_asked(&puzzle, options, budget, None),
            },
            Verb::Count => verbs::count(&puzzle, budget),
            Verb::Check => {
                let answer = answer.ok_or_else(|| missing("answer", kind.answer_format()))?;
                let fresh = Optimum::default();
                let optimum = if excerpts.is_some() { &fresh } else { self.optimum_of(request) };
                verbs::check(&puzzle, answer, &options.get()?, optimum, budget)
            }
        }?;
        if !matches!(request.verb, Verb::Draw | Verb::Export) {
            reply.readings = puzzle.readings();
        }
        Ok(Reply { levels, ..reply })
    }

    fn optimum_of(&mut self, request: &Request) -> &Optimum {
        let Request { kind, puzzle, rules, options, .. } = request;
        self.last_checked.take_if(|(last, _)| {
            (&last.kind, &last.puzzle, &last.rules, &last.options) != (kind, puzzle, rules, options)
        });
        let remember = || (Request { answer: None, ..request.clone() }, Optimum::default());
        let (_, optimum) = self.last_checked.get_or_insert_with(remember);
        optimum
    }
}
