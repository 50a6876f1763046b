//! Notices when a node that drops out splits the room that the members have.
//!
//! A flood starts from each of the node's neighbours, and they take turns. Floods that meet are one. If
//! one runs dry before all have met, its room is shut off. So the work is that of the smaller side, or
//! of the way round the node.

use std::sync::Arc;

use super::Connected;
use crate::constraint::propagators::{Change, Found, Known, Tracker, Why};

pub(super) struct Splits {
    connected: Arc<Connected>,
    /// The nodes that are known to be members, in the order in which they became so.
    members: Vec<usize>,
    floods: Floods,
}

/// Scratch space for one search after another.
struct Floods {
    /// By node, the last flood that reached it. The floods of this search count from `first_flood`.
    reached_by: Vec<u64>,
    first_flood: u64,
    floods: Vec<Flood>,
    /// The nodes that this search has reached.
    queue: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Flood {
    /// The flood that it has become a part of; at first, itself.
    leader: usize,
    /// How many of its nodes have not been looked round.
    waiting: usize,
}

impl Splits {
    pub fn new(connected: Arc<Connected>) -> Self {
        let reached_by = vec![0; connected.0.members.len()];
        let floods = Floods { reached_by, first_flood: 1, floods: vec![], queue: vec![] };
        Self { connected, members: vec![], floods }
    }
}

impl Floods {
    /// The flood of this search that holds a node.
    #[inline]
    fn flood_of(&self, node: usize) -> Option<usize> {
        let flood = self.reached_by[node].checked_sub(self.first_flood)?;
        Some(self.floods[flood as usize].leader)
    }

    #[inline]
    fn reach(&mut self, node: usize, flood: usize) {
        self.reached_by[node] = self.first_flood + flood as u64;
        self.floods[flood].waiting += 1;
        self.queue.push(node);
    }

    fn merge(&mut self, flood: usize, other: usize) {
        self.floods[flood].waiting += self.floods[other].waiting;
        for follower in self.floods.iter_mut().filter(|follower| follower.leader == other) {
            follower.leader = flood;
        }
    }

    /// A room that the loss of a node has shut off from another, if there is one.
    fn shut_room(
        &mut self,
        connected: &Connected,
        lost: usize,
        known: &Known,
    ) -> Option<Vec<usize>> {
        let region = &connected.0;
        let around =
            |node| region.graph.neighbours(node).filter(|&it| !known.is(!region.members[it]));
        self.first_flood += self.floods.len() as u64;
        self.floods.clear();
        self.queue.clear();
        for (flood, node) in around(lost).enumerate() {
            self.floods.push(Flood { leader: flood, waiting: 0 });
            self.reach(node, flood);
        }
        let mut apart = self.floods.len();
        let mut done = 0;
        while apart > 1 {
            let node = self.queue[done];
            done += 1;
            let flood = self.flood_of(node)?;
            for next in around(node) {
                match self.flood_of(next) {
                    None => self.reach(next, flood),
                    Some(other) if other != flood => {
                        self.merge(flood, other);
                        apart -= 1;
                    }
                    Some(_) => {}
                }
            }
            self.floods[flood].waiting -= 1;
            if self.floods[flood].waiting == 0 && apart > 1 {
                let is_inside = |&node: &usize| self.flood_of(node) == Some(flood);
                return Some(self.queue.iter().copied().filter(is_inside).collect());
            }
        }
        None
    }
}

impl Tracker for Splits {
    fn notice(&mut self, change: Change, known: &Known, found: &mut Found<'_>) -> bool {
        if change.truth == Some(true) {
            self.members.push(change.place);
        }
        if change.truth != Some(false) || !found.is_wanted() || self.members.is_empty() {
            return false;
        }
        let Self { connected, members, floods } = self;
        let Some(room) = floods.shut_room(connected, change.place, known) else { return false };
        let flood = floods.flood_of(room[0]);
        if let Some(&outside) = members.iter().find(|&&it| floods.flood_of(it) != flood) {
            let facts = &connected.0.members;
            found.add_each(room.iter().map(|&node| !facts[node]), Why::CutOff, || {
                [vec![facts[outside]], connected.walls(&room, known)].concat()
            });
        }
        false
    }

    fn retract(&mut self, change: Change) {
        if change.truth == Some(true) {
            self.members.pop();
        }
    }
}
