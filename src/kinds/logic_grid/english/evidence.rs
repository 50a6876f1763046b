//! How strongly the words of a comparison point to one category.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Reader;
use super::choice::{Gap, Question};
use super::degree::{Fit, Sense};
use super::entrants::is_person_noun;
use super::scale::{Measure, Scale};
use super::vocabulary::{POSTURES, WHEREABOUTS};
use super::words::Word;

/// The roots of verbs for ending a race.
const RACING: [&str; 5] = ["arriv", "come", "complet", "cross", "finish"];

/// The roots of the names of categories that count people.
const CROWDS: [&str; 6] = ["attend", "capac", "crew", "employe", "popul", "staff"];

/// The first field counts most.
#[derive(PartialEq, Eq, PartialOrd, Ord, Clone, Copy)]
pub(super) struct Evidence {
    /// How many words of its name the clue has.
    named: usize,
    /// A word belongs to its measure, as `paid` does to prices.
    pub is_meant: bool,
    fit: Reverse<Fit>,
    /// Other clues use the same words with its items.
    is_used: bool,
}

/// A question, as it bears on one category.
pub(super) struct Case<'c, 'a> {
    reader: &'c Reader<'c>,
    question: &'c Question<'c, 'a>,
    category: usize,
    scale: &'c Scale,
    gap: Option<&'c Gap>,
    /// What is counted or compared: the amount's unit, and the nouns after the comparative.
    nouns: Vec<&'c Word<'a>>,
    /// Those, and the verb's words. If the verb is just `is`, the subject's nouns take its place.
    cues: Vec<&'c Word<'a>>,
}

impl<'c, 'a> Case<'c, 'a> {
    pub fn new(
        reader: &'c Reader<'c>,
        question: &'c Question<'c, 'a>,
        category: usize,
        gap: Option<&'c Gap>,
    ) -> Self {
        let unit = question.unit().iter().take_while(|it| !it.is("per"));
        let nouns = unit.chain(question.nouns.iter().copied()).collect_vec();
        let mut cues = nouns.clone();
        if question.verbs.is_empty() {
            cues.extend(&question.subject);
        } else if question.nouns.is_empty() || !question.degree.sense.is_of_size() {
            cues.extend(&question.verbs);
        }
        Self { reader, question, category, scale: &reader.scales[category], gap, nouns, cues }
    }

    /// `None` if the comparison cannot go by the category.
    pub fn evidence(&self, fit: Fit) -> Option<Evidence> {
        let is_opposed = self.cues.iter().any(|it| self.scale.is_opposed_by(it));
        if is_opposed || !self.has_order() || !self.suits_nouns() || !self.has_enough_for(fit) {
            return None;
        }
        let is_seated =
            fit == Fit::IfPlaced && self.question.verbs.iter().all(|it| POSTURES.has(&it.root));
        Some(Evidence {
            named: self.named(),
            is_meant: self.is_meant(),
            fit: Reverse(if is_seated { Fit::Own } else { fit }),
            is_used: self.is_used(),
        })
    }

    fn sense(&self) -> Sense {
        self.question.degree.sense
    }

    fn counts_places(&self) -> bool {
        matches!(self.gap, Some(Gap::Places(_)))
    }

    /// Whether the amount has a unit, which the category can then be counted in.
    fn has_unit(&self) -> bool {
        self.counts_places()
            || self.gap.is_some() && self.nouns.iter().any(|it| it.unit().is_some())
    }

    fn named(&self) -> usize {
        let words = self.cues.iter().map(|it| &it.root).unique();
        words.filter(|&it| self.scale.is_ordered() && self.scale.name.contains(it)).count()
    }

    fn is_meant(&self) -> bool {
        let has_own_unit =
            self.has_unit() && (self.scale.measure.is_place() || !self.counts_places());
        let has_own_word =
            self.scale.is_ordered() && self.cues.iter().any(|it| self.scale.is_meant_by(it));
        self.question.category.is_some() || has_own_unit || has_own_word
    }

    fn uses(&self, root: &str) -> bool {
        self.reader.uses(self.category, root)
    }

    fn is_used(&self) -> bool {
        self.scale.is_ordered() && self.cues.iter().any(|it| self.uses(&it.root))
            || self.question.subject.iter().any(|it| self.scale.is_meant_by(it))
            || self.sense() == Sense::Extended && (self.uses("long") || self.uses("tall"))
    }

    /// Only the first category is in order for no other reason than its list. And "two places higher" is
    /// not about an amount.
    fn has_order(&self) -> bool {
        let measure = self.scale.measure;
        let is_bare =
            measure == Measure::Listed || measure == Measure::Count && self.sense().is_of_order();
        let has_places = measure.is_place() || self.sense().is_of_order();
        (!is_bare || self.category == 0 || self.named() > 0)
            && (has_places || !self.counts_places())
    }

    /// Whether the category can be of what the nouns say: of votes, but not of friends.
    fn suits_nouns(&self) -> bool {
        let scale = self.scale;
        let counts_people = scale.measure.is_tally()
            && scale.name.iter().any(|it| CROWDS.contains(&it.as_str()) || is_person_noun(it));
        let is_own = |noun: &&Word<'a>| {
            scale.is_meant_by(noun)
                || scale.is_ordered() && self.uses(&noun.root)
                || counts_people && is_person_noun(&noun.key)
                || noun.is_any(&["amount", "number", "total"])
        };
        let needs_no_noun = self.sense() == Sense::Late
            || self.question.verbs.iter().any(|it| scale.is_named_by(it));
        let is_harmless = |noun: &&Word<'a>| {
            let is_measure = Measure::of_word(&noun.root).is_some();
            let mut others = self.reader.scales.iter().filter(|it| it.is_ordered() || is_measure);
            (needs_no_noun || self.reader.knows(noun)) && !others.any(|it| it.is_named_by(noun))
        };
        self.has_unit() || self.nouns.iter().any(is_own) || self.nouns.iter().all(is_harmless)
    }

    fn has_enough_for(&self, fit: Fit) -> bool {
        let verbs = &self.question.verbs;
        let is_pointed_to = || self.is_meant() || self.has_unit() || self.is_used();
        match fit {
            // "Sailed longer" is about time, whatever the lengths of the ships.
            Fit::Own if self.sense() == Sense::Long && self.scale.measure != Measure::Duration => {
                verbs.is_empty() || is_pointed_to()
            }
            Fit::Own | Fit::Borrowed => true,
            // A bare amount can only be of some category's numbers.
            Fit::IfNamed if self.nouns.is_empty() => self.gap.is_some() || is_pointed_to(),
            Fit::IfNamed => self.scale.measure.is_tally() || is_pointed_to(),
            Fit::IfPlaced => {
                let says_where = |it: &&Word<'a>| {
                    POSTURES.has(&it.root)
                        || WHEREABOUTS.has(&it.root)
                        || self.scale.is_named_by(it)
                        || self.uses(&it.root)
                };
                self.has_unit()
                    || self.question.category.is_some()
                    || self.nouns.iter().any(|it| self.scale.is_named_by(it))
                    || verbs.iter().all(says_where)
            }
        }
    }
}

/// How well the question's sense suits a category, and whether more of it is a greater value there.
pub(super) fn fit(question: &Question<'_, '_>, scale: &Scale) -> Option<(Fit, bool)> {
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
