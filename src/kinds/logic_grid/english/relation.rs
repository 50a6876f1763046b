//! Finds the words of a predicate that relate two entrants: "2 years older than", "just left of".

use num_rational::BigRational;

use super::degree::{Degree, Sense};
use super::words::{Sort, Word, whole};

/// Words that only stress a comparison.
const STRESSES: [&str; 10] = [
    "much",
    "far",
    "slightly",
    "significantly",
    "considerably",
    "well",
    "long",
    "bit",
    "little",
    "lot",
];

#[derive(Clone, Copy)]
pub(super) enum Pivot {
    Compared(Degree),
    /// Next to it, or an amount away on either side.
    Apart,
    Between,
}

/// How far a relation reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    Directly,
    Anywhere,
    /// Its words may mean either.
    Unsaid,
}

#[derive(Clone)]
pub(super) struct Amount<'w, 'a> {
    pub size: BigRational,
    pub unit: &'w [Word<'a>],
}

pub(super) struct Relation<'w, 'a> {
    pub pivot: Pivot,
    pub reach: Reach,
    pub amount: Option<Amount<'w, 'a>>,
    /// Those of the pivot itself.
    pub words: &'w [Word<'a>],
    /// What comes before it, without its adverbs and its amount.
    pub verb: &'w [Word<'a>],
    /// What stands between a comparative and `than`.
    pub nouns: &'w [Word<'a>],
    pub object: &'w [Word<'a>],
}

/// Whether an amount can stand before a word, or it is `than`.
pub(super) fn is_relation_word(word: &Word<'_>) -> bool {
    Degree::of_comparative(&word.key).is_some()
        || word.is_any(&["before", "after", "ahead", "behind", "above", "below", "prior", "than"])
}

pub(super) fn is_neighbour(word: &Word<'_>) -> bool {
    word.is_any(&["neighbour", "neighbor", "neighbours", "neighbors"])
}

const fn towards(sense: Sense, is_greater: bool) -> Pivot {
    Pivot::Compared(Degree::new(sense, is_greater))
}

/// Each pivot that is a fixed run of words, and how far it reaches by itself.
#[rustfmt::skip]
const PIVOTS: [(&str, Pivot, Reach); 26] = [
    ("before", towards(Sense::Late, false), Reach::Anywhere),
    ("prior to", towards(Sense::Late, false), Reach::Anywhere),
    ("after", towards(Sense::Late, true), Reach::Anywhere),
    ("ahead of", towards(Sense::Behind, false), Reach::Anywhere),
    ("in front of", towards(Sense::Behind, false), Reach::Unsaid),
    ("behind", towards(Sense::Behind, true), Reach::Unsaid),
    ("above", towards(Sense::High, true), Reach::Unsaid),
    ("below", towards(Sense::High, false), Reach::Unsaid),
    ("left of", towards(Sense::Right, false), Reach::Unsaid),
    ("right of", towards(Sense::Right, true), Reach::Unsaid),
    ("next door to", Pivot::Apart, Reach::Directly),
    ("next door neighbour of", Pivot::Apart, Reach::Directly),
    ("next door neighbor of", Pivot::Apart, Reach::Directly),
    ("next to", Pivot::Apart, Reach::Directly),
    ("beside", Pivot::Apart, Reach::Directly),
    ("alongside", Pivot::Apart, Reach::Directly),
    ("adjacent to", Pivot::Apart, Reach::Directly),
    ("neighbour of", Pivot::Apart, Reach::Directly),
    ("neighbor of", Pivot::Apart, Reach::Directly),
    ("neighbours of", Pivot::Apart, Reach::Directly),
    ("neighbors of", Pivot::Apart, Reach::Directly),
    ("away from", Pivot::Apart, Reach::Unsaid),
    ("apart from", Pivot::Apart, Reach::Unsaid),
    ("from", Pivot::Apart, Reach::Unsaid),
    ("in between", Pivot::Between, Reach::Unsaid),
    ("between", Pivot::Between, Reach::Unsaid),
];

/// How many words a run of keys takes at the start of `words`, if it is there.
pub(super) fn starts_with(words: &[Word<'_>], keys: &str) -> Option<usize> {
    let is_there =
        keys.split(' ').enumerate().all(|(at, key)| words.get(at).is_some_and(|it| it.is(key)));
    is_there.then(|| keys.split(' ').count())
}

/// The words without a run of keys at their end, if it is there.
fn without<'w, 'a>(words: &'w [Word<'a>], keys: &str) -> Option<&'w [Word<'a>]> {
    let start = words.len().checked_sub(keys.split(' ').count())?;
    starts_with(&words[start..], keys).map(|_| &words[..start])
}

impl<'w, 'a> Relation<'w, 'a> {
    /// The first in a predicate, if it comes before any mention.
    pub fn find(words: &'w [Word<'a>]) -> Option<Self> {
        let mention = words.iter().position(Word::is_item).unwrap_or(words.len());
        let mut relation = (0..mention)
            .find_map(|at| Self::comparative(words, at).or_else(|| Self::fixed(words, at)))?;
        relation.take_adverbs();
        relation.take_amount();
        Some(relation)
    }

    fn fixed(words: &'w [Word<'a>], at: usize) -> Option<Self> {
        let (verb, rest) = words.split_at(at);
        let has_amount = verb.iter().any(Word::is_amount);
        PIVOTS.iter().find_map(|&(keys, pivot, reach)| {
            let (words, object) = rest.split_at(starts_with(rest, keys)?);
            let needs_amount = matches!(pivot, Pivot::Apart) && reach == Reach::Unsaid;
            (has_amount || !needs_amount).then_some(Self {
                pivot,
                reach,
                amount: None,
                words,
                verb,
                nouns: &[],
                object,
            })
        })
    }

    fn comparative(words: &'w [Word<'a>], at: usize) -> Option<Self> {
        let (verb, rest) = words.split_at(at);
        let mut degree = Degree::of_comparative(&rest[0].key)?;
        let than = rest.iter().position(|it| it.is("than"))?;
        let next = &rest[1];
        let adjective = Degree::of_adjective(&next.key).filter(|_| degree.sense == Sense::Much);
        let mut length = 2;
        if let Some(adjective) = adjective {
            degree = degree.applied_to(adjective);
        } else if degree.sense == Sense::Far && degree.is_greater && next.is_any(&["up", "down"]) {
            degree = Degree::new(Sense::High, next.is("up"));
        } else if degree.sense == Sense::Far && degree.is_greater && next.is_any(&["left", "right"])
        {
            degree = Degree::new(Sense::Right, next.is("right"));
        } else if !(degree.sense == Sense::Far && next.is("away")) {
            length = 1;
        }
        Some(Self {
            pivot: Pivot::Compared(degree),
            reach: Reach::Anywhere,
            amount: None,
            words: &rest[..length],
            verb,
            nouns: &rest[length..than],
            object: &rest[than + 1..],
        })
    }

    fn take_adverbs(&mut self) {
        let is_side = self.words[0].is_any(&["left", "right"]);
        loop {
            let cut = |keys: &[&str]| keys.iter().find_map(|keys| without(self.verb, keys));
            if let Some(verb) = cut(&["directly", "immediately", "immediate", "just", "right"]) {
                self.verb = verb;
                self.reach = Reach::Directly;
            } else if let Some(verb) =
                cut(&["some time", "at some point", "anywhere", "somewhere", "sometime"])
                    .or_else(|| cut(&STRESSES))
            {
                self.verb = verb;
                self.reach = Reach::Anywhere;
            } else if let Some(verb) = cut(&["to the", "on the"]).filter(|_| is_side) {
                self.verb = verb;
            } else {
                break;
            }
        }
        if self.reach == Reach::Unsaid && self.verb.iter().any(|it| it.is("somewhere")) {
            self.reach = Reach::Anywhere;
        }
    }

    fn take_amount(&mut self) {
        let amount_in = |words: &'w [Word<'a>]| {
            words.iter().enumerate().find_map(|(at, word)| match &word.sort {
                Sort::Amount(size) => {
                    Some((at, Amount { size: size.clone(), unit: &words[at + 1..] }))
                }
                _ => None,
            })
        };
        if let Some((at, amount)) = amount_in(self.verb) {
            self.verb = &self.verb[..at];
            // In "2 more hours", the unit comes after the comparative.
            let has_later_unit =
                amount.unit.is_empty() && self.nouns.first().is_some_and(|it| it.unit().is_some());
            let unit = if has_later_unit { &self.nouns[..1] } else { amount.unit };
            self.amount = Some(Amount { unit, ..amount });
        } else if let Some((at, amount)) = amount_in(self.object)
            && let Some(object) = without(&self.object[..at], "by")
        {
            self.object = object;
            self.amount = Some(amount);
        } else if let [verb @ .., the, unit] = self.verb
            && the.is("the")
            && unit.unit().is_some()
            && self.words[0].is_any(&["before", "after"])
        {
            // "The day after" is one day after.
            self.amount = Some(Amount { size: whole(1), unit: &self.verb[verb.len() + 1..] });
            self.verb = verb;
        }
    }
}
