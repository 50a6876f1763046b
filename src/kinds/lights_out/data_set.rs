//! A panel in a data set.

use super::LightsOut;
use crate::budget::Budget;
use crate::framework::DataSetPuzzle;
use crate::protocol::Result;
use crate::symmetry::{Freedom, of_grids};

impl DataSetPuzzle for LightsOut {
    fn rules_for_prompt(&self, _: &Budget) -> String {
        "This is a Lights Out puzzle: 1 is a light that is on, and 0 is one that is off. Pressing a \
         light flips it and the lights directly above, below, left and right of it. The edges do \
         not wrap. Turn every light off in the fewest presses."
            .into()
    }

    fn fingerprint(&self, _: &Budget) -> Result<u64> {
        Ok(of_grids(&[self.0.map(|&is_on| is_on.into())], Freedom::Turn))
    }
}
