//! The fewest pushes that give each box a goal of its own, if no box is in another's way.
//!
//! A real solution gives each box a goal and pushes it at least that far, so this is admissible, for
//! moves as well. The Hungarian method keeps its prices from one state to the next, so that only the
//! boxes that differ are matched again.

use std::rc::Rc;

use super::floor::{FAR, Floor, Spot, WALL};
use crate::protocol::Result;
use crate::search::{Cost, Heuristic};

const NONE: usize = usize::MAX;

pub(super) struct Matching<'b> {
    floor: Rc<Floor<'b>>,
    /// For each goal, the box that has it: its spot, and the player's side of it.
    holders: Vec<(Spot, usize)>,
    /// With these added to the pushes, no box would rather have another goal.
    prices: Vec<i64>,
    /// The player's side of each box that has no goal yet, by spot.
    waiting: Vec<usize>,
    /// For each goal in one augmentation: the least extra cost, the goal before it, and whether that
    /// is final.
    paths: Vec<(i64, usize, bool)>,
}

impl<'b> Matching<'b> {
    pub fn new(floor: Rc<Floor<'b>>) -> Self {
        let holders = vec![(WALL, 0); floor.goals];
        let prices = vec![0; floor.goals];
        Self { holders, prices, waiting: vec![NONE; floor.next.len()], paths: vec![], floor }
    }

    /// Gives a box a goal, by the cheapest chain of boxes that change theirs.
    fn augment(&mut self, newcomer: (Spot, usize)) {
        let Self { floor, holders, prices, paths, .. } = self;
        paths.clear();
        paths.resize(holders.len(), (i64::MAX, NONE, false));
        let mut mover = newcomer;
        let mut last = NONE;
        let mut so_far = 0;
        while mover.0 != WALL {
            let pushes = floor.pushes(mover.0, mover.1);
            let base = so_far - pushes.get(last).map_or(0, |&it| i64::from(it) + prices[last]);
            let mut nearest = (i64::MAX, NONE);
            for (goal, ((path, &pushes), price)) in
                paths.iter_mut().zip(pushes).zip(&*prices).enumerate()
            {
                if !path.2 {
                    let extra = base + i64::from(pushes) + price;
                    if extra < path.0 {
                        *path = (extra, last, false);
                    }
                    nearest = nearest.min((path.0, goal));
                }
            }
            (so_far, last) = nearest;
            paths[last].2 = true;
            mover = holders[last];
        }
        for (price, path) in prices.iter_mut().zip(&*paths).filter(|(_, path)| path.2) {
            *price += so_far - path.0;
        }
        while last != NONE {
            let before = paths[last].1;
            holders[last] = holders.get(before).copied().unwrap_or(newcomer);
            last = before;
        }
    }
}

impl Heuristic for Matching<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let floor = self.floor.clone();
        let player = floor.player.get(state) as Spot;
        floor.boxes(state).for_each(|spot| self.waiting[spot] = floor.sides.of(spot, player));
        for holder in &mut self.holders {
            if self.waiting[holder.0] == holder.1 {
                self.waiting[holder.0] = NONE;
            } else {
                holder.0 = WALL;
            }
        }
        for spot in floor.boxes(state) {
            let side = std::mem::replace(&mut self.waiting[spot], NONE);
            if side != NONE {
                floor.budget.spend(1 + floor.goals * floor.goals / 32)?;
                self.augment((spot, side));
            }
        }
        // Only differences matter, and prices would otherwise rise for ever.
        let least = self.prices.iter().copied().min().unwrap_or(0);
        self.prices.iter_mut().for_each(|price| *price -= least);
        let pushes =
            self.holders.iter().enumerate().map(|(goal, it)| floor.pushes(it.0, it.1)[goal]);
        Ok(Some(pushes.fold(0, u32::saturating_add)).filter(|&total| total != FAR))
    }
}
