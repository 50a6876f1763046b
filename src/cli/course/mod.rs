//! The `course` commands, which serve university exercises with their own files and arguments.

mod clingo;
mod compare;
mod mazes;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Arg, ArgMatches, Command, value_parser};

use crate::cli::diagnostic::{self, Document};
use crate::cli::exit::{Exit, Result};
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::{Monitor, Source, course};

pub fn command() -> Command {
    let encode = Command::new("encode")
        .about("Write a square Yin-Yang board as ASP facts")
        .args([file("DOM.txt", "The board"), file("DOM.lp", "Where to write the facts")])
        .after_help("Example:\n  quandary course encode dom05.txt dom05.lp");
    let kb = Command::new("kb")
        .about("Print the ASP program that solves those facts")
        .after_help("Example:\n  quandary course kb > yinyangKB.lp");
    let limit = Arg::new("limit").long("limit").value_name("N").default_value("1000");
    let query = Command::new("query")
        .about("Answer a goal of the Prolog exercises")
        .arg(Arg::new("GOAL").required(true).help("One goal, written as in Prolog"))
        .arg(
            limit
                .value_parser(value_parser!(u32).range(1..))
                .help("Stop after this many solutions"),
        )
        .arg(time_limit())
        .after_help(
            "Goals, in which ? marks what may be left open:
  solve(Ops, Numbers, ?Result, ?Tree)   tree(Ops, Numbers, ?Tree)   eval(Tree, ?Value)
  solve(Config, ?Moves)                 validmove(Config, ?Move, ?Next)
  hanoi(Config, ?Moves)                 valid(Config, ?Move, ?Next)
  lightsOut(Config, ?Moves)

Example:
  quandary course query \"solve(['+','*','-'], [2,3,4,5], 24, Tree).\"",
        );
    Command::new("course")
        .about("Solve well-known university exercises, with their exact files and arguments")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(mazes::commands())
        .subcommands([
            compare::command(),
            encode,
            kb,
            clingo::decode_command(),
            clingo::display_command(),
            query,
        ])
        .after_help("Example:\n  quandary course astar lab1.map key-tour")
}

pub fn run(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    match matches.subcommand().expect("a subcommand is required") {
        ("place", matches) => mazes::place(matches, monitor),
        ("astar", matches) => mazes::astar(matches, monitor),
        ("encode", matches) => encode(matches),
        ("kb", _) => Output::stdout().whole(course::YIN_YANG_KB).map(|()| Exit::Yes),
        ("decode", matches) => clingo::decode(matches, monitor),
        ("display", matches) => clingo::display(matches, monitor),
        ("compare", matches) => compare::run(matches, monitor),
        (_, matches) => query(matches, monitor),
    }
}

fn file(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).required(true).value_parser(value_parser!(PathBuf)).help(help)
}

fn path<'m>(matches: &'m ArgMatches, name: &str) -> &'m Path {
    matches.get_one::<PathBuf>(name).expect("the file is required")
}

fn time_limit() -> Arg {
    let seconds = |text: &str| {
        let seconds =
            text.parse::<f64>().ok().filter(|&it| Duration::try_from_secs_f64(it).is_ok());
        seconds.ok_or("expected a number of seconds, 0 or more")
    };
    let arg = Arg::new("time_limit").long("time-limit").value_name("N").default_value("60");
    arg.value_parser(seconds).help("Give up after this many seconds; 0 for no limit")
}

fn seconds(matches: &ArgMatches) -> f64 {
    *matches.get_one("time_limit").expect("it has a default")
}

fn duration(matches: &ArgMatches) -> Option<Duration> {
    Some(Duration::from_secs_f64(seconds(matches))).filter(|time| !time.is_zero())
}

fn encode(matches: &ArgMatches) -> Result<Exit> {
    let input = Input::from_argument(path(matches, "DOM.txt"));
    let board = input.load(Source::Puzzle)?;
    let facts =
        course::yin_yang_facts(&board).map_err(|error| input.blame(&error, Some(&board)))?;
    Output::open(Some(path(matches, "DOM.lp")), &[input])?.whole(&facts).map(|()| Exit::Yes)
}

fn query(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    let goal: &String = matches.get_one("GOAL").expect("it is required");
    let limit: u32 = *matches.get_one("limit").expect("it has a default");
    let found = match course::query(goal, limit as usize, duration(matches), monitor.clone()) {
        Ok(found) => found,
        Err(error) => {
            diagnostic::show(&error, Some(Document { name: "goal", text: Some(goal) }));
            return Ok(Exit::BadInput);
        }
    };
    let mut out = Output::stdout();
    for line in &found.lines {
        out.line(line)?;
    }
    let is_false = found.lines.is_empty() && found.cut_short.is_none();
    out.whole(if is_false { "false\n" } else { "" })?;
    if let Some(limit) = found.cut_short {
        diagnostic::note(&format!("there may be more solutions: {limit}"));
        return Ok(Exit::Limit);
    }
    if found.has_more {
        diagnostic::note(&format!(
            "stopped at {limit}; there are more, which --limit lets through"
        ));
    }
    Ok(if is_false { Exit::No } else { Exit::Yes })
}
