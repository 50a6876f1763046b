//! The two Paganitzu exercises: placement by SAT, and routes by A*.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};

use super::{file, path, seconds, time_limit};
use crate::cli::args::{describe, switch};
use crate::cli::diagnostic;
use crate::cli::exit::{Exit, Result};
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::{
    Integer, Kind, Monitor, OptionSpec, Reply, Request, Runner, Source, Status, Verb, course,
};

pub fn commands() -> [Command; 2] {
    let seed = Arg::new("seed").long("seed").value_name("N").value_parser(value_parser!(u64));
    let place = Command::new("place")
        .about("Put Al and N snakes in a Paganitzu maze, and write MAZE.output")
        .arg(file("MAZE", "A maze with no Al and no snakes"))
        .arg(Arg::new("N").required(true).value_parser(value_parser!(u64)).help("How many snakes"))
        .arg(seed.help("Pick another placement"))
        .arg(switch("playable", "Accept only a maze that Al can win"))
        .arg(time_limit())
        .after_help("Example:\n  quandary course place lab1.lab 3");
    let astar = Command::new("astar")
        .about("Find a maze's cheapest route, and write MAZE.output and MAZE.statistics")
        .arg(file("MAZE", "A maze with Al in it"))
        .arg(Arg::new("HEURISTIC").required(true).help(describe(heuristic())))
        .arg(switch("diagonal", "Let Al step and push diagonally too"))
        .arg(time_limit())
        .after_help("Example:\n  quandary course astar lab1.map key-tour");
    [place, astar]
}

fn heuristic() -> &'static OptionSpec {
    let options = Kind::named("paganitzu").expect("it is built in").own_options();
    options.iter().find(|it| it.name == "heuristic").expect("it has heuristics")
}

pub fn place(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    let request = Request::new(Verb::Solve, "paganitzu-placement")
        .option("snakes", matches.get_one::<u64>("N").copied())
        .option("seed", matches.get_one::<u64>("seed").copied())
        .option("playable", matches.get_flag("playable"));
    let (_, reply) = solve(request, matches, monitor)?;
    let target = beside(path(matches, "MAZE"), "output");
    match (&reply.answer, reply.status) {
        (Some(maze), _) => {
            Output::open(Some(&target), &[])?.whole(format!("{maze}\n"))?;
            diagnostic::note(&format!("wrote {}", target.display()));
        }
        (None, Status::Unsolvable) => {
            Output::stdout().whole("no solution: there is no such placement\n")?
        }
        (None, _) => diagnostic::note(&reply.summary),
    }
    Ok(reply.status.into())
}

pub fn astar(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    let request = Request::new(Verb::Solve, "paganitzu")
        .option("heuristic", matches.get_one::<String>("HEURISTIC").cloned())
        .option("diagonal", matches.get_flag("diagonal"));
    let (text, reply) = solve(request, matches, monitor)?;
    if reply.status == Status::Unknown {
        diagnostic::note(&reply.summary);
        return Ok(Exit::Limit);
    }
    let route = reply.answer.as_ref().map_or("no solution".into(), |route| format!("{{{route}}}"));
    let figure = |it: &Option<Integer>| it.as_ref().map_or("none".into(), Integer::to_string);
    let statistics = format!(
        "Overall running time: {:.0}\nTotal cost: {}\nStep length: {}\nNumber of expansions: {}\n",
        reply.stats.ms,
        figure(&reply.cost),
        figure(&reply.moves),
        reply.stats.expansions.unwrap_or(0),
    );
    let output = beside(path(matches, "MAZE"), "output");
    let figures = beside(path(matches, "MAZE"), "statistics");
    // Both are opened first, so that neither is written if one cannot be.
    let output_file = Output::open(Some(&output), &[])?;
    let figures_file = Output::open(Some(&figures), &[])?;
    output_file.whole(format!("{}\n{route}\n", course::plain_maze(&text)?))?;
    figures_file.whole(&statistics)?;
    if reply.answer.is_none() {
        Output::stdout().whole("no solution\n")?;
    }
    diagnostic::note(&format!(
        "{}; wrote {} and {}",
        reply.summary,
        output.display(),
        figures.display()
    ));
    Ok(reply.status.into())
}

/// The maze's text, and a reply that is no error.
fn solve(request: Request, matches: &ArgMatches, monitor: &Monitor) -> Result<(String, Reply)> {
    let input = Input::File(path(matches, "MAZE").into());
    let text = input.load(Source::Puzzle)?;
    let request = request.puzzle(&text).option("time_limit", seconds(matches));
    let progress = Progress::start(&input.label(), monitor);
    let reply = Runner::new().monitor(monitor.clone()).run(&request);
    drop(progress);
    match &reply.error {
        Some(error) => Err(input.blame(error, Some(&text))),
        None => Ok((text, reply)),
    }
}

fn beside(maze: &Path, ending: &str) -> PathBuf {
    let mut name = maze.as_os_str().to_owned();
    name.push(format!(".{ending}"));
    name.into()
}
