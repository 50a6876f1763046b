//! Every state that a search has seen, each once, with the cheapest way to it so far.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::Cost;
use crate::budget::Lease;
use crate::protocol::{Limit, Result};

/// The index is in many tables, so that growing one is a short pause and a small peak in memory.
const SHARDS: usize = 64;

/// A table of fewer states than this grows fourfold, since to grow it must hash them all again.
const SMALL_SHARD: usize = 2048;

/// The records too are in parts: chunks of about this many words.
const WORDS_IN_A_CHUNK: usize = 1 << 18;

/// The dearest path that can be stored. The bit above marks a closed state.
pub(super) const MAX_COST: Cost = Cost::MAX >> 1;
const CLOSED: u64 = 1 << 31;

/// Names a state by its place in the store. The start is 0.
pub(super) type Id = u32;

pub(super) struct Store<'b> {
    records: Records,
    index: Vec<HashTable<Id>>,
    lease: Lease<'b>,
}

/// For each state, its words, then one that holds its parent, `CLOSED` and its cost.
struct Records {
    words: usize,
    count: Id,
    /// The low bits of an id, which give its place in its chunk.
    place_bits: u32,
    chunks: Vec<Vec<u64>>,
}

impl Records {
    /// A record's chunk, and where it starts there.
    #[inline]
    fn locate(&self, id: Id) -> (usize, usize) {
        let place = id as usize & ((1 << self.place_bits) - 1);
        (id as usize >> self.place_bits, place * (self.words + 1))
    }

    #[inline]
    fn state(&self, id: Id) -> &[u64] {
        let (chunk, start) = self.locate(id);
        &self.chunks[chunk][start..start + self.words]
    }

    #[inline]
    fn way(&self, id: Id) -> u64 {
        let (chunk, start) = self.locate(id);
        self.chunks[chunk][start + self.words]
    }

    #[inline]
    fn way_mut(&mut self, id: Id) -> &mut u64 {
        let (chunk, start) = self.locate(id);
        &mut self.chunks[chunk][start + self.words]
    }

    fn push(&mut self, state: &[u64]) -> Result<()> {
        let (chunk, _) = self.locate(self.count);
        if chunk == self.chunks.len() {
            // The first chunk grows as it fills, which keeps a small search small.
            let room = if chunk == 0 { 0 } else { (self.words + 1) << self.place_bits };
            self.chunks.push(vec![]);
            self.chunks[chunk].try_reserve_exact(room).map_err(|_| Limit::Memory)?;
        }
        self.chunks[chunk].extend(state.iter().copied().chain([0]));
        self.count += 1;
        Ok(())
    }
}

fn hash(state: &[u64]) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    for &word in state {
        hasher.write_u64(word);
    }
    hasher.finish()
}

/// The tables use a hash's lowest and highest bits, so the shard comes from the middle.
fn shard(hash: u64) -> usize {
    (hash >> 40) as usize % SHARDS
}

impl<'b> Store<'b> {
    pub fn new(words: usize, lease: Lease<'b>) -> Self {
        let place_bits = (WORDS_IN_A_CHUNK / (words + 1)).max(1).ilog2();
        let records = Records { words, count: 0, place_bits, chunks: vec![] };
        Self { records, index: vec![HashTable::new(); SHARDS], lease }
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..self.records.count
    }

    #[inline]
    pub fn state(&self, id: Id) -> &[u64] {
        self.records.state(id)
    }

    #[inline]
    pub fn find(&self, state: &[u64]) -> Option<Id> {
        let hash = hash(state);
        // A loop beats `==`, which calls `memcmp` for what is usually one word.
        let same = |&id: &Id| self.state(id).iter().zip(state).all(|(a, b)| a == b);
        self.index[shard(hash)].find(hash, same).copied()
    }

    /// Adds a state that is not there yet. Call [`Self::reach`] on it next.
    pub fn insert(&mut self, state: &[u64]) -> Result<Id> {
        let id = self.records.count;
        if id == Id::MAX {
            return Err(Limit::Memory.into());
        }
        self.lease.grow(size_of_val(state) + size_of::<u64>())?;
        self.records.push(state)?;
        let rehash = |&id: &Id| hash(self.records.state(id));
        let hash = hash(state);
        let table = &mut self.index[shard(hash)];
        if table.len() == table.capacity() {
            let growth = if table.len() < SMALL_SHARD { 3 } else { 1 };
            self.lease.grow(growth * table.allocation_size())?;
            table
                .try_reserve(growth * table.len() + usize::from(table.is_empty()), rehash)
                .map_err(|_| Limit::Memory)?;
        }
        table.insert_unique(hash, id, rehash);
        Ok(id)
    }

    /// Records a cheaper way to a state, which opens it.
    pub fn reach(&mut self, id: Id, parent: Id, cost: Cost) {
        *self.records.way_mut(id) = u64::from(parent) << 32 | u64::from(cost);
    }

    pub fn cost(&self, id: Id) -> Cost {
        self.records.way(id) as Cost & MAX_COST
    }

    /// A state, its parent, and so on as far as one that cost nothing to reach.
    pub fn way_back(&self, id: Id) -> Vec<&[u64]> {
        let parent = |&id: &Id| (self.cost(id) > 0).then(|| (self.records.way(id) >> 32) as Id);
        std::iter::successors(Some(id), parent).map(|id| self.state(id)).collect()
    }

    pub fn is_closed(&self, id: Id) -> bool {
        self.records.way(id) & CLOSED != 0
    }

    pub fn close(&mut self, id: Id) {
        *self.records.way_mut(id) |= CLOSED;
    }
}
