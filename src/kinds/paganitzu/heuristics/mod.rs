//! Lower bounds on the cost of finishing a maze.
//!
//! Each is the cost of an easier game, in which every real route can still be played and costs no
//! more, so each is admissible. The easier games keep the puzzle's own directions, so that holds
//! with diagonals too.

mod backwards;
mod reach;
mod shield;
#[cfg(test)]
mod tests;
mod tour;
mod walks;

use std::rc::Rc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::floor::Floor;
use crate::budget::Budget;
use crate::protocol::Result;
use crate::search::{Blind, Cost, Heuristic};
use reach::Reach;
use shield::Shields;
use tour::{ExactTour, SpanningTour};
use walks::Walks;

/// The distance to what cannot be reached. Sums saturate at it.
const FAR: Cost = Cost::MAX;

/// Up to this many keys, the exact tour of every subset is kept.
const EXACT_TOUR_KEYS: usize = 16;

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum HeuristicName {
    /// The key tour, plus the work of pushing a stone to where Al needs cover
    #[default]
    Shield,
    /// The shortest walk through all remaining keys to an exit, ignoring stones and fire
    KeyTour,
    /// The longest of the walks to an exit through one remaining key
    FarthestKey,
    /// No guidance: uniform-cost search
    None,
}

impl HeuristicName {
    pub fn build<'b>(
        self,
        floor: Rc<Floor<'b>>,
        budget: &'b Budget,
    ) -> Result<Box<dyn Heuristic + 'b>> {
        let has_few_keys = floor.keys.len() <= EXACT_TOUR_KEYS;
        let walks_in = |open: &[bool]| Walks::new(floor.clone(), open, budget);
        let walks = || walks_in(&vec![true; floor.spots.len()]);
        Ok(match self {
            Self::Shield => {
                let reach = Reach::new(&floor, budget)?;
                match walks_in(&reach.al)? {
                    walks if has_few_keys => Box::new(Shields::new(ExactTour::new(walks)?, reach)?),
                    walks => Box::new(SpanningTour::new(walks)),
                }
            }
            Self::KeyTour if has_few_keys => Box::new(ExactTour::new(walks()?)?),
            Self::KeyTour => Box::new(SpanningTour::new(walks()?)),
            Self::FarthestKey => Box::new(FarthestKey(walks()?)),
            Self::None => Box::new(Blind),
        })
    }
}

fn finite(cost: Cost) -> Result<Option<Cost>> {
    Ok((cost != FAR).then_some(cost))
}

struct FarthestKey<'b>(Walks<'b>);

impl Heuristic for FarthestKey<'_> {
    fn bound(&mut self, state: &[u64]) -> Result<Option<Cost>> {
        self.0.budget.spend(self.0.floor.keys.len() / 16)?;
        finite(self.0.through_farthest_key(state))
    }
}
