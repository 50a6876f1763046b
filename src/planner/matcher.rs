//! Finds which of many lists of needs a state meets, 64 at a time.
//!
//! Where the lists are very many, each is filed under one value that it needs, and a state looks only at
//! those that are filed under its own values.

use std::collections::BTreeMap;
use std::ops::Range;

use hashbrown::HashMap;
use itertools::Itertools;

use super::task::{Needs, Value, Var, only};
use crate::budget::Budget;
use crate::protocol::Result;
use crate::search::ones;

/// With more lists than this, they are filed.
const MOST_UNFILED: usize = 1024;

/// `Place` says where a state keeps a variable.
pub(super) struct Matcher<Place> {
    blocks: Vec<Block>,
    unfiled: Range<usize>,
    /// For some variables, the blocks that are filed under each value.
    files: Vec<(Place, Vec<Range<usize>>)>,
    /// A variable to look at, and where its masks begin.
    looks: Vec<(Place, usize)>,
    /// For each value, the lists of a block that allow it.
    masks: Vec<u64>,
}

struct Block {
    /// The numbers of its lists.
    lists: Vec<usize>,
    looks: Range<usize>,
}

impl<Place: Copy> Matcher<Place> {
    pub fn new(lists: &[&Needs], place: impl Fn(Var) -> Place, budget: &Budget) -> Result<Self> {
        let mut this =
            Self { blocks: vec![], unfiled: 0..0, files: vec![], looks: vec![], masks: vec![] };
        let (unfiled, filed) = file(lists, budget)?;
        this.unfiled = this.add_blocks(&unfiled, lists, &place, budget)?;
        for (var, by_value) in filed {
            let blocks = by_value
                .iter()
                .map(|it| this.add_blocks(it, lists, &place, budget))
                .try_collect()?;
            this.files.push((place(var), blocks));
        }
        Ok(this)
    }

    fn add_blocks(
        &mut self,
        numbers: &[usize],
        lists: &[&Needs],
        place: &impl Fn(Var) -> Place,
        budget: &Budget,
    ) -> Result<Range<usize>> {
        let first_block = self.blocks.len();
        for block in numbers.chunks(u64::BITS as usize) {
            let mut by_var = BTreeMap::<Var, Vec<u64>>::new();
            for (bit, &number) in block.iter().enumerate() {
                for (var, set) in lists[number] {
                    budget.spend(1 + set.len() / 8)?;
                    let masks =
                        by_var.entry(*var).or_insert_with(|| vec![all_of(block); set.len()]);
                    for value in set.zeroes() {
                        masks[value] &= !(1 << bit);
                    }
                }
            }
            // The variables that rule out the most come first, so that a block is left early.
            let mut by_var: Vec<_> = by_var.into_iter().collect();
            by_var.sort_by_cached_key(|(_, masks)| {
                64 * masks.iter().map(|it| it.count_ones() as usize).sum::<usize>() / masks.len()
            });
            let first = self.looks.len();
            for (var, masks) in by_var {
                budget.make_room_in(&self.masks, masks.len())?;
                self.looks.push((place(var), self.masks.len()));
                self.masks.extend(masks);
            }
            self.blocks.push(Block { lists: block.to_vec(), looks: first..self.looks.len() });
        }
        Ok(first_block..self.blocks.len())
    }

    /// About the work that one state takes.
    pub fn work(&self) -> usize {
        let filed = self.files.iter().map(|(_, by_value)| {
            by_value.iter().map(Range::len).sum::<usize>().div_ceil(by_value.len())
        });
        let blocks = self.unfiled.len() + filed.sum::<usize>();
        1 + blocks * (4 + self.looks.len() / self.blocks.len().max(1)) / 32
    }

    /// Calls `visit` with the number of each list that a state meets.
    #[inline]
    pub fn each_match(&self, value_at: impl Fn(Place) -> Value, mut visit: impl FnMut(usize)) {
        let mut try_blocks = |blocks: &Range<usize>| {
            for block in &self.blocks[blocks.clone()] {
                let mut met = all_of(&block.lists);
                for &(place, first) in &self.looks[block.looks.clone()] {
                    met &= self.masks[first + value_at(place)];
                    if met == 0 {
                        break;
                    }
                }
                for bit in ones(met) {
                    visit(block.lists[bit]);
                }
            }
        };
        try_blocks(&self.unfiled);
        for (place, by_value) in &self.files {
            try_blocks(&by_value[value_at(*place)]);
        }
    }

    #[inline]
    pub fn has_match(&self, value_at: impl Fn(Place) -> Value) -> bool {
        let mut has_match = false;
        self.each_match(value_at, |_| has_match = true);
        has_match
    }
}

/// A bit for each list of a block.
#[inline]
fn all_of(block: &[usize]) -> u64 {
    u64::MAX >> (u64::BITS as usize - block.len())
}

/// By variable and value, the numbers of some lists.
type Files = BTreeMap<Var, Vec<Vec<usize>>>;

/// The lists that are not filed, and the others. Each goes under the value that the fewest others need.
fn file(lists: &[&Needs], budget: &Budget) -> Result<(Vec<usize>, Files)> {
    if lists.len() <= MOST_UNFILED {
        return Ok(((0..lists.len()).collect(), Files::new()));
    }
    let keys = |needs: &'_ Needs| -> Vec<(Var, Value, usize)> {
        needs.iter().filter_map(|(var, set)| Some((*var, only(set)?, set.len()))).collect()
    };
    let mut uses = HashMap::<_, usize>::new();
    for needs in lists {
        budget.spend(1 + needs.len())?;
        for key in keys(needs) {
            *uses.entry(key).or_default() += 1;
        }
    }
    let mut unfiled = vec![];
    let mut files = Files::new();
    for (number, needs) in lists.iter().enumerate() {
        budget.spend(1 + needs.len())?;
        match keys(needs).into_iter().min_by_key(|key| uses[key]) {
            Some((var, value, size)) => {
                files.entry(var).or_insert_with(|| vec![vec![]; size])[value].push(number)
            }
            None => unfiled.push(number),
        }
    }
    Ok((unfiled, files))
}
