//! The `course compare` command.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::course::{Comparison, FileComparison};
use clap::{Arg, ArgMatches, Command};
use indicatif::{ProgressBar, ProgressStyle};

use super::{file, path, seconds, time_limit};
use crate::budget::Budget;
use crate::cli::args::{extension, flag, typed_value};
use crate::cli::diagnostic::Document;
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::input::Input;
use crate::cli::kind::Named;
use crate::cli::output::Output;
use crate::cli::{diagnostic, sheet};
use crate::protocol::Stop;
use crate::{Family, Monitor, OptionSpec, OptionType, Source};

const MOST_SNAKE_COUNTS: u64 = 50;

pub fn command() -> Command {
    let snakes = Arg::new("snakes").long("snakes").value_name("1..N").value_parser(range);
    Command::new("compare")
        .about("Run every heuristic on every maze, or on a rule file's puzzles, and write a report")
        .arg(file("MAZE", "Paganitzu mazes; or a .rules file of moves, or a shipped one's name, and then its puzzles").num_args(1..))
        .arg(file("REPORT", "A .pdf, .html or .csv file").short('o').long("output"))
        .arg(snakes.help("The numbers of snakes to place; a maze without Al is solved with each"))
        .arg(flag(&set_option()))
        .arg(
            time_limit()
                .default_value("10")
                .help("Give up on a search after this many seconds; 0 for no limit"),
        )
        .after_help("Examples:\n  quandary course compare examples/course/*.map -o report.pdf\n  \
         quandary course compare examples/rules/estimates.rules examples/sliding/*.txt -o report.pdf")
}

fn set_option() -> OptionSpec {
    let help = "Sets a `given` of the rule file".into();
    OptionSpec {
        name: "set".into(),
        help,
        values: OptionType::Settings,
        default: Default::default(),
        required: false,
    }
}

fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (low.trim().parse::<u64>(), high.trim().parse::<u64>()) {
        (Ok(low), Ok(high)) if low <= high && high - low < MOST_SNAKE_COUNTS => Ok(low..=high),
        _ => Err(format!(
            "expected a number, or a range such as 1..3 of at most {MOST_SNAKE_COUNTS}"
        )),
    }
}

#[derive(Clone, Copy)]
enum Format {
    Pdf,
    Html,
    Csv,
}

pub fn run(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    let target = path(matches, "REPORT");
    let format = match extension(target).as_str() {
        "pdf" => Format::Pdf,
        "html" | "htm" => Format::Html,
        "csv" => Format::Csv,
        _ => {
            return Err(Failure::usage(
                "the report's format is not known",
                "end its name in .pdf, .html or .csv",
            ));
        }
    };
    let paths: Vec<&PathBuf> = matches.get_many("MAZE").into_iter().flatten().collect();
    let inputs: Vec<Input> = paths.iter().map(|&path| Input::File(path.clone())).collect();
    let mut out = Output::open(Some(target), &inputs)?;
    let (first, puzzles) = paths.split_first().expect("the grammar asks for one");
    let word = first.to_string_lossy();
    let names_kind = Named::is_meant_by(&word) && (!first.is_file() || extension(first) == "rules");
    let report = if names_kind {
        of_rule_file(&Named::load(&word)?, puzzles, format, matches, monitor)?
    } else {
        of_mazes(&paths, format, matches, monitor)?
    };
    out.bytes(&report)?;
    out.finish()?;
    diagnostic::note(&format!("wrote {}", target.display()));
    Ok(Exit::Yes)
}

/// A file's own name, unless another of `paths` has that too.
fn label(path: &Path, paths: &[&PathBuf]) -> String {
    let is_alone = paths.iter().filter(|other| other.file_name() == path.file_name()).count() == 1;
    match path.file_name() {
        Some(name) if is_alone => name.to_string_lossy().into(),
        _ => Input::File(path.into()).name(),
    }
}

/// Runs some work that reports its progress, under a bar that shows it.
fn with_bar<T>(work: impl FnOnce(&dyn Fn(usize, usize, &str)) -> T) -> T {
    let style = ProgressStyle::with_template("{spinner} {bar:24} {pos}/{len} {wide_msg}")
        .expect("it is well formed");
    let bar = ProgressBar::new(0).with_style(style);
    bar.enable_steady_tick(std::time::Duration::from_millis(100));
    let outcome = work(&|done, total, what| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        bar.set_message(what.replace(char::is_control, " "));
    });
    bar.finish_and_clear();
    outcome
}

fn csv(rows: &[Vec<String>]) -> Vec<u8> {
    rows.iter().map(sheet::line).collect::<String>().into()
}

fn of_mazes(
    paths: &[&PathBuf],
    format: Format,
    matches: &ArgMatches,
    monitor: &Monitor,
) -> Result<Vec<u8>> {
    if matches.contains_id("set") {
        return Err(Failure::usage("--set is for a rule file", "give that before the puzzles"));
    }
    let mut comparison = Comparison::new(seconds(matches), matches.get_one("snakes").cloned());
    for &path in paths {
        let input = Input::File(path.clone());
        let text = input.load(Source::Puzzle)?;
        comparison
            .add(&label(path, paths), &text)
            .map_err(|error| input.blame(&error, Some(&text)))?;
    }
    with_bar(|progress| comparison.measure(monitor, progress))
        .map_err(|_| Failure::Reported(Exit::Interrupted))?;
    Ok(match format {
        Format::Pdf => comparison.pdf()?,
        Format::Html => comparison.html()?.into(),
        Format::Csv => csv(&comparison.rows()),
    })
}

fn of_rule_file(
    named: &Named,
    paths: &[&PathBuf],
    format: Format,
    matches: &ArgMatches,
    monitor: &Monitor,
) -> Result<Vec<u8>> {
    let Named { kind, name, .. } = named;
    if kind.family() != Family::Moves || kind.source().is_none() {
        return Err(Failure::usage(
            "only a rule file of moves has heuristics to compare",
            "for Paganitzu, give just the mazes",
        ));
    }
    if matches.contains_id("snakes") {
        return Err(Failure::usage("--snakes is for Paganitzu's mazes", "leave it out"));
    }
    if paths.is_empty() && kind.needs_puzzle() {
        return Err(Failure::usage(
            "there is no puzzle",
            "give the files of some after the rule file",
        ));
    }
    let failure = |stop: Stop, document: Document<'_>| {
        if monitor.is_cancelled() {
            return Failure::Reported(Exit::Interrupted);
        }
        match stop {
            Stop::Limit(limit) => {
                Failure::usage(format!("a puzzle was not read: {limit}"), "raise --time-limit")
            }
            Stop::Error(error) => {
                named.show(&error, document);
                Failure::Reported(Exit::BadInput)
            }
        }
    };
    let no_document = || Document { name, text: None };
    let mut options = serde_json::Map::new();
    if let Some(givens) = typed_value(&set_option(), matches) {
        options.insert("set".into(), givens);
    }
    let title = Path::new(name).file_name().map_or(name.into(), |it| it.to_string_lossy());
    let mut comparison = FileComparison::new(kind, &title, seconds(matches), options);
    if paths.is_empty() {
        comparison.add("the puzzle", "", monitor).map_err(|stop| failure(stop, no_document()))?;
    }
    for &path in paths {
        let input = Input::File(path.clone());
        let text = input.load(Source::Puzzle)?;
        let added = comparison.add(&label(path, paths), &text, monitor);
        added
            .map_err(|stop| failure(stop, Document { name: &input.label(), text: Some(&text) }))?;
    }
    let budget = Budget::new(None, usize::MAX, monitor.clone());
    let report =
        with_bar(|progress| comparison.measure(monitor, progress)).and_then(|()| match format {
            Format::Pdf => comparison.report(&budget)?.pdf(&budget),
            Format::Html => Ok(comparison.report(&budget)?.html(&budget)?.into()),
            Format::Csv => Ok(csv(&comparison.rows())),
        });
    report.map_err(|stop| failure(stop, no_document()))
}
