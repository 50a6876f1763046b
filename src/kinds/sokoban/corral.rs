//! Finds pushes of which one may as well come next.
//!
//! A *corral* is some floor that the player cannot reach, with the boxes that fence it and perhaps
//! others. Suppose that one of these boxes must move some time, that whichever moves first can only go
//! inwards, and that the player can make each such push now. Then making that push first hinders
//! none of those that a solution had before it, so some solution of fewest pushes starts with one.

use super::floor::{Spot, WALL};
use super::position::{Position, Reach};

/// A box's spot, and a direction.
pub(super) type Push = (Spot, usize);

pub(super) struct Corrals {
    /// For each spot, the last corral that had it, and the last that grew from its own patch of floor.
    member_of: Vec<u64>,
    seeded: Vec<u64>,
    number: u64,
    members: Vec<Spot>,
    pushes: Vec<Push>,
}

impl Corrals {
    pub fn new(spots: usize) -> Self {
        Self {
            member_of: vec![0; spots],
            seeded: vec![0; spots],
            number: 0,
            members: vec![],
            pushes: vec![],
        }
    }

    /// Replaces `pushes` by those of a corral, if one has fewer.
    pub fn narrow(&mut self, position: &Position<'_>, reach: &Reach, pushes: &mut Vec<Push>) {
        let first = self.number + 1;
        for seed in
            position.boxes.iter().flat_map(|&spot| position.floor.next[spot]).map(|it| it as Spot)
        {
            if position.is_blocked[seed] || reach.has(seed) || self.seeded[seed] >= first {
                continue;
            }
            if self.grow(position, reach, seed) && self.pushes.len() < pushes.len() {
                pushes.clone_from(&self.pushes);
            }
        }
    }

    fn has(&self, spot: Spot) -> bool {
        self.member_of[spot] == self.number
    }

    /// Adds a box, or a patch of floor with its fence.
    fn add(&mut self, position: &Position<'_>, spot: Spot) {
        let mut done = self.members.len();
        self.member_of[spot] = self.number;
        self.members.push(spot);
        while let Some(&spot) = self.members.get(done) {
            done += 1;
            for to in (0..4).map(|way| position.floor.step(spot, way)) {
                if !position.is_blocked[spot] && to != WALL && !self.has(to) {
                    self.member_of[to] = self.number;
                    self.members.push(to);
                }
            }
        }
    }

    /// Whether a corral that holds `seed` meets the conditions. It takes in whatever stands in the way
    /// of that.
    fn grow(&mut self, position: &Position<'_>, reach: &Reach, seed: Spot) -> bool {
        let floor = &*position.floor;
        self.number += 1;
        self.members.clear();
        self.pushes.clear();
        self.add(position, seed);
        for &spot in &self.members {
            self.seeded[spot] = self.number;
        }
        let mut done = 0;
        let mut is_unfinished = false;
        while let Some(&spot) = self.members.get(done) {
            done += 1;
            is_unfinished |= position.is_blocked[spot] != floor.is_goal[spot];
            if !position.is_blocked[spot] {
                continue;
            }
            for way in 0..4 {
                let behind = floor.step(spot, way ^ 3);
                let to = floor.step(spot, way);
                let is_fenced = self.has(to) && position.is_blocked[to];
                if behind == WALL || self.has(behind) || !floor.is_live(to) || is_fenced {
                    continue;
                }
                if !reach.has(behind) {
                    self.add(position, behind);
                    continue;
                }
                if reach.has(to) {
                    return false;
                }
                if !self.has(to) {
                    self.add(position, to);
                }
                if !position.is_blocked[to] {
                    self.pushes.push((spot, way));
                }
            }
        }
        is_unfinished
    }
}
