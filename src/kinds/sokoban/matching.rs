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

/// Where a box is, and the player's side of it.
#[derive(Clone, Copy)]
struct Holder {
    spot: Spot,
    side: usize,
}

/// The cheapest chain so far by which a goal changes hands.
#[derive(Clone, Copy)]
struct Chain {
    extra_cost: i64,
    goal_before: usize,
    is_final: bool,
}

pub(super) struct Matching<'b> {
    floor: Rc<Floor<'b>>,
    /// For each goal, the box that has it.
    holders: Vec<Holder>,
    /// With these added to the pushes, no box would rather have another goal.
    prices: Vec<i64>,
    /// The player's side of each box that has no goal yet, by spot.
    waiting: Vec<usize>,
    /// By goal, in one augmentation.
    chains: Vec<Chain>,
}

impl<'b> Matching<'b> {
    pub fn new(floor: Rc<Floor<'b>>) -> Self {
        let holders = vec![Holder { spot: WALL, side: 0 }; floor.goals];
        let prices = vec![0; floor.goals];
        Self { holders, prices, waiting: vec![NONE; floor.next.len()], chains: vec![], floor }
    }

    /// Gives a box a goal, by the cheapest chain of boxes that change theirs.
    fn augment(&mut self, newcomer: Holder) {
        let Self { floor, holders, prices, chains, .. } = self;
        chains.clear();
        chains.resize(
            holders.len(),
            Chain { extra_cost: i64::MAX, goal_before: NONE, is_final: false },
        );
        let mut mover = newcomer;
        let mut last = NONE;
        let mut so_far = 0;
        while mover.spot != WALL {
            let pushes = floor.pushes(mover.spot, mover.side);
            let base = so_far - pushes.get(last).map_or(0, |&it| i64::from(it) + prices[last]);
            let mut nearest = (i64::MAX, NONE);
            for (goal, ((chain, &pushes), price)) in
                chains.iter_mut().zip(pushes).zip(&*prices).enumerate()
            {
                if !chain.is_final {
                    let extra = base + i64::from(pushes) + price;
                    if extra < chain.extra_cost {
                        *chain = Chain { extra_cost: extra, goal_before: last, is_final: false };
                    }
                    nearest = nearest.min((chain.extra_cost, goal));
                }
            }
            (so_far, last) = nearest;
            chains[last].is_final = true;
            mover = holders[last];
        }
        for (price, chain) in prices.iter_mut().zip(&*chains).filter(|(_, chain)| chain.is_final) {
            *price += so_far - chain.extra_cost;
        }
        while last != NONE {
            let before = chains[last].goal_before;
            holders[last] = holders.get(before).copied().unwrap_or(newcomer);
            last = before;
        }
    }
}

impl Heuristic for Matching<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let floor = self.floor.clone();
        let player = floor.player.get(state) as Spot;
        for spot in floor.boxes(state) {
            self.waiting[spot] = floor.sides.of(spot, player);
        }
        for holder in &mut self.holders {
            if self.waiting[holder.spot] == holder.side {
                self.waiting[holder.spot] = NONE;
            } else {
                holder.spot = WALL;
            }
        }
        for spot in floor.boxes(state) {
            let side = std::mem::replace(&mut self.waiting[spot], NONE);
            if side != NONE {
                floor.budget.spend(1 + floor.goals * floor.goals / 32)?;
                self.augment(Holder { spot, side });
            }
        }
        // Only differences matter, and prices would otherwise rise for ever.
        let least = self.prices.iter().copied().min().unwrap_or(0);
        for price in &mut self.prices {
            *price -= least;
        }
        let pushes =
            self.holders.iter().enumerate().map(|(goal, it)| floor.pushes(it.spot, it.side)[goal]);
        Ok(Some(pushes.fold(0, u32::saturating_add)).filter(|&total| total != FAR))
    }
}
