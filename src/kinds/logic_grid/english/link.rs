//! Predicates that join an item to others: "keeps the cat", "is either the Dane or the cat owner".

use itertools::Itertools;

use super::super::clue::{Claim, Statement};
use super::super::names::Item;
use super::predicate::Context;
use super::subject::{Joint, list};
use super::vocabulary::PRONOUNS;
use super::words::Word;
use super::{Misfit, Parser, Read};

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
            return Ok(objects.into_iter().map(|it| Statement::same(subject, it)).collect());
        }
        let mut objects = vec![];
        for (at, part) in parts.iter().enumerate() {
            let object = self.only_item(part)?;
            // In "nor does the Dane", the Dane is a subject.
            let is_inverted =
                matches!(part, [verb, next, ..] if verb.is_auxiliary() && !PRONOUNS.has(&next.key));
            if at > 0 && is_inverted && joint == Joint::Nor && marker.is_none() {
                return Err(self.misfit(part));
            }
            let verb = parts[0].iter().take_while(|it| !it.is_item() && !it.is_determiner());
            let has_own_verb = at == 0 || part[0].may_be_verb();
            let whole = verb.filter(|_| !has_own_verb).chain(*part).cloned().collect_vec();
            self.check_link(context, &whole, object)?;
            objects.push(object);
        }
        let each = |is_denied| {
            objects
                .iter()
                .map(|&it| Statement::same(subject, it).denied_if(is_denied))
                .collect_vec()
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
                let a = Statement::same(subject, objects[0]);
                let b = Statement::same(subject, objects[1]);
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
                let or_both = Claim::If(
                    vec![Statement::same(item, a).denied_if(true)],
                    Box::new(Statement::same(item, b)),
                );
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
                Ok(others.map(|it| Statement::same(item, it).denied_if(true)).collect())
            }
            _ => Err(self.misfit(words)),
        }
    }
}
