//! A crossing in a data set.

use super::{BOAT, Ban, River, SIDES};
use crate::budget::Budget;
use crate::framework::DataSetPuzzle;
use crate::protocol::Result;
use crate::symmetry::{hash, of_links};

impl DataSetPuzzle for River {
    fn rules_for_prompt(&self, _: &Budget) -> String {
        format!(
            "This is a river crossing. `left` and `right` say who is on each bank. Bring everyone to \
             the right bank in the fewest crossings. The boat starts at the {} bank and holds at \
             most `seats` travellers, and each crossing needs one of the `rowers` aboard. \"Never A \
             with B unless C\" means that A and B may not be together, on either bank or in the boat, \
             unless C is there too. Everyone aboard lands after each crossing.",
            SIDES[usize::from(self.right & BOAT != 0)]
        )
    }

    fn fingerprint(&self, _: &Budget) -> Result<u64> {
        let colour = |it: usize| hash([self.right >> it & 1, self.rowers.contains(&it).into()]);
        let link = |ban: &Ban| {
            (
                0,
                ban.pair
                    .map(|it| (0, it))
                    .into_iter()
                    .chain(ban.unless.map(|it| (1, it)))
                    .collect(),
            )
        };
        let company = of_links(
            (0..self.names.len()).map(colour).collect(),
            &self.bans.iter().map(link).collect::<Vec<_>>(),
        );
        Ok(hash([company, self.seats as u64, self.right & BOAT]))
    }
}
