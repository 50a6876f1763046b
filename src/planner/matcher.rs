//! Finds which of many lists of needs a state meets, 64 at a time.

use std::collections::BTreeMap;
use std::ops::Range;

use super::task::{Needs, Value, Var};
use crate::budget::Budget;
use crate::protocol::Result;
use crate::search::ones;

/// `Place` says where a state keeps a variable.
pub(super) struct Matcher<Place> {
    blocks: Vec<Block>,
    /// A variable to look at, and where its masks begin.
    looks: Vec<(Place, usize)>,
    /// For each value, the lists of a block that allow it.
    masks: Vec<u64>,
}

struct Block {
    all: u64,
    looks: Range<usize>,
}

impl<Place: Copy> Matcher<Place> {
    pub fn new(lists: &[&Needs], place: impl Fn(Var) -> Place, budget: &Budget) -> Result<Self> {
        let mut this = Self { blocks: vec![], looks: vec![], masks: vec![] };
        for block in lists.chunks(u64::BITS as usize) {
            let all = u64::MAX >> (u64::BITS as usize - block.len());
            let mut by_var = BTreeMap::<Var, Vec<u64>>::new();
            for (bit, needs) in block.iter().enumerate() {
                for (var, set) in *needs {
                    budget.spend(1 + set.len() / 8)?;
                    let masks = by_var.entry(*var).or_insert_with(|| vec![all; set.len()]);
                    set.zeroes().for_each(|value| masks[value] &= !(1 << bit));
                }
            }
            // The variables that rule out the most come first, so that a block is left early.
            let mut by_var: Vec<_> = by_var.into_iter().collect();
            by_var.sort_by_cached_key(|(_, masks)| {
                64 * masks.iter().map(|it| it.count_ones() as usize).sum::<usize>() / masks.len()
            });
            let first = this.looks.len();
            for (var, masks) in by_var {
                budget.make_room_in(&this.masks, masks.len())?;
                this.looks.push((place(var), this.masks.len()));
                this.masks.extend(masks);
            }
            this.blocks.push(Block { all, looks: first..this.looks.len() });
        }
        Ok(this)
    }

    /// About the work that one state takes.
    pub fn work(&self) -> usize {
        1 + self.blocks.len() / 8 + self.looks.len() / 32
    }

    /// The numbers of the lists that a state meets, in rising order.
    #[inline]
    pub fn matches(&self, value_at: impl Fn(Place) -> Value) -> impl Iterator<Item = usize> {
        self.blocks.iter().enumerate().flat_map(move |(number, block)| {
            let mut met = block.all;
            for &(place, first) in &self.looks[block.looks.clone()] {
                met &= self.masks[first + value_at(place)];
                if met == 0 {
                    break;
                }
            }
            ones(met).map(move |bit| 64 * number + bit)
        })
    }
}
