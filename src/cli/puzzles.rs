//! Applies a verb to each of some puzzles, and prints the results.

use std::collections::HashSet;
use std::fmt;
use std::io::{IsTerminal, stdout};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::cli::args::{Format, Job};
use crate::cli::diagnostic::{self, Document};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::input::Input;
use crate::cli::output::{Output, make_folder};
use crate::cli::picture;
use crate::cli::progress::Progress;
use crate::{Monitor, Reply, Runner, Source, Status, Verb};

pub fn run(mut job: Job, monitor: &Monitor) -> Result<Exit> {
    if job.request.verb == Verb::Draw {
        let format = picture::format(&job, folder(&job).is_some())?;
        job.request = job.request.option("format", format);
    } else if job.request.verb == Verb::Play && job.format != Format::Json {
        job.request = job.request.option("format", "text");
    }
    job.request.answer = job.answer.as_ref().map(|it| it.load(Source::Answer)).transpose()?;
    job.request.work = job.request.answer.clone().filter(|_| job.request.verb != Verb::Draw);
    let (job, read) = (&job, [&job.inputs[..], job.answer.as_slice()].concat());
    let mut exit = Exit::Yes;
    for (number, (input, path)) in job.inputs.iter().zip(destinations(job)?).enumerate() {
        let mut out = Output::open(path.as_deref(), &read)?;
        if job.inputs.len() > 1 && path.is_none() && job.format == Format::Plain {
            out.line(&format!("{}==> {} <==", if number > 0 { "\n" } else { "" }, input.label()))?;
            out.flush()?;
        }
        let reply = run_one(job, input, out, monitor)?;
        exit = exit.max(reply.status.into());
        // A bad option is as bad for the next puzzle.
        if monitor.is_cancelled() || reply.error.is_some_and(|it| it.source == Source::Option) {
            break;
        }
    }
    Ok(exit)
}

/// The output, if it is meant as a folder.
fn folder(job: &Job) -> Option<&PathBuf> {
    let is_folder = |path: &&PathBuf| {
        job.inputs.len() > 1
            || path.is_dir()
            || path.to_string_lossy().ends_with(['/', MAIN_SEPARATOR])
    };
    job.output.as_ref().filter(is_folder)
}

/// How the name of a result's file ends.
fn ending(job: &Job) -> &str {
    let option = |name| job.request.options.get(name).and_then(|it| it.as_str());
    match job.request.verb {
        _ if job.format == Format::Json => "json",
        Verb::Draw => {
            option("format").filter(|it| ["svg", "png", "pdf"].contains(it)).unwrap_or("txt")
        }
        Verb::Export => {
            option("to").filter(|it| it.chars().all(char::is_alphabetic)).unwrap_or("export")
        }
        _ => "answer",
    }
}

/// The file for each puzzle's result, or `None` for standard output. Makes the folder, if one is meant.
fn destinations(job: &Job) -> Result<Vec<Option<PathBuf>>> {
    let Some(folder) = folder(job) else {
        return Ok(vec![job.output.clone(); job.inputs.len()]);
    };
    let (mut paths, mut taken) = (vec![], HashSet::new());
    for input in &job.inputs {
        let mut name =
            input.path().and_then(Path::file_name).map_or(input.name().into(), ToOwned::to_owned);
        name.push(format!(".{}", ending(job)));
        let path = folder.join(name);
        if !taken.insert(path.clone()) {
            let message = format!("two puzzles would both be written to {}", path.display());
            return Err(Failure::usage(message, "rename one, or solve them in separate runs"));
        }
        paths.push(Some(path));
    }
    make_folder(folder)?;
    Ok(paths)
}

fn run_one(job: &Job, input: &Input, out: Output, monitor: &Monitor) -> Result<Reply> {
    let (label, mut request) = (input.label(), job.request.clone());
    let mut stream = Stream { out, failure: None, has_begun: false, progress: None };
    let mut reply = match input.read(Source::Puzzle) {
        Ok(text) => {
            request.puzzle = Some(text);
            stream.progress = Progress::start(&label, monitor);
            let mut runner = Runner::new().monitor(monitor.clone());
            match job.format {
                Format::Json => runner.run(&request),
                _ => runner.stream(&request, &mut stream),
            }
        }
        Err(error) => error.into(),
    };
    let Stream { mut out, failure, has_begun, progress } = stream;
    drop(progress);
    failure.map_or(Ok(()), Err)?;

    if job.format == Format::Json {
        reply.id = (job.inputs.len() > 1).then(|| input.name().into());
        out.json(&reply)?;
        out.finish()?;
    } else if let Some(error) = &reply.error {
        let action = Input::Inline(String::new());
        let (input, text) = match &job.answer {
            Some(answer) if error.source == Source::Answer => (answer, &request.answer),
            _ if error.source == Source::Action => (&action, &request.action),
            _ => (input, &request.puzzle),
        };
        job.kind.show(error, Document { name: &input.label(), text: text.as_deref() });
    } else {
        if reply.status != Status::Unknown {
            match &reply.picture {
                Some(drawn) if request.verb == Verb::Play => {
                    out.line(reply.work.as_deref().or(reply.puzzle.as_deref()).unwrap_or_default())
                        .and(out.flush())?;
                    drawn.lines().for_each(diagnostic::note);
                    reply.summary = standing(&reply);
                }
                Some(drawn) => picture::write(&request, drawn, &mut out)?,
                None if request.verb == Verb::Audit => {
                    out.line(&std::mem::take(&mut reply.summary))?
                }
                None => print_result(&reply, &mut out)?,
            }
            out.finish()?;
        } else if has_begun && job.output.is_none() {
            out.line("")?;
            out.flush()?;
        }
        // Beside the result on a terminal, the summary needs no name.
        let is_named = job.inputs.len() > 1 && (job.output.is_some() || !stdout().is_terminal());
        match reply.summary.as_str() {
            "" => {}
            summary
                if stdout().is_terminal()
                    && job.output.is_none()
                    && reply.picture.as_ref().is_some_and(|it| it.contains(summary)) => {}
            summary if is_named => diagnostic::note(&format!("{label}: {summary}")),
            summary => diagnostic::note(summary),
        }
    }
    Ok(reply)
}

/// How a game stands, with the first of its legal actions.
fn standing(reply: &Reply) -> String {
    const SHOWN: usize = 8;
    let actions = reply.actions.as_deref().unwrap_or_default();
    let mut listed: Vec<String> =
        actions.iter().take(SHOWN).map(|it| it.replace('\n', " + ")).collect();
    listed.extend((actions.len() > SHOWN).then(|| format!("{} more", actions.len() - SHOWN)));
    let next =
        if actions.is_empty() { String::new() } else { format!("next: {}", listed.join(" | ")) };
    let parts = [reply.status.to_string(), reply.summary.clone(), next];
    parts.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("; ")
}

/// Prints what has not been streamed already, and the last line end.
fn print_result(reply: &Reply, out: &mut Output) -> Result<()> {
    if let Some(steps) = &reply.steps {
        let number =
            |at: usize| if steps.len() > 1 { format!("{}. ", at + 1) } else { String::new() };
        return steps
            .iter()
            .enumerate()
            .try_for_each(|(at, step)| out.line(&(number(at) + &step.text)));
    }
    match (&reply.answers, &reply.count) {
        _ if reply.status == Status::Unsolvable => out.line("no solution"),
        (Some(answers), _) => {
            let gap = if answers.iter().any(|answer| answer.contains('\n')) { "\n" } else { "" };
            answers.iter().enumerate().try_for_each(|(number, answer)| {
                out.write(if number > 0 { gap } else { "" })?;
                out.line(answer)
            })
        }
        (None, Some(count)) => out.line(&count.to_string()),
        (None, None) => {
            out.line(reply.answer.as_deref().or(reply.text.as_deref()).unwrap_or_default())
        }
    }
}

/// Passes a long answer on as the library makes it.
struct Stream {
    out: Output,
    failure: Option<Failure>,
    has_begun: bool,
    progress: Option<Progress>,
}

impl fmt::Write for Stream {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.progress.take_if(|_| stdout().is_terminal());
        }
        self.out.write(piece).map_err(|failure| {
            self.failure = Some(failure);
            fmt::Error
        })
    }
}
