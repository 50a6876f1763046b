//! Finds clues that would leave an ambiguous puzzle one solution.

use itertools::Itertools;

use crate::budget::Budget;
use crate::constraint::{EncodedModel, Model, Oracle};
use crate::framework::Suggestion;
use crate::protocol::Result;

/// The conflicts that the solver may meet in showing that some clues are enough.
const CONFLICTS: u16 = 1000;

/// Some of the clues on offer that leave a model just this answer: one, if one will do; or else, with
/// `may_be_several`, a set of which none is spare. The model has all of them, each at its first place.
pub(crate) fn settle(
    model: Model<'_>,
    answer: &[usize],
    offers: Vec<Suggestion>,
    may_be_several: bool,
    budget: &Budget,
) -> Result<Option<Vec<Suggestion>>> {
    let encoded = EncodedModel::new(model)?;
    let accepts = |_: &_| Ok(true);
    let mut oracle = Oracle::new(&encoded, &accepts)?;
    oracle.hurry(CONFLICTS);
    oracle.lean(answer);
    let numbered = |offer: Suggestion| Some((encoded.clue_at(offer.clue.places.first()?)?, offer));
    let mut offers = offers.into_iter().filter_map(numbered).collect_vec();
    let clues_of =
        |offers: &[(usize, Suggestion)]| offers.iter().map(|&(clue, _)| clue).collect_vec();
    let on_offer = clues_of(&offers);
    for clue in encoded.clues() {
        if !on_offer.contains(&clue) {
            oracle.settle(clue, true)?;
        }
    }
    let facts = encoded.unknowns().iter().map(|var| var.is(answer[var.number()])).collect_vec();
    let mut are_enough = |clues: Vec<usize>| -> Result<bool> {
        budget.spend(4 * facts.len())?;
        Ok(matches!(budget.unless_given_up(|| oracle.breaking(&clues, &facts))?, Some(None)))
    };
    if !are_enough(on_offer)? {
        return Ok(None);
    }
    for (clue, offer) in &offers {
        if are_enough(vec![*clue])? {
            return Ok(Some(vec![offer.clone()]));
        }
    }
    if !may_be_several {
        return Ok(None);
    }
    for at in (0..offers.len()).rev() {
        let (spare, _) = offers[at];
        let mut others = clues_of(&offers);
        others.retain(|&clue| clue != spare);
        if are_enough(others)? {
            offers.remove(at);
        }
    }
    Ok(Some(offers.into_iter().map(|(_, offer)| offer).collect()))
}
