//! Where Al might ever stand, and where a stone might ever lie.

use super::super::floor::{Floor, NONE, Spot};
use crate::budget::Budget;
use crate::protocol::Result;

/// By spot. Both err on the side of yes: stones block nothing here, and keys are never taken.
pub(super) struct Reach {
    pub al: Vec<bool>,
    pub stone: Vec<bool>,
}

impl Reach {
    /// Grows the two sets together until neither changes.
    pub fn new(floor: &Floor<'_>, budget: &Budget) -> Result<Self> {
        let nowhere = vec![false; floor.spots.len()];
        let mut this = Self { al: nowhere.clone(), stone: nowhere };
        let mut reached = vec![floor.al(&floor.start)];
        this.al[reached[0] as usize] = true;
        for spot in floor.stones(&floor.start) {
            this.stone[spot as usize] = true;
        }
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            let mut done = 0;
            while let Some(&from) = reached.get(done) {
                done += 1;
                if floor.spot(from).is_exit {
                    continue;
                }
                for (way, to) in floor.around(from) {
                    budget.spend(1)?;
                    has_grown |= this.push(floor, to, way);
                    if !this.al[to as usize] && this.may_be_safe(floor, to, budget)? {
                        this.al[to as usize] = true;
                        reached.push(to);
                    }
                }
            }
        }
        Ok(this)
    }

    /// Notes where a stone on `spot` would be pushed to. Returns whether that is news.
    fn push(&mut self, floor: &Floor<'_>, spot: Spot, way: usize) -> bool {
        let far = floor.spot(spot).next[way];
        let can_move = self.stone[spot as usize] && far != NONE && !floor.spot(far).is_exit;
        can_move && !std::mem::replace(&mut self.stone[far as usize], true)
    }

    fn may_be_safe(&self, floor: &Floor<'_>, spot: Spot, budget: &Budget) -> Result<bool> {
        let mut lanes = floor.spot(spot).lanes.iter().flatten();
        budget.spend(lanes.clone().map(|lane| lane.len() / 16).sum())?;
        Ok(lanes.all(|lane| {
            lane.clone().any(|it| self.stone[it as usize] || floor.spot(it).key != NONE)
        }))
    }
}
