//! The moves of a level, on packed states. Pushes that plainly lose are left out.

use std::rc::Rc;

use super::PUSH;
use super::corral::{Corrals, Push};
use super::floor::{Floor, Spot};
use super::position::{Position, Reach};
use crate::protocol::Result;
use crate::search::{Move, Space, Successors};

/// What one edge of the search is. Its move is four times the spot that the player ends on, plus the
/// direction in which he steps there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Edges {
    /// One step or push.
    Steps,
    /// A shortest walk and a push, at the cost of all their moves.
    Walks,
    /// A push. A state keeps, of the spots that the player can walk to, just the first.
    Pushes,
    /// The same, but only enough of them to keep some cheapest solution.
    NeededPushes,
}

pub(super) struct Warehouse<'b> {
    edges: Edges,
    position: Position<'b>,
    /// Before a push, and after it.
    reach: Reach,
    next_reach: Reach,
    corrals: Corrals,
    pushes: Vec<Push>,
}

impl<'b> Warehouse<'b> {
    pub fn new(floor: Rc<Floor<'b>>, edges: Edges) -> Self {
        let spots = floor.next.len();
        let reach = Reach::new(spots);
        let next_reach = Reach::new(spots);
        Self {
            edges,
            position: Position::new(floor),
            reach,
            next_reach,
            corrals: Corrals::new(spots),
            pushes: vec![],
        }
    }

    /// The single moves of a path from the start: each a direction, plus `PUSH` if it pushes.
    pub fn steps_of(mut self, path: &[Move]) -> Result<Vec<Move>> {
        let floor = self.position.floor.clone();
        let Some(start) = &floor.start else { return Ok(vec![]) };
        let mut player = floor.player.get(start) as Spot;
        let mut steps = vec![];
        self.position.unpack(start);
        for (spot, way) in path.iter().map(|&edge| (edge as Spot / 4, edge as usize % 4)) {
            floor.budget.spend(floor.next.len() / 8)?;
            let behind = floor.step(spot, way ^ 3);
            let reach = &mut self.reach;
            reach.flood(&self.position, behind);
            while let Some(way) = (0..4).find(|&way| {
                let to = floor.step(player, way);
                reach.has(to) && reach.steps[to] < reach.steps[player]
            }) {
                steps.push(way as Move);
                player = floor.step(player, way);
            }
            let is_push = self.position.is_blocked[spot];
            if is_push {
                self.position.shift(spot, floor.step(spot, way));
            }
            steps.push(way as Move + if is_push { PUSH } else { 0 });
            player = spot;
        }
        Ok(steps)
    }

    fn list_pushes(&mut self, player: Spot) {
        let Self { position, reach, pushes, .. } = self;
        let floor = &*position.floor;
        pushes.clear();
        if self.edges == Edges::Steps {
            pushes.extend(
                (0..4)
                    .map(|way| (floor.step(player, way), way))
                    .filter(|&(spot, _)| position.is_blocked[spot]),
            );
        } else {
            reach.flood(position, player);
            for &spot in &position.boxes {
                pushes.extend(
                    (0..4)
                        .filter(|way| reach.has(floor.step(spot, way ^ 3)))
                        .map(|way| (spot, way)),
                );
            }
        }
        pushes.retain(|&(spot, way)| {
            let to = floor.step(spot, way);
            floor.is_live(to) && !position.is_blocked[to]
        });
        if self.edges == Edges::NeededPushes {
            self.corrals.narrow(position, reach, pushes);
        }
    }
}

impl Space for Warehouse<'_> {
    fn start(&mut self) -> Option<Vec<u64>> {
        self.position.floor.start.clone()
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        let floor = &self.position.floor;
        floor.boxes(state).all(|spot| floor.is_goal[spot])
    }

    fn moves(&mut self, state: &[u64], out: &mut Successors) -> Result<()> {
        let floor = self.position.floor.clone();
        let player = floor.player.get(state) as Spot;
        let edge = |spot, way| (4 * spot + way) as Move;
        self.position.unpack(state);
        self.list_pushes(player);
        floor.budget.spend(floor.next.len() / 16)?;
        for &(spot, way) in &self.pushes {
            floor.budget.spend(floor.next.len() / 16)?;
            let to = floor.step(spot, way);
            self.position.shift(spot, to);
            if !self.position.is_frozen_astray(to) {
                let (cost, player) = match self.edges {
                    Edges::Steps => (1, spot),
                    Edges::Walks => (1 + self.reach.steps[floor.step(spot, way ^ 3)], spot),
                    _ => (1, self.next_reach.flood(&self.position, spot)),
                };
                let next = out.add(state, edge(spot, way), cost);
                floor.player.set(next, player as u64);
                floor.flip(next, spot);
                floor.flip(next, to);
            }
            self.position.shift(to, spot);
        }
        if self.edges != Edges::Steps {
            return Ok(());
        }
        for way in 0..4 {
            let to = floor.step(player, way);
            if !self.position.is_blocked[to] {
                floor.player.set(out.add(state, edge(to, way), 1), to as u64);
            }
        }
        Ok(())
    }
}
