//! A bare maze in a data set.

use super::Placement;
use crate::budget::Budget;
use crate::framework::DataSetPuzzle;
use crate::protocol::{Error, Result, Source};
use crate::symmetry::{Freedom, of_grids};
use crate::wording::counted;

impl DataSetPuzzle for Placement {
    fn rules_for_prompt(&self, _: &Budget) -> String {
        format!(
            "In this maze % is a wall, O a stone, K a key, E an exit, and a space is an empty cell. \
             Put Al and {} on empty cells. No two snakes may share a row, and no snake may share a \
             row or a column with Al, whatever lies between them.",
            counted(self.options.snakes, "snake")
        )
    }

    fn fingerprint(&self, _: &Budget) -> Result<u64> {
        if self.options.playable {
            return Err(
                Error::new(Source::Option, "a data set cannot have option `playable`").into()
            );
        }
        Ok(of_grids(&[self.maze.map(|&tile| tile as u64)], Freedom::Mirror))
    }
}
