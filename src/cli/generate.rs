//! Makes many puzzles on all cores, and writes them as text, files, JSON Lines or a book.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressFinish};

use crate::book::Book;
use crate::cli::args::{Format, Job, extension};
use crate::cli::diagnostic;
use crate::cli::exit::{Exit, Result};
use crate::cli::output::{Output, make_folder};
use crate::cli::progress::Progress;
use crate::protocol::{Options, Stop, caveat};
use crate::{Monitor, Reply, Request, Runner, Status, Verb};

/// After this many repeats in a row, and five for each puzzle so far, there are taken to be no more.
const PATIENCE: usize = 100;

const SEEDS_PER_THREAD: usize = 32;

/// How the puzzles are written.
#[derive(Clone, Copy, PartialEq)]
enum Layout<'j> {
    Book,
    JsonLines,
    /// A file for each puzzle, and one for its answer.
    Folder(&'j Path),
    /// Each under a header, which has its summary.
    Collection,
    Alone,
}

impl<'j> Layout<'j> {
    fn of(job: &'j Job, count: usize) -> Self {
        let path = job.output.as_deref();
        let ending = path.map(extension).unwrap_or_default();
        let is_folder = |path: &Path| path.is_dir() || path.to_string_lossy().ends_with('/');
        if ending == "pdf" {
            Self::Book
        } else if ending == "jsonl" || job.format == Format::Json {
            Self::JsonLines
        } else if let Some(path) = path
            && (count > 1 || is_folder(path))
        {
            Self::Folder(path)
        } else if count > 1 {
            Self::Collection
        } else {
            Self::Alone
        }
    }

    fn shows_summaries(self) -> bool {
        !matches!(self, Self::Book | Self::Folder(_))
    }
}

pub fn run(job: &Job, count: usize, threads: usize, monitor: &Monitor) -> Result<Exit> {
    let layout = Layout::of(job, count);
    let mut out = match layout {
        Layout::Folder(_) => Output::stdout(),
        _ => Output::open(job.output.as_deref(), &[])?,
    };
    let mut pages = vec![];
    let mut made = 0;
    let failure = each(job, count, threads, monitor, |reply| {
        made += 1;
        if made == 1
            && !layout.shows_summaries()
            && let Some(caveat) = caveat(&reply.assumes)
        {
            diagnostic::note(&caveat);
        }
        let puzzle = reply.puzzle.as_deref().unwrap_or_default();
        match layout {
            Layout::Book => pages.push(reply.clone()),
            Layout::JsonLines => out.json(reply)?,
            Layout::Folder(folder) => write_files(reply, folder)?,
            Layout::Collection => {
                let gap = if made > 1 { "\n" } else { "" };
                out.line(&format!("{gap}==> {} <==\n{puzzle}", reply.summary))?;
            }
            Layout::Alone => {
                out.line(puzzle)?;
                out.flush()?;
                diagnostic::note(&reply.summary);
            }
        }
        Ok(())
    })?;
    if layout == Layout::Book && made > 0 {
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
    Ok(match failure {
        Some(reply) => reply.status.into(),
        None if made < count => Exit::No,
        None => Exit::Yes,
    })
}

fn write_files(made: &Reply, folder: &Path) -> Result<()> {
    make_folder(folder)?;
    let seed = made.seed.unwrap_or(0);
    for (ending, text) in [("txt", &made.puzzle), ("answer", &made.answer)] {
        let file = Output::open(Some(&folder.join(format!("seed-{seed}.{ending}"))), &[])?;
        file.whole(format!("{}\n", text.as_deref().unwrap_or_default()))?;
    }
    Ok(())
}

fn book_of(job: &Job, made: Vec<Reply>, monitor: &Monitor) -> Result<Vec<u8>> {
    let kind = job.kind.kind;
    let name = Path::new(&job.kind.name).file_stem().unwrap_or_default().to_string_lossy();
    let options = Options::validate(&job.request.options, kind.options(Verb::Generate), "a book");
    let book = Book::of_one_kind(kind, &name, &options.map_err(Stop::into_error)?, made);
    // A run that was interrupted still gives the puzzles that it has.
    let monitor = if monitor.is_cancelled() { &Monitor::default() } else { monitor };
    let (file, _pages) = super::book::print(&book, monitor)?;
    Ok(file)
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
    let bar = if count > 1 { ProgressBar::new(count as u64) } else { ProgressBar::hidden() };
    let bar = bar.with_finish(ProgressFinish::AndClear);
    let mut seen = HashSet::new();
    let mut repeats = 0;
    let mut replies = {
        let _progress = Progress::start(&job.kind.name, monitor);
        vec![Runner::new().monitor(monitor.clone()).run(&job.request)]
    };
    loop {
        let next_seed = replies.last().and_then(|it| it.seed).unwrap_or(0).wrapping_add(1);
        for reply in replies {
            if reply.status != Status::Generated {
                return Ok(Some(reply));
            }
            if seen.insert(reply.puzzle.clone()) {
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
        let seeds = (count - seen.len()).clamp(threads, threads * SEEDS_PER_THREAD);
        replies = run_seeds(&job.request, next_seed, seeds, threads, monitor, &bar);
    }
}

/// The replies for so many seeds from `first_seed` on, in order.
fn run_seeds(
    request: &Request,
    first_seed: u64,
    seeds: usize,
    threads: usize,
    monitor: &Monitor,
    bar: &ProgressBar,
) -> Vec<Reply> {
    let offsets = Mutex::new(0..seeds as u64);
    let next_offset = || offsets.lock().ok()?.next();
    let work = || {
        let mut runner = Runner::new().monitor(monitor.clone());
        let mut done = vec![];
        while let Some(offset) = next_offset() {
            let seeded = request.clone().option("seed", first_seed.wrapping_add(offset));
            done.push((offset, runner.run(&seeded)));
            bar.inc(1);
        }
        done
    };
    let mut done: Vec<(u64, Reply)> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|it| it.join().expect("a runner does not panic")).collect()
    });
    done.sort_by_key(|(offset, _)| *offset);
    done.into_iter().map(|(_, reply)| reply).collect()
}
