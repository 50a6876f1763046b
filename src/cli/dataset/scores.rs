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
use crate::dataset::{Score, Task, Verdict, score, score_partly};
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

/// In the order of the table's rows.
const LEVELS: [&str; 3] = ["easy", "medium", "hard"];

/// The columns that are words, and so stand to the left.
const COLUMNS_OF_WORDS: usize = 2;

#[derive(Default)]
struct Tally {
    /// How many answers had each verdict.
    verdicts: [usize; 5],
    /// The sum of their values.
    value: f64,
}

impl Tally {
    fn add(&mut self, score: &Score) {
        self.verdicts[score.verdict as usize] += 1;
        self.value += score.value;
    }

    fn with(&self, verdict: Verdict) -> usize {
        self.verdicts[verdict as usize]
    }

    fn row(&self, kind: &str, level: &str, has_reward: bool) -> Vec<String> {
        let answers: usize = self.verdicts.iter().sum();
        let accuracy = 100.0 * self.with(Verdict::Correct) as f64 / answers as f64;
        let mut cells = vec![kind.to_owned(), level.to_owned(), answers.to_string()];
        cells.extend(self.verdicts.iter().map(usize::to_string));
        cells.push(format!("{accuracy:.1}%"));
        if has_reward {
            cells.push(format!("{:.3}", self.value / answers as f64));
        }
        cells
    }
}

#[derive(Default)]
struct Tallies {
    /// By kind, and by place in [`LEVELS`]. Tasks that have no level come last.
    groups: BTreeMap<(String, usize), Tally>,
    all: Tally,
}

impl Tallies {
    fn add(&mut self, task: &Task, score: &Score) {
        let level = LEVELS.iter().position(|it| *it == task.difficulty).unwrap_or(LEVELS.len());
        self.groups.entry((task.kind.to_lowercase(), level)).or_default().add(score);
        self.all.add(score);
    }

    fn rows(&self, has_reward: bool) -> Vec<Vec<String>> {
        let mut headings = HEADINGS.map(String::from).to_vec();
        if has_reward {
            headings.push("reward".into());
        }
        let mut rows = vec![headings];
        for ((kind, level), tally) in &self.groups {
            rows.push(tally.row(kind, LEVELS.get(*level).unwrap_or(&"none"), has_reward));
        }
        rows.push(self.all.row("all", "all", has_reward));
        rows
    }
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
    for file in files_of(items, outputs) {
        each_row(&file, |row| {
            if let Some(wanted) = tasks.get_mut(&row["id"]) {
                *wanted = Some(task(&row)?);
            }
            Ok(())
        })?;
    }
    Ok(tasks)
}

/// A data set's shards; or its one file, and that of its test split. The outputs may lie among the shards.
fn files_of(items: &Path, outputs: &Path) -> Vec<PathBuf> {
    if let Ok(folder) = std::fs::read_dir(items) {
        let is_shard = |path: &PathBuf| {
            ["parquet", "jsonl"].contains(&extension(path).as_str())
                && path.canonicalize().ok() != outputs.canonicalize().ok()
        };
        return folder.flatten().map(|entry| entry.path()).filter(is_shard).collect();
    }
    let test_split = store::test_file(items);
    if extension(items) == "parquet" && test_split.is_file() {
        vec![test_split, items.into()]
    } else {
        vec![items.into()]
    }
}

/// The task that an output names by its `id`.
fn named_task(row: &Value, tasks: &HashMap<Value, Option<Task>>) -> Result<Task> {
    tasks.get(&row["id"]).cloned().flatten().ok_or_else(|| {
        let message = format!("the data set has no item with the `id` {}", quoted(&row["id"]));
        Failure::usage(message, "copy each item's `id` to its output")
    })
}

/// What the model wrote. A null stands for no words.
fn text_in<'r>(row: &'r Value, field: &str) -> Result<&'r str> {
    match row.get(field) {
        Some(Value::String(text)) => Ok(text),
        Some(Value::Null) => Ok(""),
        _ => {
            let message = format!("there is no text in the field {}", quoted(field));
            Err(Failure::usage(message, "name the field with --field"))
        }
    }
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
    let mut tallies = Tallies::default();
    each_row(&outputs, |row| {
        let task = match &tasks {
            Some(tasks) => named_task(&row, tasks)?,
            None => task(&row)?,
        };
        let score = score(&task, text_in(&row, &field)?, &mut runner)?;
        if monitor.is_cancelled() {
            return Err(Failure::Reported(Exit::Interrupted));
        }
        tallies.add(&task, &score);
        if let Some(details) = &mut details {
            let Score { value, verdict, reason } = score;
            details.json(
                &json!({"id": row["id"], "value": value, "verdict": verdict, "reason": reason}),
            )?;
        }
        Ok(())
    })?;
    if tallies.groups.is_empty() {
        return Err(Failure::usage("there are no outputs", "write one on each line"));
    }
    if let Some(details) = details {
        details.finish()?;
    }
    let rows = tallies.rows(is_partial);
    let text =
        if matches.get_flag("csv") { rows.iter().map(sheet::line).collect() } else { table(&rows) };
    Output::stdout().whole(text)?;
    let unknown = tallies.all.with(Verdict::Unknown);
    if unknown > 0 {
        diagnostic::note(&format!("{} met a limit", counted(unknown, "answer")));
        return Ok(Exit::Limit);
    }
    Ok(Exit::Yes)
}

fn table(rows: &[Vec<String>]) -> String {
    let cell = |(at, text): (usize, &String)| {
        let width = rows.iter().map(|row| row[at].len()).max().unwrap_or(0);
        if at < COLUMNS_OF_WORDS { format!("{text:width$}") } else { format!("{text:>width$}") }
    };
    rows.iter().map(|row| itertools::join(row.iter().enumerate().map(cell), "  ") + "\n").collect()
}
