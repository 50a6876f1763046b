//! Writes a data set: to one file, or to a folder of shards.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{folder, rows};
use crate::Error;
use crate::cli::args::extension;
use crate::cli::exit::{Failure, Result};
use crate::cli::output::Output;
use crate::dataset::{EarlierItems, Item, Sieve, Supply};
use crate::wording::{counted, grouped};

pub(super) const SPLITS: [&str; 2] = ["train", "test"];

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

/// Writes `count` items, or as many as there are.
pub fn store(
    earlier_items: EarlierItems<'_>,
    count: usize,
    to: &Destination,
    supply: Supply<'_>,
) -> Result<Report, Error> {
    write(earlier_items, count, to, supply).map_err(Failure::into_error)
}

pub(super) fn write(
    earlier_items: EarlierItems<'_>,
    count: usize,
    to: &Destination,
    supply: Supply<'_>,
) -> Result<Report> {
    let ending = extension(&to.path);
    if ["json", "csv", "txt"].contains(&&*ending) {
        return Err(Failure::usage(
            "a data set has no such format",
            "end a file's name in .jsonl or .parquet",
        ));
    }
    let mut sieve = Sieve::default();
    let is_file = ["parquet", "jsonl"].contains(&&*ending) || to.path == Path::new("-");
    let Filled { resumed, note_on_splits } = if is_file {
        fill_file(earlier_items, count, &to.path, &mut sieve, supply)?
    } else {
        let resumed = folder::fill(earlier_items, count, to, &mut sieve, supply)?;
        Filled { resumed, note_on_splits: None }
    };
    let items = sieve.kept();
    let ran_out = items < count;
    let dropped = sieve.looked_at() - items as u64;

    let mut notes = vec![counted(items, "item")];
    notes.extend(note_on_splits);
    if resumed > 0 {
        notes.push(format!("{} were there already", grouped(resumed)));
    }
    if ran_out {
        let why = "new candidates give only repeats, so there seem to be no more";
        notes.push(format!("not {}, as {why}", grouped(count)));
    } else if dropped > 0 {
        notes.push(format!("{} dropped", counted(dropped, "repeat")));
    }
    Ok(Report { items, resumed, dropped, ran_out, summary: notes.join("; ") })
}

struct Filled {
    /// How many items were there already.
    resumed: usize,
    note_on_splits: Option<String>,
}

/// Brings one file up to `count` items. In Parquet, the test split has a second file.
fn fill_file(
    earlier_items: EarlierItems<'_>,
    count: usize,
    path: &Path,
    sieve: &mut Sieve,
    supply: Supply<'_>,
) -> Result<Filled> {
    let chat = earlier_items.maker.recipe().chat;
    let has_test_split = earlier_items.maker.recipe().test > 0.0;
    let is_parquet = extension(path) == "parquet";
    let mut paths = vec![path.to_owned()];
    if is_parquet && has_test_split {
        // Loaders take a file for one split, whatever its rows say.
        paths.push(test_file(path));
    }
    let mut items = inherited(earlier_items, &paths);
    let is_too_many = items.len() > count;
    items.truncate(count);
    sieve.inherit(&items);
    let resumed = items.len();
    let is_finished = resumed > 0
        && !is_too_many
        && !paths.iter().any(|it| rows::is_chat(it) == Some(!chat))
        && paths.iter().filter_map(|it| rows::count(it).ok()).sum::<usize>() == resumed
        && !sieve.has_next(count, supply)?;
    let mut note_on_splits = None;
    if !is_finished {
        earlier_items.rate(&mut items)?;
        let rest = std::iter::from_fn(|| sieve.next(count, supply).transpose());
        note_on_splits = write_files(&paths, items.into_iter().map(Ok).chain(rest), chat)?;
    }
    if !is_parquet && has_test_split {
        note_on_splits = Some("the field `split` tells train from test".into());
    }
    Ok(Filled { resumed, note_on_splits })
}

/// What an earlier generator wrote to these files by the same recipe. Anything else is replaced.
fn inherited(earlier_items: EarlierItems<'_>, paths: &[PathBuf]) -> Vec<Item> {
    if !paths[0].is_file() || paths[0] == Path::new("-") {
        return vec![];
    }
    // The first release wrote both splits to one file. A stop while that is split leaves some items in two.
    let files: Vec<PathBuf> = paths.iter().filter(|path| path.is_file()).cloned().collect();
    let mut items = rows::inherited(&files);
    items.dedup_by_key(|item| item.index);
    if items.iter().all(|item| earlier_items.maker.recognises(item)) { items } else { vec![] }
}

/// A second path is for the test split. Gives a note on that.
fn write_files(
    paths: &[PathBuf],
    items: impl Iterator<Item = Result<Item, Error>>,
    chat: bool,
) -> Result<Option<String>> {
    let mut out = Output::open(Some(&paths[0]), &[])?;
    if extension(&paths[0]) != "parquet" {
        for item in items {
            out.json(&item?.row(chat))?;
        }
        return out.finish().map(|()| None);
    }
    let [train, test] = by_split(items.collect::<Result<_, _>>()?);
    let mut note = None;
    if let Some(path) = paths.get(1) {
        Output::open(Some(path), &[])?.whole(encode(&test, "parquet", chat)?)?;
        let tests = grouped(test.len());
        note = Some(format!("{tests} of them in the test split, in {}", path.display()));
    }
    out.whole(encode(&train, "parquet", chat)?)?;
    Ok(note)
}

pub(super) fn take(
    sieve: &mut Sieve,
    most: usize,
    count: usize,
    supply: Supply<'_>,
) -> Result<Vec<Item>, Error> {
    std::iter::from_fn(|| sieve.next(count, supply).transpose()).take(most).collect()
}

pub(super) fn by_split(items: Vec<Item>) -> [Vec<Item>; 2] {
    let (train, test) = items.into_iter().partition(|it| it.split == SPLITS[0]);
    [train, test]
}

/// The file that has the test split of a Parquet file: `set-test.parquet` for `set.parquet`.
pub(super) fn test_file(train: &Path) -> PathBuf {
    let mut name = train.file_stem().unwrap_or_default().to_owned();
    name.push("-test.parquet");
    train.with_file_name(name)
}

pub(super) fn encode(items: &[Item], format: &str, chat: bool) -> Result<Vec<u8>> {
    let bytes = if format == "parquet" {
        rows::parquet(items, chat)
    } else {
        rows::json_lines(items, chat)
    };
    bytes.map_err(|why| Failure::writing("the items", &why))
}
