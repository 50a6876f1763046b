//! Makes many puzzles on all cores, and writes them as text, files, JSON Lines or a book.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;

use indicatif::ProgressBar;

use crate::book::Book;
use crate::cli::args::{Format, Job, extension};
use crate::cli::diagnostic;
use crate::cli::exit::{Exit, Result};
use crate::cli::output::{Output, make_folder};
use crate::protocol::{Options, Stop, caveat};
use crate::{Monitor, Reply, Runner, Status, Verb};

/// After this many repeats in a row, and five for each puzzle so far, there are taken to be no more.
const PATIENCE: usize = 100;

const SEEDS_PER_THREAD: usize = 32;

pub fn run(job: &Job, count: usize, threads: usize, monitor: &Monitor) -> Result<Exit> {
    let path = job.output.as_deref();
    let is_book = path.is_some_and(|it| extension(it) == "pdf");
    let is_json = job.format == Format::Json || path.is_some_and(|it| extension(it) == "jsonl");
    let folder = path.filter(|it| {
        !is_book && !is_json && (count > 1 || it.is_dir() || it.to_string_lossy().ends_with('/'))
    });
    let mut out = Output::open(path.filter(|_| folder.is_none()), &[])?;
    let mut pages = vec![];
    let mut made = 0;
    let failure = each(job, count, threads, monitor, |reply| {
        made += 1;
        if made == 1 && (is_book || folder.is_some()) {
            caveat(&reply.assumes).iter().for_each(|it| diagnostic::note(it));
        }
        let [puzzle, answer] = [&reply.puzzle, &reply.answer]
            .map(|it| format!("{}\n", it.as_deref().unwrap_or_default()));

        if is_book {
            pages.push(reply.clone());
        } else if is_json {
            out.json(reply)?;
        } else if let Some(folder) = folder {
            make_folder(folder)?;
            let name = format!("seed-{}", reply.seed.unwrap_or(0));
            Output::open(Some(&folder.join(format!("{name}.txt"))), &[])?.whole(&puzzle)?;
            Output::open(Some(&folder.join(format!("{name}.answer"))), &[])?.whole(&answer)?;
        } else if count > 1 {
            out.write(&format!(
                "{}==> {} <==\n{puzzle}",
                if made > 1 { "\n" } else { "" },
                reply.summary
            ))?;
        } else {
            out.write(&puzzle).and(out.flush())?;
            diagnostic::note(&reply.summary);
        }
        Ok(())
    })?;
    if is_book && made > 0 {
        out.bytes(&book_of(job, pages, monitor)?)?;
    }
    match &failure {
        Some(reply) if job.format == Format::Json => out.json(reply)?,
        Some(Reply { error: Some(error), .. }) => job.kind.show(error, job.option_file(error)),
        Some(reply) => diagnostic::note(&reply.summary),
        None => {}
    }
    if made > 0 || job.format == Format::Json {
        out.finish()?;
    }
    if made > 0 && made < count {
        let why = if failure.is_some() {
            ""
        } else {
            ": new seeds give only repeats, so there seem to be no more"
        };
        diagnostic::note(&format!("made {made} of {count}{why}"));
    }
    Ok(failure.map_or(if made < count { Exit::No } else { Exit::Yes }, |reply| reply.status.into()))
}

fn book_of(job: &Job, made: Vec<Reply>, monitor: &Monitor) -> Result<Vec<u8>> {
    let kind = job.kind.kind;
    let name = Path::new(&job.kind.name).file_stem().unwrap_or_default().to_string_lossy();
    let options = Options::validate(&job.request.options, kind.options(Verb::Generate), "a book");
    let book = Book::of_one_kind(kind, &name, &options.map_err(Stop::into_error)?, made);
    // A run that was interrupted still gives the puzzles that it has.
    let monitor = if monitor.is_cancelled() { &Monitor::default() } else { monitor };
    Ok(super::book::print(&book, monitor)?.0)
}

/// Passes on puzzles that differ, in the order of their seeds, which count up. Gives the reply that
/// ended that early, if one did.
fn each(
    job: &Job,
    count: usize,
    threads: usize,
    monitor: &Monitor,
    mut take: impl FnMut(&Reply) -> Result<()>,
) -> Result<Option<Reply>> {
    let runner = || Runner::new().monitor(monitor.clone());
    let bar = if count > 1 { ProgressBar::new(count as u64) } else { ProgressBar::hidden() }
        .with_finish(indicatif::ProgressFinish::AndClear);
    let mut seen = HashSet::new();
    let mut repeats = 0;
    let mut replies = {
        let _progress = crate::cli::progress::Progress::start(&job.kind.name, monitor);
        vec![runner().run(&job.request)]
    };
    loop {
        let next_seed = replies.last().and_then(|it| it.seed).unwrap_or(0).wrapping_add(1);
        for reply in replies {
            if reply.status != Status::Generated {
                return Ok(Some(reply));
            } else if seen.insert(reply.puzzle.clone()) {
                repeats = 0;
                bar.suspend(|| take(&reply))?;
            } else {
                repeats += 1;
            }
            if seen.len() == count || repeats > PATIENCE + 5 * seen.len() {
                return Ok(None);
            }
        }
        bar.set_position(seen.len() as u64);
        let seeds =
            Mutex::new(0..(count - seen.len()).clamp(threads, threads * SEEDS_PER_THREAD) as u64);
        let work = || {
            let mut runner = runner();
            let next = || seeds.lock().ok()?.next();
            let make = |offset| {
                (
                    offset,
                    runner.run(&job.request.clone().option("seed", next_seed.wrapping_add(offset))),
                )
            };
            std::iter::from_fn(next).map(make).inspect(|_| bar.inc(1)).collect::<Vec<_>>()
        };
        let mut done: Vec<(u64, Reply)> = std::thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            workers.into_iter().flat_map(|it| it.join().expect("a runner does not panic")).collect()
        });
        done.sort_by_key(|(offset, _)| *offset);
        replies = done.into_iter().map(|(_, reply)| reply).collect();
    }
}
