//! The command line's grammar. A kind's flags come from its options, so none is named here.

use std::ffi::OsString;
use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use crate::{Kind, OptionSpec, OptionType, Request, Verb, kinds};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde_json::Value;

use crate::cli::exit::{Failure, Result};
use crate::cli::input::Input;
use crate::cli::kind::Named;
use crate::cli::{batch, catalogue, course, dataset, serve};

const EXAMPLES: &str = "\
Examples:
  quandary kinds
  quandary solve yin-yang board.txt
  quandary check paganitzu maze.map handed-in/*.txt --best

Exit status: 0 yes, 1 no (unsolvable, wrong, malformed), 2 bad input or usage, 3 a limit was met.";

pub enum Invocation {
    /// A verb, applied to each input.
    Puzzles(Job),
    /// The first input is a puzzle, and the others are answers to it.
    Grade(Job),
    Generate {
        job: Job,
        count: usize,
        threads: usize,
    },
    Kinds(ArgMatches),
    Batch(batch::Settings),
    Serve(ArgMatches),
    Dataset(ArgMatches),
    Score(ArgMatches),
    Course(ArgMatches),
}

pub struct Job {
    pub kind: Named,
    /// The request, without its texts.
    pub request: Request,
    pub inputs: Vec<Input>,
    /// An answer to draw on each puzzle, or work to give a hint for.
    pub answer: Option<Input>,
    pub output: Option<PathBuf>,
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Plain,
    Json,
    Csv,
}

/// Exits by itself for `--help`, and for arguments that do not fit the grammar.
pub fn parse(line: &[OsString]) -> Result<Invocation> {
    // The flags depend on the kind, so it is picked out before the arguments are parsed.
    let words = line.iter().skip(2).filter_map(|word| word.to_str());
    let is_verb = line.get(1).is_some_and(|it| Verb::named(&it.to_string_lossy()).is_some());
    let kind = words
        .filter(|_| is_verb)
        .find(|word| Named::is_meant_by(word))
        .map(Named::load)
        .transpose()?;
    let matches = command(kind.as_ref()).get_matches_from(line);
    let (name, matches) = matches.subcommand().expect("a subcommand is required");
    match Verb::named(name) {
        Some(Verb::Check) => job(Verb::Check, kind, matches).map(Invocation::Grade),
        Some(Verb::Generate) => {
            let count = *matches.get_one::<u32>("count").expect("it has a default") as usize;
            Ok(Invocation::Generate {
                job: job(Verb::Generate, kind, matches)?,
                count,
                threads: jobs(matches),
            })
        }
        Some(verb) => job(verb, kind, matches).map(Invocation::Puzzles),
        None if name == "kinds" => Ok(Invocation::Kinds(matches.clone())),
        None if name == "serve" => Ok(Invocation::Serve(matches.clone())),
        None if name == "dataset" => Ok(Invocation::Dataset(matches.clone())),
        None if name == "score" => Ok(Invocation::Score(matches.clone())),
        None if name == "course" => Ok(Invocation::Course(matches.clone())),
        None => Ok(Invocation::Batch(batch::Settings::from(matches))),
    }
}

fn command(kind: Option<&Named>) -> Command {
    Command::new("quandary")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Solves puzzles, proves answers unique, cheapest or impossible, and checks other people's answers")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .max_term_width(100)
        .subcommands(Verb::ALL.iter().map(|&verb| verb_command(verb, kind)))
        .subcommands([catalogue::command(), batch::Settings::command(), serve::command(), dataset::command(), dataset::score_command(), course::command()])
        .after_help(EXAMPLES)
}

pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

/// The value of an argument that is required, or has a default.
pub fn value<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> T {
    matches.get_one::<T>(name).expect("it always has a value").clone()
}

pub fn jobs_flag() -> Arg {
    let jobs = Arg::new("jobs").short('j').long("jobs").value_name("N");
    jobs.value_parser(value_parser!(u16).range(1..=1024))
        .help("Use this many threads [default: one for each core]")
}

pub fn jobs(matches: &ArgMatches) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, std::num::NonZeroUsize::get);
    matches.get_one::<u16>("jobs").map_or_else(cores, |&jobs| jobs.into())
}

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

/// A file name's ending, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn verb_command(verb: Verb, kind: Option<&Named>) -> Command {
    let names: Vec<&str> =
        kinds().iter().filter(|it| it.verbs().contains(&verb)).map(Kind::name).collect();
    let files = Arg::new("files").num_args(0..).value_parser(value_parser!(PathBuf));
    let output = Arg::new("output")
        .short('o')
        .long("output")
        .value_name("FILE")
        .value_parser(value_parser!(PathBuf));
    let mut command = Command::new(verb.name())
        .about(about(verb))
        .args_override_self(true)
        .arg(
            Arg::new("kind")
                .value_name("KIND")
                .required(true)
                .help(format!("A .rules file, or one of {}", names.join(", "))),
        )
        .args(
            (verb != Verb::Generate)
                .then(|| inline("text", "The puzzle itself, in place of a file")),
        )
        .arg(switch("json", "Print the whole reply as JSON, one line for each"));
    command = match verb {
Verb::Generate => command.arg(Arg::new("count").long("count").value_name("N").default_value("1").value_parser(value_parser!(u32).range(1..)).help("Make this many, all different, from seeds that count up"))
.args([jobs_flag(), output.help("Write to this file or folder; a .pdf is a book, and a .jsonl has whole replies")]),
        Verb::Check => command
            .arg(files.value_name("FILE").help("The puzzle, then each answer; - is standard input"))
            .arg(inline("answer-text", "The answer itself, in place of a file"))
            .arg(switch("csv", "Print a row of CSV for each answer").conflicts_with("json"))
            .arg(output.help("Write the verdicts to this file")),
        _ => command
            .arg(
                files
                    .value_name("PUZZLE")
                    .help("Files that hold a puzzle each; - is standard input"),
            )
            .arg(output.help("Write the result to this file; for many puzzles, to this folder")),
    };
    if verb == Verb::Play {
        command =
            command.arg(inline("action", "What to do; without it, the position is only shown"));
    }
    if let Verb::Draw | Verb::Explain | Verb::Play = verb {
        let (name, help) = if verb == Verb::Draw {
            ("answer", "Draw this answer, with its faults marked")
        } else {
            ("work", "Work in progress")
        };
        let answer =
            Arg::new("answer").long(name).value_name("FILE").value_parser(value_parser!(PathBuf));
        command = command.arg(answer.help(help)).arg(
            inline("answer-text", "That text itself, in place of a file")
                .long(format!("{name}-text"))
                .conflicts_with("answer"),
        );
    }

    let Some(Named { kind, name }) = kind else {
        // Every kind's flags are accepted, so that a misspelt kind is what gets reported.
        let is_shared =
            |spec: &OptionSpec| kinds().iter().all(|it| it.options(verb).any(|it| it == spec));
        for spec in kinds().iter().flat_map(|kind| kind.options(verb)) {
            if command.get_arguments().all(|known| *known.get_id() != spec.name) {
                command = command.arg(flag(spec).required(false).hide(!is_shared(spec)));
            }
        }
        let more = format!("For a kind's rules and options, see `quandary {verb} KIND --help`.");
        return command.after_help(format!(
            "Example:\n  quandary {verb} {}{}\n\n{more}",
            names[0],
            files_of(&kinds()[0], verb)
        ));
    };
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

/// The files in an example of a verb, each after a space.
pub fn files_of(kind: &Kind, verb: Verb) -> String {
    let files = [
        (kind.needs_puzzle() && verb != Verb::Generate, " puzzle.txt"),
        (verb == Verb::Check, " answer.txt"),
    ];
    files.into_iter().filter_map(|(is_needed, name)| is_needed.then_some(name)).collect()
}

pub fn flag_name(option: &str) -> String {
    option.replace('_', "-")
}

/// A request's options as they would be typed, each after a space.
pub fn flags_of(request: &Request) -> String {
    request.options.iter().map(|(name, value)| format!(" --{} {value}", flag_name(name))).collect()
}

/// What stands for an option's value in help, if it takes one.
pub fn value_name(spec: &OptionSpec) -> Option<&'static str> {
    match spec.values {
        OptionType::Flag => None,
        OptionType::Whole { .. } | OptionType::Number => Some("N"),
        OptionType::Choice { .. } => Some("NAME"),
        OptionType::Settings => Some("NAME=VALUE"),
        _ => Some("TEXT"),
    }
}

/// An option's help, with its default and a line for each of its choices.
pub fn describe(spec: &OptionSpec) -> String {
    let mut help = spec.help.clone();
    match &spec.default {
        Value::String(name) => help += &format!(" [default: {name}]"),
        Value::Number(number) => {
            help += &format!(" [default: {}]", number.as_f64().unwrap_or_default())
        }
        _ => {}
    }
    if let OptionType::Choice { choices, .. } = &spec.values {
        help.extend(choices.iter().map(|choice| format!("\n- {}: {}", choice.name, choice.help)));
    }
    help
}

fn flag(spec: &OptionSpec) -> Arg {
    let arg = Arg::new(spec.name.clone()).long(flag_name(&spec.name)).help(describe(spec));
    match value_name(spec) {
        None => arg.action(ArgAction::SetTrue),
        Some(name) if spec.values == OptionType::Settings => {
            let setting = |text: &str| {
                text.split_once('=')
                    .map(|(name, value)| (name.trim().to_owned(), value.to_owned()))
                    .ok_or("write NAME=VALUE")
            };
            arg.value_name(name).action(ArgAction::Append).value_parser(setting)
        }
        Some("N") => arg.value_name("N").allow_negative_numbers(true),
        Some(name) => arg.value_name(name).allow_hyphen_values(spec.values == OptionType::Text),
    }
    .required(spec.required)
}

/// The value typed for an option. The library judges it, so every front end refuses alike.
fn typed_value(spec: &OptionSpec, matches: &ArgMatches) -> Option<Value> {
    if spec.values == OptionType::Flag {
        return matches.get_flag(&spec.name).then_some(true.into());
    }
    if spec.values == OptionType::Settings {
        return Some(matches.get_many::<(String, String)>(&spec.name)?.cloned().collect());
    }
    let text = matches.get_one::<String>(&spec.name)?;
    let whole = || {
        text.parse::<u64>().map(Value::from).or_else(|_| text.parse::<i64>().map(Value::from)).ok()
    };
    let real = || text.parse::<f64>().ok().filter(|it| it.is_finite()).map(Value::from);
    let number = (value_name(spec) == Some("N")).then(|| whole().or_else(real)).flatten();
    Some(number.unwrap_or_else(|| text.as_str().into()))
}

/// `found` is the kind that the flags were made for.
fn job(verb: Verb, found: Option<Named>, matches: &ArgMatches) -> Result<Job> {
    let word: &String = matches.get_one("kind").expect("KIND is required");
    let named = found.filter(|_| Named::is_meant_by(word)).map_or_else(|| Named::load(word), Ok)?;
    let kind = named.kind;
    let mut request = kind.request(verb);
    let values = kind
        .options(verb)
        .filter_map(|spec| Some((spec.name.clone(), typed_value(spec, matches)?)));
    request.options.extend(values);
    request.action = matches.try_get_one::<String>("action").ok().flatten().cloned();

    let inline =
        |name| matches.try_get_one::<String>(name).ok().flatten().cloned().map(Input::Inline);
    let files = matches
        .try_get_many::<PathBuf>("files")
        .unwrap_or_default()
        .into_iter()
        .flatten()
        .map(|it| Input::from_argument(it));
    let mut inputs: Vec<Input> = inline("text").into_iter().chain(files).collect();
    let answer_file =
        matches.try_get_one::<PathBuf>("answer").ok().flatten().map(|it| Input::from_argument(it));
    let mut answer = inline("answer-text").or(answer_file);
    // For a kind that needs no puzzle, every file of `check` is an answer.
    let has_puzzle =
        inline("text").is_some() || !inputs.is_empty() && (verb != Verb::Check || answer.is_some());
    if (!kind.needs_puzzle() || verb == Verb::Generate) && !has_puzzle {
        inputs.insert(0, Input::Inline(String::new()));
    }
    let needed = if verb == Verb::Check && answer.is_none() { 2 } else { 1 };
    if inputs.len() < needed && !stdin().is_terminal() && !inputs.contains(&Input::Stdin) {
        inputs.push(Input::Stdin);
    }
    if inputs.len() < needed {
        let (what, flag) =
            if inputs.is_empty() { ("puzzle", "--text") } else { ("answer", "--answer-text") };
        let hint = format!("name a file, or - for standard input, or use {flag}");
        return Err(Failure::usage(format!("no {what} was given"), hint));
    } else if inputs.iter().chain(&answer).filter(|&input| *input == Input::Stdin).count() > 1 {
        return Err(Failure::usage(
            "standard input can be read only once",
            "use - for one file at most",
        ));
    }
    inputs.extend(answer.take_if(|_| verb == Verb::Check));

    let is_set = |name| matches.try_get_one::<bool>(name).is_ok_and(|set| set == Some(&true));
    let format =
        [("json", Format::Json), ("csv", Format::Csv)].into_iter().find(|(name, _)| is_set(name));
    let format = format.map_or(Format::Plain, |(_, format)| format);
    let output =
        matches.get_one::<PathBuf>("output").filter(|&path| path != Path::new("-")).cloned();
    Ok(Job { kind: named, request, inputs, answer, output, format })
}
