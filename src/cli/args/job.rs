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
use crate::{Error, Request, Source, Verb};

pub struct Job {
    pub kind: Named,
    /// The request, without its texts.
    pub request: Request,
    pub inputs: Vec<Input>,
    /// An answer to draw on each puzzle, or work to give a hint for.
    pub answer: Option<Input>,
    /// Each file that an option names: the source of an error in it, its name and its text.
    pub option_files: Vec<(Source, String, String)>,
    pub output: Option<PathBuf>,
    pub format: Format,
}

impl Job {
    /// The file that an option names, if an error is in that.
    pub fn option_file(&self, error: &Error) -> Document<'_> {
        let file = self.option_files.iter().find(|file| file.0 == error.source);
        Document { name: file.map_or("", |it| &it.1), text: file.map(|it| it.2.as_str()) }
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
    let named = found.filter(|_| Named::is_meant_by(word)).map_or_else(|| Named::load(word), Ok)?;
    let kind = named.kind;
    let mut request = kind.request(verb);
    let values = kind
        .options(verb)
        .filter_map(|spec| Some((spec.name.clone(), typed_value(spec, matches)?)));
    request.options.extend(values);
    let mut option_files = vec![];
    for (name, source) in FILE_OPTIONS {
        let Some(Value::String(text)) = request.options.get_mut(name) else { continue };
        if !names_file(name, text) {
            continue;
        }
        let input = Input::from_argument(Path::new(text));
        let unread = |error| input.blame(&Error { hint: None, ..error }, None);
        *text = input.read(source).map_err(unread)?;
        option_files.push((source, input.label(), text.clone()));
    }
    request.action = matches.try_get_one::<String>("action").ok().flatten().cloned();

    let inline =
        |name| matches.try_get_one::<String>(name).ok().flatten().cloned().map(Input::Inline);
    let files = matches
        .try_get_many::<PathBuf>("files")
        .unwrap_or_default()
        .into_iter()
        .flatten()
        .flat_map(|it| Input::all_of(it));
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
    Ok(Job { kind: named, request, inputs, answer, option_files, output, format })
}
