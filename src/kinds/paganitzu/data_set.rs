//! A maze in a data set.

use super::Paganitzu;
use crate::budget::Budget;
use crate::framework::DataSetPuzzle;
use crate::protocol::Result;
use crate::symmetry::{Freedom, of_grids};

impl DataSetPuzzle for Paganitzu {
    fn rules_for_prompt(&self, _: &Budget) -> String {
        let ways = if self.options.diagonal {
            "up, down, left, right or diagonally, even between two walls"
        } else {
            "up, down, left or right"
        };
        format!(
            "This is a Paganitzu maze: % is a wall, A is Al, S a snake, O a stone, K a key, E an \
             exit, and a space is an empty cell. Al must take every key and then reach an exit, at \
             the least cost. He moves one cell at a time: {ways}. A step costs 2. Moving onto a \
             stone pushes it one cell the same way and costs 4; the cell beyond must be empty. He \
             cannot enter a wall or a snake, nor an exit until he has every key. A key is gone as he \
             steps on it. Snakes never move, and fire both ways along their row as far as a wall, a \
             stone or a key. Al must be out of their fire after every move, the last included. He \
             starts at {}, which begins the answer.",
            self.al
        )
    }

    /// Snakes fire along rows, so a maze that is turned is another.
    fn fingerprint(&self, _: &Budget) -> Result<u64> {
        Ok(of_grids(&[self.maze.map(|&tile| tile as u64)], Freedom::Mirror))
    }
}
