//! A guide for a hasty search that leads it off a plateau.
//!
//! Among the states with one bound, a state is novel if it is the first to have some fact, or else some two
//! facts together. Novel states go first, as in the best-first width search of Lipovetzky and Geffner.

use fixedbitset::FixedBitSet;
use hashbrown::HashMap;

use super::task::Task;
use crate::budget::Budget;
use crate::protocol::Result;
use crate::search::{Cost, Field, Heuristic};

/// With more facts than this, pairs are not recorded.
const MOST_FOR_PAIRS: usize = 2048;

/// What each step down in novelty adds. It outweighs the bounds of most puzzles.
const STALENESS: Cost = 1 << 20;

pub(super) struct Novelty<'a> {
    heuristic: Box<dyn Heuristic + 'a>,
    /// Where each variable lies, and its first fact.
    fields: Vec<(Field, usize)>,
    facts: usize,
    /// By bound, what has been seen: a row of facts, and perhaps a row for each fact of those seen with it.
    seen: HashMap<Cost, FixedBitSet>,
    held: Vec<usize>,
    budget: &'a Budget,
}

impl<'a> Novelty<'a> {
    pub fn new(
        heuristic: Box<dyn Heuristic + 'a>,
        task: &Task,
        fields: &[Field],
        budget: &'a Budget,
    ) -> Self {
        let firsts = task.first_facts();
        let facts = firsts[fields.len()];
        let fields = fields.iter().copied().zip(firsts).collect();
        Self { heuristic, fields, facts, seen: HashMap::new(), held: vec![], budget }
    }
}

impl Heuristic for Novelty<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let Some(bound) = self.heuristic.bound(state)? else { return Ok(None) };
        let rows = if self.facts <= MOST_FOR_PAIRS { self.facts } else { 0 };
        let seen = self
            .seen
            .entry(bound)
            .or_insert_with(|| FixedBitSet::with_capacity((1 + rows) * self.facts));
        self.held.clear();
        self.held
            .extend(self.fields.iter().map(|(field, first)| first + field.get(state) as usize));
        let mut has_new_fact = false;
        let mut has_new_pair = false;
        for (number, &fact) in self.held.iter().enumerate() {
            has_new_fact |= !seen.put(fact);
            if rows > 0 {
                self.budget.spend(number / 16)?;
                for other in &self.held[..number] {
                    has_new_pair |= !seen.put((1 + fact) * self.facts + other);
                }
            }
        }
        let staleness = if has_new_fact {
            0
        } else if has_new_pair {
            1
        } else {
            2
        };
        Ok(Some(bound.saturating_add(staleness * STALENESS)))
    }
}
