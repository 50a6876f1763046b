//! A bound that knows that Al must bring a stone to where he needs cover.
//!
//! A *hazard* is some spots under one snake's fire. Its easier game has one stone and no other
//! fire, and the hazard vanishes the first time that Al stands in it behind the stone. A real route
//! is a play of that game with the stone that first shields it there, or with any stone if none
//! does. So the least cost over the stones is a bound, and so is the greatest over the hazards.

use std::ops::Range;

use super::super::floor::{NONE, Spot, ones};
use super::super::{PUSH_COST, STEP_COST};
use super::reach::Reach;
use super::tour::ExactTour;
use super::walks::flood;
use super::{FAR, finite};
use crate::protocol::Result;
use crate::search::{Cost, Heuristic};

/// The most entries in all the tables together. Hazards that do not fit are left out.
const MAX_ENTRIES: usize = 1 << 23;

/// The tables are built only once the search has asked for one bound for this many entries, which
/// is a fraction of the work of building them. An easy maze never pays for them.
const ENTRIES_PER_BOUND: usize = 256;

struct Hazard {
    spots: Range<Spot>,
    /// Which of a spot's lanes the fire comes down.
    side: usize,
    /// The keys without which the hazard is not worth a table.
    keys: u64,
    /// By set of keys, then by the stone's row, then by Al's spot. Empty until first needed.
    tables: Vec<Vec<Cost>>,
}

pub(super) struct Shields<'b> {
    tour: ExactTour<'b>,
    al_may_reach: Vec<bool>,
    /// The spots that a stone may reach, which are the rows of a table, and each spot's row.
    stone_spots: Vec<Spot>,
    row_of: Vec<u32>,
    hazards: Vec<Hazard>,
    pub bounds_before_tables: usize,
}

impl<'b> Shields<'b> {
    pub fn new(tour: ExactTour<'b>, reach: Reach) -> Result<Self> {
        let floor = &tour.walks.floor;
        let spots = floor.spots.len();
        let stone_spots: Vec<Spot> =
            (0..spots as Spot).filter(|&it| reach.stone[it as usize]).collect();
        let mut row_of = vec![NONE; spots];
        stone_spots.iter().zip(0..).for_each(|(&spot, row)| row_of[spot as usize] = row);
        let entries =
            (spots.saturating_mul(stone_spots.len())).saturating_mul(1 << floor.keys.len());
        let mut this = Self {
            tour,
            al_may_reach: reach.al,
            stone_spots,
            row_of,
            hazards: vec![],
            bounds_before_tables: 0,
        };
        if (1..=MAX_ENTRIES).contains(&entries) {
            this.hazards = this.find_hazards(MAX_ENTRIES / entries)?;
            this.bounds_before_tables = this.hazards.len() * entries / ENTRIES_PER_BOUND;
        }
        Ok(this)
    }

    /// The fire that Al cannot walk round: on a key or an exit, or all across his way to an exit.
    fn find_hazards(&self, most: usize) -> Result<Vec<Hazard>> {
        let (floor, budget) = (&self.tour.walks.floor, self.tour.walks.budget);
        let all = || 0..floor.spots.len() as Spot;
        let (mut on_goals, mut across) = (vec![], vec![]);
        for (spot, side) in all().flat_map(|spot| [(spot, 0), (spot, 1)]) {
            let info = floor.spot(spot);
            let Some(lane) = &info.lanes[side] else { continue };
            if info.key != NONE || info.is_exit {
                let keys = if info.is_exit { 0 } else { 1 << info.key };
                on_goals.push((spot..spot + 1, side, keys));
            }
            // The spot furthest from the snake stands for the whole line.
            if info.next[2 - side] == NONE {
                let line = lane.start.min(spot)..lane.end.max(spot + 1);
                let mut open = self.al_may_reach.clone();
                line.clone().for_each(|it| open[it as usize] = false);
                let exits = all().filter(|&it| floor.spot(it).is_exit).collect();
                let to_exit = flood(floor, &open, exits, budget)?;
                let mut visited = floor.keys.iter().copied().chain([floor.al(&floor.start)]);
                if visited.any(|it| !line.contains(&it) && to_exit[it as usize] == FAR) {
                    across.push((line, side, 0));
                }
            }
        }
        let hazard = |(spots, side, keys)| Hazard {
            spots,
            side,
            keys,
            tables: vec![vec![]; 1 << floor.keys.len()],
        };
        Ok(on_goals.into_iter().chain(across).take(most).map(hazard).collect())
    }

    /// The cost of a hazard's game, once its table for `keys` is built.
    #[inline]
    fn cost(&self, hazard: &Hazard, keys: u64, al: Spot, stone: Spot) -> Cost {
        match &hazard.tables[keys as usize][..] {
            [] => self.tour.tour(al, keys),
            table => table[self.entry(al, stone)],
        }
    }

    #[inline]
    fn entry(&self, al: Spot, stone: Spot) -> usize {
        self.row_of[stone as usize] as usize * self.row_of.len() + al as usize
    }

    /// Builds a hazard's table for `keys`, and those for its subsets, unless that is done.
    fn build(&mut self, number: usize, keys: u64) -> Result<()> {
        let hazard = &self.hazards[number];
        if keys & hazard.keys != hazard.keys || !hazard.tables[keys as usize].is_empty() {
            return Ok(());
        }
        ones(keys).try_for_each(|key| self.build(number, keys & !(1 << key)))?;
        self.tour
            .walks
            .lease
            .grow(self.stone_spots.len() * self.row_of.len() * size_of::<Cost>())?;
        self.hazards[number].tables[keys as usize] =
            self.solve_game(&self.hazards[number], keys)?;
        Ok(())
    }

    /// What is left to pay if the game for `keys` ends when Al steps on `al`; `None` if it goes on.
    fn ending(&self, hazard: &Hazard, keys: u64, al: Spot, stone: Spot) -> Option<Cost> {
        let floor = &self.tour.walks.floor;
        let key_bit = |spot| 1u64.checked_shl(floor.spot(spot).key).unwrap_or(0) & keys;
        let (info, left) = (floor.spot(al), keys & !key_bit(al));
        if al == stone
            || key_bit(stone) != 0
            || !self.al_may_reach[al as usize]
            || (info.is_exit && keys != 0)
        {
            return Some(FAR);
        }
        let lane = info.lanes[hazard.side].clone().filter(|_| hazard.spots.contains(&al));
        match lane.filter(|lane| lane.clone().all(|spot| key_bit(spot) == 0)) {
            Some(lane) if lane.contains(&stone) => Some(self.tour.tour(al, left)),
            Some(_) => Some(FAR),
            None if left != keys => Some(self.cost(hazard, left, al, stone)),
            None => info.is_exit.then_some(0),
        }
    }

    /// Dijkstra's algorithm, backwards from the endings, with a bucket for each number of steps.
    fn solve_game(&self, hazard: &Hazard, keys: u64) -> Result<Vec<Cost>> {
        let (floor, budget) = (&self.tour.walks.floor, self.tour.walks.budget);
        let entries = self.stone_spots.len() * self.row_of.len();
        budget.spend(entries)?;
        let mut table = vec![FAR; entries];
        let mut goes_on = vec![false; entries];
        let mut buckets: Vec<Vec<(Spot, Spot)>> = vec![];
        let mut lower = |buckets: &mut Vec<Vec<_>>, al, stone, cost: Cost| {
            let known = &mut table[self.entry(al, stone)];
            if cost < *known {
                *known = cost;
                let steps = (cost / STEP_COST) as usize;
                buckets.resize_with(buckets.len().max(steps + 1), Vec::new);
                buckets[steps].push((al, stone));
            }
        };
        for &stone in &self.stone_spots {
            for al in 0..floor.spots.len() as Spot {
                match self.ending(hazard, keys, al, stone) {
                    Some(cost) => lower(&mut buckets, al, stone, cost),
                    None => goes_on[self.entry(al, stone)] = true,
                }
            }
        }
        let mut steps = 0;
        while let Some(bucket) = buckets.get_mut(steps).map(std::mem::take) {
            budget.spend(1 + bucket.len())?;
            let cost = steps as Cost * STEP_COST;
            for (al, stone) in bucket {
                for (way, before) in floor.around(al) {
                    if goes_on[self.entry(before, stone)] {
                        lower(&mut buckets, before, stone, cost + STEP_COST);
                    }
                    let has_pushed =
                        floor.spot(al).next[way ^ 3] == stone && self.row_of[al as usize] != NONE;
                    if has_pushed && goes_on[self.entry(before, al)] {
                        lower(&mut buckets, before, al, cost + PUSH_COST);
                    }
                }
            }
            steps += 1;
        }
        Ok(table)
    }
}

impl Heuristic for Shields<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let floor = &self.tour.walks.floor;
        let (al, keys) = (floor.al(state), floor.first_keys(state));
        let mut bound = self.tour.tour(al, keys);
        if self.bounds_before_tables > 0 {
            self.bounds_before_tables -= 1;
            return finite(bound);
        }
        for number in 0..self.hazards.len() {
            self.build(number, keys)?;
            let hazard = &self.hazards[number];
            if !hazard.tables[keys as usize].is_empty() {
                let stones = self.tour.walks.floor.stones(state);
                bound = stones
                    .map(|stone| self.cost(hazard, keys, al, stone))
                    .min()
                    .unwrap_or(0)
                    .max(bound);
            }
        }
        finite(bound)
    }
}
