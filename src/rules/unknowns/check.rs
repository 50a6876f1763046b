//! Judges an answer by interpreting the rules on it. Only helpers, and what its text cannot show, are left
//! to the solver.

use itertools::Itertools;

use super::model::Builder;
use super::{PuzzleOfUnknowns, answer, values_of};
use crate::budget::Budget;
use crate::constraint::{EncodedModel, Oracle};
use crate::framework::Checking;
use crate::protocol::{Reason, Result};
use crate::rules::instance::{Instance, Progress, Reading};
use crate::rules::interpret::{breach, broken, idle_borders, is_any_broken};
use crate::rules::play;
use crate::rules::syntax::Force;
use crate::rules::term::Slot;
use crate::text::Text;
use crate::wording::some_of;

impl Checking for PuzzleOfUnknowns {
    fn check(&self, answer: Text<'_>, budget: &Budget) -> Result<Vec<Reason>> {
        let instance = &self.instance;
        let mut reading = match answer::read(instance, answer, Progress::Finished, budget)? {
            Ok(reading) => reading,
            Err(reason) => return Ok(vec![reason]),
        };
        if let Some(reason) = left_open(instance, &reading) {
            return Ok(vec![reason]);
        }
        if let Some(reason) = changed_givens(instance, &reading) {
            return Ok(vec![reason]);
        }
        judge(instance, &mut reading, budget)
    }
}

fn left_open(instance: &Instance, answer: &Reading) -> Option<Reason> {
    let is_open =
        |slot: &Slot| answer.slots[*slot as usize].is_none() && !answer.unseen.contains(slot);
    fault_at(instance, &instance.slots().filter(is_open).collect_vec(), "has no value")
}

fn changed_givens(instance: &Instance, answer: &Reading) -> Option<Reason> {
    let is_changed = |&slot: &Slot| {
        let given = instance.start[slot as usize];
        given.is_some() && answer.slots[slot as usize] != given
    };
    fault_at(
        instance,
        &instance.slots().filter(is_changed).collect_vec(),
        "is given, and was changed",
    )
}

/// A reason that names the first of some slots and points to them all, if there are any.
fn fault_at(instance: &Instance, slots: &[Slot], what: &str) -> Option<Reason> {
    let text = format!("{} {what}", instance.quoted_name(*slots.first()?));
    Some(Reason::new(text).at(slots.iter().map(|&slot| instance.place(slot))))
}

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
    for &slot in &answer.unseen {
        bare[slot as usize] = play::unwritten(instance, slot);
    }
    let is_whole = answer.opposed.is_empty() && bare.iter().all(Option::is_some);
    if is_whole && matches!(is_any_broken(instance, rules, &bare, budget), Ok(false)) {
        answer.slots = bare;
        return Ok(vec![]);
    }
    complete(instance, answer, budget)
}

/// Has the solver fill in an answer's open slots, or else find the cases that leave them no values.
fn complete(instance: &Instance, answer: &mut Reading, budget: &Budget) -> Result<Vec<Reason>> {
    let mut builder = Builder::new(instance, budget)?;
    builder.cases = Some(vec![]);
    builder.add_answer(&answer.slots, &answer.opposed)?;
    builder.add_rules()?;
    let cases = builder.cases.take().unwrap_or_default();
    let (model, _) = builder.finish()?;
    let encoded = EncodedModel::new(model)?;
    let mut oracle = Oracle::new(&encoded, &|_| Ok(true))?;
    let mut clashing = encoded.clues();
    if let Some(solution) = oracle.solve(&clashing, &[])? {
        answer.slots = values_of(instance, &solution).into_iter().map(Some).collect();
        return broken(instance, instance.program.rules_of(Force::Rule), &answer.slots, budget);
    }
    oracle.minimise(&mut clashing, &mut vec![], &[])?;
    let clashing: Vec<&Reason> = clashing.into_iter().map(|case| &cases[case]).collect();
    let words: Vec<&str> = clashing.iter().map(|case| case.text.as_str()).collect();
    let text = match words[..] {
        [] => "the turns that are drawn do not fit together".into(),
        [only] => breach(None, only),
        _ => format!("these rules cannot all hold: {}", some_of(&words)),
    };
    let places = clashing.iter().flat_map(|case| case.places.iter().cloned()).unique();
    Ok(vec![Reason::new(text).at(places)])
}
