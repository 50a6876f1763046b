//! Checks answers to one puzzle, and prints a row for each.

use crate::cli::args::{Format, Job};
use crate::cli::diagnostic::{self, Document};
use crate::cli::exit::{Exit, Result};
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::sheet;
use crate::{Integer, Monitor, Reply, Runner, Source, Status};

const CSV_HEADER: [&str; 5] = ["answer", "status", "cost", "best_cost", "reason"];

pub fn run(job: &Job, monitor: &Monitor) -> Result<Exit> {
    let (puzzle, answers) = job.inputs.split_first().expect("the grammar asks for a puzzle");
    let mut out = Output::open(job.output.as_deref(), &job.inputs)?;
    let mut request = job.request.clone();
    let puzzle_read = puzzle.read(Source::Puzzle).map(|text| request.puzzle = Some(text));
    let mut runner = Runner::new().monitor(monitor.clone());
    let width = answers.iter().map(|answer| answer.label().chars().count()).max().unwrap_or(0);

    let (mut exit, mut correct) = (Exit::Yes, 0);
    for (number, answer) in answers.iter().enumerate() {
        let label = answer.label();
        request.answer = None;
        let mut reply = match puzzle_read.clone().and_then(|()| answer.read(Source::Answer)) {
            Ok(text) => {
                request.answer = Some(text);
                let _progress = Progress::start(&label, monitor);
                runner.run(&request)
            }
            Err(error) => error.into(),
        };
        if monitor.is_cancelled() {
            return Ok(Exit::Interrupted);
        }
        // A fault in the puzzle or an option is no verdict on any answer.
        let shared_fault = reply.error.as_ref().filter(|error| error.source != Source::Answer);
        match (shared_fault, job.format) {
            (Some(_), Format::Json) => {
                return out.json(&reply).and(out.finish()).map(|()| Exit::BadInput);
            }
            (Some(error), _) => {
                job.kind.show(
                    error,
                    Document { name: &puzzle.label(), text: request.puzzle.as_deref() },
                );
                return Ok(Exit::BadInput);
            }
            (None, Format::Json) => {
                reply.id = (answers.len() > 1).then(|| answer.name().into());
                out.json(&reply)?;
            }
            (None, Format::Csv) => {
                out.write(&if number == 0 { sheet::line(CSV_HEADER) } else { String::new() })?;
                out.write(&csv_row(&answer.name(), &reply))?;
            }
            (None, Format::Plain) if answers.len() > 1 => {
                out.line(&format!("{label:width$}  {:9}  {}", reply.status, detail(&reply)))?;
            }
            (None, Format::Plain) => {
                print_alone(
                    &reply,
                    Document { name: &label, text: request.answer.as_deref() },
                    &mut out,
                )?;
            }
        }
        out.flush()?;
        exit = exit.max(reply.status.into());
        correct += usize::from(reply.status == Status::Correct);
    }
    out.finish()?;
    if answers.len() > 1 && job.format != Format::Json {
        diagnostic::note(&format!("{correct} of {} correct", answers.len()));
    }
    Ok(exit)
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
    reply
        .reasons
        .iter()
        .flatten()
        .skip(1)
        .try_for_each(|it| out.line(&format!("  also: {}", it.text)))
}

fn csv_row(name: &str, reply: &Reply) -> String {
    let [cost, best] = [&reply.cost, &reply.best_cost]
        .map(|it| it.as_ref().map(Integer::to_string).unwrap_or_default());
    let is_plainly_correct = reply.status == Status::Correct && reply.assumes.is_empty();
    let reason = if is_plainly_correct { String::new() } else { detail(reply) };
    sheet::line([name, &reply.status.to_string(), &cost, &best, &reason])
}
