//! Into which parts one box cuts the floor.
//!
//! In a depth-first tree of the floor, a child's subtree is cut off by its parent exactly when no
//! edge leads from it to above that parent.

use std::ops::Range;

use super::floor::{Spot, WALL};

pub(super) struct Sides {
    /// When the walk first came to each spot.
    order: Vec<u32>,
    /// For each spot, the subtrees that it cuts off, as ranges of `order`. The root of the tree cuts
    /// off all of its own, and so leaves its last out.
    cut_off: Vec<[Range<u32>; 3]>,
}

impl Sides {
    /// The spots must be connected.
    pub fn new(next: &[[u32; 4]]) -> Self {
        let mut order = vec![0; next.len()];
        let mut highest = vec![0; next.len()];
        let mut cut_off = vec![[0..0, 0..0, 0..0]; next.len()];
        let mut stack = vec![(1, 0)];
        let mut time = 1;
        order[1] = 1;
        highest[1] = 1;
        while let Some((spot, way)) = stack.pop() {
            if let Some(&to) = next[spot].get(way) {
                stack.push((spot, way + 1));
                match to as Spot {
                    WALL => {}
                    to if order[to] != 0 => highest[spot] = highest[spot].min(order[to]),
                    to => {
                        time += 1;
                        order[to] = time;
                        highest[to] = time;
                        stack.push((to, 0));
                    }
                }
            } else if let Some(&(parent, _)) = stack.last() {
                highest[parent] = highest[parent].min(highest[spot]);
                let free = cut_off[parent].iter_mut().find(|range| Range::is_empty(range));
                if let Some(free) = free
                    && highest[spot] >= order[parent]
                {
                    *free = order[spot]..time + 1;
                }
            }
        }
        Self { order, cut_off }
    }

    /// The part, from 0 to 3, that `player` is in when a box stands on `spot`.
    #[inline]
    pub fn of(&self, spot: Spot, player: Spot) -> usize {
        self.cut_off[spot].iter().position(|it| it.contains(&self.order[player])).unwrap_or(3)
    }
}
