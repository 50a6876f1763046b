//! A verb's arguments and help.

use std::path::PathBuf;

use clap::{Arg, Command, value_parser};

use super::flags::{flag, flags_of};
use super::{jobs_flag, switch};
use crate::cli::kind::Named;
use crate::protocol::GenerateOptions;
use crate::{Kind, OptionSpec, Verb, kinds};

const PUZZLES: &str = "Files of one puzzle or many; - is standard input";

fn inline(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name("TEXT").allow_hyphen_values(true).help(help)
}

fn about(verb: Verb) -> &'static str {
    match verb {
        Verb::Count => "Count a puzzle's solutions; for a puzzle of moves, the cheapest ones",
        Verb::Check => "Judge answers to a puzzle",
        Verb::Audit => {
            "Find a puzzle's spare clues, where its solutions differ, or which clues clash"
        }
        Verb::Explain => {
            "Give the steps to the answer; or, with --work, one hint or the first mistake"
        }
        Verb::Generate => "Make new puzzles, of a size and a difficulty",
        Verb::Draw => {
            "Draw a puzzle or an answer: in the terminal, or with -o as .svg, .png or .pdf"
        }
        Verb::Play => "Take one action on work in progress, and list those that can follow",
        Verb::Export => "Write a puzzle for a SAT solver, clingo, a planner or puzz.link",
        _ => "Solve puzzles, and prove the answer unique or cheapest, or that there is none",
    }
}

/// Whose flags the verbs take.
#[derive(Clone, Copy)]
pub enum Flags<'a> {
    Of(&'a Named),
    /// Every kind's, which takes time to gather. With those, a misspelt kind is what gets reported.
    OfAll,
    /// No verb will be run.
    Unused,
}

pub fn verb_command(verb: Verb, flags: Flags<'_>) -> Command {
    let command = without_options(verb);
    match flags {
        Flags::Of(named) => with_flags_of(command, verb, named),
        Flags::OfAll => with_all_flags(command, verb),
        Flags::Unused => command,
    }
}

/// The arguments that a verb has for every kind.
fn without_options(verb: Verb) -> Command {
    let kind_help = match verb {
        Verb::Generate => "A .rules file, or a name from `quandary kinds --brief`",
        _ => {
            "A .rules file, or a name from `quandary kinds --brief`. A puzz.link address needs none"
        }
    };
    let files = Arg::new("files").num_args(0..).value_parser(value_parser!(PathBuf));
    let output = Arg::new("output")
        .short('o')
        .long("output")
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf));
    let mut command = Command::new(verb.name())
        .about(about(verb))
        .args_override_self(true)
        .arg(Arg::new("kind").value_name("KIND").required(true).help(kind_help));
    if verb != Verb::Generate {
        command = command.arg(inline("text", "The puzzle itself, in place of a file"));
    }
    command = command.arg(switch("json", "Print the whole reply as JSON, one line for each"));
    let count = Arg::new("count").long("count").value_name("N").default_value("1");
    let count = count.value_parser(value_parser!(u32).range(1..));
    command = match verb {
        Verb::Generate => command.args([
            count.help("Make this many, all different, from seeds that count up"),
            jobs_flag(),
            output.help("Write to this file or folder; a .pdf is a book, a .jsonl has replies"),
        ]),
        Verb::Check => command
            .arg(files.value_name("FILE").help("The puzzle, then each answer; - is standard input"))
            .arg(inline("answer-text", "The answer itself, in place of a file"))
            .arg(switch("csv", "Print a row of CSV for each answer").conflicts_with("json"))
            .arg(output.help("Write the verdicts to this file")),
        Verb::Explain => command.arg(files.value_name("PUZZLE").help(PUZZLES)).arg(
            output
                .help("Write to this file or folder; a .pdf or .html has a picture for each step"),
        ),
        _ => command.arg(files.value_name("PUZZLE").help(PUZZLES)).arg(
            output.help("Write the result to this file; for many files, to this folder or .pdf"),
        ),
    };
    match verb {
        Verb::Draw => {
            command.args(answer_flags("answer", "Draw this answer, with its faults marked"))
        }
        Verb::Explain => command.args(answer_flags("work", "Work in progress")),
        Verb::Play => command
            .arg(inline("action", "What to do; without it, the position is only shown"))
            .args(answer_flags("work", "Work in progress")),
        _ => command,
    }
}

/// `--NAME` for a file, and `--NAME-text` for the text itself.
fn answer_flags(name: &'static str, help: &'static str) -> [Arg; 2] {
    let file =
        Arg::new("answer").long(name).value_name("FILE").value_parser(value_parser!(PathBuf));
    let text = inline("answer-text", "That text itself, in place of a file");
    [file.help(help), text.long(format!("{name}-text")).conflicts_with("answer")]
}

fn with_flags_of(command: Command, verb: Verb, Named { kind, name, .. }: &Named) -> Command {
    let words = format!(
        "Rules: {}\n\nPuzzle: {}\n\nAnswer: {}",
        kind.rules(),
        kind.puzzle_format(),
        kind.answer_format()
    );
    let example =
        format!("quandary {verb} {name}{}{}", files_of(kind, verb), flags_of(&kind.example()));
    command
        .args(kind.options(verb).map(flag))
        .after_help(format!("{words}\n\nExample:\n  {example}"))
}

fn with_all_flags(mut command: Command, verb: Verb) -> Command {
    let is_shared =
        |spec: &OptionSpec| kinds().iter().all(|it| it.options(verb).any(|it| it == spec));
    if verb == Verb::Generate {
        // Each kind has its own words for the size.
        command = command.args(OptionSpec::of::<GenerateOptions>().iter().map(flag));
    }
    for spec in kinds().iter().flat_map(|kind| kind.options(verb)) {
        if command.get_arguments().all(|known| *known.get_id() != spec.name) {
            command = command.arg(flag(spec).required(false).hide(!is_shared(spec)));
        }
    }
    let first = &kinds()[0];
    let example = format!("quandary {verb} {}{}", first.name(), files_of(first, verb));
    let more = format!("For a kind's rules and options, see `quandary {verb} KIND --help`.");
    command.after_help(format!("Example:\n  {example}\n\n{more}"))
}

/// The files in an example of a verb, each after a space.
pub fn files_of(kind: &Kind, verb: Verb) -> String {
    let puzzle = if kind.needs_puzzle() && verb != Verb::Generate { " puzzle.txt" } else { "" };
    let answer = if verb == Verb::Check { " answer.txt" } else { "" };
    format!("{puzzle}{answer}")
}
