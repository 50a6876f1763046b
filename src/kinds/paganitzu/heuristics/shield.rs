//! A bound that knows that Al must bring a stone to where he needs cover.
//!
//! A *hazard* is some spots under one snake's fire. Its easier game has one stone and no other
//! fire, and the hazard vanishes the first time that Al stands in it behind the stone. A real route
//! is a play of that game with the stone that first shields it there, or with any stone if none
//! does. So the least cost over the stones is a bound, and so is the greatest over the hazards.

use std::ops::Range;

use super::super::floor::{NONE, Spot};
use super::backwards::{Flood, NEVER, Steps, cost_of, steps_of};
use super::reach::Reach;
use super::tour::ExactTour;
use super::walks;
use super::{FAR, finite};
use crate::protocol::Result;
use crate::search::{Cost, Heuristic, ones};

/// The most entries in all the tables together. Hazards that do not fit are left out.
const MAX_ENTRIES: usize = 1 << 23;

/// The tables are built only once the search has asked for one bound for this many entries, which
/// is a fraction of the work of building them. An easy maze never pays for them.
const ENTRIES_PER_BOUND: usize = 1024;

struct Hazard {
    spots: Range<Spot>,
    /// Which of a spot's lanes the fire comes down.
    side: usize,
    /// The keys without which the hazard is not worth a table.
    keys: u64,
    /// By set of keys, then by the stone's row, then by Al's spot. Empty until first needed.
    tables: Vec<Vec<Steps>>,
}

/// What is left to pay when Al steps on a spot.
enum Landing<'h> {
    GoesOn,
    Costs(Cost),
    /// This, if the stone is in that lane; if not, he is shot.
    Behind(Range<Spot>, Cost),
    /// He takes a key, and this table has the rest.
    Next(&'h [Steps]),
}

pub(super) struct Shields<'b> {
    tour: ExactTour<'b>,
    al_may_reach: Vec<bool>,
    /// The spots that a stone may reach, which are the rows of a table, and each spot's row.
    stone_spots: Vec<Spot>,
    row_of: Vec<u32>,
    hazards: Vec<Hazard>,
    /// Scratch space.
    flood: Flood,
    entries: Vec<usize>,
    pub bounds_before_tables: usize,
}

impl<'b> Shields<'b> {
    pub fn new(tour: ExactTour<'b>, reach: Reach) -> Result<Self> {
        let floor = &tour.walks.floor;
        let spots = floor.spots.len();
        let stone_spots: Vec<Spot> =
            (0..spots as Spot).filter(|&it| reach.stone[it as usize]).collect();
        let mut row_of = vec![NONE; spots];
        for (&spot, row) in stone_spots.iter().zip(0..) {
            row_of[spot as usize] = row;
        }
        let entries =
            (spots.saturating_mul(stone_spots.len())).saturating_mul(1 << floor.keys.len());
        let mut this = Self {
            tour,
            al_may_reach: reach.al,
            stone_spots,
            row_of,
            hazards: vec![],
            flood: Flood::default(),
            entries: vec![],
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
        let floor = &self.tour.walks.floor;
        let budget = self.tour.walks.budget;
        let all = || 0..floor.spots.len() as Spot;
        let mut on_goals = vec![];
        let mut across = vec![];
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
                for spot in line.clone() {
                    open[spot as usize] = false;
                }
                let exits = all().filter(|&it| floor.spot(it).is_exit).collect();
                let to_exit = walks::flood(floor, &open, exits, budget)?;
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
            .grow(self.stone_spots.len() * self.row_of.len() * size_of::<Steps>())?;
        let mut flood = std::mem::take(&mut self.flood);
        self.hazards[number].tables[keys as usize] =
            self.solve_game(&self.hazards[number], keys, &mut flood)?;
        self.flood = flood;
        Ok(())
    }

    /// What happens in the game for `keys` when Al steps on `al`.
    fn landing<'h>(&self, hazard: &'h Hazard, keys: u64, al: Spot) -> Landing<'h> {
        let floor = &self.tour.walks.floor;
        let key_bit = |spot| 1u64.checked_shl(floor.spot(spot).key).unwrap_or(0) & keys;
        let info = floor.spot(al);
        let left = keys & !key_bit(al);
        if !self.al_may_reach[al as usize] || (info.is_exit && keys != 0) {
            return Landing::Costs(FAR);
        }
        let lane = if hazard.spots.contains(&al) { info.lanes[hazard.side].clone() } else { None };
        match lane.filter(|lane| lane.clone().all(|spot| key_bit(spot) == 0)) {
            Some(lane) => Landing::Behind(lane, self.tour.tour(al, left)),
            None if left != keys => match &hazard.tables[left as usize][..] {
                [] => Landing::Costs(self.tour.tour(al, left)),
                table => Landing::Next(table),
            },
            None if info.is_exit => Landing::Costs(0),
            None => Landing::GoesOn,
        }
    }

    /// The cost of each entry of a game's table.
    fn solve_game(&self, hazard: &Hazard, keys: u64, flood: &mut Flood) -> Result<Vec<Steps>> {
        let floor = &self.tour.walks.floor;
        let spots = floor.spots.len();
        self.tour.walks.budget.spend(self.stone_spots.len() * spots)?;
        let mut table = vec![NEVER; self.stone_spots.len() * spots];
        let has_key = |spot| 1u64.checked_shl(floor.spot(spot).key).unwrap_or(0) & keys != 0;
        let (keyed, stones): (Vec<Spot>, Vec<Spot>) =
            self.stone_spots.iter().partition(|&&it| has_key(it));
        // The entries at which the game does not go on, with their costs.
        let mut fixed: Vec<(usize, Steps)> =
            stones.iter().map(|&it| (self.entry(it, it), NEVER)).collect();
        for al in 0..spots as Spot {
            let landing = self.landing(hazard, keys, al);
            if matches!(landing, Landing::GoesOn) {
                continue;
            }
            for &stone in stones.iter().filter(|&&stone| stone != al) {
                let entry = self.entry(al, stone);
                let cost = match &landing {
                    Landing::Costs(cost) => steps_of(*cost),
                    Landing::Behind(lane, cost) if lane.contains(&stone) => steps_of(*cost),
                    Landing::Next(smaller) => smaller[entry],
                    Landing::Behind(..) | Landing::GoesOn => NEVER,
                };
                fixed.push((entry, cost));
                if cost != NEVER {
                    flood.start_at((al, stone), cost);
                }
            }
        }
        // No cost is lower than 0, so the flood leaves such entries alone.
        for &stone in &keyed {
            table[self.entry(0, stone)..][..spots].fill(0);
        }
        for &(entry, _) in &fixed {
            table[entry] = 0;
        }
        flood.run(&mut table, &self.row_of, floor, self.tour.walks.budget)?;
        for &stone in &keyed {
            table[self.entry(0, stone)..][..spots].fill(NEVER);
        }
        for &(entry, cost) in &fixed {
            table[entry] = cost;
        }
        Ok(table)
    }
}

impl Heuristic for Shields<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let floor = &self.tour.walks.floor;
        let al = floor.al(state);
        let keys = floor.first_keys(state);
        let mut bound = self.tour.tour(al, keys);
        if self.bounds_before_tables > 0 {
            self.bounds_before_tables -= 1;
            return finite(bound);
        }
        let mut entries = std::mem::take(&mut self.entries);
        entries.clear();
        entries.extend(floor.stones(state).map(|stone| self.entry(al, stone)));
        self.entries = entries;
        for number in 0..self.hazards.len() {
            let hazard = &self.hazards[number];
            if keys & hazard.keys != hazard.keys {
                continue;
            }
            if hazard.tables[keys as usize].is_empty() {
                self.build(number, keys)?;
            }
            let table = &self.hazards[number].tables[keys as usize];
            let steps = self.entries.iter().map(|&entry| table[entry]).min().unwrap_or(0);
            bound = bound.max(cost_of(steps));
        }
        finite(bound)
    }
}
