//! Checks answers to one puzzle, or to each of a file of many, and prints a row for each.

use std::time::Instant;

use crate::cli::args::{Format, Job};
use crate::cli::diagnostic::{self, Document};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::{collection, sheet};
use crate::runner::{Excerpts, Outlet};
use crate::{Error, Integer, Monitor, Reply, Runner, Source, Status};

const CSV_HEADER: [&str; 5] = ["answer", "status", "cost", "best_cost", "reason"];

pub fn run(job: &Job, monitor: &Monitor) -> Result<Exit> {
    let (input, answers) = job.inputs.split_first().expect("the grammar asks for a puzzle");
    let out = Output::open(job.output.as_deref(), &job.inputs)?;
    let text = input.read(Source::Puzzle);
    let started = Instant::now();
    let puzzles = collection::puzzles(job, &text);
    let time_to_split = started.elapsed();
    let longest = answers.iter().map(|answer| answer.label().chars().count()).max().unwrap_or(0);
    let numbering = collection::name(String::new(), puzzles.as_ref().map(Vec::len)).len();
    let mut table = Table {
        job,
        puzzle: Document { name: &input.label(), text: text.as_deref().ok() },
        out,
        width: longest + numbering,
        is_many: answers.len() > 1 || puzzles.is_some(),
        rows: 0,
        correct: 0,
        exit: Exit::Yes,
    };
    let mut request = job.request.clone();
    if puzzles.is_none() {
        request.puzzle = text.clone().ok();
    }
    let mut runner = Runner::new().monitor(monitor.clone());
    if puzzles.is_none() {
        runner.charge_next(time_to_split);
    }
    let mut judge = |request: &_, excerpts: Option<Excerpts<'_>>, answer: &Input| {
        let _progress = Progress::start(&answer.label(), monitor);
        let reply = runner.reply(request, excerpts, Outlet::Reply);
        if monitor.is_cancelled() { Err(Failure::Reported(Exit::Interrupted)) } else { Ok(reply) }
    };
    for answer in answers {
        let read = text.as_ref().map_err(Error::clone).and_then(|_| answer.read(Source::Answer));
        let row = Row { answer, text: read.as_deref().ok(), number: None };
        let text = match &read {
            Ok(text) => text,
            Err(error) => {
                table.add(row, error.clone().into())?;
                continue;
            }
        };
        let Some(puzzles) = &puzzles else {
            request.answer = Some(text.clone());
            table.add(row, judge(&request, None, answer)?)?;
            continue;
        };
        match collection::answers(input, puzzles.len(), answer, text) {
            Err(error) => table.add(row, error.into())?,
            Ok(texts) => {
                for (number, text) in texts {
                    let excerpts = Excerpts { puzzle: puzzles[number - 1], answer: Some(text) };
                    request.kind = job.kind.for_puzzle(excerpts.puzzle.as_str()).name().into();
                    let reply = judge(&request, Some(excerpts), answer)?;
                    table.add(Row { number: Some(number), ..row }, reply)?;
                }
            }
        }
    }
    table.finish()
}

/// An answer that has been judged.
#[derive(Clone, Copy)]
struct Row<'a> {
    answer: &'a Input,
    text: Option<&'a str>,
    /// Which puzzle of many it is to.
    number: Option<usize>,
}

struct Table<'a> {
    job: &'a Job,
    puzzle: Document<'a>,
    out: Output,
    /// Of the column of names.
    width: usize,
    is_many: bool,
    rows: usize,
    correct: usize,
    exit: Exit,
}

impl Table<'_> {
    fn add(&mut self, row: Row<'_>, mut reply: Reply) -> Result<()> {
        // A fault in the only puzzle, or in an option, is no verdict on any answer.
        let is_shared = |error: &&Error| match error.source {
            Source::Answer => false,
            Source::Puzzle => row.number.is_none(),
            _ => true,
        };
        if let Some(error) = reply.error.as_ref().filter(is_shared) {
            if self.job.format == Format::Json {
                self.out.json(&reply)?;
                std::mem::replace(&mut self.out, Output::stdout()).finish()?;
            } else {
                self.job.kind.show(error, self.puzzle);
            }
            return Err(Failure::Reported(Exit::BadInput));
        }
        match self.job.format {
            Format::Json => {
                reply.id =
                    self.is_many.then(|| collection::name(row.answer.name(), row.number).into());
                self.out.json(&reply)?;
            }
            Format::Csv => {
                if self.rows == 0 {
                    self.out.write(&sheet::line(CSV_HEADER))?;
                }
                self.out
                    .write(&csv_row(&collection::name(row.answer.name(), row.number), &reply))?;
            }
            Format::Plain if self.is_many => {
                let label = collection::name(row.answer.label(), row.number);
                let width = self.width;
                self.out.line(&format!(
                    "{label:width$}  {:9}  {}",
                    reply.status,
                    detail(&reply)
                ))?;
            }
            Format::Plain => {
                let answer = Document { name: &row.answer.label(), text: row.text };
                print_alone(&reply, answer, &mut self.out)?;
            }
        }
        self.rows += 1;
        self.correct += usize::from(reply.status == Status::Correct);
        self.exit = self.exit.max(reply.status.into());
        self.out.flush()
    }

    fn finish(self) -> Result<Exit> {
        self.out.finish()?;
        if self.is_many && self.job.format != Format::Json {
            diagnostic::note(&format!("{} of {} correct", self.correct, self.rows));
        }
        Ok(self.exit)
    }
}

fn detail(reply: &Reply) -> String {
    reply.error.as_ref().map_or_else(|| reply.summary.clone(), ToString::to_string)
}

/// A lone answer gets every reason, or the line that could not be read.
fn print_alone(reply: &Reply, answer: Document<'_>, out: &mut Output) -> Result<()> {
    if let Some(error) = &reply.error {
        out.line(&format!("{}: {}", reply.status, error.message))?;
        out.flush()?;
        diagnostic::show(error, Some(answer));
        return Ok(());
    }
    out.line(&format!("{}: {}", reply.status, reply.summary))?;
    for further in reply.reasons.iter().flatten().skip(1) {
        out.line(&format!("  also: {}", further.text))?;
    }
    Ok(())
}

fn csv_row(name: &str, reply: &Reply) -> String {
    let cell = |it: &Option<Integer>| it.as_ref().map(Integer::to_string).unwrap_or_default();
    let cost = cell(&reply.cost);
    let best = cell(&reply.best_cost);
    let is_plainly_correct = reply.status == Status::Correct && reply.assumes.is_empty();
    let reason = if is_plainly_correct { String::new() } else { detail(reply) };
    sheet::line([name, &reply.status.to_string(), &cost, &best, &reason])
}
