//! A hand in a data set.

use itertools::Itertools;

use super::{Numbers, Target, Variant};
use crate::budget::Budget;
use crate::framework::DataSetPuzzle;
use crate::protocol::Result;
use crate::symmetry::hash_text;
use crate::wording::listed;

impl DataSetPuzzle for Numbers {
    fn rules_for_prompt(&self, _: &Budget) -> String {
        let (uses, division) = match self.rules.variant {
            Variant::Classic => {
                ("exactly", "Division is exact, so fractions are allowed along the way")
            }
            Variant::Course => ("exactly", "Division is whole, and rounds toward zero"),
            Variant::Countdown => {
                ("at most", "Every partial result must be a positive whole number")
            }
        };
        format!(
            "Combine the numbers before the = sign into the target after it. Use each number {uses} \
             once, in any order, with brackets and the operators {}. {division}. There is no minus \
             sign in front of a number, and digits may not be joined.",
            listed(self.rules.ops.iter().map(|op| op.symbol()), "and")
        )
    }

    fn fingerprint(&self, _: &Budget) -> Result<u64> {
        let target =
            if let Target::One(target) = &self.target { target.to_string() } else { "?".into() };
        Ok(hash_text(format!("{}={target}", self.numbers.iter().sorted().join(" "))))
    }
}
