//! Finds where a clue names items.

use itertools::Itertools;

use super::super::names::Item;
use super::amounts::number_at_start_of;
use super::relation::is_relation_word;
use super::scale::{Measure, Scale};
use super::words::{Sort, Word, whole, words};
use super::{Misfit, Parser, Read};
use crate::english::singular;
use crate::wording::{listed, quoted};

impl<'a> Parser<'_, 'a> {
    /// The words, with one in place of each run that names an item, and with amounts marked.
    pub fn with_mentions(&self, words: &[Word<'a>]) -> Read<'a, Vec<Word<'a>>> {
        let mut done: Vec<Word<'a>> = vec![];
        let mut rest = words;
        while let Some(first) = rest.first() {
            let named = self.named(&done, rest);
            let is_worded = |item: &Item| !self.scale(*item).has_digits;
            let is_long_name = named
                .as_ref()
                .is_some_and(|(length, items)| *length > 1 && items.iter().all(is_worded));
            let (length, word) = if !is_long_name
                && let Some((length, amount)) = self.amount(&done, rest)
            {
                (length, Word::measuring(self.span(&rest[..length]), amount))
            } else if let Some((length, items)) = named.or_else(|| self.numbered(&done, rest)) {
                let written = self.span(&rest[..length]);
                (length, Word::naming(written, self.pick(written, items, &done, &rest[length..])?))
            } else {
                (1, first.clone())
            };
            done.push(word);
            rest = &rest[length..];
        }
        Ok(done)
    }

    /// The longest run of words at the start of `rest` that names items, and those items.
    fn named(&self, before: &[Word<'a>], rest: &[Word<'a>]) -> Option<(usize, Vec<Item>)> {
        self.reader.spellings.at_start_of(rest).into_iter().find_map(|(length, items)| {
            let (run, after) = rest.split_at(length);
            let is_meant = |&item: &Item| self.may_name(item, run, before, after);
            let items = items.iter().copied().filter(is_meant).collect_vec();
            (!items.is_empty()).then_some((length, items))
        })
    }

    fn may_name(
        &self,
        item: Item,
        run: &[Word<'a>],
        before: &[Word<'a>],
        after: &[Word<'a>],
    ) -> bool {
        let scale = self.scale(item);
        let name = self.reader.names.name(item);
        if !scale.is_ordered() && !is_form_of(name, run) {
            return false;
        }
        let [word] = run else { return true };
        let has_label = before.last().is_some_and(|it| scale.is_named_by(it));
        let has_capital = name.starts_with(char::is_uppercase);
        let is_exact = word.written.to_lowercase() == name.to_lowercase();
        if scale.has_digits && matches!(word.sort, Sort::Number(_)) {
            self.may_be_number_of(scale, word, before, after)
        } else if word.is_closed() {
            let ends_phrase = after
                .first()
                .is_none_or(|it| it.is_any(&["is", "was", "has", "does", ",", "and", "or", "nor"]));
            let is_proper =
                has_capital && word.written == name && !(before.is_empty() && word.is("a"));
            let is_month =
                scale.timeline.is_some() && before.last().is_some_and(Word::is_preposition);
            is_exact
                && (is_proper
                    || has_label
                    || is_month
                    || ends_phrase && !word.is_any(&["one", "it"]) && !word.is_auxiliary())
        } else if word.is("first") && is_adverb(before, after) {
            false
        } else if has_capital && !word.is_capitalised() && self.has_capitals {
            // In a clue that has capitals, `the bill` is not Bill.
            is_exact && !self.reader.names_a_category(word)
        } else {
            is_exact || !self.reader.names_a_category(word) && !is_relation_word(word)
        }
    }

    /// The items that hold a number which is written without their unit, or with another word for it.
    fn numbered(&self, before: &[Word<'a>], rest: &[Word<'a>]) -> Option<(usize, Vec<Item>)> {
        let (length, number) = number_at_start_of(rest)?;
        let items = self.reader.spellings.by_number.get(&number)?.iter().copied();
        let fits = |&item: &Item| {
            self.may_be_number_of(self.scale(item), &rest[0], before, &rest[length..])
        };
        let items = items.filter(fits).collect_vec();
        (!items.is_empty()).then_some((length, items))
    }

    /// Whether the words round a number allow it to be of a category.
    fn may_be_number_of(
        &self,
        scale: &Scale,
        number: &Word<'a>,
        before: &[Word<'a>],
        after: &[Word<'a>],
    ) -> bool {
        let previous = before.last();
        let next = after.first();
        let counts_all = matches!(before, [the] if the.is("the"))
            && number.sort == Sort::Number(whole(self.reader.names.size()))
            && after.iter().take(3).any(|it| it.is_any(&["are", "were"]));
        if counts_all {
            return false;
        }
        if let Some(unit) = next.and_then(Word::unit) {
            let is_age = after.get(1).is_some_and(|it| it.is("old"));
            let is_labelled = previous.is_some_and(|it| scale.is_named_by(it) && !it.may_be_verb());
            return is_labelled && scale.measure.is_place()
                || scale.may_be_in(unit)
                    && (!is_age
                        || scale.measure == Measure::Age
                        || scale.measure == Measure::Duration);
        }
        let is_pronoun = number.is("one")
            && previous.is_none_or(|it| !it.is_open() && !it.is_auxiliary() && !it.is("with"));
        if is_pronoun {
            return false;
        }
        if previous.iter().chain(&next).any(|it| scale.is_meant_by(it)) {
            return true;
        }
        let is_of_another = |word: &&Word<'a>| {
            self.reader.scales.iter().any(|it| it.has_digits && it.is_named_by(word))
        };
        let is_other_verb = previous.is_some_and(|it| {
            it.may_be_verb()
                && scale.measure != Measure::Count
                && Measure::of_word(&it.root).is_some_and(|it| !it.is_place())
        });
        // "Has 3 children" counts something, where "in 3 lives" does not.
        let counts_things = next
            .is_some_and(|it| it.ends_in_s() || it.is_any(&["children", "people"]))
            && previous.is_some_and(|it| it.may_be_verb() || it.is("with"));
        number.written.contains(|it: char| it.is_ascii_digit())
            && !previous.iter().chain(&next).any(is_of_another)
            && !is_other_verb
            && (!counts_things || scale.measure.is_tally())
    }

    /// The one of several items that the words round a name point to.
    fn pick(
        &self,
        written: &'a str,
        items: Vec<Item>,
        before: &[Word<'a>],
        after: &[Word<'a>],
    ) -> Read<'a, Item> {
        if let [only] = items[..] {
            return Ok(only);
        }
        let names = self.reader.names;
        let is_near = |it: &&Word<'a>| !it.is_item() && !it.is_any(&[",", "and", "or", "nor"]);
        let earlier = before.iter().rev().take(4).take_while(is_near).collect_vec();
        let later = after.iter().take(2).take_while(is_near).collect_vec();
        let tests: [&dyn Fn(Item) -> bool; 5] = [
            &|item| {
                earlier
                    .first()
                    .is_some_and(|it| self.scale(item).is_named_by(it) && !it.may_be_verb())
            },
            &|item| later.first().is_some_and(|it| self.scale(item).is_meant_by(it)),
            &|item| earlier.iter().chain(&later).any(|it| self.scale(item).is_meant_by(it)),
            &|item| names.name(item).eq_ignore_ascii_case(written),
            &|item| self.has_capitals && !before.is_empty() && names.name(item) == written,
        ];
        let mut left = items;
        for test in tests {
            if left.iter().any(|&item| test(item)) {
                left.retain(|&item| test(item));
            }
        }
        match left[..] {
            [only] => Ok(only),
            _ => {
                let choices = listed(left.iter().map(|&it| quoted(names.place(it))), "or");
                let message = format!("{} is in more than one category", quoted(written));
                Err(Misfit::at(written, message).hint(format!("write {choices}")))
            }
        }
    }
}

/// Whether words that have a name's roots are a form of it. A plural is, and `paints` is one of `painting`.
/// But `Anne` is not Ann, and to go fishing is not to keep fish.
fn is_form_of(name: &str, run: &[Word<'_>]) -> bool {
    let declared = words(name).filter(|it| !it.is(".")).collect_vec();
    let is_form = |(word, own): (&Word<'_>, &Word<'_>)| {
        let one = |word: &Word<'_>| singular(&word.key).unwrap_or(word.key.clone());
        let is_activity =
            own.key.ends_with("ing") && (word.may_be_verb() || !word.is_capitalised());
        one(word) == one(own)
            || word.key == format!("{}s", own.key)
            || word.key == format!("{}es", own.key)
            || own.key == format!("{}s", word.key)
            || is_activity
            || own.sort != Sort::Plain
            || own.unit().is_some()
    };
    run.iter().rev().filter(|it| !it.is(".")).zip(declared.iter().rev()).all(is_form)
}

/// Whether `first` is as in "was first seen by".
pub(super) fn is_adverb(before: &[Word<'_>], after: &[Word<'_>]) -> bool {
    let follows_verb = before.last().is_some_and(|it| it.is_past() || it.is_determiner());
    after.first().is_some_and(|it| it.is_past() && !follows_verb || it.root == "name")
}
