//! Counts solutions; for a puzzle of moves, the cheapest ones.

use crate::budget::Budget;
use crate::kinds::Puzzle;
use crate::protocol::{Integer, Reply, Result, Status};
use crate::wording::counted;

pub(crate) fn count(puzzle: &Puzzle, budget: &Budget) -> Result<Reply> {
    let (count, noun) = match puzzle {
        Puzzle::Constraint(puzzle) => (puzzle.count(budget)?, "solution".to_owned()),
        Puzzle::Expression(puzzle) => {
            puzzle.count(budget).map(|(count, noun)| (count, noun.to_owned()))?
        }
        Puzzle::Moves(puzzle) => {
            (puzzle.count(budget)?, format!("cheapest {}", puzzle.nouns().plan))
        }
    };
    let summary = format!("exactly {}", counted(&count, &noun));
    Ok(Reply { count: Some(Integer::new(count)), ..Reply::new(Status::Counted, summary) })
}
