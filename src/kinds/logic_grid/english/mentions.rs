//! Finds where a clue names items, and which of its numbers are differences.

use hashbrown::{HashMap, HashSet};
use itertools::Itertools;
use num_rational::BigRational;

use super::super::calendar::Timeline;
use super::super::names::{Item, Names};
use super::degree::Degree;
use super::relation::is_relation_word;
use super::scale::{Measure, Scale};
use super::vocabulary::multiplier;
use super::words::{Sort, Word, root, span, whole, words};
use super::{Misfit, Parser, Read};
use crate::english::singular;
use crate::wording::{listed, quoted};

/// The most words between an amount and its comparative, as in "1 dollar per share more".
const LONGEST_UNIT: usize = 4;

/// The ways to write each item, as roots with a space after each.
#[derive(Default)]
pub(super) struct Spellings {
    items: HashMap<String, Vec<Item>>,
    beginnings: HashSet<String>,
    /// The items that hold a number, by that number alone.
    by_number: HashMap<BigRational, Vec<Item>>,
}

impl Spellings {
    pub fn new(names: &Names, scales: &[Scale]) -> Self {
        let mut spellings = Self::default();
        for item in names.items() {
            let scale = &scales[item.category];
            let name = words(names.name(item)).filter(|it| !it.is(".")).collect_vec();
            let roots = name.iter().map(|it| it.root.as_str()).collect_vec();
            spellings.add(&roots, item);
            if let ["the", rest @ ..] = &roots[..] {
                spellings.add(rest, item);
            }
            if let [.., last] = &name[..]
                && last.key.ends_with('s')
            {
                // The Joneses.
                let plural = root(&format!("{}es", last.key));
                spellings.add(&[&roots[..roots.len() - 1], &[plural.as_str()]].concat(), item);
            }
            if let Some(timeline) = &scale.timeline {
                other_spellings(timeline, &roots).iter().for_each(|it| {
                    spellings.add(&it.split(' ').collect_vec(), item);
                });
            }
            let number = name.into_iter().find_map(|it| match it.sort {
                Sort::Number(number) if scale.has_digits => Some(number),
                _ => None,
            });
            if let Some(number) = number {
                spellings.by_number.entry(number * &scale.factor).or_default().push(item);
            }
        }
        spellings
    }

    fn add(&mut self, roots: &[&str], item: Item) {
        let mut spelling = String::new();
        for root in roots {
            spelling += root;
            spelling.push(' ');
            self.beginnings.insert(spelling.clone());
        }
        let items = self.items.entry(spelling).or_default();
        if !items.contains(&item) {
            items.push(item);
        }
    }

    /// Each run of words from the first that spells some items, the longest first.
    fn at_start_of(&self, words: &[Word<'_>]) -> Vec<(usize, &[Item])> {
        let mut spelling = String::new();
        let mut found = vec![];
        for (length, word) in (1..).zip(words) {
            if word.is(".") && length > 1 {
                continue;
            }
            spelling += &word.root;
            spelling.push(' ');
            if !self.beginnings.contains(&spelling) {
                break;
            }
            found.extend(self.items.get(&spelling).map(|items| (length, items.as_slice())));
        }
        found.reverse();
        found
    }
}

/// Such as `7am` for `7:00 am`, and `the 4th of May` for `May 4`.
fn other_spellings(timeline: &Timeline, roots: &[&str]) -> Vec<String> {
    let has_digit = |root: &str| root.starts_with(|it: char| it.is_ascii_digit());
    if !timeline.is_of_day() {
        let (day, month) = match *roots {
            [day, month] | [month, day] | [day, "of", month] if has_digit(day) => (day, month),
            _ => return vec![],
        };
        let day = day.trim_end_matches("th");
        let forms = |day: String| {
            [format!("{month} {day}"), format!("{day} {month}"), format!("{day} of {month}")]
        };
        return [forms(day.into()), forms(format!("{day}th"))].concat();
    }
    let (time, halves) = match *roots {
        [.., "noon"] => return ["noon", "12 noon", "12 pm", "12:00 pm"].map(String::from).into(),
        [time, half @ ("am" | "pm")] => (time, vec![half]),
        [time, ..] if has_digit(time) => (time, vec!["am", "pm"]),
        _ => return vec![],
    };
    let hour = time.strip_suffix(":00").or(Some(time).filter(|it| !it.contains(':')));
    let long = hour.map_or(time.into(), |hour| format!("{hour}:00"));
    let mut spellings = vec![];
    for half in &halves {
        spellings.push(format!("{long} {half}"));
        spellings.extend(hour.map(|hour| format!("{hour} {half}")));
    }
    spellings.extend(hour.map(|hour| format!("{hour} oclock")));
    if hour == Some("12") && halves.contains(&"pm") {
        spellings.push("noon".into());
    }
    spellings.push(long);
    spellings
}

impl<'a> Parser<'_, 'a> {
    /// The words, with one in place of each run that names an item, and with amounts marked.
    pub fn with_mentions(&self, words: &[Word<'a>]) -> Read<'a, Vec<Word<'a>>> {
        let mut done: Vec<Word<'a>> = vec![];
        let mut rest = words;
        while let Some(first) = rest.first() {
            let named = self.named(&done, rest);
            let is_worded = |item: &Item| !self.scale(*item).has_digits;
            let is_long_name =
                named.as_ref().is_some_and(|it| it.0 > 1 && it.1.iter().all(is_worded));
            let (length, word) = if !is_long_name
                && let Some((length, amount)) = self.amount(&done, rest)
            {
                let written = span(self.text, &rest[..length]);
                (
                    length,
                    Word {
                        written,
                        key: String::new(),
                        root: String::new(),
                        sort: Sort::Amount(amount),
                    },
                )
            } else if let Some((length, items)) = named.or_else(|| self.numbered(&done, rest)) {
                let written = span(self.text, &rest[..length]);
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
        Some((length, items.filter(fits).collect_vec())).filter(|it| !it.1.is_empty())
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
        } else if let Some(unit) = next.and_then(Word::unit) {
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
        } else if previous.iter().chain(&next).any(|it| scale.is_meant_by(it)) {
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

    /// A number at the start of `rest` that says by how much two things differ, and its length in words.
    fn amount(&self, before: &[Word<'a>], rest: &[Word<'a>]) -> Option<(usize, BigRational)> {
        let (length, number, needs_unit) = match rest {
            [half, article, ..] if half.is("half") && article.is_any(&["a", "an"]) => {
                (2, whole(1) / whole(2), true)
            }
            [article, ..] if article.is_any(&["a", "an"]) => (1, whole(1), true),
            [_, half, ..] if half.is("half") => (2, number_at_start_of(rest)?.1 / whole(2), false),
            _ => number_at_start_of(rest).map(|(length, number)| (length, number, false))?,
        };
        let previous = before.last()?;
        let after = &rest[length..];
        if matches!(before, [there, _] if there.is("there")) {
            return Some((length, number));
        } else if previous.is("by") && before.iter().any(is_relation_word) {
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
        let ends_unit = |at: &usize| {
            let word = &after[*at];
            let is_side = word.is_any(&["to", "in"])
                && after[*at..].iter().take(3).any(|it| it.is_any(&["left", "right", "front"]));
            let is_side = is_side
                || word.is_any(&["left", "right"])
                    && after.get(at + 1).is_some_and(|it| it.is("of"));
            is_relation_word(word) && !word.is("than")
                || is_side
                || word.is_any(&["away", "apart"])
                || word.is("from") && *at > 0
        };
        let unit = &after[..(0..after.len().min(LONGEST_UNIT + 1)).find(ends_unit)?];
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

/// A number such as `25`, `twenty five` or `4 million`, and its length in words.
fn number_at_start_of(words: &[Word<'_>]) -> Option<(usize, BigRational)> {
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
