//! Phrases that name one item, and the words that may not be passed over in them.

use itertools::Itertools;

use super::super::names::Item;
use super::degree::Degree;
use super::entrants::is_person_noun;
use super::scale::Measure;
use super::vocabulary::{
    AIMS, ATTEMPTS, AVERSIONS, DENIALS, FAMILIES, FORMS_OF_BE, HEDGES, OPERATORS, PHRASAL_DENIALS,
    POSTURES, RELATIONS, RELATIVES, REPORTS, SITES, slip_for,
};
use super::words::{POSSESSIVE, Sort, Word};
use super::{Misfit, Parser, Read};
use crate::english::WordList;
use crate::text::offset;
use crate::wording::{nearest, quoted};

/// How alike a word and a name must be, from 0 to 1, for a hint to offer the name.
const ALIKE: f64 = 0.7;

/// The most words of a phrase that are compared with every name.
const MOST_SUSPECTS: usize = 5;

impl<'a> Parser<'_, 'a> {
    /// The one item that a noun phrase names.
    pub fn thing(&self, words: &[Word<'a>]) -> Read<'a, Item> {
        let at = words.iter().position(Word::is_item).unwrap_or(0);
        self.check_opening(&words[..at])?;
        let item = self.only_item(words)?;
        let after = &words[at + 1..];
        // A name may be a verb's subject, as in "before Bo left", but then this is no phrase.
        let is_bare =
            !words[0].is_determiner() && !after.first().is_some_and(|it| it.is(POSSESSIVE));
        let is_verb = |it: &Word<'a>| it.may_be_verb() && !self.scale(item).is_meant_by(it);
        if is_bare && at == 0 && after.first().is_some_and(is_verb)
            || after.iter().skip(usize::from(!is_bare)).any(|it| FORMS_OF_BE.has(&it.key))
            || after.iter().any(|it| it.is("by"))
        {
            return Err(self.misfit(words));
        }
        Ok(item)
    }

    /// The one item among some words, of which the others can all be passed over.
    pub fn only_item(&self, words: &[Word<'a>]) -> Read<'a, Item> {
        self.check_idle(words)?;
        match words.iter().filter_map(Word::item).collect_vec()[..] {
            [only] => Ok(only),
            [] => Err(self.no_item(words)),
            _ => Err(self.misfit(words)),
        }
    }

    /// Refuses words before a mention that are a clause of their own, as in "it is false that Ann".
    pub fn check_opening(&self, opening: &[Word<'a>]) -> Read<'a, ()> {
        let Some(first) = opening.first() else { return Ok(()) };
        let is_relative =
            |it: &Word<'a>| RELATIVES.has(&it.key) || it.is_any(&["he", "she", "they"]);
        let head = opening[1..].iter().take_while(|it| !is_relative(it) && !it.is_capitalised());
        let is_clause = if first.is_determiner() || first.is("that") {
            !RELATIVES.has(&first.key) && head.clone().any(Word::is_auxiliary)
        } else {
            first.is_any(&["it", "there"]) || head.clone().any(Word::may_be_verb)
        };
        if !is_clause {
            return Ok(());
        }
        let verb =
            opening[1..].iter().position(Word::may_be_verb).map_or(opening.len(), |at| at + 1);
        Err(self.no_item(&opening[..verb]))
    }

    /// Some words in which an item was expected.
    pub fn no_item(&self, words: &[Word<'a>]) -> Misfit<'a> {
        if let Err(misfit) = self.check_idle(words) {
            return misfit;
        }
        let written = self.span(words);
        let unknown = words.iter().filter(|it| it.is_open() && !self.reader.names_a_category(it));
        match unknown.take(MOST_SUSPECTS).filter_map(|it| self.misspelt(it)).next() {
            Some(misfit) => misfit,
            None if words.is_empty() => {
                Misfit::general(written, "an item is missing from this clue".into())
            }
            None => Misfit::general(
                written,
                format!("{} names no item of this puzzle", quoted(written)),
            ),
        }
    }

    fn misspelt(&self, word: &Word<'a>) -> Option<Misfit<'a>> {
        let names = self.reader.names;
        let (name, likeness) = nearest(word.written, names.items().map(|it| names.name(it)))?;
        let hint = format!("did you mean {}?", quoted(name));
        (likeness >= ALIKE).then(|| not_an_item(word).hint(hint))
    }

    /// Refuses any word that would change the clue's meaning, were it passed over.
    pub fn check_idle(&self, words: &[Word<'a>]) -> Read<'a, ()> {
        for (at, word) in words.iter().enumerate().filter(|(_, word)| !word.is_item()) {
            let before = &words[..at];
            let after = &words[at + 1..];
            let written = quoted(word.written);
            if matches!(word.sort, Sort::Number(_)) && !word.is("one") || is_time_or_decade(word) {
                return Err(not_an_item(word));
            }
            if self.is_hedge(word, before, after) {
                let message = format!("with {written}, this clue states no fact");
                return Err(Misfit::at(word.written, message));
            }
            if self.is_operator(word, before, after) {
                return Err(Misfit::at(word.written, format!("{written} is not understood here")));
            }
            if self.is_someone_else(word, before, after) {
                let message = format!("{written} is someone whom the categories do not list");
                return Err(Misfit::at(word.written, message));
            }
            if !word.is_open() || self.reader.knows(word) {
                continue;
            }
            if let Some(keyword) = slip_for(&word.key) {
                let misfit = Misfit::at(word.written, format!("{written} is not understood here"));
                return Err(misfit.hint(format!("did you mean `{keyword}`?")));
            }
            if self.is_stranger(word, before, after) {
                return Err(self.misspelt(word).unwrap_or_else(|| not_an_item(word)));
            }
        }
        Ok(())
    }

    /// Whether the next item's category has one of some words in its name.
    fn leads_to(&self, after: &[Word<'a>], names: &WordList) -> bool {
        let item = after.iter().find_map(Word::item);
        item.is_some_and(|it| self.scale(it).name.iter().any(|root| names.has(root)))
    }

    fn is_hedge(&self, word: &Word<'a>, before: &[Word<'a>], after: &[Word<'a>]) -> bool {
        if self.reader.names_a_category(word) {
            return false;
        }
        if word.is("can") {
            // What something can hold or reach is its measure.
            return after
                .iter()
                .find_map(Word::item)
                .is_none_or(|it| self.scale(it).measure.is_place());
        }
        let has_infinitive = matches!(after, [to, verb, ..] if to.is("to") && !verb.is_determiner() && !verb.is_item());
        // "Is used to treat" is a fact, and "used to keep" is one no longer.
        let is_fact =
            if word.is("used") { is_passive_after(before) } else { self.leads_to(after, &AIMS) };
        HEDGES.has(&word.key)
            || REPORTS.has(&word.root)
            || ATTEMPTS.has(&word.root) && has_infinitive && !is_fact
    }

    fn is_operator(&self, word: &Word<'a>, before: &[Word<'a>], after: &[Word<'a>]) -> bool {
        let previous = before.last();
        let next = after.first();
        let measure = next.and_then(Word::item).map(|it| self.scale(it).measure);
        let is_known_word = self.reader.names_a_category(word);
        match word.key.as_str() {
            "left" => {
                next.is_some_and(|it| it.is("of"))
                    || previous.is_some_and(|it| {
                        it.is_determiner() || it.is_any(&["to", "immediate", "far", POSSESSIVE])
                    })
                    || next.is_some_and(|it| it.is("hand"))
            }
            "top" => previous.is_some_and(|it| it.is("on")),
            "side" => previous.is_some_and(|it| it.is_any(&["his", "her", "their", POSSESSIVE])),
            "right" | "upstairs" | "downstairs" => !is_known_word,
            "end" | "ends" | "front" => {
                !is_known_word && previous.is_some_and(|it| it.is_determiner() || it.is("in"))
            }
            "only" => false,
            "away" => !previous
                .and_then(Word::item)
                .is_some_and(|it| self.scale(it).measure == Measure::Distance),
            "too" => next.is_some(),
            "post" => measure.is_some_and(|it| !it.is_place()),
            "dozen" | "hundred" | "thousand" | "million" => previous.is_some_and(|it| it.is("a")),
            _ if word.is_symbol() => true,
            "near" => measure.is_none() || !self.leads_to(after, &SITES),
            "against" => !previous.is_some_and(Word::is_open),
            "some" => measure != Some(Measure::Listed),
            "each" | "free" => previous.is_some_and(Word::is_item) == word.is("free"),
            "by" => {
                matches!(measure, Some(Measure::Date | Measure::TimeOfDay))
                    || previous.is_some_and(|it| POSTURES.has(&it.root))
            }
            "about" | "around" | "over" | "under" => {
                measure.is_some_and(|it| it != Measure::Listed)
            }
            "to" => previous.is_some_and(|it| it.is("up")) && measure.is_some(),
            _ if word.sort != Sort::Plain => {
                !word.is("one") && word.unit().is_none() && !word.is("first")
            }
            _ if is_known_word && word.key.len() > 3 => false,
            _ => {
                OPERATORS.has(&word.key)
                    || Degree::of_comparative(&word.key).is_some()
                    || Degree::of_superlative(&word.key).is_some()
                    || next.is_some_and(|it| PHRASAL_DENIALS.contains(&(&word.root, &it.key)))
                    || DENIALS.has(&word.root)
                        && !self.leads_to(after, &AVERSIONS)
                        && !(self.has_capitals && word.is_capitalised())
            }
        }
    }

    /// As in "Ann's sister", or "a friend of Ann".
    fn is_someone_else(&self, word: &Word<'a>, before: &[Word<'a>], after: &[Word<'a>]) -> bool {
        let is_owner = |it: &Word<'a>| it.is_any(&[POSSESSIVE, "his", "her", "their"]);
        let is_owned = before.iter().rev().find(|it| !it.is_open()).is_some_and(is_owner)
            || after.first().is_some_and(|it| it.is("of"));
        let is_of_family = ["child", "son", "daughter"].contains(&word.root.as_str())
            && self.reader.scales.iter().flat_map(|it| &it.name).any(|it| FAMILIES.has(it));
        is_owned
            && RELATIONS.has(&word.root)
            && !self.reader.names_a_category(word)
            && !is_of_family
    }

    /// Whether a word is a proper name. Next to a mention it is a title or a part of it, as in "Dr. Kent".
    fn is_stranger(&self, word: &Word<'a>, before: &[Word<'a>], after: &[Word<'a>]) -> bool {
        let earlier =
            self.text[..offset(self.text, word.written)].trim_end_matches([' ', '"', '“']);
        let is_first = earlier.is_empty() || earlier.ends_with(['.', ';', '!']);
        let is_name = |it: &&Word<'a>| !it.is_item() && (it.is_capitalised() || it.is("of"));
        let is_title = after.iter().find(|it| !is_name(it)).is_some_and(Word::is_item)
            || before.iter().rev().find(|it| !is_name(it)).is_some_and(Word::is_item)
            || before.is_empty() && !is_first;
        self.has_capitals
            && word.is_capitalised()
            && word.written.contains(char::is_lowercase)
            && !is_first
            && !is_title
    }
}

/// Whether a past form after some words is passive: "is used", "the drug used".
fn is_passive_after(before: &[Word<'_>]) -> bool {
    before.last().is_some_and(|it| FORMS_OF_BE.has(&it.key))
        || matches!(before, [the, noun] if the.is("the") && noun.is_open() && !is_person_noun(&noun.key))
}

fn is_time_or_decade(word: &Word<'_>) -> bool {
    word.key.contains(':')
        || word.key.starts_with(|it: char| it.is_ascii_digit()) && word.key.ends_with('s')
}

fn not_an_item<'a>(word: &Word<'a>) -> Misfit<'a> {
    Misfit::general(word.written, format!("{} is not an item of this puzzle", quoted(word.written)))
}
