//! The parts of a maze that never change, as tables for the search.

use std::ops::Range;

use super::maze::{Maze, Tile};
use crate::budget::{Budget, Lease};
use crate::grid::{Cell, DIRECTIONS};
use crate::protocol::Result;
use crate::search::{Field, Layout, ones};

/// A cell that is neither wall nor snake. Spots are numbered in reading order.
pub(super) type Spot = u32;

/// In place of a spot or a key.
pub(super) const NONE: u32 = u32::MAX;

pub(super) struct SpotInfo {
    /// The neighbour in each direction, or `NONE`.
    pub next: [Spot; 8],
    /// The number of the key that starts here, or `NONE`.
    pub key: u32,
    pub is_exit: bool,
    /// To the left and to the right: if a snake looks this way, the spots between it and here.
    pub lanes: [Option<Range<Spot>>; 2],
}

pub(super) struct Floor<'b> {
    pub spots: Vec<SpotInfo>,
    /// How many of the directions are allowed.
    pub ways: usize,
    pub keys: Vec<Spot>,
    /// A state holds Al's spot, a bit for each key that is left, and the stones' spots. Stones are
    /// alike, so their spots are kept in rising order.
    pub al_field: Field,
    pub key_fields: Vec<Field>,
    pub stone_fields: Vec<Field>,
    pub start: Vec<u64>,
    _lease: Lease<'b>,
}

impl<'b> Floor<'b> {
    pub fn new(maze: &Maze, diagonal: bool, budget: &'b Budget) -> Result<Self> {
        let mut lease = budget.lease();
        lease.grow(maze.values().len() * (size_of::<SpotInfo>() + size_of::<Cell>()))?;
        let is_floor = |&cell: &Cell| !matches!(maze[cell], Tile::Wall | Tile::Snake);
        let cells: Vec<Cell> = maze.cells().filter(is_floor).collect();
        let mut spot_at = maze.map(|_| NONE);
        for (&cell, spot) in cells.iter().zip(0..) {
            spot_at[cell] = spot;
        }

        let mut spots = Vec::with_capacity(cells.len());
        for run in cells.chunk_by(|a, b| a.row == b.row && a.col + 1 == b.col) {
            budget.spend(run.len())?;
            let first = run[0];
            let last = run[run.len() - 1];
            let snake =
                |end, side| maze.step(end, (0, side)).is_some_and(|it| maze[it] == Tile::Snake);
            spots.extend(run.iter().map(|&cell| SpotInfo {
                next: DIRECTIONS.map(|way| maze.step(cell, way).map_or(NONE, |it| spot_at[it])),
                key: NONE,
                is_exit: maze[cell] == Tile::Exit,
                lanes: [
                    snake(first, -1).then_some(spot_at[first]..spot_at[cell]),
                    snake(last, 1).then_some(spot_at[cell] + 1..spot_at[last] + 1),
                ],
            }));
        }
        let spots_of = |tile| maze.find(tile).map(|cell| spot_at[cell]).collect::<Vec<Spot>>();
        let al = spots_of(Tile::Al);
        let keys = spots_of(Tile::Key);
        let stones = spots_of(Tile::Stone);
        for (&spot, key) in keys.iter().zip(0..) {
            spots[spot as usize].key = key;
        }

        let mut layout = Layout::default();
        let key_fields: Vec<Field> =
            keys.chunks(64).map(|it| layout.bits(it.len() as u32)).collect();
        let al_field = layout.field(spots.len());
        let stone_fields: Vec<Field> = stones.iter().map(|_| layout.field(spots.len())).collect();
        let mut start = layout.blank();
        for (field, chunk) in key_fields.iter().zip(keys.chunks(64)) {
            field.set(&mut start, u64::MAX >> (64 - chunk.len()));
        }
        for (field, &spot) in stone_fields.iter().zip(&stones).chain([(&al_field, &al[0])]) {
            field.set(&mut start, spot.into());
        }
        let ways = if diagonal { 8 } else { 4 };
        Ok(Self { spots, ways, keys, al_field, key_fields, stone_fields, start, _lease: lease })
    }

    #[inline]
    pub fn spot(&self, spot: Spot) -> &SpotInfo {
        &self.spots[spot as usize]
    }

    #[inline]
    pub fn al(&self, state: &[u64]) -> Spot {
        self.al_field.get(state) as Spot
    }

    #[inline]
    pub fn stones(&self, state: &[u64]) -> impl Iterator<Item = Spot> {
        self.stone_fields.iter().map(|field| field.get(state) as Spot)
    }

    /// The spots next to one, each with the number of its direction.
    #[inline]
    pub fn around(&self, spot: Spot) -> impl Iterator<Item = (usize, Spot)> {
        let next = self.spot(spot).next[..self.ways].iter().copied();
        next.enumerate().filter(|&(_, to)| to != NONE)
    }

    /// Whether a key still lies on `spot`.
    #[inline]
    pub fn has_key(&self, state: &[u64], spot: Spot) -> bool {
        let key = self.spot(spot).key;
        key != NONE && self.key_fields[key as usize / 64].get(state) >> (key % 64) & 1 == 1
    }

    /// A bit for each of the first 64 keys that is left.
    #[inline]
    pub fn first_keys(&self, state: &[u64]) -> u64 {
        self.key_fields.first().map_or(0, |field| field.get(state))
    }

    /// The numbers of the keys that are left.
    #[inline]
    pub fn keys_left(&self, state: &[u64]) -> impl Iterator<Item = usize> {
        let words = self.key_fields.iter().enumerate();
        words.flat_map(|(word, field)| ones(field.get(state)).map(move |bit| 64 * word + bit))
    }
}
