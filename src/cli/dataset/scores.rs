//! The `score` command: a model's outputs in, its accuracy out.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{rows, store};
use crate::cli::args::{extension, switch, value};
use crate::cli::exit::{Exit, Failure, Result};
use crate::cli::input::Input;
use crate::cli::output::Output;
use crate::cli::{diagnostic, sheet};
use crate::dataset::{Task, Verdict, score, score_partly};
use crate::wording::{counted, quoted};
use crate::{Error, Monitor, Runner, Source};

const HEADINGS: [&str; 9] = [
    "kind",
    "difficulty",
    "answers",
    "correct",
    "suboptimal",
    "wrong",
    "malformed",
    "unknown",
    "accuracy",
];
const LEVELS: [&str; 5] = ["easy", "medium", "hard", "none", "all"];

#[derive(Default)]
struct Tally {
    /// How many answers had each verdict.
    verdicts: [usize; 5],
    /// The sum of their values.
    value: f64,
}

pub fn command() -> Command {
    let path = |name: &'static str| Arg::new(name).value_parser(value_parser!(PathBuf));
    Command::new("score")
        .about("Score a model's outputs, and print its accuracy by kind and difficulty")
        .args([
            path("outputs")
                .value_name("OUTPUTS")
                .required(true)
                .help("JSON Lines or Parquet: each row is an item with the model's text added"),
            path("items").long("items").value_name("PATH").help(
                "The data set, as a file or a folder; each output then needs only its item's `id`",
            ),
            Arg::new("field")
                .long("field")
                .value_name("NAME")
                .default_value("output")
                .help("The field that holds the model's text"),
            switch("partial", "Give a wrong answer up to 0.5 for being near the solution, and print the mean reward"),
            switch("csv", "Print the table as CSV"),
            path("output")
                .short('o')
                .long("output")
                .value_name("FILE")
                .help("Also write each score and its reason, as JSON Lines"),
        ])
        .after_help("Example:\n  quandary score outputs.jsonl --items puzzles -o scores.jsonl")
}

/// Passes on each row of a file. An error is blamed on its line.
fn each_row(path: &Path, mut take: impl FnMut(Value) -> Result<()>) -> Result<()> {
    let name = Input::File(path.into()).label();
    let fail = |why| {
        Failure::usage(
            format!("cannot read {name}: {why}"),
            "it is Parquet, or a JSON object on each line in UTF-8",
        )
    };
    for (line, row) in rows::read(path).map_err(fail)? {
        match row.map_err(fail).and_then(&mut take) {
            Err(Failure::Error(cause)) => {
                let message = format!("{name}, line {line}: {}", cause.message);
                return Err(Error::new(Source::Request, message).with_hint_of(&cause).into());
            }
            outcome => outcome?,
        }
    }
    Ok(())
}

fn task(row: &Value) -> Result<Task> {
    Task::deserialize(row).map_err(|why| {
        Failure::usage(format!("this is not an item: {why}"), "give the data set with --items")
    })
}

/// The items that the outputs name, by their ids.
fn items_for(outputs: &Path, items: &Path) -> Result<HashMap<Value, Option<Task>>> {
    let mut tasks = HashMap::new();
    each_row(outputs, |row| {
        tasks.insert(row["id"].clone(), None);
        Ok(())
    })?;
    let shards = std::fs::read_dir(items).map(|folder| folder.flatten().map(|entry| entry.path()));
    let test_split =
        Some(store::test_file(items)).filter(|it| extension(items) == "parquet" && it.is_file());
    let files =
        shards.map_or(test_split.into_iter().chain([items.into()]).collect::<Vec<_>>(), |it| {
            it.filter(|it| {
                ["parquet", "jsonl"].contains(&&*extension(it))
                    && it.canonicalize().ok() != outputs.canonicalize().ok()
            })
            .collect()
        });
    for file in files {
        each_row(&file, |row| {
            tasks
                .get_mut(&row["id"])
                .map_or(Ok(()), |wanted| task(&row).map(|it| *wanted = Some(it)))
        })?;
    }
    Ok(tasks)
}

pub fn run(matches: &ArgMatches, monitor: &Monitor) -> Result<Exit> {
    let outputs: PathBuf = value(matches, "outputs");
    let field: String = value(matches, "field");
    let items = matches.get_one::<PathBuf>("items");
    let inputs: Vec<Input> =
        items.into_iter().chain([&outputs]).cloned().map(Input::File).collect();
    let mut details = matches
        .get_one::<PathBuf>("output")
        .map(|it| Output::open(Some(it), &inputs))
        .transpose()?;
    let tasks = items.map(|items| items_for(&outputs, items)).transpose()?;
    let is_partial = matches.get_flag("partial");
    let score = if is_partial { score_partly } else { score };
    let mut runner = Runner::new().monitor(monitor.clone());
    let mut tallies = BTreeMap::<_, Tally>::new();
    each_row(&outputs, |row| {
        let unknown = || {
            Failure::usage(
                format!("the data set has no item with the `id` {}", quoted(&row["id"])),
                "copy each item's `id` to its output",
            )
        };
        let task = tasks.as_ref().map_or_else(
            || task(&row),
            |it| it.get(&row["id"]).cloned().flatten().ok_or_else(unknown),
        )?;
        let text = row.get(&field).filter(|it| it.is_string() || it.is_null());
        let text = text.ok_or_else(|| {
            Failure::usage(
                format!("there is no text in the field {}", quoted(&field)),
                "name the field with --field",
            )
        })?;
        let score = score(&task, text.as_str().unwrap_or_default(), &mut runner)?;
        if monitor.is_cancelled() {
            return Err(Failure::Reported(Exit::Interrupted));
        }
        let level = LEVELS[..3].iter().position(|it| *it == task.difficulty).unwrap_or(3);
        for key in [(false, task.kind.to_lowercase(), level), (true, "all".into(), 4)] {
            let tally = tallies.entry(key).or_default();
            tally.verdicts[score.verdict as usize] += 1;
            tally.value += score.value;
        }
        let line = json!({"id": row["id"], "value": score.value, "verdict": score.verdict, "reason": score.reason});
        details.iter_mut().try_for_each(|out| out.json(&line))
    })?;
    let all = tallies
        .values()
        .next_back()
        .ok_or_else(|| Failure::usage("there are no outputs", "write one on each line"))?;
    details.map(Output::finish).transpose()?;
    let rows = tallies
        .iter()
        .map(|((_, kind, level), tally)| row(kind, LEVELS[*level], tally, is_partial));
    let headings = HEADINGS.into_iter().chain(is_partial.then_some("reward"));
    let rows = std::iter::once(headings.map(String::from).collect()).chain(rows);
    Output::stdout().whole(&if matches.get_flag("csv") {
        rows.map(sheet::line).collect()
    } else {
        table(&rows.collect::<Vec<_>>())
    })?;
    let unknown = all.verdicts[Verdict::Unknown as usize];
    if unknown > 0 {
        diagnostic::note(&format!("{} met a limit", counted(unknown, "answer")));
    }
    Ok(if unknown > 0 { Exit::Limit } else { Exit::Yes })
}

fn row(kind: &str, level: &str, tally: &Tally, has_reward: bool) -> Vec<String> {
    let answers: usize = tally.verdicts.iter().sum();
    let accuracy = format!(
        "{:.1}%",
        100.0 * tally.verdicts[Verdict::Correct as usize] as f64 / answers as f64
    );
    let counts = std::iter::once(&answers).chain(&tally.verdicts).map(usize::to_string);
    let reward = has_reward.then(|| format!("{:.3}", tally.value / answers as f64));
    [kind.into(), level.into()].into_iter().chain(counts).chain([accuracy]).chain(reward).collect()
}

fn table(rows: &[Vec<String>]) -> String {
    let cell = |(at, text): (usize, &String)| {
        let width = rows.iter().map(|row| row[at].len()).max().unwrap_or(0);
        if at < 2 { format!("{text:width$}") } else { format!("{text:>width$}") }
    };
    rows.iter().map(|row| itertools::join(row.iter().enumerate().map(cell), "  ") + "\n").collect()
}
