//! What a constraint puzzle offers a setter whose clues leave several solutions.

use super::Explaining;
use crate::budget::Budget;
use crate::constraint::Solution;
use crate::framework::setting::settle;
use crate::protocol::{Reason, Result};

/// Finds clues for a puzzle that has several solutions.
pub(crate) trait Suggesting: Explaining {
    /// Clues that would leave one solution, as a setter would add them. `open` are the unknowns on which
    /// others differ from this one. Unless it `may_be_several`, it is one clue or nothing.
    fn suggest(
        &self,
        solution: &Solution,
        open: &[usize],
        may_be_several: bool,
        budget: &Budget,
    ) -> Result<Option<Vec<Suggestion>>> {
        suggest_facts(self, solution, open, may_be_several, budget)
    }

    /// The action with which `play` edits in a clue that gives an unknown a value, if it can.
    fn edit_that_gives(&self, _unknown: usize, _value: usize) -> Option<String> {
        None
    }
}

/// [`Suggesting::suggest`], where a clue may give any unknown its value.
pub(crate) fn suggest_facts(
    puzzle: &(impl Suggesting + ?Sized),
    solution: &Solution,
    open: &[usize],
    may_be_several: bool,
    budget: &Budget,
) -> Result<Option<Vec<Suggestion>>> {
    let mut model = puzzle.model(budget)?.for_draft();
    let mut offers = vec![];
    for &unknown in open {
        let value = solution.values()[unknown];
        let mut fact = puzzle.fact(unknown, value, true);
        fact.text = format!("the clue that {}", fact.text);
        model.given(fact.text.as_str(), model.vars()[unknown].is(value))?;
        fact.places.insert(0, fact.text.clone());
        offers.push(Suggestion { clue: fact, edit: puzzle.edit_that_gives(unknown, value) });
    }
    let mut found = settle(model, solution.values(), offers, may_be_several, budget)?;
    for suggestion in found.iter_mut().flatten() {
        // The first place only told `settle` which clue of the model it is.
        suggestion.clue.places.remove(0);
    }
    Ok(found)
}

/// A clue that a setter might add.
#[derive(Clone)]
pub(crate) struct Suggestion {
    pub clue: Reason,
    /// The action with which `play` edits it in, if there is one.
    pub edit: Option<String>,
}
