//! Al's single steps and pushes, on packed states. A move is the number of its direction.

use std::rc::Rc;

use super::floor::{Floor, NONE, Spot};
use super::{PUSH_COST, STEP_COST};
use crate::protocol::Result;
use crate::search::{Move, Space, Successors};

pub(super) struct Steps<'b> {
    floor: Rc<Floor<'b>>,
    /// The stones of the state being expanded, as a list and by spot.
    stones: Vec<Spot>,
    has_stone: Vec<bool>,
}

impl<'b> Steps<'b> {
    pub fn new(floor: Rc<Floor<'b>>) -> Self {
        Self { stones: vec![], has_stone: vec![false; floor.spots.len()], floor }
    }

    fn unpack(&mut self, state: &[u64]) {
        for spot in self.stones.drain(..) {
            self.has_stone[spot as usize] = false;
        }
        self.stones.extend(self.floor.stones(state));
        for &spot in &self.stones {
            self.has_stone[spot as usize] = true;
        }
    }

    fn is_taken(&self, state: &[u64], spot: Spot) -> bool {
        self.has_stone[spot as usize] || self.floor.has_key(state, spot)
    }

    /// Whether Al can stand on `spot`, having pushed a stone to `pushed` (or `NONE`). What lay on
    /// `spot` itself is in none of its lanes, so the state before the move serves.
    fn is_safe(&self, state: &[u64], spot: Spot, pushed: Spot) -> bool {
        let mut lanes = self.floor.spot(spot).lanes.iter().flatten();
        lanes.all(|lane| lane.clone().any(|it| it == pushed || self.is_taken(state, it)))
    }

    /// Replaces the stone on `from` by one on `to`, keeping the order.
    fn push_stone(&self, next: &mut [u64], from: Spot, to: Spot) {
        let others = || self.stones.iter().copied().filter(|&spot| spot != from);
        let sorted =
            others().filter(|&it| it < to).chain([to]).chain(others().filter(|&it| it > to));
        for (field, spot) in self.floor.stone_fields.iter().zip(sorted) {
            field.set(next, spot.into());
        }
    }
}

impl Space for Steps<'_> {
    fn start(&mut self) -> Option<Vec<u64>> {
        let start = self.floor.start.clone();
        self.unpack(&start);
        self.is_safe(&start, self.floor.al(&start), NONE).then_some(start)
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        self.floor.spot(self.floor.al(state)).is_exit
    }

    fn moves(&mut self, state: &[u64], out: &mut Successors) -> Result<()> {
        self.unpack(state);
        let floor = &*self.floor;
        for (way, to) in floor.around(floor.al(state)) {
            let target = floor.spot(to);
            if self.has_stone[to as usize] {
                let far = target.next[way];
                let is_free = far != NONE && !floor.spot(far).is_exit && !self.is_taken(state, far);
                if is_free && self.is_safe(state, to, far) {
                    let next = out.add(state, way as Move, PUSH_COST);
                    floor.al_field.set(next, to.into());
                    self.push_stone(next, to, far);
                }
            } else if self.is_safe(state, to, NONE)
                && (!target.is_exit || floor.keys_left(state).next().is_none())
            {
                let next = out.add(state, way as Move, STEP_COST);
                floor.al_field.set(next, to.into());
                if target.key != NONE {
                    let field = floor.key_fields[target.key as usize / 64];
                    field.set(next, field.get(state) & !(1 << (target.key % 64)));
                }
            }
        }
        Ok(())
    }
}
