//! The parts of a level that never change, as tables for the search.

use std::collections::VecDeque;

use super::level::Level;
use super::sides::Sides;
use crate::budget::{Budget, Lease};
use crate::grid::DIRECTIONS;
use crate::protocol::Result;
use crate::search::{Field, Layout, ones};

/// A cell that the player could stand on, numbered in reading order from 1.
pub(super) type Spot = usize;

/// Stands for every wall, and is its own neighbour.
pub(super) const WALL: Spot = 0;

/// The pushes to a goal that a box cannot reach.
pub(super) const FAR: u32 = u32::MAX;

pub(super) struct Floor<'b> {
    pub next: Vec<[u32; 4]>,
    pub is_goal: Vec<bool>,
    pub goals: usize,
    pub sides: Sides,
    /// By a box's spot, the player's side of it and the goal: the pushes that it needs when alone.
    pushes: Vec<u32>,
    /// The spots from which a box can reach some goal, and each one's place in that list.
    live: Vec<Spot>,
    bit_of: Vec<Option<u32>>,
    /// A state has a bit for each live spot that holds a box, and then the player's spot.
    box_fields: Vec<Field>,
    pub player: Field,
    /// `None` if a box can plainly never reach a goal.
    pub start: Option<Vec<u64>>,
    pub budget: &'b Budget,
    _lease: Lease<'b>,
}

impl<'b> Floor<'b> {
    pub fn new(level: &Level, budget: &'b Budget) -> Result<Self> {
        let tiles = &level.tiles;
        let cells = level.inside();
        let mut lease = budget.lease();
        let mut spot_at = tiles.map(|_| WALL as u32);
        for (&cell, spot) in cells.iter().zip(1..) {
            spot_at[cell] = spot;
        }
        let around = |&cell| {
            std::array::from_fn(|way| tiles.step(cell, DIRECTIONS[way]).map_or(0, |it| spot_at[it]))
        };
        let next: Vec<[u32; 4]> = std::iter::once([0; 4]).chain(cells.iter().map(around)).collect();
        let is_goal: Vec<bool> =
            std::iter::once(false).chain(cells.iter().map(|&it| tiles[it].is_goal)).collect();
        let goals: Vec<Spot> = (0..next.len()).filter(|&spot| is_goal[spot]).collect();
        // The matching's own table is no larger than this one.
        lease.grow(next.len() * (160 + 4 * goals.len() * size_of::<u32>()))?;
        let sides = Sides::new(&next);
        let pushes = pushes_to_goals(&next, &sides, &goals, budget)?;

        let row = 4 * goals.len();
        let is_live =
            |&spot: &Spot| is_goal[spot] || pushes[spot * row..][..row].iter().any(|&it| it != FAR);
        let live: Vec<Spot> = (0..next.len()).filter(is_live).collect();
        let mut bit_of = vec![None; next.len()];
        for (&spot, bit) in live.iter().zip(0..) {
            bit_of[spot] = Some(bit);
        }
        let mut layout = Layout::default();
        let box_fields = live.chunks(64).map(|it| layout.bits(it.len() as u32)).collect();
        let player = layout.field(next.len());
        let mut floor = Self {
            next,
            is_goal,
            goals: goals.len(),
            sides,
            pushes,
            live,
            bit_of,
            box_fields,
            player,
            start: None,
            budget,
            _lease: lease,
        };

        let is_hopeless = tiles.cells().any(|cell| match spot_at[cell] as Spot {
            WALL => tiles[cell].has_box != tiles[cell].is_goal,
            spot => tiles[cell].has_box && !floor.is_live(spot),
        });
        if !is_hopeless {
            let mut start = layout.blank();
            floor.player.set(&mut start, spot_at[level.player].into());
            for &cell in cells.iter().filter(|&&cell| tiles[cell].has_box) {
                floor.flip(&mut start, spot_at[cell] as Spot);
            }
            floor.start = Some(start);
        }
        Ok(floor)
    }

    #[inline]
    pub fn step(&self, spot: Spot, way: usize) -> Spot {
        self.next[spot][way] as Spot
    }

    #[inline]
    pub fn is_live(&self, spot: Spot) -> bool {
        self.bit_of[spot].is_some()
    }

    /// The pushes to each goal, from a spot with the player on one side of it.
    #[inline]
    pub fn pushes(&self, spot: Spot, side: usize) -> &[u32] {
        &self.pushes[(4 * spot + side) * self.goals..][..self.goals]
    }

    /// In rising order.
    #[inline]
    pub fn boxes(&self, state: &[u64]) -> impl Iterator<Item = Spot> {
        let words = self.box_fields.iter().enumerate();
        words.flat_map(move |(word, field)| {
            ones(field.get(state)).map(move |bit| self.live[64 * word + bit])
        })
    }

    /// Puts a box on a live spot, or takes it off.
    #[inline]
    pub fn flip(&self, state: &mut [u64], spot: Spot) {
        let bit = self.bit_of[spot].expect("boxes stay on live spots") as usize;
        let field = self.box_fields[bit / 64];
        field.set(state, field.get(state) ^ 1 << (bit % 64));
    }
}

/// Pulls a lone box away from each goal, breadth first.
fn pushes_to_goals(
    next: &[[u32; 4]],
    sides: &Sides,
    goals: &[Spot],
    budget: &Budget,
) -> Result<Vec<u32>> {
    // The table may take hundreds of megabytes, so it is filled in pieces.
    let mut pushes = Vec::with_capacity(next.len() * 4 * goals.len());
    for spots in next.chunks(256) {
        budget.look()?;
        pushes.extend(std::iter::repeat_n(FAR, spots.len() * 4 * goals.len()));
    }
    for (number, &goal) in goals.iter().enumerate() {
        let mut queue: VecDeque<_> = (0..4).map(|side| (goal, side, 0)).collect();
        while let Some((spot, side, so_far)) = queue.pop_front() {
            budget.spend(1)?;
            let known = &mut pushes[(4 * spot + side) * goals.len() + number];
            if *known != FAR {
                continue;
            }
            *known = so_far;
            for (way, &stand) in next[spot].iter().enumerate() {
                let stand = stand as Spot;
                let back = next[stand][way] as Spot;
                if back != WALL && sides.of(spot, stand) == side {
                    queue.push_back((stand, sides.of(stand, back), so_far + 1));
                }
            }
        }
    }
    Ok(pushes)
}
