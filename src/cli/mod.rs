//! The `quandary` command: arguments, files and terminals around the library's one request.

mod args;
mod batch;
mod catalogue;
mod course;
mod dataset;
mod diagnostic;
mod exit;
mod generate;
mod grade;
mod input;
mod interrupt;
mod kind;
mod output;
mod picture;
mod progress;
mod puzzles;
mod serve;
mod sheet;
mod wire;

use std::ffi::OsString;

use args::Invocation;
pub use dataset::{Destination, Report, store};
use exit::{Exit, Failure};

/// Runs a command line, whose first word is the program's name, and gives its exit status. It takes
/// over Ctrl-C, and may end the process.
pub fn main(words: Vec<OsString>) -> u8 {
    let invocation = args::parse(&words);
    let monitor = interrupt::watch();
    let outcome = invocation.and_then(|invocation| match invocation {
        Invocation::Puzzles(job) => puzzles::run(job, &monitor),
        Invocation::Generate { job, count, threads } => {
            generate::run(&job, count, threads, &monitor)
        }
        Invocation::Grade(job) => grade::run(&job, &monitor),
        Invocation::Serve(matches) => serve::run(&matches, &monitor),
        Invocation::Dataset(matches) => dataset::run(&matches, &monitor),
        Invocation::Score(matches) => dataset::score(&matches, &monitor),
        Invocation::Kinds(matches) => catalogue::run(&matches),
        Invocation::Course(matches) => course::run(&matches, &monitor),
        Invocation::Batch(settings) => batch::run(&settings, &monitor),
    });
    let exit = outcome.unwrap_or_else(Failure::report);
    (if monitor.is_cancelled() { Exit::Interrupted } else { exit }) as u8
}
