//! A board in a data set.

use super::YinYang;
use crate::budget::Budget;
use crate::framework::DataSetPuzzle;
use crate::protocol::Result;
use crate::symmetry::{Freedom, of_grids};

impl DataSetPuzzle for YinYang {
    fn rules_for_prompt(&self, _: &Budget) -> String {
        "This is a Yin-Yang puzzle. In the board, 1 is a black cell, 0 is a white cell and . is open. \
         Colour every open cell black or white. All the black cells must form one group, joined \
         through the sides of cells, and so must all the white cells. No 2×2 block may be all one \
         colour."
            .into()
    }

    fn fingerprint(&self, _: &Budget) -> Result<u64> {
        Ok(of_grids(&[self.board.map(|cell| cell.map_or(0, |it| it as u64 + 1))], Freedom::Rename))
    }
}
