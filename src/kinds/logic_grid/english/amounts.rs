//! Finds the numbers of a clue that are differences, as in "2 years older", and not items.

use num_rational::BigRational;

use super::Parser;
use super::degree::Degree;
use super::relation::{is_relation_word, starts_with};
use super::vocabulary::multiplier;
use super::words::{Sort, Word, whole};

/// The most words between an amount and its comparative, as in "1 dollar per share more".
const LONGEST_UNIT: usize = 4;

impl<'a> Parser<'_, 'a> {
    /// A number at the start of `rest` that says by how much two things differ, and its length in words.
    pub fn amount(&self, before: &[Word<'a>], rest: &[Word<'a>]) -> Option<(usize, BigRational)> {
        let (length, number, needs_unit) = match rest {
            [half, article, ..] if half.is("half") && article.is_any(&["a", "an"]) => {
                (2, whole(1) / whole(2), true)
            }
            [article, ..] if article.is_any(&["a", "an"]) => (1, whole(1), true),
            [_, half, ..] if half.is("half") => {
                let (_, halves) = number_at_start_of(rest)?;
                (2, halves / whole(2), false)
            }
            _ => number_at_start_of(rest).map(|(length, number)| (length, number, false))?,
        };
        let previous = before.last()?;
        let after = &rest[length..];
        if matches!(before, [there, _] if there.is("there")) {
            return Some((length, number));
        }
        if previous.is("by") && before.iter().any(is_relation_word) {
            let is_unit = |it: &Word<'a>| it.is_open() || it.unit().is_some();
            let unit = after.iter().take_while(|it| is_unit(it)).count();
            let has_ended =
                after.get(unit).is_none_or(|it| it.is_any(&[",", "and", "but", ";", "."]));
            let follows_item = before[..before.len() - 1]
                .iter()
                .rev()
                .take_while(|it| !is_relation_word(it))
                .any(Word::is_item);
            return (has_ended && follows_item && (!needs_unit || after.first()?.unit().is_some()))
                .then_some((length, number));
        }
        let unit = &after[..unit_length(after)?];
        let is_unit = |word: &Word<'a>| word.unit().is_some() || self.reader.is_step(word);
        let is_known = unit.iter().all(is_unit);
        let is_label =
            self.reader.scales.iter().any(|it| it.has_digits && it.is_named_by(previous))
                && !previous.may_be_verb()
                && !before
                    .iter()
                    .rev()
                    .nth(1)
                    .is_some_and(|it| it.is_auxiliary() || it.is_any(&["not", "a", "an"]));
        let clause =
            before.iter().rev().take_while(|it| !it.is_any(&[",", "and", "but", "then", ";", "."]));
        let has_subject = clause.clone().any(Word::is_item);
        let is_comparative = Degree::of_comparative(&after[unit.len()].key).is_some();
        let is_from = after[unit.len()].is("from");
        let is_plausible =
            unit.iter().all(|it| it.is_open() || it.unit().is_some() || it.is("per"));
        let is_amount = if previous.is_determiner() || is_label {
            false
        } else if needs_unit {
            matches!(unit, [only] if only.unit().is_some())
                && !is_from
                && !previous.is_any(&["in", "on"])
        } else if is_from {
            has_subject && unit.iter().all(|it| self.reader.is_step(it) && it.unit().is_none())
        } else if unit.is_empty() && rest[0].is("one") {
            has_subject && is_comparative
        } else {
            is_known && !unit.is_empty() || has_subject && is_plausible
        };
        is_amount.then_some((length, number))
    }
}

/// How many words stand between a number and the comparison that it is the amount of, if one follows.
fn unit_length(after: &[Word<'_>]) -> Option<usize> {
    let ends_unit = |&at: &usize| {
        let word = &after[at];
        let leads_to_side = word.is_any(&["to", "in"])
            && after[at..].iter().take(3).any(|it| it.is_any(&["left", "right", "front"]));
        let is_side =
            word.is_any(&["left", "right"]) && after.get(at + 1).is_some_and(|it| it.is("of"));
        is_relation_word(word) && !word.is("than")
            || leads_to_side
            || is_side
            || word.is("apart")
            || starts_with(&after[at..], "away from").is_some()
            || word.is("from") && at > 0
    };
    (0..after.len().min(LONGEST_UNIT + 1)).find(ends_unit)
}

/// A number such as `25`, `twenty five` or `4 million`, and its length in words.
pub(super) fn number_at_start_of(words: &[Word<'_>]) -> Option<(usize, BigRational)> {
    let Sort::Number(first) = &words.first()?.sort else { return None };
    let mut number = first.clone();
    let mut length = 1;
    if words[0].key.ends_with("ty")
        && let Some(Word { sort: Sort::Number(units), .. }) = words.get(1)
    {
        number += units;
        length += 1;
    }
    if let Some(factor) = words.get(length).and_then(|it| multiplier(&it.key)) {
        number *= BigRational::from_integer(factor.into());
        length += 1;
    }
    Some((length, number))
}
