//! A folder of shards, in which a stopped run resumes.
//!
//! A shard is a file for each split. Once those are in place, a receipt in `.progress` records the
//! puzzles that they hold. From the first shard that is not full, or has no receipt, or has not as
//! many rows as that says, all is made again, except the items of an earlier generator.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::rows;
use super::store::{Destination, SPLITS, by_split, encode, take};
use crate::cli::exit::{Failure, Result};
use crate::cli::output::{Output, make_folder};
use crate::dataset::{EarlierItems, Item, Sieve, Supply};
use crate::verbs::GENERATOR;
use crate::wording::counted;

/// The version of what `.progress` holds.
const PROGRESS_FORMAT: u32 = 1;
const PROGRESS: &str = ".progress";

#[derive(Serialize, Deserialize)]
struct Receipt {
    files: Vec<String>,
    next: u64,
    keys: Vec<u64>,
}

/// What earlier runs left.
struct Found {
    /// The shards that are not whole. All before them are.
    unfinished: Range<usize>,
    /// Whether the last run ended because the puzzles ran out.
    ran_out: bool,
}

struct Folder<'a> {
    to: &'a Destination,
    earlier_items: EarlierItems<'a>,
}

/// Brings the folder up to `count` items. Gives the number that it had already.
pub(super) fn fill(
    earlier_items: EarlierItems<'_>,
    count: usize,
    to: &Destination,
    sieve: &mut Sieve,
    supply: Supply<'_>,
) -> Result<usize> {
    let folder = Folder { to, earlier_items };
    let generator = folder.open()?;
    let Found { unfinished, ran_out } = folder.resume(count, sieve)?;
    let resumed = sieve.kept();
    if generator < GENERATOR {
        // Until there is something to add, it stays just as it was stored.
        if ran_out || !sieve.has_next(count, supply)? {
            return Ok(resumed);
        }
        // This comes first, so that a later run finishes the scores whatever its count.
        write_json(&folder.recipe_path(), &folder.recipe(GENERATOR))?;
    }
    for number in 0..unfinished.start {
        folder.add_scores(number)?;
    }
    for number in unfinished.start.. {
        let mut items = folder.inherited(number);
        earlier_items.rate(&mut items)?;
        items.extend(take(sieve, to.shard_size.saturating_sub(items.len()), count, supply)?);
        let is_last = items.len() < to.shard_size && number + 1 >= unfinished.end;
        if !items.is_empty() {
            folder.write_shard(items, number, sieve.looked_at())?;
        }
        if is_last {
            break;
        }
    }
    Ok(resumed)
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let mut out = Output::open(Some(path), &[])?;
    out.json(value).and_then(|()| out.finish())
}

impl Folder<'_> {
    fn recipe_path(&self) -> PathBuf {
        self.to.path.join(PROGRESS).join("recipe.json")
    }

    fn receipt_path(&self, number: usize) -> PathBuf {
        self.to.path.join(PROGRESS).join(format!("{number:05}.json"))
    }

    fn file_name(&self, split: &str, number: usize) -> String {
        format!("{split}-{number:05}.{}", self.to.format)
    }

    /// Those of a shard's files that are there.
    fn files(&self, number: usize) -> Vec<PathBuf> {
        let paths = SPLITS.map(|split| self.to.path.join(self.file_name(split, number)));
        paths.into_iter().filter(|path| path.is_file()).collect()
    }

    fn recipe(&self, generator: u32) -> Value {
        json!({
            "progress": PROGRESS_FORMAT,
            "generator": generator,
            "format": self.to.format,
            "shard_size": self.to.shard_size,
            "recipe": self.earlier_items.maker.recipe(),
        })
    }

    fn encode(&self, items: &[Item]) -> Result<Vec<u8>> {
        encode(items, &self.to.format, self.earlier_items.maker.recipe().chat)
    }

    fn refusal(&self, why: &str) -> Failure {
        Failure::usage(format!("{} {why}", self.to.path.display()), "give a new folder")
    }

    /// Makes the folder, or checks that it has this recipe. Gives the generator that last added to it.
    fn open(&self) -> Result<u32> {
        let Destination { path, format, shard_size } = self.to;
        if *shard_size == 0 || !["parquet", "jsonl"].contains(&format.as_str()) {
            return Err(Failure::usage(
                "there are no such shards",
                "their format is parquet or jsonl, and their size is 1 or more",
            ));
        }
        if let Ok(bytes) = fs::read(self.recipe_path()) {
            let found: Value = serde_json::from_slice(&bytes).unwrap_or_default();
            let generator = (1..=GENERATOR).find(|&generator| found == self.recipe(generator));
            return generator
                .ok_or_else(|| self.refusal("holds a data set that was made otherwise"));
        }
        let is_foreign = |it: fs::DirEntry| !it.file_name().as_encoded_bytes().starts_with(b".");
        if fs::read_dir(path).is_ok_and(|it| it.flatten().any(is_foreign)) {
            return Err(self.refusal("is not empty"));
        }
        make_folder(&path.join(PROGRESS))?;
        write_json(&self.recipe_path(), &self.recipe(GENERATOR))?;
        Ok(GENERATOR)
    }

    fn receipt(&self, number: usize) -> Option<Receipt> {
        serde_json::from_slice(&fs::read(self.receipt_path(number)).ok()?).ok()
    }

    fn has_its_rows(&self, receipt: &Receipt) -> bool {
        let count = |name: &String| rows::count(&self.to.path.join(name)).ok();
        receipt.files.iter().map(count).sum::<Option<usize>>() == Some(receipt.keys.len())
    }

    /// Tells the sieve of the items that stay.
    fn resume(&self, count: usize, sieve: &mut Sieve) -> Result<Found> {
        let mut found = Found { unfinished: 0..0, ran_out: false };
        let mut held = 0;
        let mut is_sound = true;
        for number in 0.. {
            let receipt = self.receipt(number);
            if receipt.is_none() && self.files(number).is_empty() {
                break;
            }
            held += receipt.as_ref().map_or(0, |it| it.keys.len());
            found.unfinished.end = number + 1;
            let receipt = receipt.filter(|it| is_sound && self.has_its_rows(it));
            is_sound = receipt.as_ref().is_some_and(|it| it.keys.len() == self.to.shard_size);
            match receipt {
                Some(Receipt { keys, next, .. }) if is_sound => {
                    sieve.skip(keys, next);
                    found.unfinished.start = number + 1;
                }
                _ => {
                    sieve.inherit(&self.inherited(number));
                    // A run that reaches its count looks at no candidate after its last item.
                    found.ran_out = receipt.is_some_and(|it| it.next > sieve.looked_at());
                }
            }
        }
        if held > count {
            return Err(self.refusal(&format!("already has {}", counted(held, "item"))));
        }
        Ok(found)
    }

    /// What can still be read of a shard's items from an earlier generator.
    fn inherited(&self, number: usize) -> Vec<Item> {
        rows::inherited(&self.files(number))
    }

    /// Rewrites the files of a whole shard that lack `difficulty_score`, as loaders need one schema.
    fn add_scores(&self, number: usize) -> Result<()> {
        for path in self.files(number) {
            let fail = |why| self.refusal(&format!("has a shard that cannot be read: {why}"));
            if rows::has_scores(&path).map_err(fail)? {
                continue;
            }
            let items = rows::items(&path).and_then(Iterator::collect);
            let mut items: Vec<Item> = items.map_err(fail)?;
            self.earlier_items.rate(&mut items)?;
            Output::open(Some(&path), &[])?.whole(self.encode(&items)?)?;
        }
        Ok(())
    }

    fn write_shard(&self, items: Vec<Item>, number: usize, next: u64) -> Result<()> {
        let keys = items.iter().map(Item::key).collect();
        let mut receipt = Receipt { files: vec![], next, keys };
        for (split, items) in SPLITS.into_iter().zip(by_split(items)) {
            let name = self.file_name(split, number);
            let path = self.to.path.join(&name);
            if !items.is_empty() {
                Output::open(Some(&path), &[])?.whole(self.encode(&items)?)?;
                receipt.files.push(name);
            } else if path.is_file() {
                // A stopped run left it, and loaders would take it for part of the set.
                fs::remove_file(&path).map_err(|why| Failure::writing(&name, &why))?;
            }
        }
        write_json(&self.receipt_path(number), &receipt)
    }
}
