//! Chooses the category that a comparison goes by, from the clue's words alone.

use std::cmp::Reverse;

use itertools::Itertools;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive};

use super::super::amount::places_for;
use super::super::calendar::Span;
use super::super::clue::Statement;
use super::degree::{Degree, Fit, Sense};
use super::relation::Amount;
use super::scale::{Measure, Scale};
use super::vocabulary::{POSTURES, WHEREABOUTS, multiplier};
use super::words::Word;
use super::{Misfit, Parser, Read};
use crate::wording::quoted;

/// The roots of nouns that count along any order.
const STEPS: [&str; 5] = ["place", "posit", "slot", "spot", "step"];

/// The roots of verbs for ending a race.
const RACING: [&str; 5] = ["arriv", "come", "complet", "cross", "finish"];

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

    fn unit(&self) -> &[Word<'a>] {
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

/// How strongly the words point to a category. The first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
struct Evidence {
    is_named: bool,
    /// A word belongs to its measure, as `paid` does to prices.
    is_meant: bool,
    fit: Reverse<Fit>,
    /// Other clues use the same words with its items.
    is_used: bool,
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
        let mut best =
            categories.filter_map(|it| self.weigh(question, it)).max_set_by_key(|it| it.0);
        // As in the plain forms, order is that of the first category. But a later day outranks an earlier hour.
        let is_order = question.degree.sense.is_of_order();
        let is_date =
            |it: &(Evidence, Choice)| self.reader.scales[it.1.category].measure == Measure::Date;
        if is_order
            && best.first().is_some_and(|it| it.1.category == 0)
            && !best[1..].iter().any(is_date)
        {
            best.truncate(1);
        }
        // A category of sizes that cannot be compared does not leave "larger" to the weights.
        let is_owner = |it: &Scale| {
            !it.is_ordered()
                && it.named.is_some_and(|it| {
                    !it.is_place()
                        && question.degree.sense.fit(it).is_some_and(|it| it.0 == Fit::Own)
                })
        };
        if self.reader.scales.iter().any(is_owner) {
            best.retain(|it| it.0.is_meant);
        }
        if best.is_empty() {
            let message =
                format!("no category measures what {} compares here", quoted(question.written));
            return Err(Misfit::at(question.written, message));
        }
        Ok(best.into_iter().map(|it| it.1).collect())
    }

    fn weigh(&self, question: &Question<'_, 'a>, category: usize) -> Option<(Evidence, Choice)> {
        let scale = &self.reader.scales[category];
        let (mut fit, rises) = fit(question, scale)?;
        let gap = match &question.amount {
            Some(amount) => Some(self.gap(amount, category)?),
            None => None,
        };
        if matches!(gap, Some(Gap::Places(_)))
            && !scale.measure.is_place()
            && !question.degree.sense.is_of_order()
        {
            return None;
        }
        let unit = question.unit().iter().take_while(|it| !it.is("per"));
        let nouns = unit.chain(question.nouns.iter().copied()).collect_vec();
        let subject = question.subject.iter().filter(|_| question.verbs.is_empty());
        let cues = question.verbs.iter().chain(subject).chain(&nouns).collect_vec();
        if cues.iter().any(|it| scale.is_opposed_by(it)) {
            return None;
        }
        let is_used =
            |word: &Word<'a>| scale.is_ordered() && self.reader.uses(category, &word.root);
        let has_unit = nouns.iter().any(|it| it.unit().is_some()) && gap.is_some()
            || matches!(gap, Some(Gap::Places(_)));
        let is_given = question.category.is_some();
        let has_own_unit =
            has_unit && (scale.measure.is_place() || !matches!(gap, Some(Gap::Places(_))));
        let is_meant = is_given || has_own_unit || cues.iter().any(|it| scale.is_meant_by(it));
        let is_named = cues.iter().any(|it| scale.name.contains(&it.root));
        let has_own_noun = nouns.iter().any(|it| {
            scale.is_meant_by(it) || is_used(it) || it.is_any(&["amount", "number", "total"])
        });
        let is_noun_known = |it: &&Word<'a>| {
            let is_measure = Measure::of_word(&it.root).is_some();
            let is_of_other = self
                .reader
                .scales
                .iter()
                .any(|other| (other.is_ordered() || is_measure) && other.is_named_by(it));
            let is_familiar = self.reader.knows(it)
                || question.degree.sense == Sense::Late
                || question.verbs.iter().any(|it| scale.is_named_by(it));
            is_familiar && !is_of_other
        };
        if !has_unit && !has_own_noun && !nouns.iter().all(is_noun_known) {
            return None;
        }
        let is_used = cues.iter().any(|it| is_used(it))
            || question.subject.iter().any(|it| scale.is_meant_by(it))
            || question.degree.sense == Sense::Extended
                && ["long", "tall"].iter().any(|it| self.reader.uses(category, it));
        // A bare amount can only be of some category's numbers.
        let is_tally = if nouns.is_empty() { gap.is_some() } else { scale.measure.is_tally() };
        let is_placed = |it: &&Word<'a>| {
            POSTURES.has(&it.root)
                || WHEREABOUTS.has(&it.root)
                || scale.is_named_by(it)
                || self.reader.uses(category, &it.root)
        };
        let is_place_named = nouns.iter().any(|it| scale.is_named_by(it));
        let is_length =
            matches!(question.degree.sense, Sense::Long) && scale.measure != Measure::Duration;
        match fit {
            // "Sailed longer" is about time, whatever the lengths of the ships.
            Fit::Own if is_length && !question.verbs.is_empty() && !is_meant && !is_used => {
                return None;
            }
            Fit::IfNamed if !is_meant && !has_unit && !is_used && !is_tally => return None,
            Fit::IfPlaced
                if !has_unit
                    && !is_given
                    && !is_place_named
                    && !question.verbs.iter().all(is_placed) =>
            {
                return None;
            }
            Fit::IfPlaced if question.verbs.iter().all(|it| POSTURES.has(&it.root)) => {
                fit = Fit::Own
            }
            _ => {}
        }
        // Only the first category is in order for no other reason than its list.
        let is_bare = scale.measure == Measure::Listed
            || scale.measure == Measure::Count && question.degree.sense.is_of_order();
        if is_bare && category > 0 && !(is_named && scale.is_ordered()) {
            return None;
        }
        let is_named = is_named && scale.is_ordered();
        let is_meant = is_meant && (scale.is_ordered() || has_unit);
        let evidence = Evidence { is_named, is_meant, fit: Reverse(fit), is_used };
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
        let is_step = |word: &Word<'a>| match Measure::of_word(&word.root) {
            _ if scale.is_named_by(word) => {
                scale.measure == Measure::Row || !scale.has_digits && scale.timeline.is_none()
            }
            _ if STEPS.contains(&word.root.as_str()) => true,
            Some(Measure::Row) => matches!(
                scale.measure,
                Measure::Row | Measure::Turn | Measure::Listed | Measure::Count
            ),
            Some(measure) => measure == scale.measure && measure.is_place() && !scale.has_digits,
            None => false,
        };
        match words.iter().any(is_step) {
            true => size.to_u32().filter(|_| size.is_integer()).map(|it| Gap::Places(it as usize)),
            false => values(size),
        }
    }
}

/// How well the question's sense suits a category, and whether more of it is a greater value there.
fn fit(question: &Question<'_, '_>, scale: &Scale) -> Option<(Fit, bool)> {
    use Measure::{Age, Count, Date, Depth, Duration, Floor, Rank, Row, Score, Turn};
    let words = || {
        question
            .verbs
            .iter()
            .chain(&question.nouns)
            .chain(&question.subject)
            .copied()
            .chain(question.unit())
    };
    let has = |roots: &[&str]| words().any(|it| roots.contains(&it.root.as_str()));
    let is_called = |roots: &[&str]| roots.iter().any(|it| scale.name.contains(*it));
    let sense = question.degree.sense;
    match (sense, scale.measure) {
        (Sense::Late, Age) if has(&["born"]) => Some((Fit::Borrowed, false)),
        // Whoever finishes later took longer, but whoever was hired later has served less.
        (Sense::Late | Sense::Behind, Duration) if !is_called(&["time"]) && !has(&RACING) => None,
        (Sense::Behind, Count | Score) if has(&["goal", "lap", "point", "vote"]) => {
            Some((Fit::IfNamed, false))
        }
        (_, Count) if sense.is_of_order() && (!scale.is_numbering() || has(&RACING)) => None,
        (Sense::Old, Date) if !scale.has_digits && !is_called(&["birth", "birthdat", "born"]) => {
            None
        }
        (Sense::Long | Sense::Extended, Count) if is_called(&["page", "word"]) => {
            Some((Fit::Borrowed, true))
        }
        // A lower depth may be a smaller number, or further down.
        (Sense::High, Depth) if has(&["depth"]) => None,
        (Sense::High | Sense::Large | Sense::Much, Row | Turn | Floor | Rank)
            if has(&["number"]) =>
        {
            Some((Fit::Own, true))
        }
        (Sense::High, Turn) if has(&["finish", "place", "rank"]) => Some((Fit::Own, false)),
        (sense, measure) => sense.fit(measure),
    }
}
