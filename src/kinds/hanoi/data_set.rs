//! Towers in a data set.

use super::Hanoi;
use crate::budget::Budget;
use crate::framework::DataSetPuzzle;
use crate::protocol::Result;
use crate::symmetry::hash;

impl DataSetPuzzle for Hanoi {
    fn rules_for_prompt(&self, _: &Budget) -> String {
        "These are the Towers of Hanoi. The list gives pegs 1, 2 and 3, each from its top disk down, \
         and a larger number is a larger disk. A move takes the top disk of one peg to another, and \
         may never put it on a smaller disk. Bring every disk to peg 3 in the fewest moves."
            .into()
    }

    /// The first two pegs are alike.
    fn fingerprint(&self, _: &Budget) -> Result<u64> {
        let view = |names: [u64; 3]| hash(self.pegs.iter().map(|&peg| names[usize::from(peg)]));
        Ok(view([0, 1, 2]).min(view([1, 0, 2])))
    }
}
