//! The `dataset` command.

mod folder;
mod rows;
mod scores;
mod store;

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Map, Value};

use crate::cli::args::{THEME, jobs, jobs_flag, names_file, switch, value, with_value};
use crate::cli::diagnostic;
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::input::Input;
use crate::cli::kind::Named;
use crate::dataset::{EarlierItems, Maker, Part, Recipe};
use crate::{Monitor, Source, Verb};
pub(super) use scores::{command as score_command, run as score};
pub use store::{Destination, Report, store};

pub(super) fn command() -> Command {
    Command::new("dataset")
        .about("Make a data set of prompts with proved answers, as JSON Lines or Parquet")
        .args([
            Arg::new("kinds").value_name("KIND").required(true).action(ArgAction::Append)
                .help("A kind or a .rules file; options of its own and a weight may follow, as in sokoban:size=7,minimize=moves,weight=2"),
            with_value("count", "N", "How many items").default_value("1000").value_parser(value_parser!(usize)),
            with_value("seed", "N", "The same seed always gives the same items").default_value("0").value_parser(value_parser!(u64)),
            with_value("size", "SIZE", "The size for each kind that has none of its own"),
            with_value("difficulty", "NAME", "easy, medium or hard, for each kind that has none of its own"),
            with_value("unsolvable", "SHARE", "The share that is proved to have no solution").default_value("0").value_parser(value_parser!(f64)),
            with_value("test", "SHARE", "The share in the test split").default_value("0").value_parser(value_parser!(f64)),
            switch("no-steps", "Leave out the explanations, which take time and room"),
            switch("chat", "Give each prompt as a conversation, and add the columns that verl and OpenRLHF read"),
            with_value("output", "PATH", "A .jsonl or .parquet file; or a folder for shards, where a stopped run resumes").short('o').value_parser(value_parser!(PathBuf)),
            with_value("format", "NAME", "The format of shards").default_value("parquet").value_parser(["parquet", "jsonl"]),
            with_value("shard-size", "N", "The items in a shard").default_value("10000").value_parser(value_parser!(usize)),
            jobs_flag(),
        ])
        .after_help("Example:\n  quandary dataset logic-grid:size=4x4 sokoban --count 10000 --test 0.1 -o puzzles")
}

/// Reads `KIND:name=value,…`.
fn part(word: &str, matches: &ArgMatches) -> Result<Part> {
    let (name, settings) = match word.rsplit_once(':') {
        Some((name, settings)) if settings.contains('=') => (name, settings),
        _ => (word, ""),
    };
    let kind = Named::load(name)?.kind;
    let mut typed = vec![];
    for shared in ["size", "difficulty"] {
        if let Some(text) = matches.get_one::<String>(shared) {
            typed.push((shared.to_owned(), text.clone()));
        }
    }
    typed.extend(names_and_values(settings)?);
    let mut options = Map::new();
    for (name, text) in typed {
        let value = if name == THEME && names_file(&name, &text) {
            Input::from_argument(Path::new(&text)).load(Source::Option)?.into()
        } else {
            serde_json::from_str(&text).unwrap_or(Value::String(text))
        };
        set_option(&mut options, name, value)?;
    }
    let weight = options.shift_remove("weight").map_or(1.0, |it| it.as_f64().unwrap_or(f64::NAN));
    let request = kind.request(Verb::Generate);
    Ok(Part { kind: request.kind, rules: request.rules, options, weight })
}

/// Reads `name=value,…`, where a comma that no `name=` follows is part of the value.
fn names_and_values(settings: &str) -> Result<Vec<(String, String)>> {
    let mut pairs = Vec::<(String, String)>::new();
    for piece in settings.split_terminator(',') {
        if let Some((name, value)) = piece.split_once('=') {
            pairs.push((name.replace('-', "_"), value.into()));
        } else if let Some((_, value)) = pairs.last_mut() {
            *value += &format!(",{piece}");
        } else {
            let message = format!("`{piece}` has no value");
            return Err(Failure::usage(message, "write KIND:name=value,name=value"));
        }
    }
    Ok(pairs)
}

/// A name such as `set.stars` is of a `given`, whose value goes in option `set`.
fn set_option(options: &mut Map<String, Value>, name: String, value: Value) -> Result<()> {
    let Some(given) = name.strip_prefix("set.") else {
        options.insert(name, value);
        return Ok(());
    };
    let Value::Object(givens) = options.entry("set").or_insert(Map::new().into()) else {
        return Err(Failure::usage("`set` has no value of its own", "write set.NAME=VALUE"));
    };
    givens.insert(given.into(), value);
    Ok(())
}

pub(super) fn run(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    let words = matches.get_many::<String>("kinds").into_iter().flatten();
    let recipe = Recipe {
        parts: words.map(|word| part(word, matches)).collect::<Result<_>>()?,
        seed: value(matches, "seed"),
        unsolvable: value(matches, "unsolvable"),
        test: value(matches, "test"),
        steps: !matches.get_flag("no-steps"),
        chat: matches.get_flag("chat"),
    };
    let to = Destination {
        path: matches.get_one::<PathBuf>("output").cloned().unwrap_or("-".into()),
        format: value(matches, "format"),
        shard_size: value(matches, "shard-size"),
    };
    let count = value(matches, "count");
    let maker = Maker::new(recipe, monitor)?;
    let style = ProgressStyle::with_template("{human_pos} candidates, {per_sec}")
        .expect("it is well formed");
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    let earlier_items = EarlierItems { maker: &maker, threads: jobs(matches), monitor };
    let report = store::write(earlier_items, count, &to, &mut |start, wanted| {
        bar.set_position(start);
        maker.candidates(start..start + wanted as u64, jobs(matches), monitor)
    });
    drop(bar);
    let report = report?;
    diagnostic::note(&report.summary);
    Ok(if report.ran_out { Exit::No } else { Exit::Yes })
}
