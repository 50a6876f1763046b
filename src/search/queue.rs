//! The open states, in buckets by their estimate.

use std::collections::BTreeMap;

use super::Cost;
use super::store::Id;
use crate::budget::Lease;
use crate::protocol::Result;

/// An entry, with room for its bucket's spare capacity.
const BYTES_PER_ENTRY: usize = 2 * size_of::<Id>();
const BYTES_PER_BUCKET: usize = 96;

/// Gives the lowest estimate of the whole cost first; among equals, the nearest to a goal; among
/// those, the newest.
pub(super) struct Queue<'b> {
    buckets: BTreeMap<u64, Vec<Id>>,
    lease: Lease<'b>,
}

impl<'b> Queue<'b> {
    pub fn new(lease: Lease<'b>) -> Self {
        Self { buckets: BTreeMap::new(), lease }
    }

    pub fn push(&mut self, id: Id, cost: Cost, bound: Cost) -> Result<()> {
        let key = u64::from(cost.saturating_add(bound)) << 32 | u64::from(bound);
        let bucket = self.buckets.entry(key).or_default();
        self.lease.grow(BYTES_PER_ENTRY + if bucket.is_empty() { BYTES_PER_BUCKET } else { 0 })?;
        bucket.push(id);
        Ok(())
    }

    /// The lowest estimate.
    pub fn least(&self) -> Option<Cost> {
        self.buckets.first_key_value().map(|(key, _)| (key >> 32) as Cost)
    }

    /// The next state whose estimate is at most `ceiling`.
    pub fn pop(&mut self, ceiling: Cost) -> Option<Id> {
        let mut bucket =
            self.buckets.first_entry().filter(|it| it.key() >> 32 <= ceiling.into())?;
        let id = bucket.get_mut().pop();
        self.lease.shrink(BYTES_PER_ENTRY);
        if bucket.get().is_empty() {
            bucket.remove();
            self.lease.shrink(BYTES_PER_BUCKET);
        }
        id
    }
}
