//! The `kinds` command.

use std::path::PathBuf;

use clap::{Arg, ArgMatches, Command, value_parser};
use itertools::Itertools;

use crate::catalogue::{Entry, by_genre, entries, plain};
use crate::cli::args::{describe, files_of, flag_name, flags_of, switch, value_name};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::gallery;
use crate::cli::kind::Named;
use crate::cli::output::Output;
use crate::wording::{capitalised, quoted};
use crate::{Kind, Monitor, OptionSpec, Verb};

const WIDTH: usize = 96;

const EXAMPLES: &str = "\
Examples:
  quandary kinds --brief
  quandary kinds --search 'loop region'
  quandary kinds logic-grid
  quandary kinds sudoku --source > mine.rules";

pub fn command() -> Command {
    let search = Arg::new("search").long("search").value_name("WORDS").conflicts_with("kind");
    Command::new("kinds")
        .about("List the kinds of puzzle by family, with their rules, options and an example")
        .arg(
            Arg::new("kind")
                .value_name("KIND")
                .help("Show just this kind, or this .rules file; another word is searched for"),
        )
        .arg(search.help("List the kinds whose names, family or rules have all these words"))
        .arg(switch("brief", "Give each kind one line").conflicts_with("json"))
        .arg(switch("json", "Print a JSON object for each kind"))
        .arg(
            switch("source", "Print the kind's rule file, as a start for your own")
                .requires("kind")
                .conflicts_with_all(["json", "brief"]),
        )
        .arg(
            Arg::new("gallery")
                .long("gallery")
                .value_name("FOLDER")
                .value_parser(value_parser!(PathBuf))
                .help("Write a Markdown page, with a picture of each kind, into this folder")
                .conflicts_with_all(["kind", "json", "brief"]),
        )
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches, _: &Monitor) -> Result<Exit> {
    let mut out = Output::stdout();
    let word = matches.get_one::<String>("kind");
    let words = word.or(matches.get_one("search"));
    let is_kind = word.is_some_and(|word| Named::is_meant_by(word) || matches.get_flag("source"));
    let mut found = vec![];
    if !is_kind {
        found.extend(entries().iter().filter(|it| words.is_none_or(|words| has_all(it, words))));
    }
    if !found.is_empty() {
        show_many(&found, words.is_some(), matches, &mut out)?;
    } else if let Some(word) = word {
        show_one(&Named::load(word)?, matches, &mut out)?;
    } else if let Some(words) = words {
        let message = format!("no kind has {} in its names or its rules", quoted(words));
        return Err(Failure::usage(message, "`quandary kinds --brief` lists them all"));
    }
    out.finish()?;
    Ok(Exit::Yes)
}

fn show_many(
    found: &[&Entry],
    is_search: bool,
    matches: &ArgMatches,
    out: &mut Output,
) -> Result<()> {
    if let Some(folder) = matches.get_one::<PathBuf>("gallery") {
        return gallery::write(found, folder);
    }
    if matches.get_flag("json") {
        return found.iter().try_for_each(|it| out.json(it.kind()));
    }
    let is_brief = matches.get_flag("brief") || is_search;
    listing(found, is_brief).iter().try_for_each(|line| out.line(line.trim_end()))
}

/// Whether each of some words is in a kind's names, its family or its rules.
fn has_all(entry: &Entry, words: &str) -> bool {
    let names = entry.other_names().into_iter().chain([entry.name(), entry.genre().name()]);
    let rules = entry.rules();
    let own = names.chain(rules.split_whitespace()).map(plain).collect_vec();
    let has = |word: String| own.iter().any(|it| it.contains(&word));
    words.split_whitespace().map(plain).all(has)
}

fn show_one(
    Named { kind, name, .. }: &Named,
    matches: &ArgMatches,
    out: &mut Output,
) -> Result<()> {
    if matches.get_flag("source") {
        let Some(source) = kind.source() else {
            let written = entries().iter().filter(|it| matches!(it, Entry::Shipped(..)));
            let hint = format!("these are: {}", written.map(Entry::name).join(", "));
            return Err(Failure::usage(format!("`{name}` is not written as a rule file"), hint));
        };
        out.write(source)
    } else if matches.get_flag("json") {
        out.json(kind)
    } else if matches.get_flag("brief") {
        out.line(&in_brief(name, kind.rules()))
    } else {
        in_full(kind, name).iter().try_for_each(|line| out.line(line.trim_end()))
    }
}

/// The kinds under the headings of their families. A full listing is long, so an index ends it.
fn listing(found: &[&Entry], is_brief: bool) -> Vec<String> {
    let mut lines = vec![];
    let mut index = vec![];
    for (genre, own) in by_genre(found) {
        let heading = capitalised(genre.name());
        index.push(labelled(&format!("{heading:11}"), &own.iter().map(|it| it.name()).join(", ")));
        if is_brief {
            lines.push(heading);
            lines.extend(own.iter().map(|entry| in_brief(entry.name(), &entry.rules())));
            lines.push(String::new());
        } else {
            lines.extend([format!("== {heading} =="), String::new()]);
            for entry in own {
                lines.extend(in_full(entry.kind(), entry.name()));
                lines.push(String::new());
            }
        }
    }
    if !is_brief {
        lines.extend(["== Index ==".into(), String::new()]);
        lines.extend(index);
        lines.push(String::new());
    }
    lines.push("`quandary kinds KIND` shows one in full, and --source gives its rule file.".into());
    lines
}

/// A kind's name, and as much of its rules as a line has room for.
fn in_brief(name: &str, rules: &str) -> String {
    let start = format!("  {name:21} ");
    let lines = textwrap::wrap(rules, WIDTH.saturating_sub(start.len() + 1));
    format!("{start}{}{}", lines[0], if lines.len() > 1 { "…" } else { "" })
}

fn labelled(label: &str, text: &str) -> String {
    let indent = " ".repeat(label.len());
    let layout = textwrap::Options::new(WIDTH).initial_indent(label).subsequent_indent(&indent);
    textwrap::fill(text, layout.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

fn in_full(kind: &Kind, name: &str) -> Vec<String> {
    let verbs = kind.verbs().iter().map(|verb| verb.name()).join(", ");
    let options = match kind.own_options() {
        [] => "none of its own".into(),
        options => options.iter().map(option_line).join("\n"),
    };
    let links = kind.link_names().iter().map(|name| format!("puzz.link/p?{name}")).join(", ");
    let example = kind.example();
    let command =
        format!("quandary solve {name}{}{}", files_of(kind, Verb::Solve), flags_of(&example));
    let other_names = kind.other_names().join(", ");
    let fields = [
        ("also", other_names.as_str()),
        ("rules", kind.rules()),
        ("puzzle", kind.puzzle_format()),
        ("answer", kind.answer_format()),
        ("links", &links),
        ("verbs", &verbs),
        ("options", &options),
        ("example", &command),
    ];
    let mut lines = vec![name.to_owned()];
    for (label, text) in fields {
        if !text.is_empty() {
            lines.push(labelled(&format!("  {label:9}"), text));
        }
    }
    for line in example.puzzle.unwrap_or_default().lines() {
        lines.push(format!("{:13}{line}", ""));
    }
    lines
}

fn option_line(spec: &OptionSpec) -> String {
    let value = value_name(spec).map(|name| format!(" {name}")).unwrap_or_default();
    format!("--{}{value}: {}", flag_name(&spec.name), describe(spec))
}
