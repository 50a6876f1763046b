//! The `book` command.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Arg, ArgMatches, Command, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::book::{Book, Paper, Recipe};
use crate::budget::Budget;
use crate::cli::args::{extension, jobs, jobs_flag, value, with_value};
use crate::cli::diagnostic;
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::input::Input;
use crate::cli::kind::Named;
use crate::cli::output::Output;
use crate::protocol::Stop;
use crate::wording::{counted, quoted};
use crate::{Error, Kind, Monitor, Source};

pub(super) fn command() -> Command {
    Command::new("book")
        .about("Make a PDF book of puzzles from a recipe, with the answers at the back")
        .args([
            Arg::new("recipe")
                .value_name("RECIPE")
                .required(true)
                .value_parser(value_parser!(PathBuf))
                .help(
                    "A TOML file with a title, and a section for each kind; - for standard input",
                ),
            with_value("output", "FILE", "The PDF file to write")
                .short('o')
                .required(true)
                .value_parser(value_parser!(PathBuf)),
            with_value("paper", "NAME", "The size of the pages, in place of the recipe's")
                .ignore_case(true)
                .value_parser(Paper::NAMES),
            with_value("seed", "N", "Another one gives other puzzles, in place of the recipe's")
                .value_parser(value_parser!(u64)),
            jobs_flag(),
        ])
        .after_help(EXAMPLE)
}

const EXAMPLE: &str = "\
Example:
  quandary book weekend.toml -o weekend.pdf

A recipe:
  title = \"The Weekend Book\"
  easy = 4
  hard = 2

  [sudoku]

  [yin-yang]
  size = 8";

pub(super) fn run(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    let path: PathBuf = value(matches, "recipe");
    let input = if path == Path::new("-") { Input::Stdin } else { Input::File(path.clone()) };
    let text = input.load(Source::Rules)?;
    let inputs = RefCell::new(vec![input.clone()]);
    let find = |word: &str| {
        if extension(Path::new(word)) != "rules" {
            return Kind::named(&word.replace([' ', '_'], "-"));
        }
        let file = path.with_file_name(word);
        inputs.borrow_mut().push(Input::File(file.clone()));
        rule_file(&file)
    };
    let mut recipe =
        Recipe::read(&text, &find).map_err(|it| input.blame(&it.into_error(), Some(&text)))?;
    if let Some(paper) = matches.get_one::<String>("paper").and_then(|it| Paper::named(it)) {
        recipe.book.paper = paper;
    }
    if let Some(&seed) = matches.get_one::<u64>("seed") {
        recipe.seed = seed;
    }
    let out = Output::open(Some(&value::<PathBuf>(matches, "output")), &inputs.borrow())?;

    let count = recipe.puzzle_count();
    let bar = progress_bar(count);
    let made = recipe.make(jobs(matches), monitor, &|heading| {
        bar.set_message(heading.replace(char::is_control, " "));
        bar.update(|state| state.set_pos((state.pos() + 1).min(count as u64)));
    });
    drop(bar);
    let book = match made {
        Ok(book) => book,
        Err(_) if monitor.is_cancelled() => return Ok(Exit::Interrupted),
        Err(shortfall) => {
            input.blame(&shortfall.error, Some(&text));
            return Ok(if shortfall.limit.is_some() { Exit::Limit } else { Exit::BadInput });
        }
    };
    let (file, pages) = print(&book, monitor)?;
    out.whole(file)?;
    diagnostic::note(&format!("{} on {}", counted(count, "puzzle"), counted(pages, "page")));
    Ok(Exit::Yes)
}

/// A book's file, and how many pages it has.
pub(super) fn print(book: &Book, monitor: &Monitor) -> Result<(Vec<u8>, usize)> {
    book.pdf(&Budget::new(None, usize::MAX, monitor.clone())).map_err(|stop| match stop {
        Stop::Error(error) => Failure::Error(error),
        Stop::Limit(_) => Failure::Reported(Exit::Interrupted),
    })
}

/// A fault in the file is shown where it is, and the error is for the recipe's line.
fn rule_file(path: &Path) -> Result<&'static Kind, Error> {
    let name = path.to_string_lossy();
    Named::load(&name).map(|it| it.kind).map_err(|_| {
        Error::new(Source::Request, format!("the rule file {} cannot be used", quoted(&name)))
    })
}

/// It shows only on a terminal.
fn progress_bar(count: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} puzzles, {elapsed}  {wide_msg}")
        .expect("it is well formed");
    let bar =
        ProgressBar::new(count as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar
}
