//! Lower bounds on the cost of finishing a maze.
//!
//! All rest on one relaxation: with no stones and no fire, every real route is still a walk, and
//! costs no more. A bound on the cheapest such walk is therefore admissible. Distances are taken
//! with the puzzle's own directions, so that holds with diagonals too.

use std::collections::VecDeque;
use std::rc::Rc;

use hashbrown::HashMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::STEP_COST;
use super::floor::{Floor, NONE, Spot, ones};
use crate::budget::{Budget, Lease};
use crate::protocol::Result;
use crate::search::{Blind, Cost, Heuristic};

/// The distance to what cannot be reached. Sums saturate at it.
const FAR: Cost = Cost::MAX;

/// Up to this many keys, `key-tour` keeps the exact tour of every subset.
const EXACT_TOUR_KEYS: usize = 16;

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum HeuristicName {
    /// The shortest walk through all remaining keys to an exit, ignoring stones and fire
    #[default]
    KeyTour,
    /// The longest of the walks to an exit through one remaining key
    FarthestKey,
    /// No guidance: uniform-cost search
    None,
}

impl HeuristicName {
    pub fn build<'b>(
        self,
        floor: Rc<Floor<'b>>,
        budget: &'b Budget,
    ) -> Result<Box<dyn Heuristic + 'b>> {
        let has_few_keys = floor.keys.len() <= EXACT_TOUR_KEYS;
        let walks = || Walks::new(floor, budget);
        Ok(match self {
            Self::KeyTour if has_few_keys => Box::new(ExactTour::new(walks()?)?),
            Self::KeyTour => Box::new(SpanningTour::new(walks()?)),
            Self::FarthestKey => Box::new(FarthestKey(walks()?)),
            Self::None => Box::new(Blind),
        })
    }
}

/// The costs of the shortest walks that pass no wall, snake or closed exit.
pub(super) struct Walks<'b> {
    floor: Rc<Floor<'b>>,
    to_exit: Vec<Cost>,
    /// By spot, then by key.
    to_keys: Vec<Cost>,
    budget: &'b Budget,
    lease: Lease<'b>,
}

impl<'b> Walks<'b> {
    pub fn new(floor: Rc<Floor<'b>>, budget: &'b Budget) -> Result<Self> {
        let (spots, keys) = (floor.spots.len(), floor.keys.len());
        let mut lease = budget.lease();
        lease.grow(spots.saturating_mul(keys + 1).saturating_mul(size_of::<Cost>()))?;
        let exits = (0..spots as Spot).filter(|&spot| floor.spot(spot).is_exit);
        let to_exit = flood(&floor, exits.collect(), budget)?;
        let mut to_keys = vec![0; spots * keys];
        for (key, &spot) in floor.keys.iter().enumerate() {
            for (spot, cost) in flood(&floor, [spot].into(), budget)?.into_iter().enumerate() {
                budget.spend(1)?;
                to_keys[spot * keys + key] = cost;
            }
        }
        Ok(Self { floor, to_exit, to_keys, budget, lease })
    }

    #[inline]
    fn keys_from(&self, spot: Spot) -> &[Cost] {
        let keys = self.floor.keys.len();
        &self.to_keys[spot as usize * keys..][..keys]
    }

    fn exit_from_key(&self, key: usize) -> Cost {
        self.to_exit[self.floor.keys[key] as usize]
    }

    /// Al must walk to each key that is left, and from there to an exit.
    fn through_farthest_key(&self, state: &[u64]) -> Cost {
        let al = self.floor.al(state);
        let through = |key: usize| self.keys_from(al)[key].saturating_add(self.exit_from_key(key));
        self.floor.keys_left(state).map(through).max().unwrap_or(self.to_exit[al as usize])
    }
}

fn flood(floor: &Floor<'_>, mut queue: VecDeque<Spot>, budget: &Budget) -> Result<Vec<Cost>> {
    let mut costs = vec![FAR; floor.spots.len()];
    queue.iter().for_each(|&spot| costs[spot as usize] = 0);
    while let Some(spot) = queue.pop_front() {
        budget.spend(1)?;
        for &next in &floor.spot(spot).next[..floor.ways] {
            if next != NONE && costs[next as usize] == FAR && !floor.spot(next).is_exit {
                costs[next as usize] = costs[spot as usize] + STEP_COST;
                queue.push_back(next);
            }
        }
    }
    Ok(costs)
}

fn finite(cost: Cost) -> Result<Option<Cost>> {
    Ok((cost != FAR).then_some(cost))
}

struct FarthestKey<'b>(Walks<'b>);

impl Heuristic for FarthestKey<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        self.0.budget.spend(self.0.floor.keys.len() / 16)?;
        finite(self.0.through_farthest_key(state))
    }
}

/// The cheapest walk through the remaining keys in any order, by the Held–Karp recurrence.
struct ExactTour<'b> {
    walks: Walks<'b>,
    /// By set of keys, then by a key in it: the walk from that key through the rest to an exit.
    tours: Vec<Cost>,
}

impl<'b> ExactTour<'b> {
    fn new(mut walks: Walks<'b>) -> Result<Self> {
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

    #[inline]
    fn tour(&self, from: Spot, set: u64) -> Cost {
        let to_keys = self.walks.keys_from(from);
        let onward = &self.tours[set as usize * to_keys.len()..][..to_keys.len()];
        let through = |key: usize| to_keys[key].saturating_add(onward[key]);
        ones(set).map(through).min().unwrap_or(self.walks.to_exit[from as usize])
    }
}

impl Heuristic for ExactTour<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let floor = &self.walks.floor;
        let set = floor.key_fields.first().map_or(0, |field| field.get(state));
        finite(self.tour(floor.al(state), set))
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
        let mut total = outside.iter().map(|it| self.walks.exit_from_key(it.1)).min().unwrap_or(0);
        let Some((_, mut newest)) = outside.pop() else { return Ok(total) };
        while !outside.is_empty() {
            budget.spend(1 + outside.len() / 8)?;
            let from_newest = self.walks.keys_from(floor.keys[newest]);
            outside.iter_mut().for_each(|(cost, key)| *cost = from_newest[*key].min(*cost));
            let nearest = (0..outside.len()).min_by_key(|&i| outside[i]).unwrap_or(0);
            let (cost, key) = outside.swap_remove(nearest);
            (total, newest) = (total.saturating_add(cost), key);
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
