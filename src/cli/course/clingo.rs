//! Runs the real clingo on someone's Yin-Yang program, and reads the board from its answer set.

use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{self, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use clap::{ArgMatches, Command};

use super::{duration, file, path, time_limit};
use crate::cli::args::{Format, Job};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::input::Input;
use crate::cli::kind::Named;
use crate::cli::output::Output;
use crate::cli::progress::Progress;
use crate::cli::{diagnostic, puzzles};
use crate::{Error, Limit, Monitor, Request, Source, Verb, course};

/// Added to every program, so that the board shows whatever else it hides.
const SHOW: &str =
    "#defined gridsize/1. #defined _drawcircle/3. #show gridsize/1. #show _drawcircle/3.\n";

/// How clingo ends when there is no answer set, and when there is one.
const NO_ANSWER: i32 = 20;
const SOME_ANSWER: [i32; 2] = [10, 30];

const LOOK_EVERY: Duration = Duration::from_millis(5);

pub fn decode_command() -> Command {
    Command::new("decode")
        .about("Run clingo on a Yin-Yang program and its facts, print the board, and write it")
        .args([file("KB.lp", "The program, which is anyone's"), file("DOM.lp", "The facts")])
        .args([file("SOL.txt", "Where to write the board"), time_limit()])
        .after_help("Example:\n  quandary course decode yinyangKB.lp dom05.lp sol05.txt")
}

pub fn display_command() -> Command {
    Command::new("display")
        .about("Run clingo on a Yin-Yang program and its facts, and draw the board")
        .args([file("KB.lp", "The program, which is anyone's"), file("DOM.lp", "The facts")])
        .arg(file("DRAW.lp", "Taken for the exercise's sake, and not needed").required(false))
        .arg(
            file("PICTURE", "A .svg, .png or .pdf file, in place of the terminal")
                .required(false)
                .short('o')
                .long("output"),
        )
        .arg(time_limit())
        .after_help("Example:\n  quandary course display yinyangKB.lp dom05.lp -o dom05.png")
}

pub fn display(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    let Some(board) = board(matches, monitor)? else {
        return Output::stdout().whole("no solution\n").map(|()| Exit::No);
    };
    let request = Request::new(Verb::Draw, "yin-yang");
    let inputs = vec![Input::Inline(board)];
    let output = matches.get_one("PICTURE").cloned();
    puzzles::run(
        Job {
            kind: Named::load("yin-yang")?,
            request,
            inputs,
            answer: None,
            option_files: vec![],
            output,
            format: Format::Plain,
        },
        monitor,
    )
}

pub fn decode(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    let programs = ["KB.lp", "DOM.lp"].map(|name| Input::File(path(matches, name).into()));
    let target = path(matches, "SOL.txt");
    let file = Output::open(Some(target), &programs)?;
    let Some(board) = board(matches, monitor)? else {
        return Output::stdout().whole("no solution\n").map(|()| Exit::No);
    };
    file.whole(format!("{board}\n"))?;
    if target != Path::new("-") {
        Output::stdout().whole(format!("{board}\n"))?;
    }
    Ok(Exit::Yes)
}

/// The board that the program draws, or `None` if it has no answer set.
fn board(matches: &ArgMatches, monitor: &Monitor) -> Result<Option<String>> {
    let mut command = process::Command::new("clingo");
    command.arg("--quiet=1");
    for program in ["KB.lp", "DOM.lp"].map(|name| path(matches, name)) {
        let unreadable =
            |why| Error::new(Source::Puzzle, format!("cannot read {}: {why}", program.display()));
        std::fs::File::open(program).map_err(unreadable)?;
        // A name that starts with a dash or a digit would be taken for an option.
        command.arg(Path::new(".").join(program));
    }
    let progress = Progress::start("clingo", monitor);
    let outcome = run(command.arg("-"), duration(matches), monitor);
    drop(progress);
    let (status, output, errors) = match outcome {
        Ok(Ok(finished)) => finished,
        Ok(Err(limit)) => {
            diagnostic::note(&format!("no result from clingo: {limit}"));
            return Err(Failure::Reported(Exit::Limit));
        }
        Err(why) if why.kind() == io::ErrorKind::NotFound => {
            let hint = "install it with `apt install gringo`, `brew install clingo` or \
                        `conda install -c conda-forge clingo`; `quandary solve yin-yang` needs nothing";
            return Err(Failure::usage("clingo is not on the PATH", hint));
        }
        Err(why) => {
            return Err(Error::new(Source::Request, format!("cannot run clingo: {why}")).into());
        }
    };
    if !errors.trim().is_empty() {
        diagnostic::note(errors.trim_end());
    }
    match (status.code(), last_answer(&output)) {
        (Some(NO_ANSWER), _) => Ok(None),
        (Some(code), Some(atoms)) if SOME_ANSWER.contains(&code) => {
            Ok(Some(course::yin_yang_board(atoms.split_whitespace())?))
        }
        _ => {
            Err(Error::new(Source::Request, format!("clingo could not run the program ({status})"))
                .into())
        }
    }
}

/// The line of atoms below the last `Answer: N`. A script in the program may print anything anywhere
/// else, which would break a report in JSON; so a line that has the board's size is preferred.
fn last_answer(output: &str) -> Option<&str> {
    let answers = output.split("Answer: ").skip(1).filter_map(|rest| rest.lines().nth(1));
    answers.max_by_key(|atoms| atoms.contains("gridsize("))
}

/// How a program ended, with its output and its errors; or the limit at which it was ended.
fn run(
    command: &mut process::Command,
    time: Option<Duration>,
    monitor: &Monitor,
) -> io::Result<Result<(ExitStatus, String, String), Limit>> {
    let mut output = tempfile::tempfile()?;
    let mut errors = tempfile::tempfile()?;
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(output.try_clone()?)
        .stderr(errors.try_clone()?)
        .spawn()?;
    // If it has ended already, its status says why.
    if let Some(mut stdin) = child.stdin.take() {
        let _ = stdin.write_all(SHOW.as_bytes());
    }
    let started = Instant::now();
    let status = loop {
        let is_late = time.is_some_and(|time| started.elapsed() > time);
        if is_late || monitor.is_cancelled() {
            child.kill()?;
            child.wait()?;
            return Ok(Err(if is_late { Limit::Time } else { Limit::Cancelled }));
        }
        match child.try_wait()? {
            Some(status) => break status,
            None => std::thread::sleep(LOOK_EVERY),
        }
    };
    Ok(Ok((status, text_of(&mut output)?, text_of(&mut errors)?)))
}

fn text_of(file: &mut std::fs::File) -> io::Result<String> {
    let mut bytes = vec![];
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
