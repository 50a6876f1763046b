//! Every state that a search has seen, each once, with the cheapest way to it so far.

use std::hash::{BuildHasher, Hasher};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use super::Cost;
use crate::budget::Lease;
use crate::protocol::{Limit, Result};

/// The index is in many tables, so that growing one is a short pause and a small peak in memory.
const SHARDS: usize = 64;

/// The dearest path that can be stored. The bit above marks a closed state.
pub(super) const MAX_COST: Cost = Cost::MAX >> 1;
const CLOSED: u64 = 1 << 31;

/// Names a state by its place in the store. The start is 0.
pub(super) type Id = u32;

pub(super) struct Store<'b> {
    words: usize,
    /// For each state, its words, then one that holds its parent, `CLOSED` and its cost.
    records: Vec<u64>,
    index: Vec<HashTable<Id>>,
    lease: Lease<'b>,
}

fn hash(state: &[u64]) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    state.iter().for_each(|&word| hasher.write_u64(word));
    hasher.finish()
}

/// The tables use a hash's lowest and highest bits, so the shard comes from the middle.
fn shard(hash: u64) -> usize {
    (hash >> 40) as usize % SHARDS
}

impl<'b> Store<'b> {
    pub fn new(words: usize, lease: Lease<'b>) -> Self {
        Self { words, records: vec![], index: vec![HashTable::new(); SHARDS], lease }
    }

    pub fn ids(&self) -> std::ops::Range<Id> {
        0..(self.records.len() / (self.words + 1)) as Id
    }

    #[inline]
    pub fn state(&self, id: Id) -> &[u64] {
        &self.records[id as usize * (self.words + 1)..][..self.words]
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
        let (id, stride) = (self.ids().end, self.words + 1);
        if id == Id::MAX {
            return Err(Limit::Memory.into());
        }
        self.lease.grow(stride * size_of::<u64>())?;
        self.records.try_reserve(stride).map_err(|_| Limit::Memory)?;
        self.records.extend(state.iter().copied().chain([0]));
        let rehash = |&id: &Id| hash(&self.records[id as usize * stride..][..self.words]);
        let hash = hash(state);
        let table = &mut self.index[shard(hash)];
        if table.len() == table.capacity() {
            self.lease.grow(table.allocation_size())?;
            table.try_reserve(1, rehash).map_err(|_| Limit::Memory)?;
        }
        table.insert_unique(hash, id, rehash);
        Ok(id)
    }

    fn slot(&self, id: Id) -> usize {
        id as usize * (self.words + 1) + self.words
    }

    /// Records a cheaper way to a state, which opens it.
    pub fn reach(&mut self, id: Id, parent: Id, cost: Cost) {
        let slot = self.slot(id);
        self.records[slot] = u64::from(parent) << 32 | u64::from(cost);
    }

    pub fn cost(&self, id: Id) -> Cost {
        self.records[self.slot(id)] as Cost & MAX_COST
    }

    pub fn parent(&self, id: Id) -> Id {
        (self.records[self.slot(id)] >> 32) as Id
    }

    pub fn is_closed(&self, id: Id) -> bool {
        self.records[self.slot(id)] & CLOSED != 0
    }

    pub fn close(&mut self, id: Id) {
        let slot = self.slot(id);
        self.records[slot] |= CLOSED;
    }
}
