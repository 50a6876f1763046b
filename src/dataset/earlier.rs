//! Items that an earlier generator made. They cannot be made again, so a data set keeps them.

use super::maker::in_parallel;
use super::{Item, Maker};
use crate::budget::{Budget, Monitor};
use crate::protocol::{Difficulty, Error, LEVEL_BOUNDS, Result, Stop};
use crate::verbs::GENERATOR;

/// Takes earlier items into a recipe's data set.
#[derive(Clone, Copy, Debug)]
pub struct EarlierItems<'a> {
    /// The recipe's.
    pub maker: &'a Maker,
    /// How many work out scores.
    pub threads: usize,
    /// What can cancel that.
    pub monitor: &'a Monitor,
}

impl Item {
    pub(crate) fn is_inherited(&self) -> bool {
        self.generator < GENERATOR
    }
}

impl EarlierItems<'_> {
    /// Works out each item's `difficulty_score` from its puzzle.
    pub(crate) fn rate(&self, items: &mut [Item]) -> Result<(), Error> {
        let work = |at: u64, budget: &Budget| self.score(&items[at as usize], budget);
        let scores = in_parallel(0..items.len() as u64, self.threads, self.monitor, work)?;
        for (item, score) in items.iter_mut().zip(scores) {
            item.difficulty_score = score;
        }
        Ok(())
    }

    fn score(&self, item: &Item, budget: &Budget) -> Result<f64> {
        let Ok(level) = serde_json::from_value::<Difficulty>(item.task.difficulty.clone().into())
        else {
            return Ok(0.0);
        };
        // A quick puzzle is rated before its budget looks for a cancellation.
        budget.poll()?;
        match self.maker.score_again(item, budget) {
            Ok(Some(score)) => Ok(score),
            Err(stop @ Stop::Limit(_)) if budget.is_cancelled() => Err(stop),
            // One puzzle that cannot be rated must not keep the others from being used.
            _ => Ok([0.0, LEVEL_BOUNDS[0], LEVEL_BOUNDS[1]][level as usize]),
        }
    }
}
