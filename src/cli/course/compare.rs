//! The `course compare` command.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::course::Comparison;
use clap::{Arg, ArgMatches, Command};
use indicatif::{ProgressBar, ProgressStyle};

use super::{file, path, seconds, time_limit};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::{diagnostic, sheet};
use crate::{Monitor, Source};

const MOST_SNAKE_COUNTS: u64 = 50;

pub fn command() -> Command {
    let snakes = Arg::new("snakes").long("snakes").value_name("1..N").value_parser(range);
    Command::new("compare")
        .about("Run every heuristic on every maze, and write a report")
        .arg(file("MAZE", "Paganitzu mazes").num_args(1..))
        .arg(file("REPORT", "A .pdf, .html or .csv file").short('o').long("output"))
        .arg(snakes.help("The numbers of snakes to place; a maze without Al is solved with each"))
        .arg(
            time_limit()
                .default_value("10")
                .help("Give up on a search after this many seconds; 0 for no limit"),
        )
        .after_help("Example:\n  quandary course compare examples/course/*.map -o report.pdf")
}

fn range(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let ends = low.trim().parse::<u64>().ok().zip(high.trim().parse::<u64>().ok());
    let range = ends
        .filter(|(low, high)| low <= high && high - low < MOST_SNAKE_COUNTS)
        .map(|(low, high)| low..=high);
    range
        .ok_or(format!("expected a number, or a range such as 1..3 of at most {MOST_SNAKE_COUNTS}"))
}

pub fn run(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    let target = path(matches, "REPORT");
    let render: fn(&Comparison) -> Result<Vec<u8>> =
        match crate::cli::args::extension(target).as_str() {
            "pdf" => |it| Ok(it.pdf()?),
            "html" | "htm" => |it| Ok(it.html()?.into()),
            "csv" => |it| Ok(it.rows().iter().map(sheet::line).collect::<String>().into()),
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
    let mut comparison = Comparison::new(seconds(matches), matches.get_one("snakes").cloned());
    for (input, path) in inputs.iter().zip(&paths) {
        let text = input.load(Source::Puzzle)?;
        let is_alone =
            paths.iter().filter(|other| other.file_name() == path.file_name()).count() == 1;
        let name = path
            .file_name()
            .filter(|_| is_alone)
            .map_or(input.name(), |it| it.to_string_lossy().into());
        comparison.add(&name, &text).map_err(|error| input.blame(&error, Some(&text)))?;
    }
    let style = ProgressStyle::with_template("{spinner} {bar:24} {pos}/{len} {wide_msg}")
        .expect("it is well formed");
    let bar = ProgressBar::new(0).with_style(style);
    bar.enable_steady_tick(std::time::Duration::from_millis(100));
    let measured = comparison.measure(monitor, |done, total, what| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
        bar.set_message(what.replace(char::is_control, " "));
    });
    bar.finish_and_clear();
    measured.map_err(|_| Failure::Reported(Exit::Interrupted))?;
    out.bytes(&render(&comparison)?)?;
    out.finish()?;
    diagnostic::note(&format!("wrote {}", target.display()));
    Ok(Exit::Yes)
}
