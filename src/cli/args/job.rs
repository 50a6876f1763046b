//! What a verb's arguments ask for.

use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use serde_json::Value;

use super::flags::{FILE_OPTIONS, names_file, typed_value};
use crate::cli::diagnostic::Document;
use crate::cli::exit::{Failure, Result};
use crate::cli::input::Input;
use crate::cli::kind::Named;
use crate::{Error, Kind, Request, Source, Verb};

pub struct Job {
    pub kind: Named,
    /// The request, without its texts.
    pub request: Request,
    pub inputs: Vec<Input>,
    /// An answer to draw on each puzzle, or work to give a hint for.
    pub answer: Option<Input>,
    pub option_files: Vec<OptionFile>,
    pub output: Option<PathBuf>,
    pub format: Format,
}

/// A file that an option names.
pub struct OptionFile {
    /// What an error in it has for its source.
    source: Source,
    name: String,
    text: String,
}

impl Job {
    /// The file that an option names, if an error is in that.
    pub fn option_file(&self, error: &Error) -> Document<'_> {
        match self.option_files.iter().find(|file| file.source == error.source) {
            Some(file) => Document { name: &file.name, text: Some(&file.text) },
            None => Document { name: "", text: None },
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Plain,
    Json,
    Csv,
}

/// `found` is the kind that the flags were made for.
pub fn job(verb: Verb, found: Option<Named>, matches: &ArgMatches) -> Result<Job> {
    let word: &String = matches.get_one("kind").expect("KIND is required");
    let named = match found {
        Some(found) if Named::is_meant_by(word) => found,
        _ => Named::load(word)?,
    };
    let kind = named.kind;
    let mut request = kind.request(verb);
    for spec in kind.options(verb) {
        if let Some(value) = typed_value(spec, matches) {
            request.options.insert(spec.name.clone(), value);
        }
    }
    let option_files = load_option_files(&mut request)?;
    request.action = given::<String>(matches, "action").cloned();
    let (inputs, answer) = inputs_and_answer(verb, kind, matches)?;
    let output =
        given::<PathBuf>(matches, "output").filter(|&path| path != Path::new("-")).cloned();
    Ok(Job { kind: named, request, inputs, answer, option_files, output, format: format(matches) })
}

/// The value of an argument, if this verb has that and it was given.
fn given<'m, T: Clone + Send + Sync + 'static>(
    matches: &'m ArgMatches,
    name: &str,
) -> Option<&'m T> {
    matches.try_get_one(name).ok().flatten()
}

fn format(matches: &ArgMatches) -> Format {
    let is_set = |name| given(matches, name) == Some(&true);
    if is_set("json") {
        Format::Json
    } else if is_set("csv") {
        Format::Csv
    } else {
        Format::Plain
    }
}

/// Where an option names a file, puts the file's text in place of its name.
fn load_option_files(request: &mut Request) -> Result<Vec<OptionFile>> {
    let mut files = vec![];
    for (name, source) in FILE_OPTIONS {
        let Some(Value::String(text)) = request.options.get_mut(name) else { continue };
        if !names_file(name, text) {
            continue;
        }
        let input = Input::from_argument(Path::new(text));
        let unread = |error| input.blame(&Error { hint: None, ..error }, None);
        *text = input.read(source).map_err(unread)?;
        files.push(OptionFile { source, name: input.label(), text: text.clone() });
    }
    Ok(files)
}

/// For `check`, the answers follow the puzzle among the inputs.
fn inputs_and_answer(
    verb: Verb,
    kind: &Kind,
    matches: &ArgMatches,
) -> Result<(Vec<Input>, Option<Input>)> {
    let inline = |name| given::<String>(matches, name).cloned().map(Input::Inline);
    let files = matches.try_get_many::<PathBuf>("files").unwrap_or_default().unwrap_or_default();
    let mut inputs: Vec<Input> = inline("text").into_iter().collect();
    inputs.extend(files.flat_map(|it| Input::all_of(it)));
    let answer_file = given::<PathBuf>(matches, "answer").map(|it| Input::from_argument(it));
    let answer = inline("answer-text").or(answer_file);

    let lacks_answer = verb == Verb::Check && answer.is_none();
    let needs_puzzle = kind.needs_puzzle() && verb != Verb::Generate;
    // For a kind that needs no puzzle, every file of `check` is an answer.
    let has_puzzle = inline("text").is_some() || !inputs.is_empty() && !lacks_answer;
    if !needs_puzzle && !has_puzzle {
        inputs.insert(0, Input::Inline(String::new()));
    }
    let needed = if lacks_answer { 2 } else { 1 };
    if inputs.len() < needed && !stdin().is_terminal() && !inputs.contains(&Input::Stdin) {
        inputs.push(Input::Stdin);
    }
    if inputs.is_empty() {
        return Err(not_given("puzzle", "--text"));
    }
    if inputs.len() < needed {
        return Err(not_given("answer", "--answer-text"));
    }
    if inputs.iter().chain(&answer).filter(|&input| *input == Input::Stdin).count() > 1 {
        return Err(Failure::usage(
            "standard input can be read only once",
            "use - for one file at most",
        ));
    }
    if verb == Verb::Check {
        inputs.extend(answer);
        return Ok((inputs, None));
    }
    Ok((inputs, answer))
}

fn not_given(what: &str, flag: &str) -> Failure {
    let hint = format!("name a file, or - for standard input, or use {flag}");
    Failure::usage(format!("no {what} was given"), hint)
}
