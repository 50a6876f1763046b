//! Phrases that name an item by its place in an order: "the cheapest", "the third house", "the middle seat".

use itertools::Itertools;

use super::super::names::Item;
use super::choice::{Choice, Question};
use super::degree::{Degree, Sense};
use super::mentions::is_adverb;
use super::relation::starts_with;
use super::scale::Measure;
use super::words::{Sort, Word, whole};
use super::{Misfit, Parser, Read};
use crate::wording::{listed, quoted};

/// Words for an end of an order that are no superlatives.
#[rustfmt::skip]
const ENDS: [(&str, Sense, bool); 13] = [
    ("last", Sense::Late, true),
    ("leftmost", Sense::Right, false), ("far left", Sense::Right, false), ("left end", Sense::Right, false),
    ("left most", Sense::Right, false),
    ("rightmost", Sense::Right, true), ("far right", Sense::Right, true), ("right end", Sense::Right, true),
    ("right most", Sense::Right, true),
    ("top", Sense::High, true), ("topmost", Sense::High, true), ("uppermost", Sense::High, true),
    ("bottom", Sense::High, false),
];

struct Extreme {
    /// In words.
    length: usize,
    degree: Degree,
    /// Counted from 1 at the degree's end. `None` is the middle.
    rank: Option<usize>,
}

impl Extreme {
    fn at(before: &[Word<'_>], words: &[Word<'_>]) -> Option<Self> {
        let first = &words[0];
        let previous = before.last();
        let follows = |keys: &[&str]| previous.is_some_and(|it| it.is_any(keys));
        if let Sort::Ordinal(rank) = first.sort {
            let is_unit = previous.is_some_and(|it| it.is_amount() || it.is("per"));
            if is_unit || is_adverb(before, &words[1..]) {
                return None;
            }
            let from_start =
                Self { length: 1, degree: Degree::new(Sense::Late, false), rank: Some(rank) };
            return Some(Self::counted(rank, words).unwrap_or(from_start));
        }
        if starts_with(words, "next to").is_some() {
            return Self::counted(2, words).filter(|_| !words[2].is("the"));
        }
        if first.is_any(&["middle", "centre", "center"]) && follows(&["the"]) {
            return Some(Self { length: 1, degree: Degree::new(Sense::Along, true), rank: None });
        }
        // As in "was last seen", "will last an hour" and "its top speed".
        let is_verb = follows(&["will", "does", "did", "not", "to"]) && words.len() > 1;
        let is_other_last = first.is("last") && (is_adverb(before, &words[1..]) || is_verb);
        let is_of_speed = words.get(1).is_some_and(|it| it.root == "speed");
        let is_other_top = first.is_any(&["top", "bottom"]) && (!follows(&["the"]) || is_of_speed);
        if follows(&["at"]) || is_other_last || is_other_top {
            return None;
        }
        Self::end(words)
    }

    /// Such as "second oldest", "next to last" and "third from the left".
    fn counted(rank: usize, words: &[Word<'_>]) -> Option<Self> {
        let has_noun = matches!(words, [_, noun, from, ..] if noun.is_open() && from.is("from"));
        let start = 1 + usize::from(has_noun);
        let joint = ["from the", "to the", "from", "to"]
            .iter()
            .find_map(|it| starts_with(&words[start..], it));
        let rest = &words[start + joint.unwrap_or(0)..];
        let side =
            rest.first().filter(|it| it.is_any(&["left", "right"]) && words[start].is("from"));
        let side = side.map(|it| Self {
            length: 1,
            degree: Degree::new(Sense::Right, it.is("right")),
            rank: None,
        });
        let end = Self::end(rest).or(side)?;
        Some(Self { length: words.len() - rest.len() + end.length, rank: Some(rank), ..end })
    }

    fn end(words: &[Word<'_>]) -> Option<Self> {
        let end = |length, degree| Some(Self { length, degree, rank: Some(1) });
        let fixed = ENDS.iter().find_map(|&(keys, sense, is_greater)| {
            end(starts_with(words, keys)?, Degree::new(sense, is_greater))
        });
        let Some(degree) = Degree::of_superlative(&words.first()?.key) else { return fixed };
        match words.get(1).and_then(|it| Degree::of_adjective(&it.key)) {
            Some(adjective) if degree.sense == Sense::Much => end(2, degree.applied_to(adjective)),
            _ => end(1, degree),
        }
    }
}

impl<'a> Parser<'_, 'a> {
    /// The words, with a mention in place of each such phrase.
    pub fn with_extremes(&self, words: &[Word<'a>]) -> Read<'a, Vec<Word<'a>>> {
        let mut done: Vec<Word<'a>> = vec![];
        let mut rest = words;
        while let Some(first) = rest.first() {
            let Some(extreme) = Extreme::at(&done, rest) else {
                done.push(first.clone());
                rest = &rest[1..];
                continue;
            };
            let (phrase, after) = rest.split_at(extreme.length);
            let item = self.extreme(&extreme, &done, phrase, after)?;
            done.push(Word::naming(self.span(phrase), item));
            rest = &after[starts_with(after, "of all").unwrap_or(0)..];
        }
        Ok(done)
    }

    fn extreme(
        &self,
        extreme: &Extreme,
        before: &[Word<'a>],
        phrase: &[Word<'a>],
        after: &[Word<'a>],
    ) -> Read<'a, Item> {
        let written = self.span(phrase);
        let is_noun = |&(at, word): &(usize, &Word<'a>)| {
            word.is_open() && !word.is_past() && (at == 0 || !word.may_be_verb())
        };
        let nouns =
            after.iter().enumerate().take_while(is_noun).map(|(_, noun)| noun).collect_vec();
        self.check_is_of_all(before, phrase, &nouns, &after[nouns.len()..])?;
        let is_compared = |it: &&Word<'a>| {
            extreme.degree.sense == Sense::Much
                || self.reader.scales.iter().any(|scale| {
                    scale.is_ordered() && scale.measure != Measure::Count && scale.is_named_by(it)
                })
                || Measure::of_word(&it.root)
                    .is_some_and(|it| !it.is_place() || extreme.degree.sense.is_of_order())
        };
        let earlier = before
            .iter()
            .rev()
            .take_while(|it| !it.is_item() && !it.is_auxiliary() && !it.is_any(&[",", "and"]));
        let infinitive = after[nouns.len()..].get(..2).filter(|it| it[0].is("to")).map(|it| &it[1]);
        let is_of_noun = !nouns.is_empty() && extreme.degree.sense.is_of_size();
        let question = Question {
            verbs: earlier.chain(infinitive).filter(|it| it.is_open() && !is_of_noun).collect(),
            nouns: nouns.iter().copied().filter(is_compared).take(2).collect(),
            ..Question::new(extreme.degree, written)
        };
        let by_number = extreme
            .rank
            .filter(|_| phrase.len() == 1 && matches!(phrase[0].sort, Sort::Ordinal(_)));
        let numbered = by_number.and_then(|number| self.numbered_place(number, nouns.first()?));
        if let Some(floor) = numbered.filter(|&it| self.scale(it).measure != Measure::Row) {
            return Ok(floor);
        }
        let ranked = self.choices(&question)?.into_iter().map(|it| self.ranked(&it, extreme.rank));
        let items = ranked.collect::<Option<Vec<_>>>().ok_or_else(|| {
            Misfit::at(written, format!("there is not just one item that is {}", quoted(written)))
        })?;
        match items.into_iter().chain(numbered).unique().collect_vec()[..] {
            [only] => Ok(only),
            ref items => {
                let choices =
                    listed(items.iter().map(|&it| quoted(self.reader.names.place(it))), "or");
                Err(Misfit::doubt(written, vec![]).hint(format!("write {choices} in its place")))
            }
        }
    }

    /// Refuses an extreme among just some: "the oldest girl", "the taller of the twins", "her first try".
    fn check_is_of_all(
        &self,
        before: &[Word<'a>],
        phrase: &[Word<'a>],
        nouns: &[&Word<'a>],
        rest: &[Word<'a>],
    ) -> Read<'a, ()> {
        let is_some = |it: &&Word<'a>| {
            ["girl", "boy", "man", "woman", "ladi", "male", "femal"].contains(&it.root.as_str())
                && !self.reader.names_a_category(it)
        };
        let is_narrowed = nouns.iter().any(is_some)
            || rest.first().is_some_and(|it| it.is("of"))
                && !rest.get(1).is_some_and(|it| it.is_any(&["all", "them"]))
            || before.last().is_some_and(|it| it.is_any(&["his", "her", "their", "'s"]))
            || before.windows(3).last().is_some_and(|it| starts_with(it, "one of the").is_some())
            || phrase[0].is("last")
                && !before.last().is_some_and(|it| it.is("the"))
                && nouns.first().is_some_and(|it| it.unit().is_some() || it.is("night"));
        if is_narrowed {
            let written = self.span(phrase);
            return Err(Misfit::at(
                written,
                format!("it is not clear among which this is {}", quoted(written)),
            ));
        }
        Ok(())
    }

    /// The item of "the third floor", if some category of places has that name and that number.
    fn numbered_place(&self, number: usize, noun: &Word<'a>) -> Option<Item> {
        let is_place = |&category: &usize| {
            let scale = &self.reader.scales[category];
            scale.has_digits && scale.measure.is_place() && scale.is_meant_by(noun)
        };
        let category = (0..self.reader.scales.len()).filter(is_place).exactly_one().ok()?;
        let values = self.reader.scales[category].values.as_ref()?;
        Some(Item { category, index: values.iter().position(|it| *it == whole(number))? })
    }

    fn ranked(&self, choice: &Choice, rank: Option<usize>) -> Option<Item> {
        let size = self.reader.names.size();
        let mut order = (0..size).collect_vec();
        if let Some(values) = &self.reader.scales[choice.category].values {
            order.sort_by_key(|&at| &values[at]);
            if !values.iter().all_unique() {
                return None;
            }
        }
        if choice.is_greater {
            order.reverse();
        }
        let place = match rank {
            Some(rank) => rank.checked_sub(1)?,
            None if size % 2 == 1 => size / 2,
            None => return None,
        };
        Some(Item { category: choice.category, index: *order.get(place)? })
    }
}
