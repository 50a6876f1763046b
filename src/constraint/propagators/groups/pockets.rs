//! Where a cell's colour is the size of its group, a small pocket of open cells has room for few colours.

use super::survey::Survey;
use super::{Amount, SIZE};
use crate::constraint::Fact;
use crate::constraint::propagators::{Found, Why};

/// The most cells of a pocket that is looked at.
const LARGEST_POCKET: usize = 9;

impl Survey<'_> {
    /// A group whose colour is none of those round a pocket lies inside it, and is no larger.
    pub fn infer_pockets(&self, found: &mut Found<'_>) {
        for demand in
            self.groups.demands.iter().filter(|it| it.measure == SIZE && self.known.is(it.guard))
        {
            let Amount::Of(var, numbers) = &demand.amount else { continue };
            if self.groups.colours[demand.cell] != Some(*var) || self.colour(demand.cell).is_some()
            {
                continue;
            }
            let Some((size, rim)) = self.pocket(demand.cell) else { continue };
            let is_out = |&value: &usize| {
                !self.known.is(!var.is(value))
                    && numbers[value] > size as i64
                    && rim.iter().all(|it| it.value() != value)
            };
            let too_large = var.values().filter(is_out).map(|value| !var.is(value));
            found.add_each(too_large, Why::GroupTooSmall, || [&rim[..], &[demand.guard]].concat());
        }
    }

    /// The number of open cells that hang together with one, and the colours round them; if they are few.
    fn pocket(&self, first: usize) -> Option<(usize, Vec<Fact>)> {
        let mut cells = vec![first];
        let mut rim = vec![];
        let mut done = 0;
        while let Some(&cell) = cells.get(done) {
            for &(next, _) in &self.groups.around[cell] {
                let Some(var) = self.groups.colours[next] else { continue };
                match self.known.value(var) {
                    Some(colour) => rim.push(var.is(colour)),
                    None if cells.contains(&next) => {}
                    None if cells.len() == LARGEST_POCKET => return None,
                    None => cells.push(next),
                }
            }
            done += 1;
        }
        Some((cells.len(), rim))
    }
}
