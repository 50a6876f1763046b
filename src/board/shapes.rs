//! Sets of cells: the pieces that fit in one, and their shapes.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use super::{Board, Spot, SpotKind};
use crate::budget::Budget;
use crate::grid::Cell;
use crate::protocol::Result;

/// What a cell of a piece is taken to need, in a set and then in a rule's list.
const BYTES_PER_CELL: usize = 128;

/// Rows and columns, the same for pieces that are alike after turning or mirroring.
pub(crate) type Shape = Vec<(i64, i64)>;

impl Board {
    /// The connected parts of some cells, each in reading order.
    pub fn parts(&self, cells: &[Spot]) -> Vec<Vec<Spot>> {
        let mut left: BTreeSet<Spot> = cells.iter().copied().collect();
        let mut parts = vec![];
        while let Some(first) = left.pop_first() {
            let mut part = vec![first];
            let mut done = 0;
            while let Some(&cell) = part.get(done) {
                part.extend(self.adjacent(cell).filter(|next| left.remove(next)));
                done += 1;
            }
            part.sort_unstable();
            parts.push(part);
        }
        parts
    }

    fn adjacent(&self, cell: Spot) -> impl Iterator<Item = Spot> {
        self.neighbours(self.cell(cell)).map(|next| self.number(next))
    }

    /// Every connected set of `size` of some cells.
    pub fn pieces(&self, size: i64, cells: &[Spot], budget: &Budget) -> Result<Vec<Vec<Spot>>> {
        let allowed: BTreeSet<Spot> = cells.iter().copied().collect();
        if size < 1 || size > allowed.len() as i64 {
            return Ok(vec![]);
        }
        let mut pieces: BTreeSet<Vec<Spot>> = allowed.iter().map(|&cell| vec![cell]).collect();
        for _ in 1..size {
            let mut larger = BTreeSet::new();
            for piece in &pieces {
                budget.spend(4 * piece.len() * piece.len())?;
                budget.make_room(4 * piece.len() * piece.len() * BYTES_PER_CELL)?;
                // A piece grows only from its first cell, which keeps it from being made many times.
                let is_new = |next: &Spot| {
                    *next > piece[0] && allowed.contains(next) && !piece.contains(next)
                };
                for next in piece.iter().flat_map(|&cell| self.adjacent(cell)).filter(is_new) {
                    larger.insert(piece.iter().copied().chain([next]).sorted().collect());
                }
            }
            pieces = larger;
        }
        budget.make_room(pieces.len() * size as usize * BYTES_PER_CELL)?;
        Ok(pieces.into_iter().collect())
    }

    /// The rectangles that hold a cell and have an area; or any area, if none is given.
    pub fn rectangles(
        &self,
        cell: Spot,
        area: Option<i64>,
        budget: &Budget,
    ) -> Result<Vec<Vec<Spot>>> {
        let Cell { row, col } = self.cell(cell);
        let starts = |at: usize, length: usize, side: usize| {
            (at + 1).saturating_sub(length)..=at.min(side - length)
        };
        let mut rectangles = vec![];
        for high in 1..=self.height() {
            let widths = match area {
                None => 1..=self.width() as i64,
                Some(area) => {
                    (area / high as i64).max(1)..=(area / high as i64).min(self.width() as i64)
                }
            };
            for wide in widths.filter(|wide| area.is_none_or(|it| it == wide * high as i64)) {
                let wide = wide as usize;
                for (row, col) in
                    iproduct!(starts(row, high, self.height()), starts(col, wide, self.width()))
                {
                    budget.spend(high * wide)?;
                    budget.make_room((rectangles.len() + 1) * high * wide * BYTES_PER_CELL / 4)?;
                    rectangles.push(self.block(Cell { row, col }, high, wide).collect());
                }
            }
        }
        Ok(rectangles)
    }

    pub fn shape(&self, cells: &[Spot]) -> Shape {
        let cells = cells.iter().map(|&cell| self.cell(cell)).collect_vec();
        let mut least = Shape::new();
        let mut image = Shape::new();
        for (is_turned, up, left) in iproduct!([false, true], [1, -1], [1, -1]) {
            let moved = |cell: &Cell| {
                if is_turned {
                    (cell.col as i64 * up, cell.row as i64 * left)
                } else {
                    (cell.row as i64 * up, cell.col as i64 * left)
                }
            };
            image.clear();
            image.extend(cells.iter().map(moved));
            image.sort_unstable();
            image.dedup();
            let (top, start) = image.first().copied().unwrap_or_default();
            for (row, col) in &mut image {
                *row -= top;
                *col -= start;
            }
            if least.is_empty() || image < least {
                least.clone_from(&image);
            }
        }
        least
    }
}

/// The shapes that `size` connected cells can have.
pub(crate) fn all_shapes(size: usize, budget: &Budget) -> Result<Vec<Shape>> {
    let board = Board::new(size.div_ceil(2), size);
    let pieces = board.pieces(size as i64, &board.all(SpotKind::Cell).collect_vec(), budget)?;
    Ok(pieces.iter().map(|piece| board.shape(piece)).sorted().dedup().collect())
}
