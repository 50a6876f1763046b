//! The forms of clue that are about a list as a whole: "of A and B…", "…are all different".

use itertools::Itertools;

use super::super::clue::{Claim, Statement};
use super::super::names::Item;
use super::clause::is_coordinator;
use super::sentence::position;
use super::sentence::without_commas;
use super::subject::{Joint, Subject, list};
use super::vocabulary::FORMS_OF_BE;
use super::words::{Sort, Word, whole};
use super::{Misfit, Parser, Read};

impl<'a> Parser<'_, 'a> {
    /// What a list's items are to each other: different, neighbours, or matched with a second list.
    pub fn of_all_together(
        &self,
        subject: &Subject<'_, 'a>,
        words: &[Word<'a>],
    ) -> Read<'a, Option<Vec<Statement>>> {
        let items = &subject.items;
        if subject.joint != Joint::And {
            return Ok(None);
        }
        if let Some(at) = position(words, "different") {
            let is_count =
                |it: &&Word<'a>| it.is("all") || it.sort == Sort::Number(whole(items.len()));
            let idle =
                words.iter().enumerate().filter(|(place, word)| *place != at && !is_count(word));
            self.check_no_item(&idle.map(|(_, word)| word.clone()).collect_vec())?;
            return Ok(Some(vec![Statement::new(Claim::Different(items.clone()), 0)]));
        }
        if let [a, b] = items[..]
            && let Some(statement) = self.mutual(a, b, words)?
        {
            return Ok(Some(vec![statement]));
        }
        let (objects, is_in_order) = match words {
            [objects @ .., last] if last.is("respectively") => (objects, true),
            [objects @ .., first, which, order]
                if first.is("in")
                    && which.is_any(&["some", "either", "any"])
                    && order.is("order") =>
            {
                (objects, false)
            }
            _ => return Ok(None),
        };
        let objects = self.objects(without_commas(objects), Joint::And)?;
        let same = |(&a, &b)| Statement::same(a, b);
        match (&items[..], &objects[..]) {
            _ if is_in_order && items.len() == objects.len() => {
                Ok(Some(items.iter().zip(&objects).map(same).collect()))
            }
            (&[a, b], &[c, d]) => Ok(Some(vec![Statement::new(Claim::Pairs([a, b], [c, d]), 0)])),
            _ => Err(self.misfit(words)),
        }
    }

    /// The items of a list whose first part may have a verb.
    fn objects(&self, words: &[Word<'a>], joint: Joint) -> Read<'a, Vec<Item>> {
        let (parts, _) =
            list(words).filter(|&(_, own)| own == joint).ok_or_else(|| self.misfit(words))?;
        parts.into_iter().map(|part| self.only_item(part)).collect()
    }

    /// A form that starts with words of its own, and not with a subject.
    pub fn framed(&self, words: &[Word<'a>]) -> Read<'a, Option<Statement>> {
        match words {
            [first, rest @ ..] if first.is_any(&["of", "between"]) => self.of_two(rest).map(Some),
            [there, _, count, rest @ ..] if there.is("there") && count.is_amount() => {
                self.with_places_between(count, rest).map(Some)
            }
            [the, Word { sort: Sort::Number(count), .. }, rest @ ..]
                if the.is("the") && !words[1].is("one") =>
            {
                let verb = rest.iter().position(|it| FORMS_OF_BE.has(&it.key) || it.is_item());
                let Some(verb) = verb.filter(|&at| !rest[at].is_item()) else { return Ok(None) };
                self.check_no_item(&rest[..verb])?;
                let members = &rest[verb + 1..];
                let (phrases, _) = list(members)
                    .filter(|&(_, joint)| joint == Joint::And)
                    .ok_or_else(|| self.misfit(words))?;
                if whole(phrases.len()) != *count {
                    let message = format!("this list has {} members", phrases.len());
                    return Err(Misfit::at(words[1].written, message));
                }
                let items =
                    phrases.into_iter().map(|it| self.thing(it)).collect::<Read<'a, _>>()?;
                Ok(Some(Statement::new(Claim::Different(items), 0)))
            }
            _ => Ok(None),
        }
    }

    /// What follows `of` in "of A and B, one is C and the other is D".
    fn of_two(&self, words: &[Word<'a>]) -> Read<'a, Statement> {
        let ones = || (1..words.len()).filter(|&at| words[at].is("one"));
        let before_verb = |&at: &usize| {
            !words[at - 1].is_determiner() && words.get(at + 1).is_some_and(Word::may_be_verb)
        };
        let one = ones().find(|&at| words[at - 1].is(",")).or_else(|| ones().find(before_verb));
        let (pair, said) = words.split_at(one.ok_or_else(|| self.misfit(words))?);
        let [a, b] = self.two_things(without_commas(pair))?;
        let said = &said[1..];
        let Some(other) = said.windows(2).position(|it| it[0].is("the") && it[1].is("other"))
        else {
            return Ok(Statement::new(Claim::Either(self.attribute([a, b], said)?, a, b), 0));
        };
        let joint = said[..other].iter().rev().take_while(|it| is_coordinator(it)).count();
        let c = self.attribute([a, b], &said[..other - joint])?;
        let d = self.attribute([a, b], &said[other + 2..])?;
        Ok(Statement::new(Claim::Pairs([a, b], [c, d]), 0))
    }

    pub fn two_things(&self, words: &[Word<'a>]) -> Read<'a, [Item; 2]> {
        match list(words) {
            Some((parts, Joint::And)) if parts.len() == 2 => {
                Ok([self.thing(parts[0])?, self.thing(parts[1])?])
            }
            _ => Err(self.misfit(words)),
        }
    }
}
