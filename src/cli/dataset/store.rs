//! Writes a data set: to one file, or to a folder of shards in which a stopped run resumes.
//!
//! A shard is a file for each split. Once those are in place, a receipt in `.progress` records the
//! puzzles that they hold. A shard without one, or without as many rows as it says, is made again.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::rows;
use crate::Error;
use crate::cli::args::extension;
use crate::cli::exit::{Failure, Result};
use crate::cli::output::{Output, make_folder};
use crate::dataset::{Item, Recipe, Sieve, Supply};
use crate::wording::{counted, grouped};

/// The version of what `.progress` holds.
const PROGRESS_FORMAT: u32 = 1;
const PROGRESS: &str = ".progress";
const SPLITS: [&str; 2] = ["train", "test"];

/// Where a data set goes.
#[derive(Debug, Deserialize)]
pub struct Destination {
    /// A `.jsonl` or `.parquet` file, `-` for standard output, or a folder.
    pub path: PathBuf,
    /// For a folder: `parquet` or `jsonl`.
    pub format: String,
    /// For a folder: the items in a shard, over both splits.
    pub shard_size: usize,
}

/// What a run did.
#[derive(Debug, Serialize)]
pub struct Report {
    /// How many items there are.
    pub items: usize,
    /// How many of them an earlier run had written.
    pub resumed: usize,
    /// How many candidates were repeats, or gave no puzzle.
    pub dropped: u64,
    /// Whether there are fewer than were asked for.
    pub ran_out: bool,
    /// The same in words.
    pub summary: String,
}

#[derive(Serialize, Deserialize)]
struct Receipt {
    files: Vec<String>,
    next: u64,
    keys: Vec<u64>,
}

/// Writes `count` items, or as many as there are.
pub fn store(
    recipe: &Recipe,
    count: usize,
    to: &Destination,
    supply: Supply<'_>,
) -> Result<Report, Error> {
    write(recipe, count, to, supply).map_err(Failure::into_error)
}

pub(super) fn write(
    recipe: &Recipe,
    count: usize,
    to: &Destination,
    supply: Supply<'_>,
) -> Result<Report> {
    let (mut sieve, mut resumed) = (Sieve::default(), 0);
    let mut splits = None;
    if extension(&to.path) == "parquet" {
        let out = Output::open(Some(&to.path), &[])?;
        let items = take(&mut sieve, count, count, supply)?;
        // Loaders take a file for one split, whatever its rows say.
        let (train, test) = by_split(items);
        if recipe.test > 0.0 {
            let path = test_file(&to.path);
            Output::open(Some(&path), &[])?.whole(encode(&test, "parquet")?)?;
            splits = Some(format!(
                "{} of them in the test split, in {}",
                grouped(test.len()),
                path.display()
            ));
        }
        out.whole(encode(&train, "parquet")?)?;
    } else if extension(&to.path) == "jsonl" || to.path == Path::new("-") {
        let mut out = Output::open(Some(&to.path), &[])?;
        while let Some(item) = sieve.next(count, supply)? {
            out.json(&item)?;
        }
        out.finish()?;
        splits = (recipe.test > 0.0).then(|| "the field `split` tells train from test".into());
    } else if ["json", "csv", "txt"].contains(&&*extension(&to.path)) {
        return Err(Failure::usage(
            "a data set has no such format",
            "end a file's name in .jsonl or .parquet",
        ));
    } else {
        resumed = resume(recipe, count, to, &mut sieve)?;
        for number in resumed / to.shard_size.. {
            let items = take(&mut sieve, to.shard_size, count, supply)?;
            if write_shard(items, number, to, sieve.looked_at())? < to.shard_size {
                break;
            }
        }
    }
    let (items, ran_out) = (sieve.kept(), sieve.kept() < count);
    let dropped = sieve.looked_at() - items as u64;
    let notes = [
        (true, counted(items, "item")),
        (splits.is_some(), splits.unwrap_or_default()),
        (resumed > 0, format!("{} were there already", grouped(resumed))),
        (dropped > 0 && !ran_out, format!("{} dropped", counted(dropped, "repeat"))),
        (
            ran_out,
            format!(
                "not {}, as new candidates give only repeats, so there seem to be no more",
                grouped(count)
            ),
        ),
    ];
    let summary = itertools::join(notes.into_iter().filter(|it| it.0).map(|it| it.1), "; ");
    Ok(Report { items, resumed, dropped, ran_out, summary })
}

fn take(
    sieve: &mut Sieve,
    most: usize,
    count: usize,
    supply: Supply<'_>,
) -> Result<Vec<Item>, Error> {
    std::iter::from_fn(|| sieve.next(count, supply).transpose()).take(most).collect()
}

fn by_split(items: Vec<Item>) -> (Vec<Item>, Vec<Item>) {
    items.into_iter().partition(|it| it.split == SPLITS[0])
}

/// The file that has the test split of a Parquet file: `set-test.parquet` for `set.parquet`.
pub(super) fn test_file(train: &Path) -> PathBuf {
    let mut name = train.file_stem().unwrap_or_default().to_owned();
    name.push("-test.parquet");
    train.with_file_name(name)
}

fn encode(items: &[Item], format: &str) -> Result<Vec<u8>> {
    let bytes = if format == "parquet" { rows::parquet(items) } else { rows::json_lines(items) };
    bytes.map_err(|why| Failure::writing("the items", &why))
}

fn receipt_path(to: &Destination, number: usize) -> PathBuf {
    to.path.join(PROGRESS).join(format!("{number:05}.json"))
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let mut out = Output::open(Some(path), &[])?;
    out.json(value).and_then(|()| out.finish())
}

/// Gives the number of items.
fn write_shard(items: Vec<Item>, number: usize, to: &Destination, next: u64) -> Result<usize> {
    let mut receipt = Receipt { files: vec![], next, keys: items.iter().map(Item::key).collect() };
    let (train, test) = by_split(items);
    for (split, items) in SPLITS.into_iter().zip([train, test]).filter(|it| !it.1.is_empty()) {
        let name = format!("{split}-{number:05}.{}", to.format);
        Output::open(Some(&to.path.join(&name)), &[])?.whole(encode(&items, &to.format)?)?;
        receipt.files.push(name);
    }
    if !receipt.keys.is_empty() {
        write_json(&receipt_path(to, number), &receipt)?;
    }
    Ok(receipt.keys.len())
}

/// Makes the folder, or takes in the full shards that it has. Gives the number of their items.
fn resume(recipe: &Recipe, count: usize, to: &Destination, sieve: &mut Sieve) -> Result<usize> {
    let (name, stored) =
        (to.path.display().to_string(), to.path.join(PROGRESS).join("recipe.json"));
    let refuse = |why: &str| Err(Failure::usage(format!("{name} {why}"), "give a new folder"));
    if to.shard_size == 0 || !["parquet", "jsonl"].contains(&to.format.as_str()) {
        return Err(Failure::usage(
            "there are no such shards",
            "their format is parquet or jsonl, and their size is 1 or more",
        ));
    }
    let wanted = json!({
        "progress": PROGRESS_FORMAT,
        "generator": crate::verbs::GENERATOR,
        "format": to.format,
        "shard_size": to.shard_size,
        "recipe": recipe,
    });
    let is_foreign = |entry: fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    match fs::read(&stored).map(|bytes| serde_json::from_slice::<Value>(&bytes)) {
        Ok(Ok(found)) if found == wanted => {}
        Ok(_) => return refuse("holds a data set that was made otherwise"),
        Err(_) if fs::read_dir(&to.path).is_ok_and(|it| it.flatten().any(is_foreign)) => {
            return refuse("is not empty");
        }
        Err(_) => {
            make_folder(&to.path.join(PROGRESS))?;
            write_json(&stored, &wanted)?;
        }
    }
    let receipts = (0..).map_while(|number| {
        serde_json::from_slice::<Receipt>(&fs::read(receipt_path(to, number)).ok()?).ok()
    });
    let (mut is_whole, mut held) = (true, 0);
    for Receipt { files, next, keys } in receipts {
        held += keys.len();
        let rows: Option<usize> = files.iter().map(|it| rows::count(&to.path.join(it)).ok()).sum();
        is_whole &= keys.len() == to.shard_size && rows == Some(keys.len());
        if is_whole {
            sieve.skip(keys, next);
        }
    }
    if held > count {
        refuse(&format!("already has {}", counted(held, "item")))
    } else {
        Ok(sieve.kept())
    }
}
