//! Single presses on packed states, which have a bit for each light.

use super::algebra::Solutions;
use super::fewest;
use crate::budget::Budget;
use crate::grid::Grid;
use crate::protocol::Result;
use crate::search::{Cost, Heuristic, Move, Space, Successors};

#[derive(Clone, Copy)]
pub(super) struct Panel<'a> {
    pub start: &'a Grid<bool>,
    pub budget: &'a Budget,
}

fn flip(state: &mut [u64], light: usize) {
    state[light / 64] ^= 1 << (light % 64);
}

impl Space for Panel<'_> {
    fn start(&mut self) -> Option<Vec<u64>> {
        let mut state = vec![0; self.start.values().len().div_ceil(64)];
        for cell in self.start.find(true) {
            flip(&mut state, self.start.number(cell));
        }
        Some(state)
    }

    fn is_goal(&self, state: &[u64]) -> bool {
        state.iter().all(|&word| word == 0)
    }

    fn moves(&mut self, state: &[u64], out: &mut Successors) -> Result<()> {
        let board = self.start;
        self.budget.lease().grow(board.values().len() * size_of_val(state))?;
        for cell in board.cells() {
            self.budget.spend(state.len())?;
            let next = out.add(state, board.number(cell) as Move, 1);
            for flipped in board.neighbours(cell).chain([cell]) {
                flip(next, board.number(flipped));
            }
        }
        Ok(())
    }
}

/// The exact number of presses to go, where that can be proved.
impl Heuristic for Panel<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        let lights = (0..self.start.values().len()).map(|it| state[it / 64] >> (it % 64) & 1 == 1);
        let board = Grid::new(self.start.width(), lights.collect());
        let Some(solutions) = Solutions::new(&board, self.budget)? else { return Ok(None) };
        let (presses, unproved) = fewest::one(&solutions, self.budget)?;
        Ok(Some(if unproved.is_some() { 0 } else { presses.find(true).count() as Cost }))
    }
}
