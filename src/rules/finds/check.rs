//! Judges values by evaluating the rules on them, with no solver.

use itertools::Itertools;

use crate::budget::Budget;
use crate::protocol::{Place, Reason, Result};
use crate::rules::eval::Evaluator;
use crate::rules::instance::Instance;
use crate::rules::syntax::Rule;
use crate::rules::term::Term;

const MOST_REASONS: usize = 100;

/// The cases of some rules that values break, each in its author's words.
pub(in crate::rules) fn broken<'a>(
    instance: &'a Instance,
    rules: impl IntoIterator<Item = &'a Rule>,
    values: &[i64],
    budget: &'a Budget,
) -> Result<Vec<Reason>> {
    let slots: Vec<Term> = values.iter().map(|&it| Term::Known(it)).collect();
    let (mut evaluator, mut reasons, mut fault) =
        (Evaluator::new(instance, slots, budget), vec![], None);
    evaluator.read = Some(vec![]);
    for rule in rules {
        evaluator.rule(rule, &mut |evaluator, phrase, holds| {
            if let Some(met) = holds.fault() {
                fault.get_or_insert_with(|| instance.error(met));
            } else if reasons.len() < MOST_REASONS {
                let words = phrase.text(instance, &|slot| values[slot as usize]);
                let what =
                    ["a rule is broken", "a lemma does not follow", "the goal is not reached"]
                        [rule.force as usize];
                let places =
                    evaluator.read.iter().flatten().unique().map(|&slot| instance.place(slot));
                let words_place = instance.layers.0.is_empty().then(|| Place::from(words.clone()));
                reasons.push(Reason::new(format!("{what}: {words}")).at(places.chain(words_place)));
            }
            Ok(())
        })?;
    }
    fault.filter(|_| reasons.is_empty()).map_or(Ok(reasons), Err)
}
