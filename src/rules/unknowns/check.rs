//! Judges an answer by interpreting the rules on it. Only helpers, and what its text cannot show, are left
//! to the solver.

use super::model::Builder;
use super::values_of;
use crate::budget::Budget;
use crate::constraint::{EncodedModel, Oracle};
use crate::protocol::{Reason, Result};
use crate::rules::instance::{Instance, Reading};
use crate::rules::interpret::{breach, broken, idle_borders, is_any_broken};
use crate::rules::play;
use crate::rules::syntax::Force;

/// What is wrong with an answer. If nothing is, its open slots are filled in.
pub(super) fn judge(
    instance: &Instance,
    answer: &mut Reading,
    budget: &Budget,
) -> Result<Vec<Reason>> {
    let idle = idle_borders(instance, &answer.slots, budget);
    if !idle.is_empty() {
        return Ok(idle);
    }
    let rules = instance.program.rules_of(Force::Rule);
    let reasons = broken(instance, rules.clone(), &answer.slots, budget)?;
    if !reasons.is_empty() || answer.slots.iter().all(Option::is_some) {
        return Ok(reasons);
    }
    // Most often nothing lies where a drawing cannot show it, and that needs no search.
    let mut bare = answer.slots.clone();
    answer.unseen.iter().for_each(|&slot| bare[slot as usize] = play::unwritten(instance, slot));
    let is_whole = answer.opposed.is_empty() && bare.iter().all(Option::is_some);
    if is_whole && matches!(is_any_broken(instance, rules.clone(), &bare, budget), Ok(false)) {
        answer.slots = bare;
        return Ok(vec![]);
    }
    let mut builder = Builder::new(instance, budget)?;
    builder.cases = Some(vec![]);
    builder.add_answer(&answer.slots, &answer.opposed)?;
    builder.add_rules()?;
    let cases = builder.cases.take().unwrap_or_default();
    let encoded = EncodedModel::new(builder.finish()?.0)?;
    let mut oracle = Oracle::new(&encoded, &|_| Ok(true))?;
    let mut clashing = encoded.clues();
    if let Some(solution) = oracle.solve(&clashing, &[])? {
        answer.slots = values_of(instance, &solution).into_iter().map(Some).collect();
        return broken(instance, rules, &answer.slots, budget);
    }
    oracle.minimise(&mut clashing, &mut vec![], &[])?;
    let clashing: Vec<&Reason> = clashing.into_iter().map(|case| &cases[case]).collect();
    let words: Vec<&str> = clashing.iter().map(|case| case.text.as_str()).collect();
    let text = match words[..] {
        [] => "the turns that are drawn do not fit together".into(),
        [only] => breach(None, only),
        _ => format!("these rules cannot all hold: {}", crate::wording::some_of(&words)),
    };
    Ok(vec![Reason::new(text).at(itertools::Itertools::unique(
        clashing.iter().flat_map(|case| case.places.iter().cloned()),
    ))])
}
