//! Applies a verb to each of some puzzles, and prints the results.

use std::collections::HashSet;
use std::fmt;
use std::io::{IsTerminal, stdout};
use std::path::PathBuf;
use std::time::Instant;

use crate::budget::Budget;
use crate::cli::args::{Format, Job};
use crate::cli::destination::{self, Destination};
use crate::cli::diagnostic::{self, Document};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::input::Input;
use crate::cli::output::{Output, make_folder};
use crate::cli::progress::Progress;
use crate::cli::{collection, picture};
use crate::picture::{Drawing, pdf_of, pdf_on_paper};
use crate::protocol::Paper;
use crate::runner::{Excerpts, Outlet};
use crate::text::Text;
use crate::wording::grouped;
use crate::{Error, Monitor, Reading, Reply, Runner, Source, Status, Step, Verb};

/// The most puzzles that are drawn into one PDF file.
const MOST_PAGES: usize = 2000;

pub fn run(mut job: Job, monitor: &Monitor) -> Result<Exit> {
    let first = job.inputs[0].read(Source::Puzzle);
    let started = Instant::now();
    let mut first_parts = collection::puzzles(&job, &first);
    let time_to_split = started.elapsed();
    let is_many = job.inputs.len() > 1 || first_parts.is_some();
    if let Some(format) = picture_format(&job, is_many)? {
        job.request = job.request.option("format", format);
    }
    job.request.answer = job.answer.as_ref().map(|it| it.load(Source::Answer)).transpose()?;
    if job.request.verb != Verb::Draw {
        job.request.work = job.request.answer.clone();
    }

    let mut run = Run::new(&job, is_many, monitor)?;
    if !is_many {
        run.runner.charge_next(time_to_split);
    }
    for (place, input) in job.inputs.iter().enumerate() {
        let text = if place == 0 { &first } else { &input.read(Source::Puzzle) };
        let parts = if place == 0 { first_parts.take() } else { collection::puzzles(&job, text) };
        let whole = Puzzle { input, text, part: None };
        let puzzles = match parts {
            Some(parts) => {
                (1..).zip(parts).map(|part| Puzzle { part: Some(part), ..whole }).collect()
            }
            None => vec![whole],
        };
        run.make_room_for(puzzles.len())?;
        for puzzle in puzzles {
            let reply = run.apply(puzzle)?;
            // A bad option is as bad for the next puzzle.
            let has_bad_option = reply.error.is_some_and(|it| it.source == Source::Option);
            if is_many && (monitor.is_cancelled() || has_bad_option) {
                return Ok(run.exit);
            }
        }
    }
    run.finish()
}

/// What option `format` should be, if the verb draws.
fn picture_format(job: &Job, is_many: bool) -> Result<Option<String>> {
    match job.request.verb {
        Verb::Draw => {
            let is_folder = matches!(Destination::of(job, is_many), Destination::Folder(_));
            picture::format(job, is_folder, is_many).map(Some)
        }
        Verb::Explain => picture::document_format(job, is_many),
        Verb::Play if job.format != Format::Json => Ok(Some("text".into())),
        _ => Ok(None),
    }
}

#[derive(Clone, Copy)]
struct Puzzle<'a> {
    input: &'a Input,
    /// All that the input holds.
    text: &'a Result<String, Error>,
    /// If that is many puzzles, this one's number and its own text.
    part: Option<(usize, Text<'a>)>,
}

impl Puzzle<'_> {
    fn number(self) -> Option<usize> {
        self.part.map(|(number, _)| number)
    }

    /// Its name, safe to print on a terminal.
    fn label(self) -> String {
        collection::name(self.input.label(), self.number())
    }
}

/// A job under way.
struct Run<'j> {
    job: &'j Job,
    is_many: bool,
    destination: Destination<'j>,
    /// The inputs, which no result may replace.
    read: Vec<Input>,
    written: HashSet<PathBuf>,
    /// Unless each result has a file of its own, this takes them all.
    out: Output,
    has_result: bool,
    /// Those of each puzzle.
    pages: Vec<Vec<Drawing>>,
    runner: Runner,
    monitor: &'j Monitor,
    done: usize,
    exit: Exit,
}

impl<'j> Run<'j> {
    fn new(job: &'j Job, is_many: bool, monitor: &'j Monitor) -> Result<Self> {
        let destination = Destination::of(job, is_many);
        let read = [&job.inputs[..], job.answer.as_slice()].concat();
        let out = match destination {
            Destination::Together(path) => Output::open(path, &read)?,
            Destination::Pdf(path) => Output::open(Some(path), &read)?,
            Destination::Folder(folder) => {
                destination::check_names(folder, job)?;
                make_folder(folder)?;
                Output::stdout()
            }
        };
        Ok(Self {
            job,
            is_many,
            destination,
            read,
            written: HashSet::new(),
            out,
            has_result: false,
            pages: vec![],
            runner: Runner::new().monitor(monitor.clone()),
            monitor,
            done: 0,
            exit: Exit::Yes,
        })
    }

    fn make_room_for(&self, puzzles: usize) -> Result<()> {
        if matches!(self.destination, Destination::Pdf(_)) && self.done + puzzles > MOST_PAGES {
            let message = format!("one PDF file takes at most {} puzzles", grouped(MOST_PAGES));
            return Err(Failure::usage(message, "give -o a folder, with --format pdf"));
        }
        Ok(())
    }

    /// Opens a puzzle's own file, or writes its header.
    fn begin(&mut self, puzzle: Puzzle<'_>) -> Result<()> {
        let job = self.job;
        match self.destination {
            Destination::Folder(folder) => {
                let path = destination::file_in(folder, job, puzzle.input, puzzle.number());
                destination::claim(&mut self.written, &path)?;
                self.out = Output::open(Some(&path), &self.read)?;
            }
            Destination::Together(_) if self.is_many && job.format == Format::Plain => {
                let gap = if self.done > 0 { "\n" } else { "" };
                self.out.line(&format!("{gap}==> {} <==", puzzle.label()))?;
                self.out.flush()?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Runs the verb on a puzzle, and writes its result.
    fn apply(&mut self, puzzle: Puzzle<'_>) -> Result<Reply> {
        let job = self.job;
        self.begin(puzzle)?;
        let mut reply = self.reply_to(puzzle)?;
        self.done += 1;
        self.exit = self.exit.max(reply.status.into());
        let has_result =
            job.format == Format::Json || reply.error.is_none() && reply.status != Status::Unknown;
        self.has_result |= has_result;
        if job.format == Format::Json {
            reply.id =
                self.is_many.then(|| collection::name(puzzle.input.name(), puzzle.number()).into());
            self.out.json(&reply)?;
        } else if let Some(error) = &reply.error {
            self.show(error, puzzle);
        } else if has_result && !matches!(self.destination, Destination::Pdf(_)) {
            if !self.is_many && matches!(job.request.verb, Verb::Solve | Verb::Audit) {
                note_readings(&reply.readings);
            }
            self.print(&mut reply)?;
        }
        if let Destination::Folder(_) = self.destination {
            let out = std::mem::replace(&mut self.out, Output::stdout());
            if has_result {
                out.finish()?;
            }
        } else if has_result && job.output.is_none() {
            self.out.flush()?;
        }
        if job.format != Format::Json && reply.error.is_none() {
            self.summarise(&reply, puzzle);
        }
        Ok(reply)
    }

    fn reply_to(&mut self, puzzle: Puzzle<'_>) -> Result<Reply> {
        let mut request = self.job.request.clone();
        match puzzle.text {
            Ok(text) => {
                let own = puzzle.part.map_or(text.as_str(), |(_, part)| part.as_str());
                request.kind = self.job.kind.for_puzzle(own).name().into();
                request.puzzle = puzzle.part.is_none().then(|| text.clone());
            }
            Err(error) => return Ok(error.clone().into()),
        }
        let excerpts = puzzle.part.map(|(_, puzzle)| Excerpts { puzzle, answer: None });
        let progress = Progress::start(&puzzle.label(), self.monitor);
        let mut stream = Stream { out: &mut self.out, failure: None, has_begun: false, progress };
        let outlet = if self.job.format == Format::Json {
            Outlet::Reply
        } else if let Destination::Pdf(_) = self.destination {
            Outlet::Pages(&mut self.pages)
        } else {
            Outlet::Plan(&mut stream)
        };
        let reply = self.runner.reply(&request, excerpts, outlet);
        let Stream { out, failure, has_begun, progress } = stream;
        drop(progress);
        if let Some(failure) = failure {
            return Err(failure);
        }
        // A plan that was cut short has no line end.
        if has_begun
            && reply.status == Status::Unknown
            && matches!(self.destination, Destination::Together(_))
        {
            out.line("")?;
            out.flush()?;
        }
        Ok(reply)
    }

    fn show(&self, error: &Error, puzzle: Puzzle<'_>) {
        let Job { request, kind, answer, .. } = self.job;
        if error.source == Source::Option {
            return kind.show(error, self.job.option_file(error));
        }
        let action = Input::Inline(String::new());
        let (input, text) = match (error.source, answer) {
            (Source::Answer, Some(answer)) => (answer, request.answer.as_deref()),
            (Source::Action, _) => (&action, request.action.as_deref()),
            _ => (puzzle.input, puzzle.text.as_deref().ok()),
        };
        kind.show(error, Document { name: &input.label(), text });
    }

    fn print(&mut self, reply: &mut Reply) -> Result<()> {
        let request = &self.job.request;
        match &reply.picture {
            Some(drawn) if request.verb == Verb::Play => {
                self.out
                    .line(reply.work.as_deref().or(reply.puzzle.as_deref()).unwrap_or_default())?;
                self.out.flush()?;
                for line in drawn.lines() {
                    diagnostic::note(line);
                }
                reply.summary = standing(reply);
                Ok(())
            }
            Some(drawn) => picture::write(request, drawn, &mut self.out),
            None if request.verb == Verb::Audit => {
                self.out.line(&std::mem::take(&mut reply.summary))
            }
            None => print_result(reply, &mut self.out),
        }
    }

    /// Says what was proved, unless a picture on the terminal has done so.
    fn summarise(&self, reply: &Reply, puzzle: Puzzle<'_>) {
        let is_beside_result = self.job.output.is_none() && stdout().is_terminal();
        if reply.summary.is_empty() || is_beside_result && reply.is_summary_drawn {
            return;
        }
        if self.is_many && !is_beside_result {
            diagnostic::note(&format!("{}: {}", puzzle.label(), reply.summary));
        } else {
            diagnostic::note(&reply.summary);
        }
    }

    /// Puts the file of all results in place, if there is one to put.
    fn finish(mut self) -> Result<Exit> {
        if let Destination::Pdf(path) = self.destination {
            if self.pages.len() < self.done {
                diagnostic::note(&format!(
                    "{} is not written, as a page would be missing",
                    path.display()
                ));
                return Ok(self.exit);
            }
            let pages: Vec<Drawing> = self.pages.into_iter().flatten().collect();
            let paper = self.job.request.options.get("paper").and_then(|it| it.as_str());
            let pdf = match paper.and_then(Paper::named) {
                Some(paper) => pdf_on_paper("", paper, &pages, &Budget::unlimited()),
                None => pdf_of(&pages, &Budget::unlimited()),
            };
            self.out.bytes(&pdf.map_err(|it| it.into_error())?)?;
        }
        if self.has_result {
            self.out.finish()?;
        }
        Ok(self.exit)
    }
}

fn note_readings(readings: &[Reading]) {
    if !readings.is_empty() {
        diagnostic::note("the clues in English were read as:");
    }
    for Reading { clue, plain, .. } in readings {
        diagnostic::note(&format!("  {clue}. {plain}"));
    }
}

/// How a game stands, with the first of its legal actions.
fn standing(reply: &Reply) -> String {
    const SHOWN: usize = 8;
    let actions = reply.actions.as_deref().unwrap_or_default();
    let mut listed: Vec<String> =
        actions.iter().take(SHOWN).map(|it| it.replace('\n', " + ")).collect();
    if actions.len() > SHOWN {
        listed.push(format!("{} more", actions.len() - SHOWN));
    }
    let mut parts = vec![reply.status.to_string()];
    if !reply.summary.is_empty() {
        parts.push(reply.summary.clone());
    }
    if !actions.is_empty() {
        parts.push(format!("next: {}", listed.join(" | ")));
    }
    parts.join("; ")
}

/// Prints what has not been streamed already, and the last line end.
fn print_result(reply: &Reply, out: &mut Output) -> Result<()> {
    if let Some(steps) = &reply.steps {
        return print_steps(steps, out);
    }
    if reply.status == Status::Unsolvable {
        return out.line("no solution");
    }
    if let Some(answers) = &reply.answers {
        return print_answers(answers, out);
    }
    if let Some(count) = &reply.count {
        return out.line(&count.to_string());
    }
    out.line(reply.answer.as_deref().or(reply.text.as_deref()).unwrap_or_default())
}

fn print_steps(steps: &[Step], out: &mut Output) -> Result<()> {
    if let [only] = steps {
        return out.line(&only.text);
    }
    for (number, step) in (1..).zip(steps) {
        out.line(&format!("{number}. {}", step.text))?;
    }
    Ok(())
}

/// Answers of several lines have a blank one between them.
fn print_answers(answers: &[String], out: &mut Output) -> Result<()> {
    let needs_gaps = answers.iter().any(|answer| answer.contains('\n'));
    for (number, answer) in answers.iter().enumerate() {
        if needs_gaps && number > 0 {
            out.line("")?;
        }
        out.line(answer)?;
    }
    Ok(())
}

/// Passes a long answer on as the library makes it.
struct Stream<'o> {
    out: &'o mut Output,
    failure: Option<Failure>,
    has_begun: bool,
    progress: Option<Progress>,
}

impl fmt::Write for Stream<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if !self.has_begun && stdout().is_terminal() {
            self.progress = None;
        }
        self.has_begun = true;
        self.out.write(piece).map_err(|failure| {
            self.failure = Some(failure);
            fmt::Error
        })
    }
}
