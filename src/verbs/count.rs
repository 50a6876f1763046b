//! Counts solutions; for a puzzle of moves, the cheapest ones.

use num_bigint::BigUint;

use crate::budget::Budget;
use crate::framework::Puzzle;
use crate::protocol::{Integer, Reply, Result, Status};
use crate::wording::counted;

pub(crate) fn count(puzzle: &Puzzle, budget: &Budget) -> Result<Reply> {
    match puzzle {
        Puzzle::Constraint(puzzle) => {
            puzzle.count(budget)?.conclude(|count| Ok(exactly(count, "solution")))
        }
        Puzzle::Expression(puzzle) => {
            puzzle.count(budget).map(|(count, noun)| exactly(count, noun))
        }
        Puzzle::Moves(puzzle) => {
            Ok(exactly(puzzle.count(budget)?, &format!("cheapest {}", puzzle.nouns().plan)))
        }
    }
}

fn exactly(count: BigUint, noun: &str) -> Reply {
    let summary = format!("exactly {}", counted(&count, noun));
    Reply { count: Some(Integer::new(count)), ..Reply::new(Status::Counted, summary) }
}
