//! A level in a data set.

use itertools::Itertools;

use super::{Metric, Sokoban};
use crate::budget::Budget;
use crate::framework::DataSetPuzzle;
use crate::grid::{Cell, Grid};
use crate::protocol::Result;
use crate::symmetry::{Freedom, of_grids};

impl DataSetPuzzle for Sokoban {
    fn rules_for_prompt(&self, _: &Budget) -> String {
        let cost = if self.metric == Metric::Pushes {
            "pushes; steps that push nothing are free"
        } else {
            "moves, pushes included"
        };
        format!(
            "This is a Sokoban level: # is a wall, @ the player, $ a box, . a goal, * a box on a \
             goal, + the player on a goal, and a space is floor. The player moves one cell at a \
             time: up, down, left or right. Moving onto a box pushes it one cell the same way, if \
             there is no wall or other box there. Boxes cannot be pulled. Put every box on a goal \
             with the fewest {cost}."
        )
    }

    /// It ignores what lies outside the room, and where the player is among the cells within reach.
    fn fingerprint(&self, _: &Budget) -> Result<u64> {
        let level = &self.level;
        let inside = self.level.inside();
        let mut codes = level.tiles.map(|_| 0);
        for &cell in &inside {
            codes[cell] = 1
                + 2 * u64::from(level.tiles[cell].is_goal)
                + 4 * u64::from(level.tiles[cell].has_box)
        }
        for cell in level.reach() {
            codes[cell] += 8;
        }
        let span = |of: fn(&Cell) -> usize| {
            inside.iter().map(of).minmax().into_option().map_or(0..1, |(low, high)| low..high + 1)
        };
        let rows = span(|it| it.row);
        let columns = span(|it| it.col);
        let room =
            itertools::iproduct!(rows, columns.clone()).map(|(row, col)| codes[Cell { row, col }]);
        Ok(of_grids(&[Grid::new(columns.len(), room.collect())], Freedom::Turn))
    }
}
