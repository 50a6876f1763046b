//! Takes candidates in index order, and keeps the first of each puzzle.

use std::collections::{HashSet, VecDeque};

use super::Item;
use crate::protocol::Error;

/// Gives the candidates from an index on: about so many, though more or fewer will do.
pub type Supply<'a> = &'a mut dyn FnMut(u64, usize) -> Result<Vec<Option<Item>>, Error>;

/// The kinds are taken to have run out after this many candidates in a row bring nothing new, and
/// twice the number of items so far, up to [`MOST_PATIENCE`].
const PATIENCE: usize = 1000;
const MOST_PATIENCE: usize = 100_000;

/// How many candidates are asked for at once.
const SMALLEST_BLOCK: usize = 2;
const LARGEST_BLOCK: usize = 512;

/// What it keeps does not depend on how the candidates were parcelled out.
#[derive(Debug, Default)]
pub struct Sieve {
    seen: HashSet<u64>,
    /// The index of the first that is waiting.
    next: u64,
    waiting: VecDeque<Option<Item>>,
}

impl Item {
    /// The `id` as a number.
    pub fn key(&self) -> u64 {
        u64::from_str_radix(&self.id, 16).unwrap_or(0)
    }
}

impl Sieve {
    /// Goes on from an earlier run, which kept these and had looked at the candidates before `next`.
    pub fn skip(&mut self, keys: impl IntoIterator<Item = u64>, next: u64) {
        self.seen.extend(keys);
        self.next = self.next.max(next);
    }

    /// Goes on after the last of some items, and keeps them.
    pub(crate) fn inherit(&mut self, items: &[Item]) {
        for item in items {
            self.skip([item.key()], item.index + 1);
        }
    }

    /// Whether [`Self::next`] will give an item.
    pub(crate) fn has_next(&mut self, count: usize, supply: Supply<'_>) -> Result<bool, Error> {
        let Some(item) = self.next(count, supply)? else { return Ok(false) };
        self.seen.remove(&item.key());
        self.next -= 1;
        self.waiting.push_front(Some(item));
        Ok(true)
    }

    /// How many items it has kept.
    pub fn kept(&self) -> usize {
        self.seen.len()
    }

    /// How many candidates it has looked at.
    pub fn looked_at(&self) -> u64 {
        self.next
    }

    /// The next item; `None` once there are `count`, or the puzzles have run out.
    pub fn next(&mut self, count: usize, supply: Supply<'_>) -> Result<Option<Item>, Error> {
        let patience = (PATIENCE + 2 * self.kept()).min(MOST_PATIENCE);
        for misses in 0..patience {
            if self.kept() >= count {
                break;
            }
            while self.waiting.is_empty() {
                let wanted = (count - self.kept()).max(misses).clamp(SMALLEST_BLOCK, LARGEST_BLOCK);
                self.waiting = supply(self.next, wanted)?.into();
            }
            self.next += 1;
            if let Some(item) = self.waiting.pop_front().flatten()
                && self.seen.insert(item.key())
            {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }
}
