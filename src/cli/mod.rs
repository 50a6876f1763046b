//! The `quandary` command: arguments, files and terminals around the library's one request.

mod args;
mod batch;
mod book;
mod catalogue;
mod collection;
mod course;
mod dataset;
mod destination;
mod diagnostic;
mod exit;
mod gallery;
mod generate;
mod grade;
mod input;
mod interrupt;
mod kind;
mod manual;
mod output;
mod picture;
mod progress;
mod puzzles;
mod serve;
mod sheet;
mod wire;

use std::ffi::OsString;

use clap::{ArgMatches, Command};

use crate::{Monitor, Verb};
use args::Flags;
pub use dataset::{Destination, Report, store};
use exit::{Exit, Failure, Result};
use kind::Named;

const EXAMPLES: &str = "\
Examples:
  quandary kinds --brief
  quandary solve yin-yang board.txt
  quandary check paganitzu maze.map handed-in/*.txt --best

Exit status: 0 yes, 1 no (unsolvable, wrong, malformed, ambiguous), 2 bad input, 3 a limit was met.";

/// A command that is not a verb: its grammar, and what runs it.
type Tool = (fn() -> Command, fn(&ArgMatches, &Monitor) -> Result<Exit>);

const TOOLS: [Tool; 9] = [
    (catalogue::command, catalogue::run),
    (batch::command, batch::run),
    (serve::command, serve::run),
    (book::command, book::run),
    (dataset::command, dataset::run),
    (dataset::score_command, dataset::score),
    (course::command, course::run),
    (manual::completions_command, manual::completions),
    (manual::man_command, manual::man),
];

/// Runs a command line, whose first word is the program's name, and gives its exit status. It takes
/// over Ctrl-C, and ends the process for `--help` and for arguments that do not fit the grammar.
pub fn main(words: Vec<OsString>) -> u8 {
    let monitor = interrupt::watch();
    let exit = run(&words, &monitor).unwrap_or_else(Failure::report);
    if monitor.is_cancelled() { Exit::Interrupted as u8 } else { exit as u8 }
}

fn command(flags: Flags<'_>) -> Command {
    Command::new("quandary")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Solves puzzles with proof, checks answers, explains the steps, and makes new ones")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .max_term_width(100)
        .subcommands(Verb::ALL.iter().map(|&verb| args::verb_command(verb, flags)))
        .subcommands(TOOLS.map(|(grammar, _)| grammar()))
        .after_help(EXAMPLES)
}

fn run(words: &[OsString], monitor: &Monitor) -> Result<Exit> {
    // A verb's flags depend on the kind, so that is picked out before the arguments are parsed.
    let verb = words.get(1).and_then(|word| Verb::named(word.to_str()?));
    let mut words = words.to_vec();
    let kind = if verb.is_some() { Named::among(&mut words)? } else { None };
    let wants_help = words.get(1).is_some_and(|word| word == "help");
    let flags = match &kind {
        Some(kind) => Flags::Of(kind),
        None if verb.is_some() || wants_help => Flags::OfAll,
        None => Flags::Unused,
    };
    let matches = command(flags).get_matches_from(words);
    let (name, matches) = matches.subcommand().expect("a subcommand is required");
    let Some(verb) = verb else {
        let tool = TOOLS.iter().find(|(grammar, _)| grammar().get_name() == name);
        let (_, run_tool) = tool.expect("it is a verb or a tool");
        return run_tool(matches, monitor);
    };
    let job = args::job(verb, kind, matches)?;
    match verb {
        Verb::Check => grade::run(&job, monitor),
        Verb::Generate => generate::run(
            &job,
            args::value::<u32>(matches, "count") as usize,
            args::jobs(matches),
            monitor,
        ),
        _ => puzzles::run(job, monitor),
    }
}
