//! One state, unpacked: where the boxes are, where the player can walk, and which boxes are stuck.

use std::rc::Rc;

use super::floor::{Floor, Spot, WALL};

/// A longer chain of boxes that block each other is taken to be free.
const LONGEST_CHAIN: usize = 12;

/// The spots that the player can walk to.
pub(super) struct Reach {
    /// For each spot, the flood that last came to it.
    stamps: Vec<u64>,
    stamp: u64,
    /// Nearest first.
    queue: Vec<u32>,
    pub steps: Vec<u32>,
}

impl Reach {
    pub fn new(spots: usize) -> Self {
        Self { stamps: vec![0; spots], stamp: 0, queue: vec![0; spots + 1], steps: vec![0; spots] }
    }

    #[inline]
    pub fn has(&self, spot: Spot) -> bool {
        self.stamps[spot] == self.stamp
    }

    /// Gives the first of the spots in reading order.
    pub fn flood(&mut self, position: &Position<'_>, from: Spot) -> Spot {
        self.stamp += 1;
        self.stamps[from] = self.stamp;
        self.steps[from] = 0;
        self.queue[0] = from as u32;
        let mut head = 0;
        let mut tail = 1;
        let mut first = from;
        while head < tail {
            let spot = self.queue[head] as Spot;
            head += 1;
            first = first.min(spot);
            for to in (0..4).map(|way| position.floor.step(spot, way)) {
                if !position.is_blocked[to] && self.stamps[to] != self.stamp {
                    self.stamps[to] = self.stamp;
                    self.steps[to] = self.steps[spot] + 1;
                    self.queue[tail] = to as u32;
                    tail += 1;
                }
            }
        }
        first
    }
}

pub(super) struct Position<'b> {
    pub floor: Rc<Floor<'b>>,
    pub boxes: Vec<Spot>,
    /// By a box or the wall.
    pub is_blocked: Vec<bool>,
    /// The boxes that the test for being stuck takes to be so.
    assumed: Vec<Spot>,
}

impl<'b> Position<'b> {
    pub fn new(floor: Rc<Floor<'b>>) -> Self {
        let is_blocked = (0..floor.next.len()).map(|spot| spot == WALL).collect();
        Self { floor, boxes: vec![], is_blocked, assumed: vec![] }
    }

    pub fn unpack(&mut self, state: &[u64]) {
        for spot in self.boxes.drain(..) {
            self.is_blocked[spot] = false;
        }
        self.boxes.extend(self.floor.boxes(state));
        for &spot in &self.boxes {
            self.is_blocked[spot] = true;
        }
    }

    /// Moves a box in `is_blocked` alone. It must be moved back before the next `unpack`.
    #[inline]
    pub fn shift(&mut self, from: Spot, to: Spot) {
        self.is_blocked[from] = false;
        self.is_blocked[to] = true;
    }

    /// Whether a box is one of a set of which none can be the first to move, and one is off its goal.
    pub fn is_frozen_astray(&mut self, spot: Spot) -> bool {
        self.assumed.clear();
        self.is_stuck(spot) && self.assumed.iter().any(|&it| !self.floor.is_goal[it])
    }

    /// If so, `assumed` gains the boxes that hold it.
    fn is_stuck(&mut self, spot: Spot) -> bool {
        let before = self.assumed.len();
        self.assumed.push(spot);
        let is_stuck = before < LONGEST_CHAIN
            && [0, 1].into_iter().all(|way| {
                let ends = [way, way ^ 3].map(|way| self.floor.step(spot, way));
                ends.iter().any(|end| *end == WALL || self.assumed.contains(end))
                    || ends.iter().all(|&end| !self.floor.is_live(end))
                    || ends.iter().any(|&end| self.is_blocked[end] && self.is_stuck(end))
            });
        if !is_stuck {
            self.assumed.truncate(before);
        }
        is_stuck
    }
}
