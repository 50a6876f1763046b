//! A heuristic that a user has written, and that may be too high.

use super::Verdict;
use crate::budget::Budget;
use crate::picture::Scene;
use crate::protocol::Result;
use crate::search::Cost;

pub(crate) trait Estimate {
    fn name(&self) -> &str;

    /// What plain A* finds with it. That there is no plan is proved, but not that a plan is cheapest.
    fn solve<'a>(&self, budget: &'a Budget) -> Result<Verdict<'a>>;

    /// Compares it with what it costs to win from each position, or from many.
    fn test(&self, budget: &Budget) -> Result<Trial>;
}

pub(crate) struct Trial {
    pub positions: usize,
    /// Whether those are all that can be reached. Each cost is then the least.
    pub is_whole: bool,
    /// Of the positions where it is too high, one that is nearest to a goal.
    pub too_high: Option<Overestimate>,
}

pub(crate) struct Overestimate {
    pub estimate: Cost,
    /// What some way to win from there costs.
    pub cost: Cost,
    pub scene: Scene,
}
