//! Every set of presses that turns a board off, by linear algebra over GF(2).
//!
//! The presses along one short edge decide all others, because only the next line can still turn
//! off a light of the line before. That leaves one equation for each light of the last line.

use fixedbitset::FixedBitSet;

use crate::budget::Budget;
use crate::grid::Grid;
use crate::protocol::Result;

/// The presses along the first line.
pub(super) type Edge = FixedBitSet;

pub(super) struct Solutions {
    /// The board, turned if need be so that its rows are its short lines.
    lights: Grid<bool>,
    is_turned: bool,
    pub one: Edge,
    /// A basis of the presses that change nothing. Adding their sums to `one` gives all solutions.
    pub quiet: Vec<Edge>,
}

impl Solutions {
    /// `None` is a proof that there are none.
    pub fn new(board: &Grid<bool>, budget: &Budget) -> Result<Option<Self>> {
        let is_turned = board.width() > board.height();
        let lights = if is_turned { board.transposed() } else { board.clone() };
        let width = lights.width();
        let mut rows = equations(&lights, budget)?;

        let mut pivots = vec![];
        for unknown in 0..width {
            budget.spend(width)?;
            let Some(found) = (pivots.len()..width).find(|&row| rows[row][unknown]) else {
                continue;
            };
            rows.swap(pivots.len(), found);
            let pivot = rows[pivots.len()].clone();
            let others = rows.iter_mut().enumerate().filter(|(row, _)| *row != pivots.len());
            for (_, row) in others.filter(|(_, row)| row[unknown]) {
                *row ^= &pivot;
            }
            pivots.push(unknown);
        }
        if rows[pivots.len()..].iter().any(|row| row[width]) {
            return Ok(None);
        }
        let solved_for = |column: usize| {
            let mut edge = Edge::with_capacity(width);
            for (&unknown, row) in pivots.iter().zip(&rows) {
                edge.set(unknown, row[column]);
            }
            if column < width {
                edge.insert(column);
            }
            edge
        };
        let quiet = (0..width).filter(|it| !pivots.contains(it)).map(solved_for).collect();
        Ok(Some(Self { one: solved_for(width), quiet, lights, is_turned }))
    }

    pub fn cells(&self) -> usize {
        self.lights.values().len()
    }

    /// The presses that follow from an edge, on the turned board.
    pub fn chase(&self, edge: &Edge) -> Vec<bool> {
        self.follow(edge, true)
    }

    /// The same, were the board dark.
    pub fn chase_in_the_dark(&self, edge: &Edge) -> Vec<bool> {
        self.follow(edge, false)
    }

    fn follow(&self, edge: &Edge, is_lit: bool) -> Vec<bool> {
        let lights = self.lights.values();
        let width = self.lights.width();
        let mut presses: Vec<bool> = (0..width).map(|col| edge[col]).collect();
        for above in 0..lights.len() - width {
            let col = above % width;
            presses.push(
                (is_lit && lights[above])
                    ^ presses[above]
                    ^ (above >= width && presses[above - width])
                    ^ (col > 0 && presses[above - 1])
                    ^ (col + 1 < width && presses[above + 1]),
            );
        }
        presses
    }

    /// The presses of a solution, on the board as it was given.
    pub fn presses(&self, edge: &Edge) -> Grid<bool> {
        let presses = Grid::new(self.lights.width(), self.chase(edge));
        if self.is_turned { presses.transposed() } else { presses }
    }
}

/// The presses that a line below the last would need, each as a sum of the edge's presses and, in
/// the last bit, a constant. All must come to 0.
fn equations(lights: &Grid<bool>, budget: &Budget) -> Result<Vec<FixedBitSet>> {
    let width = lights.width();
    let mut before = vec![FixedBitSet::with_capacity(width + 1); width];
    let mut line = before.clone();
    for (col, press) in line.iter_mut().enumerate() {
        press.insert(col);
    }
    for row in lights.values().chunks(width) {
        budget.spend(width)?;
        for (col, next) in before.iter_mut().enumerate() {
            for near in &line[col.saturating_sub(1)..width.min(col + 2)] {
                *next ^= near;
            }
            if row[col] {
                next.toggle(width);
            }
        }
        std::mem::swap(&mut before, &mut line);
    }
    Ok(line)
}
