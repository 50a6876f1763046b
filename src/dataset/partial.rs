//! How near a wrong answer is to a puzzle's only solution.
//!
//! The measure is Cohen's kappa: the agreement beyond what the answer's values would get if they were
//! shuffled among unknowns that look alike. So a board that is left blank, filled with one value or
//! copied from the puzzle has none, however much of the solution has that value.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};

use crate::budget::Budget;
use crate::framework::{Answers, ConstraintPuzzle};
use crate::protocol::{Result, Source, Stop};
use crate::text::Text;

/// For one unknown, the answer's value and the solution's.
#[derive(Clone, Copy)]
struct Guess {
    said: usize,
    right: usize,
}

/// What can be seen of an unknown without solving anything.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Looks {
    values: usize,
    /// The words for its first value, which tell a cell's shade from an edge's line.
    words: String,
    clues: usize,
    /// Its value if the puzzle's own text is taken for an answer.
    copied: Option<usize>,
}

/// From 0 to 1. It is 0 unless the answer is whole and keeps the givens, and there is just one solution.
pub(super) fn nearness(
    puzzle: &dyn ConstraintPuzzle,
    puzzle_text: &str,
    answer: Text<'_>,
    is_proved_unique: bool,
    budget: &Budget,
) -> Result<f64> {
    let Some(said) = puzzle.values_in(answer, budget)? else { return Ok(0.0) };
    let Some(solution) = only_solution(puzzle, is_proved_unique, budget)? else { return Ok(0.0) };
    // It is read as the answer was, so what a drawing cannot show is left out of both.
    let right = values_if_read(puzzle, &solution, budget)?;
    let copied = values_if_read(puzzle, puzzle_text, budget)?;
    let mut alike = BTreeMap::<Looks, Vec<Guess>>::new();
    for (at, unknown, said, right) in izip!(0.., puzzle.unknowns(), said, right) {
        budget.spend(16)?;
        match (unknown.given, said, right) {
            (Some(given), Some(said), _) if said != given => return Ok(0.0),
            (None, Some(said), Some(right)) => {
                let looks = Looks {
                    values: unknown.values,
                    words: puzzle.claim(at, 0, true).object,
                    clues: puzzle.clues_at(at),
                    copied: copied.get(at).copied().flatten(),
                };
                alike.entry(looks).or_default().push(Guess { said, right });
            }
            _ => {}
        }
    }
    Ok(kappa(&alike.into_values().collect_vec()))
}

/// Empty if the text is no whole answer.
fn values_if_read(
    puzzle: &dyn ConstraintPuzzle,
    text: &str,
    budget: &Budget,
) -> Result<Vec<Option<usize>>> {
    match puzzle.values_in(Text::whole(text, Source::Answer), budget) {
        Err(Stop::Error(_)) => Ok(vec![]),
        values => Ok(values?.unwrap_or_default()),
    }
}

fn only_solution(
    puzzle: &dyn ConstraintPuzzle,
    is_proved_unique: bool,
    budget: &Budget,
) -> Result<Option<String>> {
    // An item names the lemmas that it rests on, and a score does not repeat them.
    let mut answers = Answers::new(puzzle, budget)?.for_draft();
    let Some(first) = answers.next()? else { return Ok(None) };
    let is_unique = is_proved_unique || answers.next()?.is_none();
    Ok(is_unique.then(|| puzzle.write(&first)))
}

fn kappa(groups: &[Vec<Guess>]) -> f64 {
    let guesses = groups.iter().flatten();
    let all = guesses.clone().count() as f64;
    let hits = guesses.filter(|it| it.said == it.right).count() as f64;
    let by_chance: f64 = groups.iter().map(|group| hits_by_chance(group)).sum();
    if hits > by_chance { (hits - by_chance) / (all - by_chance) } else { 0.0 }
}

/// How many would be right on average, if what is said were shuffled.
fn hits_by_chance(group: &[Guess]) -> f64 {
    let right = group.iter().counts_by(|it| it.right);
    let pairs: usize = group.iter().filter_map(|it| right.get(&it.said)).sum();
    pairs as f64 / group.len() as f64
}
