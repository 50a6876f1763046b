//! Puts clues into a theme's words.

use itertools::Itertools;

use super::super::clue::{Claim, Statement};
use super::super::names::{Item, Names};
use super::super::numerals::word_for;
use super::{SLOT, Theme, Topic, filled};
use crate::wording::{capitalised, listed};

/// The greatest number that is written as a word.
const MOST_SPELT: usize = 10;

/// The category whose items are names.
const NAMES: usize = 1;

fn spelt(number: usize) -> String {
    match word_for(number) {
        Some(word) if number <= MOST_SPELT => word.into(),
        None if number == 0 => "no".into(),
        _ => number.to_string(),
    }
}

/// Writes one sentence.
pub(super) struct Writer<'t> {
    theme: &'t Theme,
    names: &'t Names,
    /// Gives a number below its argument.
    pick: &'t mut dyn FnMut(usize) -> usize,
    /// Whether the theme's noun has been used, so that `one` can stand for it.
    has_noun: bool,
}

impl Theme {
    pub(super) fn story(&self, names: &Names) -> String {
        let asked = names
            .categories
            .iter()
            .enumerate()
            .filter(|&(number, _)| number != NAMES || names.categories.len() == 2);
        let categories = listed(asked.map(|(_, category)| &category.name), "and");
        let story = self.story.split_whitespace().join(" ");
        capitalised(
            &story.replace("{count}", &spelt(names.size())).replace("{categories}", &categories),
        )
    }
}

impl<'t> Writer<'t> {
    /// The theme must fit the names.
    pub fn new(
        theme: &'t Theme,
        names: &'t Names,
        pick: &'t mut dyn FnMut(usize) -> usize,
    ) -> Self {
        Self { theme, names, pick, has_noun: false }
    }

    /// `None` if the theme has no words for the clue.
    pub fn clue(mut self, statements: &[Statement]) -> Option<String> {
        let sentence = match statements {
            [only] => self.statement(only)?,
            [
                Statement { claim: Claim::Same(a, b), .. },
                Statement { claim: Claim::Same(_, c), .. },
            ] => {
                format!(
                    "{} {} {} or {}",
                    self.who(*a),
                    self.verb(*b, false),
                    self.what(*b),
                    self.what(*c)
                )
            }
            _ => return None,
        };
        Some(capitalised(&sentence) + ".")
    }

    fn statement(&mut self, statement: &Statement) -> Option<String> {
        let order = &self.theme.order;
        let holds = !statement.negated;
        Some(match statement.claim {
            Claim::Same(a, b) if b.category == NAMES => self.link(b, a, holds),
            Claim::Same(a, b) => self.link(a, b, holds),
            Claim::Either(a, b, c) => format!("{} {}", self.who(a), self.either(b, c)),
            Claim::Different(ref items) => self.different(items),
            Claim::Pairs(first, second) => {
                let is_turned = second.iter().any(|it| it.category == NAMES)
                    && first.iter().all(|it| it.category != NAMES);
                let ([a, b], [c, d]) = if is_turned { (second, first) } else { (first, second) };
                let [a, b] = if b.category == NAMES { [b, a] } else { [a, b] };
                format!(
                    "Of {} and {}, one {} and the other {}",
                    self.who(a),
                    self.who(b),
                    self.does(c, true),
                    self.does(d, true)
                )
            }
            Claim::Before(a, b) => self.in_order(a, b, [&order.before, &order.after], 0)?,
            Claim::PlacesBefore(a, b, 1) => {
                self.in_order(a, b, [&order.just_before, &order.just_after], 1)?
            }
            Claim::PlacesBefore(a, b, gap) => {
                self.in_order(a, b, [&order.gap_before, &order.gap_after], gap)?
            }
            Claim::PlacesApart(a, b, 1) if holds => self.in_order(a, b, [&order.next_to; 2], 1)?,
            Claim::PlacesApart(a, b, 1) => self.in_order(a, b, [&order.not_next_to; 2], 1)?,
            Claim::PlacesApart(a, b, gap) => {
                self.in_order(a, b, [&order.gap_either_way; 2], gap)?
            }
            Claim::DirectlyBetween(a, b, c) => {
                self.placed(a, &order.directly_between, &[b, c], 1)?
            }
            Claim::SomewhereBetween(a, b, c) => {
                self.placed(a, &order.somewhere_between, &[b, c], 0)?
            }
            Claim::AtEnd(a) if holds => self.placed(a, &order.at_end, &[], 0)?,
            Claim::AtEnd(a) => self.placed(a, &order.not_at_end, &[], 0)?,
            Claim::More { .. } | Claim::Exceeds { .. } | Claim::If(..) => return None,
        })
    }

    fn link(&mut self, a: Item, b: Item, holds: bool) -> String {
        format!("{} {}", self.who(a), self.does(b, holds))
    }

    fn either(&mut self, b: Item, c: Item) -> String {
        if b.category == c.category {
            return format!("{} either {} or {}", self.verb(b, true), self.what(b), self.what(c));
        }
        let [b, c] = if c.category == NAMES { [c, b] } else { [b, c] };
        let first_verb = self.verb(b, true);
        let second_verb = self.verb(c, true);
        // "Either is at stall 3 or sells honey" is stiff.
        if is_form_of_be(first_verb) || is_form_of_be(second_verb) {
            return format!("is either {} or {}", self.who(b), self.who(c));
        }
        format!("either {first_verb} {} or {second_verb} {}", self.what(b), self.what(c))
    }

    fn different(&mut self, items: &[Item]) -> String {
        let items = items.iter().copied().sorted_by_key(|it| it.category != NAMES).collect_vec();
        let is_alone =
            |item: Item| items.iter().filter(|it| it.category == item.category).count() == 1;
        let is_list = items.iter().all(|&it| is_alone(it)) && (self.pick)(2) == 0;
        if let [a, b, c] = items[..]
            && !is_list
        {
            let [a, b, c] = if is_alone(c) { [a, b, c] } else { [b, c, a] };
            return format!("Neither {} nor {} {}", self.who(a), self.who(b), self.does(c, true));
        }
        let members = listed(items.iter().map(|&it| self.who(it)).collect_vec(), "and");
        format!("{members} are {} different {}", spelt(items.len()), self.theme.plural)
    }

    /// `phrases` say it of the first, and of the second. A name makes the better subject.
    fn in_order(
        &mut self,
        a: Item,
        b: Item,
        phrases: [&[String]; 2],
        gap: usize,
    ) -> Option<String> {
        let [of_first, of_second] = phrases;
        let is_turned = if of_first.is_empty() || of_second.is_empty() {
            of_first.is_empty()
        } else if (a.category == NAMES) != (b.category == NAMES) {
            b.category == NAMES
        } else {
            (self.pick)(2) == 1
        };
        if is_turned {
            self.placed(b, of_second, &[a], gap)
        } else {
            self.placed(a, of_first, &[b], gap)
        }
    }

    pub fn placed(
        &mut self,
        subject: Item,
        phrases: &[String],
        others: &[Item],
        gap: usize,
    ) -> Option<String> {
        let phrase = self.any(phrases)?;
        let gap = gap * self.theme.step as usize;
        // A number is a word where it stands alone, and digits in `$40`.
        let phrase = phrase
            .replace(" {gap} ", &format!(" {} ", spelt(gap)))
            .replace("{gap}", &gap.to_string());
        let mut parts = phrase.split(SLOT);
        let mut sentence = format!("{} {}", self.who(subject), parts.next()?);
        for (&other, part) in others.iter().zip(parts) {
            sentence += &self.who(other);
            sentence += part;
        }
        Some(sentence)
    }

    fn any<'l, T>(&mut self, list: &'l [T]) -> Option<&'l T> {
        (!list.is_empty()).then(|| &list[(self.pick)(list.len())])
    }

    fn topic(&self, item: Item) -> &'t Topic {
        self.theme.topic(&self.names.categories[item.category]).expect("the theme fits the names")
    }

    /// Whoever has an item.
    fn who(&mut self, item: Item) -> String {
        let template = self.any(&self.topic(item).called).map_or(SLOT, String::as_str);
        let noun = format!("the {} ", self.theme.noun);
        let name = self.names.name(item);
        match template.strip_prefix(&noun) {
            Some(rest) if std::mem::replace(&mut self.has_noun, true) => {
                filled(&format!("the one {rest}"), name)
            }
            _ => filled(template, name),
        }
    }

    fn what(&self, item: Item) -> String {
        filled(&self.topic(item).phrase, self.names.name(item))
    }

    fn verb(&mut self, item: Item, holds: bool) -> &'t str {
        self.any(&self.topic(item).verbs).map_or("", |it| &it[usize::from(!holds)])
    }

    fn does(&mut self, item: Item, holds: bool) -> String {
        format!("{} {}", self.verb(item, holds), self.what(item))
    }
}

/// Whether a theme's verb is one such as `is` or `was seen with`.
fn is_form_of_be(verb: &str) -> bool {
    matches!(verb.split(' ').next(), Some("is" | "was"))
}
