//! Chooses the category that a comparison goes by, from the clue's words alone.

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use super::super::amount::places_for;
use super::super::calendar::Span;
use super::super::clue::Statement;
use super::degree::{Degree, Fit};
use super::evidence::{Case, Evidence, fit};
use super::relation::Amount;
use super::scale::{Measure, Scale};
use super::vocabulary::multiplier;
use super::words::Word;
use super::{Misfit, Parser, Read};
use crate::wording::quoted;

/// The roots of nouns that count along any order.
const STEPS: [&str; 5] = ["place", "posit", "slot", "spot", "step"];

/// What a clue's words say of a comparison.
#[derive(Clone)]
pub(super) struct Question<'w, 'a> {
    pub degree: Degree,
    pub written: &'a str,
    pub amount: Option<Amount<'w, 'a>>,
    /// The open words from the verb to the comparison.
    pub verbs: Vec<&'w Word<'a>>,
    /// What is compared, as in "more *votes* than".
    pub nouns: Vec<&'w Word<'a>>,
    /// The subject's own nouns, as in "Ann's *score* is higher".
    pub subject: Vec<&'w Word<'a>>,
    /// The category, if the comparison is with one of its values.
    pub category: Option<usize>,
}

impl<'a> Question<'_, 'a> {
    pub fn new(degree: Degree, written: &'a str) -> Self {
        Self {
            degree,
            written,
            amount: None,
            verbs: vec![],
            nouns: vec![],
            subject: vec![],
            category: None,
        }
    }

    pub fn unit(&self) -> &[Word<'a>] {
        self.amount.as_ref().map_or(&[], |it| it.unit)
    }
}

/// An amount in a category's own terms.
pub(super) enum Gap {
    Places(usize),
    Values { amount: BigRational, numbers: Vec<BigRational>, span: Option<Span> },
}

impl Gap {
    /// As so many places, if it is the same number of them all along.
    pub fn places(&self) -> Option<usize> {
        match self {
            Self::Places(places) => Some(*places),
            Self::Values { amount, numbers, .. } => {
                places_for(amount, numbers).map(|it| it.unsigned_abs() as usize)
            }
        }
    }
}

pub(super) struct Choice {
    pub category: usize,
    /// Whether the subject has the greater value.
    pub is_greater: bool,
    pub gap: Option<Gap>,
}

impl<'a> Parser<'_, 'a> {
    /// The statement for the one category that the words point to best.
    pub fn choose(
        &self,
        question: &Question<'_, 'a>,
        state: impl Fn(Choice) -> Read<'a, Statement>,
    ) -> Read<'a, Statement> {
        let mut choices = self.choices(question)?;
        if choices.len() == 1 {
            return state(choices.remove(0));
        }
        let readings =
            choices.into_iter().map(|it| Ok(vec![state(it)?])).collect::<Read<'a, _>>()?;
        Err(Misfit::doubt(question.written, readings))
    }

    /// The categories that the words point to best: at least one.
    pub fn choices(&self, question: &Question<'_, 'a>) -> Read<'a, Vec<Choice>> {
        let categories = (0..self.reader.scales.len())
            .filter(|&it| question.category.is_none_or(|only| it == only));
        let mut best = categories
            .filter_map(|it| self.weigh(question, it))
            .max_set_by_key(|&(evidence, _)| evidence);
        // As in the plain forms, order is that of the first category. But a later day outranks an earlier hour.
        let is_order = question.degree.sense.is_of_order();
        let is_date = |(_, choice): &(Evidence, Choice)| {
            self.reader.scales[choice.category].measure == Measure::Date
        };
        if is_order
            && best.first().is_some_and(|(_, choice)| choice.category == 0)
            && !best[1..].iter().any(is_date)
        {
            best.truncate(1);
        }
        // A category of sizes that cannot be compared does not leave "larger" to the weights.
        let is_owner = |it: &Scale| {
            !it.is_ordered()
                && it.named.is_some_and(|it| {
                    !it.is_place()
                        && question.degree.sense.fit(it).is_some_and(|(fit, _)| fit == Fit::Own)
                })
        };
        if self.reader.scales.iter().any(is_owner) {
            best.retain(|(evidence, _)| evidence.is_meant);
        }
        if best.is_empty() {
            let message =
                format!("no category measures what {} compares here", quoted(question.written));
            return Err(Misfit::at(question.written, message));
        }
        Ok(best.into_iter().map(|(_, choice)| choice).collect())
    }

    fn weigh(&self, question: &Question<'_, 'a>, category: usize) -> Option<(Evidence, Choice)> {
        let (fit, rises) = fit(question, &self.reader.scales[category])?;
        let gap = match &question.amount {
            Some(amount) => Some(self.gap(amount, category)?),
            None => None,
        };
        let evidence = Case::new(self.reader, question, category, gap.as_ref()).evidence(fit)?;
        Some((evidence, Choice { category, is_greater: rises == question.degree.is_greater, gap }))
    }

    /// `None` if the category cannot be counted in the amount's unit.
    fn gap(&self, amount: &Amount<'_, 'a>, category: usize) -> Option<Gap> {
        let scale = &self.reader.scales[category];
        let words = amount.unit.split(|it| it.is("per")).next().unwrap_or_default();
        let factor = words.iter().find_map(|it| multiplier(&it.key)).unwrap_or(1);
        let size = &amount.size * BigRational::from_integer(factor.into());
        let numbers = || {
            let values = scale.values.as_ref().filter(|_| scale.has_digits)?;
            Some(values.iter().map(|it| if scale.counts_back { -it } else { it.clone() }).collect())
        };
        let values = |size: BigRational| {
            Some(Gap::Values { amount: size / &scale.factor, numbers: numbers()?, span: None })
        };
        if let Some(unit) = words.iter().find_map(Word::unit) {
            if let Some(timeline) = &scale.timeline {
                let span = Span::called(unit.name())?;
                return Some(Gap::Values {
                    amount: size,
                    numbers: timeline.counted_in(span)?,
                    span: Some(span),
                });
            }
            let is_used = self.reader.uses(category, unit.name());
            let worth = match scale.unit {
                Some(own) => unit.worth(own)?,
                None if unit.name() == "cent" && scale.measure == Measure::Money => {
                    BigRational::new(1.into(), 100.into())
                }
                None if is_used || scale.measure.is_counted_in(unit.quantity) => BigRational::one(),
                None => return None,
            };
            return values(size * worth);
        }
        if !words.iter().any(|word| counts_places(word, scale)) {
            return values(size);
        }
        if !size.is_integer() {
            return None;
        }
        size.to_u32().map(|places| Gap::Places(places as usize))
    }
}

/// Whether an amount's noun counts places along a category, as `doors` does, and not its values.
fn counts_places(noun: &Word<'_>, scale: &Scale) -> bool {
    if scale.is_named_by(noun) {
        return scale.measure == Measure::Row || !scale.has_digits && scale.timeline.is_none();
    }
    if STEPS.contains(&noun.root.as_str()) {
        return true;
    }
    match Measure::of_word(&noun.root) {
        Some(Measure::Row) => {
            matches!(scale.measure, Measure::Row | Measure::Turn | Measure::Listed | Measure::Count)
        }
        Some(measure) => measure == scale.measure && measure.is_place() && !scale.has_digits,
        None => false,
    }
}
