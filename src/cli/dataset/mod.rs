//! The `dataset` command.

mod folder;
mod rows;
mod scores;
mod store;

use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::{Map, Value};

use crate::cli::args::{THEME, jobs, jobs_flag, names_file, switch};
use crate::cli::diagnostic;
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::input::Input;
use crate::cli::kind::Named;
use crate::dataset::{EarlierItems, Maker, Part, Recipe};
use crate::{Monitor, Source, Verb};
pub(super) use scores::{command as score_command, run as score};
pub use store::{Destination, Report, store};

pub(super) fn command() -> Command {
    let flag =
        |name: &'static str, value, help| Arg::new(name).long(name).value_name(value).help(help);
    Command::new("dataset")
        .about("Make a data set of prompts with proved answers, as JSON Lines or Parquet")
        .args([
            Arg::new("kinds").value_name("KIND").required(true).action(ArgAction::Append)
                .help("A kind or a .rules file; options of its own and a weight may follow, as in sokoban:size=7,minimize=moves,weight=2"),
            flag("count", "N", "How many items").default_value("1000").value_parser(value_parser!(usize)),
            flag("seed", "N", "The same seed always gives the same items").default_value("0").value_parser(value_parser!(u64)),
            flag("size", "SIZE", "The size for each kind that has none of its own"),
            flag("difficulty", "NAME", "easy, medium or hard, for each kind that has none of its own"),
            flag("unsolvable", "SHARE", "The share that is proved to have no solution").default_value("0").value_parser(value_parser!(f64)),
            flag("test", "SHARE", "The share in the test split").default_value("0").value_parser(value_parser!(f64)),
            switch("no-steps", "Leave out the explanations, which take time and room"),
            switch("chat", "Give each prompt as a conversation, and add the columns that verl and OpenRLHF read"),
            flag("output", "PATH", "A .jsonl or .parquet file; or a folder for shards, where a stopped run resumes").short('o').value_parser(value_parser!(PathBuf)),
            flag("format", "NAME", "The format of shards").default_value("parquet").value_parser(["parquet", "jsonl"]),
            flag("shard-size", "N", "The items in a shard").default_value("10000").value_parser(value_parser!(usize)),
            jobs_flag(),
        ])
        .after_help("Example:\n  quandary dataset logic-grid:size=4x4 sokoban --count 10000 --test 0.1 -o puzzles")
}

/// Reads `KIND:name=value,…`, where a comma that no `name=` follows is part of the value.
fn part(word: &str, matches: &ArgMatches) -> Result<Part> {
    let (name, settings) =
        word.rsplit_once(':').filter(|it| it.1.contains('=')).unwrap_or((word, ""));
    let kind = Named::load(name)?.kind;
    let mut pairs = Vec::<(String, String)>::new();
    for piece in settings.split_terminator(',') {
        match (piece.split_once('='), pairs.last_mut()) {
            (Some((name, value)), _) => pairs.push((name.replace('-', "_"), value.into())),
            (None, Some((_, value))) => *value += &format!(",{piece}"),
            (None, None) => {
                return Err(Failure::usage(
                    format!("`{piece}` has no value"),
                    "write KIND:name=value,name=value",
                ));
            }
        }
    }
    let shared = ["size", "difficulty"]
        .into_iter()
        .filter_map(|it| Some((it.into(), matches.get_one::<String>(it)?.clone())));
    let mut options = Map::new();
    for (name, text) in shared.chain(pairs) {
        let value = match name == THEME && names_file(&name, &text) {
            true => Input::from_argument(Path::new(&text)).load(Source::Option)?.into(),
            false => serde_json::from_str(&text).unwrap_or(Value::String(text)),
        };
        match name.strip_prefix("set.") {
            Some(given) => match options.entry("set").or_insert(Map::new().into()) {
                Value::Object(givens) => drop(givens.insert(given.into(), value)),
                _ => {
                    return Err(Failure::usage(
                        "`set` has no value of its own",
                        "write set.NAME=VALUE",
                    ));
                }
            },
            None => drop(options.insert(name, value)),
        }
    }
    let weight = options.shift_remove("weight").map_or(1.0, |it| it.as_f64().unwrap_or(f64::NAN));
    let request = kind.request(Verb::Generate);
    Ok(Part { kind: request.kind, rules: request.rules, options, weight })
}

pub(super) fn run(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    use crate::cli::args::value;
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
