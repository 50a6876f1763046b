//! Bounds on the walk through all the remaining keys.

use hashbrown::HashMap;

use super::super::floor::Spot;

use super::walks::Walks;
use super::{FAR, finite};
use crate::protocol::Result;
use crate::search::{Cost, Heuristic, ones};

/// The cheapest walk through the remaining keys in any order, by the Held–Karp recurrence.
pub(super) struct ExactTour<'b> {
    pub walks: Walks<'b>,
    /// By set of keys, then by a key in it: the walk from that key through the rest to an exit.
    tours: Vec<Cost>,
}

impl<'b> ExactTour<'b> {
    pub fn new(mut walks: Walks<'b>) -> Result<Self> {
        let keys = walks.floor.keys.len();
        walks.lease.grow((keys << keys) * size_of::<Cost>())?;
        let mut this = Self { walks, tours: vec![FAR; keys << keys] };
        for set in 1..1u64 << keys {
            this.walks.budget.spend(keys)?;
            for key in ones(set) {
                let tour = this.tour(this.walks.floor.keys[key], set & !(1 << key));
                this.tours[set as usize * keys + key] = tour;
            }
        }
        Ok(this)
    }

    /// From a spot, through a set of keys, to an exit.
    #[inline]
    pub fn tour(&self, from: Spot, set: u64) -> Cost {
        let to_keys = self.walks.keys_from(from);
        let onward = &self.tours[set as usize * to_keys.len()..][..to_keys.len()];
        let through = |key: usize| to_keys[key].saturating_add(onward[key]);
        ones(set).map(through).min().unwrap_or(self.walks.to_exit[from as usize])
    }
}

impl Heuristic for ExactTour<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let floor = &self.walks.floor;
        finite(self.tour(floor.al(state), floor.first_keys(state)))
    }
}

/// For many keys. A tour goes to some key, then along a path that spans the keys, then from some
/// key to an exit. Each part is bounded alone, the middle one by a minimum spanning tree.
pub(super) struct SpanningTour<'b> {
    walks: Walks<'b>,
    /// By set of keys, the last two parts.
    onward: HashMap<Vec<u64>, Cost>,
    set: Vec<u64>,
}

impl<'b> SpanningTour<'b> {
    pub fn new(walks: Walks<'b>) -> Self {
        Self { walks, onward: HashMap::new(), set: vec![] }
    }

    /// Prim's algorithm, plus the shortest way out.
    fn tree_and_exit(&self, state: &[u64]) -> Result<Cost> {
        let Walks { floor, budget, .. } = &self.walks;
        let mut outside: Vec<(Cost, usize)> =
            floor.keys_left(state).map(|key| (FAR, key)).collect();
        let mut total =
            outside.iter().map(|&(_, key)| self.walks.exit_from_key(key)).min().unwrap_or(0);
        let Some((_, mut newest)) = outside.pop() else { return Ok(total) };
        while !outside.is_empty() {
            budget.spend(1 + outside.len() / 8)?;
            let from_newest = self.walks.keys_from(floor.keys[newest]);
            for (cost, key) in &mut outside {
                *cost = from_newest[*key].min(*cost);
            }
            let nearest = (0..outside.len()).min_by_key(|&i| outside[i]).unwrap_or(0);
            let (cost, key) = outside.swap_remove(nearest);
            total = total.saturating_add(cost);
            newest = key;
        }
        Ok(total)
    }
}

impl Heuristic for SpanningTour<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        self.set.clear();
        self.set.extend(self.walks.floor.key_fields.iter().map(|field| field.get(state)));
        let onward = match self.onward.get(&self.set) {
            Some(&known) => known,
            None => {
                let onward = self.tree_and_exit(state)?;
                self.walks.lease.grow(96 + size_of_val(&self.set[..]))?;
                self.onward.insert(self.set.clone(), onward);
                onward
            }
        };
        let Walks { floor, budget, .. } = &self.walks;
        budget.spend(floor.keys.len() / 8)?;
        let to_keys = self.walks.keys_from(floor.al(state));
        let to_first = floor.keys_left(state).map(|key| to_keys[key]).min().unwrap_or(0);
        finite(to_first.saturating_add(onward).max(self.walks.through_farthest_key(state)))
    }
}
