//! Predicates that join an item to others: "keeps the cat", "is either the Dane or the cat owner".

use itertools::Itertools;

use super::super::clue::{Claim, Statement};
use super::super::names::Item;
use super::predicate::Context;
use super::subject::{Joint, list};
use super::vocabulary::{FORMS_OF_BE, PADDING, PEOPLE, RIVALRIES};
use super::words::{POSSESSIVE, Word};
use super::{Misfit, Parser, Read};
use crate::english::singular;
use crate::wording::quoted;

fn same(a: Item, b: Item) -> Statement {
    Statement::new(Claim::Same(a, b), 0)
}

fn is_person_noun(word: &str) -> bool {
    PEOPLE.has(singular(word).as_deref().unwrap_or(word))
}

/// Whether the words before a noun phrase end in `is`, so that the phrase is the subject over again.
fn ends_in_be(words: &[Word<'_>]) -> bool {
    let verb = words.iter().rev().find(|it| !PADDING.has(&it.key));
    verb.is_none_or(|it| FORMS_OF_BE.has(&it.key) || it.is_any(&["named", "called"]))
}

impl<'a> Parser<'_, 'a> {
    /// `words` have lost their `not`, if they had one.
    pub fn link(
        &self,
        context: &Context<'_, 'a>,
        words: &[Word<'a>],
        is_denied: bool,
    ) -> Read<'a, Vec<Statement>> {
        let subject = context.item;
        let first = words.iter().position(Word::is_item).ok_or_else(|| self.no_item(words))?;
        let marker = words[..first].iter().position(|it| it.is_any(&["either", "neither", "both"]));
        let mut unmarked = words.to_vec();
        let marker = marker.map(|at| unmarked.remove(at).key);
        let (parts, joint) = list(&unmarked).ok_or_else(|| self.no_list(&unmarked))?;
        let has_verb = parts[0]
            .iter()
            .take_while(|it| !it.is_item())
            .any(|it| it.is_open() || it.is_auxiliary());
        if !has_verb && context.previous.is_empty() {
            self.check_idle(parts[0])?;
            return Err(self.misfit(&[]));
        }
        if joint == Joint::None && marker.is_none() && !is_denied {
            let objects = self.chain(context, parts[0])?;
            return Ok(objects.into_iter().map(|it| same(subject, it)).collect());
        }
        let mut objects = vec![];
        for (at, part) in parts.iter().enumerate() {
            let object = self.only_item(part)?;
            let verb = parts[0].iter().take_while(|it| !it.is_item() && !it.is_determiner());
            let has_own_verb = at == 0 || part[0].may_be_verb();
            let whole = verb.filter(|_| !has_own_verb).chain(*part).cloned().collect_vec();
            self.check_link(context, &whole, object)?;
            objects.push(object);
        }
        let each = |is_denied| {
            objects.iter().map(|&it| same(subject, it).denied_if(is_denied)).collect_vec()
        };
        match (marker.as_deref(), joint, is_denied) {
            (None, Joint::None | Joint::Or | Joint::Nor, true)
            | (Some("either"), Joint::Or, true)
            | (Some("neither"), Joint::Nor, false) => Ok(each(true)),
            (None | Some("either"), Joint::Or, false) => {
                self.one_of(subject, &objects, marker.is_some(), words)
            }
            (None | Some("both"), Joint::And, false)
                if objects.iter().map(|it| it.category).all_unique() =>
            {
                Ok(each(false))
            }
            (None, Joint::And, true) if objects.len() == 2 => {
                let [a, b] = [objects[0], objects[1]].map(|it| same(subject, it));
                let not_both = Statement::new(Claim::If(vec![a], Box::new(b.denied_if(true))), 0);
                Err(Misfit::doubt(self.span(words), vec![each(true), vec![not_both]]))
            }
            _ => Err(self.misfit(words)),
        }
    }

    /// Why some words are no list.
    fn no_list(&self, words: &[Word<'a>]) -> Misfit<'a> {
        let mut parts = words.split(super::subject::is_separator).filter(|it| !it.is_empty());
        parts.find_map(|it| self.only_item(it).err()).unwrap_or_else(|| self.misfit(words))
    }

    /// The objects of "baked the rye at 10:00 for $4".
    fn chain(&self, context: &Context<'_, 'a>, words: &[Word<'a>]) -> Read<'a, Vec<Item>> {
        self.check_idle(words)?;
        let mentions = words.iter().positions(Word::is_item).collect_vec();
        let objects = words.iter().filter_map(Word::item).collect_vec();
        for ((&from, &to), &object) in mentions.iter().tuple_windows().zip(&objects[1..]) {
            let gap = &words[from + 1..to];
            let joint = gap.iter().find(|it| !it.is_open() || it.may_be_verb());
            let is_joined = joint.is_some_and(|it| {
                it.is_any(&["in", "at", "on"]) || it.is("for") && self.scale(object).has_digits
            });
            let is_new = objects
                .iter()
                .chain([&context.item])
                .filter(|it| it.category == object.category)
                .count()
                == 1;
            if !is_joined
                || !is_new
                || gap.iter().any(|it| it.is_auxiliary() || it.is_any(&["that", "who"]))
            {
                return Err(self.misfit(&words[from..=to]));
            }
        }
        self.check_link(
            context,
            &words[..mentions.get(1).copied().unwrap_or(words.len())],
            objects[0],
        )?;
        Ok(objects)
    }

    /// The item that a predicate gives its subject, where that is "one" or "the other".
    pub fn attribute(&self, pair: [Item; 2], words: &[Word<'a>]) -> Read<'a, Item> {
        let item = self.only_item(words)?;
        match self.rivalry(words, item).or(self
            .other_person(words, item)
            .filter(|_| pair.iter().any(|&it| self.is_person(it))))
        {
            Some(_) => Err(self.two_entrants(words)),
            None => Ok(item),
        }
    }

    /// Refuses a verb that relates two entrants, as in "Ann phoned the cat owner". It does not make them one.
    fn check_link(
        &self,
        context: &Context<'_, 'a>,
        words: &[Word<'a>],
        object: Item,
    ) -> Read<'a, ()> {
        let at = words.iter().position(Word::is_item).unwrap_or(0);
        // In "is the book Ann is reading", the second `is` is Ann's.
        let is_in_clause = at > 1 && words[at - 1].is_open() && words[at - 2].is("the");
        if words[at + 1..].iter().skip(usize::from(is_in_clause)).any(|it| FORMS_OF_BE.has(&it.key))
        {
            return Err(self.misfit(words));
        }
        let nouns = words.iter().take_while(|it| it.is_open() && !it.may_be_verb()).collect_vec();
        let is_described = context
            .opening
            .iter()
            .chain(nouns.iter().copied())
            .any(|it| it.is("who") || is_person_noun(&it.key));
        let is_owner = words.first().is_some_and(|it| it.is(POSSESSIVE));
        let is_person =
            is_described || !is_owner && context.opening.is_empty() && self.is_person(context.item);
        let start = words[..at].iter().position(Word::is_determiner).unwrap_or(at);
        let is_identity =
            words[..at].iter().any(|it| FORMS_OF_BE.has(&it.key)) && ends_in_be(&words[..start]);
        let is_name = start == at && words.get(at + 1).is_none_or(|it| !it.is(POSSESSIVE));
        let has_same_noun =
            nouns.last().zip(words.get(at + 1)).is_some_and(|(a, b)| a.root == b.root);
        let is_of_two = !is_identity
            && (object.category == context.item.category && context.previous.is_empty()
                || has_same_noun
                || is_described && is_name && self.is_cast(object))
            || is_person && self.other_person(words, object).is_some()
            || self.rivalry(words, object).is_some();
        if is_of_two { Err(self.two_entrants(words)) } else { Ok(()) }
    }

    fn two_entrants(&self, words: &[Word<'a>]) -> Misfit<'a> {
        let written = self.span(words);
        Misfit::at(
            written,
            format!("{} is no relation that the categories can show", quoted(written)),
        )
    }

    /// A verb such as `beat`, unless its object is called by its category, as in "followed the vegan diet".
    fn rivalry<'w>(&self, words: &'w [Word<'a>], object: Item) -> Option<&'w Word<'a>> {
        let at = words.iter().position(Word::is_item)?;
        let is_labelled = words.get(at + 1).is_some_and(|it| self.scale(object).is_named_by(it));
        let is_rivalry =
            |it: &&Word<'a>| RIVALRIES.has(&it.root) && !self.reader.names_a_category(it);
        words[..at].iter().find(is_rivalry).filter(|_| {
            !is_labelled || self.scale(object).measure.is_place() && self.scale(object).is_ordered()
        })
    }

    /// The noun of a person whom the subject is not said to be.
    fn other_person<'w>(&self, words: &'w [Word<'a>], object: Item) -> Option<&'w Word<'a>> {
        let is_other = |&at: &usize| {
            let word = &words[at];
            let start = words[..at].iter().rposition(|it| it.is_determiner());
            let start = start.filter(|_| !words[at - 1].is(POSSESSIVE));
            let is_head = is_person_noun(&word.key) || word.is_any(&["who", "one"]);
            let is_own =
                self.scale(object).is_named_by(word) && words[..at].iter().any(Word::is_item);
            let is_counted = self.scale(object).has_digits && singular(&word.key).is_some();
            is_head
                && !is_own
                && !is_counted
                && start.is_some_and(|start| !ends_in_be(&words[..start]))
        };
        (1..words.len()).find(is_other).map(|at| &words[at])
    }

    /// Whether an item's category is named for people.
    pub fn is_person(&self, item: Item) -> bool {
        self.is_of_people(item.category)
    }

    fn is_of_people(&self, category: usize) -> bool {
        let name = self.reader.names.categories[category].name.to_lowercase();
        let has_names = ["name", "names", "first name", "first names"].contains(&name.as_str());
        (has_names || is_person_noun(&name)) && !self.reader.scales[category].is_ordered()
    }

    /// Whether an item is of the only category of people, so that every person in a clue is one of those.
    fn is_cast(&self, item: Item) -> bool {
        (0..self.reader.scales.len()).all(|it| self.is_of_people(it) == (it == item.category))
    }

    /// That `item` goes with just one of `choices`.
    pub fn one_of(
        &self,
        item: Item,
        choices: &[Item],
        has_either: bool,
        words: &[Word<'a>],
    ) -> Read<'a, Vec<Statement>> {
        let category = choices.iter().map(|it| it.category).all_equal_value().ok();
        match (choices, category) {
            (&[a, b], _) => {
                let either = Statement::new(Claim::Either(item, a, b), 0);
                if has_either || category.is_some() {
                    return Ok(vec![either]);
                }
                let or_both =
                    Claim::If(vec![same(item, a).denied_if(true)], Box::new(same(item, b)));
                Err(Misfit::doubt(
                    self.span(words),
                    vec![vec![either], vec![Statement::new(or_both, 0)]],
                ))
            }
            (_, Some(category)) if choices.len() < self.reader.names.size() => {
                let others = self
                    .reader
                    .names
                    .items()
                    .filter(|it| it.category == category && !choices.contains(it));
                Ok(others.map(|it| same(item, it).denied_if(true)).collect())
            }
            _ => Err(self.misfit(words)),
        }
    }
}
