//! What a constraint puzzle gives a picture and a player.

use super::Mark;
use crate::budget::Budget;
use crate::framework::{Field, Unknown, chosen};
use crate::picture::Scene;
use crate::protocol::Result;
use crate::text::Text;

/// Shows a puzzle, and reads what a player has marked on it.
pub(crate) trait Playing {
    /// The puzzle, with an answer on it that need not be right or complete.
    fn scene(&self, answer: Option<Text<'_>>, budget: &Budget) -> Result<Scene>;

    /// What work in progress says, in its order.
    fn marks(&self, work: Text<'_>, budget: &Budget) -> Result<Vec<Mark>>;

    /// The unknowns, as the model numbers them.
    fn unknowns(&self) -> Vec<Unknown>;

    /// Where a player chooses, and from what.
    fn fields(&self, budget: &Budget) -> Result<Vec<Field>>;

    /// The picture of what a player has marked, and the answer if that amounts to one.
    fn filled(&self, marks: &[Mark], budget: &Budget) -> Result<(Scene, Option<String>)>;

    /// By unknown, the value that an answer shows, be it right or not. `None` unless the answer is whole.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    fn values_in(&self, answer: Text<'_>, budget: &Budget) -> Result<Option<Vec<Option<usize>>>> {
        let marks = self.marks(answer, budget)?;
        let mut values = vec![None; self.unknowns().len()];
        for (unknown, value) in chosen(&marks) {
            values[unknown] = Some(value);
        }
        let (_, whole_answer) = self.filled(&marks, budget)?;
        Ok(whole_answer.is_some().then_some(values))
    }

    /// How many clues are printed on an unknown's cell, or on the two cells of its edge.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    fn clues_at(&self, _unknown: usize) -> usize {
        0
    }

    /// The rows of its board, for a kind that would take any line of cells for a board.
    fn rows(&self) -> Option<usize> {
        None
    }
}
