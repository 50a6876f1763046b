//! The `quandary` command: arguments, files and terminals around the library's one request.

mod args;
mod batch;
mod catalogue;
mod course;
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
mod sheet;

use std::process::ExitCode;

use args::Invocation;
use exit::{Exit, Failure};

/// It serves CaDiCaL too, which spends a quarter of a small solve in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let invocation = args::parse();
    let monitor = interrupt::watch();
    let outcome = invocation.and_then(|invocation| match invocation {
        Invocation::Puzzles(job) => puzzles::run(job, &monitor),
        Invocation::Generate { job, count, threads } => {
            generate::run(&job, count, threads, &monitor)
        }
        Invocation::Grade(job) => grade::run(&job, &monitor),
        Invocation::Kinds(matches) => catalogue::run(&matches),
        Invocation::Course(matches) => course::run(&matches, &monitor),
        Invocation::Batch(settings) => batch::run(&settings, &monitor),
    });
    let exit = outcome.unwrap_or_else(Failure::report);
    ExitCode::from(if monitor.is_cancelled() { Exit::Interrupted } else { exit } as u8)
}
