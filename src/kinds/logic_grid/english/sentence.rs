//! Sentences: conditions, clauses in a row, and the forms that have a frame of their own.

use itertools::Itertools;

use super::super::clue::{Claim, Statement};
use super::super::names::Item;
use super::predicate::Context;
use super::relation::{is_neighbour, is_relation_word};
use super::subject::{Joint, Subject, list};
use super::vocabulary::{FORMS_OF_BE, PRONOUNS};
use super::words::{POSSESSIVE, Sort, Word, whole};
use super::{Misfit, Parser, Read};
use crate::wording::quoted;

/// The most conditions of an `if`, as in the plain form.
const MOST_CONDITIONS: usize = 20;

fn is_coordinator(word: &Word<'_>) -> bool {
    word.is_any(&[",", "and", "but", "while", "whereas", "yet", "though", "although"])
}

fn is_possessive_pronoun(word: &Word<'_>) -> bool {
    word.is_any(&["his", "her", "its", "their"])
}

fn without_commas<'w, 'a>(words: &'w [Word<'a>]) -> &'w [Word<'a>] {
    let start = words.iter().take_while(|it| it.is(",")).count();
    let end = words.len() - words[start..].iter().rev().take_while(|it| it.is(",")).count();
    &words[start..end]
}

fn position(words: &[Word<'_>], key: &str) -> Option<usize> {
    words.iter().position(|it| it.is(key))
}

/// What the words after a comma or a conjunction are.
#[derive(PartialEq)]
enum Sequel {
    /// More objects: "next to Bo *and the Dane*".
    Object,
    /// More about the same subject: "keeps the cat *and lives in house 3*".
    Predicate,
    Clause,
}

impl Sequel {
    /// `words` run up to the next comma or conjunction.
    fn of(words: &[Word<'_>]) -> Self {
        let Some(first) = words.first() else { return Self::Object };
        let mention = words.iter().position(Word::is_item).unwrap_or(words.len());
        let (opening, rest) = words.split_at(mention);
        let says_more = |it: &Word<'_>| it.is_item() || it.is_any(&["end", "ends"]);
        let gap = rest.iter().skip(1).take_while(|it| !says_more(it)).collect_vec();
        let is_clause = gap.len() + 1 < rest.len()
            && gap.iter().any(|it| it.may_be_verb())
            && !gap.iter().any(|it| it.is_any(&["or", "nor"]));
        let is_phrase = first.is_determiner() || first.is_item() || first.is_capitalised();
        let is_relation = |it: &Word<'_>| {
            is_relation_word(it)
                || it.is_amount()
                || it.is_any(&["next", "beside", "left", "right"])
        };
        if PRONOUNS.has(&first.key)
            || is_possessive_pronoun(first) && opening.iter().any(Word::may_be_verb)
            || first.is_auxiliary()
            || first.is_any(&["not", "never", "also"])
        {
            Self::Predicate
        } else if first.is_any(&["of", "neither", "either", "both"]) || is_phrase && is_clause {
            Self::Clause
        } else if first.is_any(&["or", "nor"]) || is_phrase {
            Self::Object
        } else if first.may_be_verb() || opening.iter().any(is_relation) {
            Self::Predicate
        } else if is_clause {
            Self::Clause
        } else {
            Self::Object
        }
    }
}

impl<'a> Parser<'_, 'a> {
    pub fn sentence(&self, words: &[Word<'a>]) -> Read<'a, Vec<Statement>> {
        let (words, mut statements) = self.without_asides(words)?;
        let words = without_commas(&words);
        statements.extend(match position(words, "if") {
            Some(at) => self.conditional(words, at)?,
            None => self.clauses(words)?,
        });
        Ok(statements)
    }

    /// The words without asides such as ", who keeps the cat,", and what those say.
    fn without_asides(&self, words: &[Word<'a>]) -> Read<'a, (Vec<Word<'a>>, Vec<Statement>)> {
        let mut kept: Vec<Word<'a>> = vec![];
        let mut statements = vec![];
        let mut rest = words;
        while let [word, after @ ..] = rest {
            rest = after;
            if !word.is(",")
                || !after.first().is_some_and(|it| it.is_any(&["who", "which", "whose"]))
            {
                kept.push(word.clone());
                continue;
            }
            let end = position(after, ",").unwrap_or(after.len());
            let item = kept.iter().rev().find_map(Word::item).ok_or_else(|| self.no_item(&kept))?;
            statements.extend(self.predicate(&Context::of(item, &[]), &after[1..end])?);
            rest = after.get(end + 1..).unwrap_or_default();
        }
        Ok((kept, statements))
    }

    /// `at` is where `if` stands.
    fn conditional(&self, words: &[Word<'a>], at: usize) -> Read<'a, Vec<Statement>> {
        let (condition, outcome) = if at == 0 {
            let only_comma = || words.iter().positions(|it| it.is(",")).exactly_one().ok();
            let end = position(words, "then").or_else(only_comma).ok_or_else(|| {
                Misfit::at(words[0].written, "this `if` has no `then`")
                    .hint("put `then` before what follows from the condition")
            })?;
            if let Some(but) = position(&words[end..], "but") {
                return Err(self.unclear_end(&words[end + but..=end + but]));
            }
            (&words[1..end], &words[end + 1..])
        } else if words[at - 1].is_any(&["only", "even", "as"])
            || words[..at].iter().any(|it| it.is_any(&["and", "but"]))
        {
            return Err(self.misfit(words));
        } else {
            (&words[at + 1..], &words[..at])
        };
        let condition = without_commas(condition);
        let conditions = self.clauses(condition)?;
        if conditions.len() > MOST_CONDITIONS {
            return Err(self.misfit(condition));
        }
        let outcome = without_commas(outcome);
        let outcomes = match outcome.split_first() {
            Some((first, rest)) if PRONOUNS.has(&first.key) && at == 0 => {
                let (subject, _) = self.subject(condition)?;
                let context = Context::of(subject.items[0], subject.opening);
                self.check_pronoun(first, &subject, &conditions)?;
                self.predicate(&context, rest)?
            }
            _ => self.clauses(outcome)?,
        };
        let conditional = |then| Statement::new(Claim::If(conditions.clone(), Box::new(then)), 0);
        Ok(outcomes.into_iter().map(conditional).collect())
    }

    /// Refuses a pronoun if what has been said names anyone but its subject.
    fn check_pronoun(
        &self,
        pronoun: &Word<'a>,
        subject: &Subject<'_, 'a>,
        said: &[Statement],
    ) -> Read<'a, ()> {
        let is_of_subject = |statement: &Statement| match statement.claim {
            Claim::Same(a, b) if statement.negated => a == subject.items[0] && !self.is_person(b),
            Claim::Same(a, _) | Claim::Either(a, ..) | Claim::AtEnd(a) => a == subject.items[0],
            _ => false,
        };
        if subject.joint == Joint::None && said.iter().all(is_of_subject) {
            return Ok(());
        }
        let message =
            format!("{} could mean more than one of those named", quoted(pronoun.written));
        Err(Misfit::at(pronoun.written, message).hint("put the name in its place"))
    }

    fn clauses(&self, mut words: &[Word<'a>]) -> Read<'a, Vec<Statement>> {
        let mut statements = vec![];
        loop {
            if let Some(statement) = self.framed(words)? {
                statements.push(statement);
                return Ok(statements);
            }
            let (said, rest) = self.clause(words)?;
            statements.extend(said);
            if rest.is_empty() {
                return Ok(statements);
            }
            words = rest;
        }
    }

    /// What a subject and its predicates say, and the clauses that follow.
    fn clause<'w>(&self, words: &'w [Word<'a>]) -> Read<'a, (Vec<Statement>, &'w [Word<'a>])> {
        let (subject, mut rest) = self.subject(words)?;
        if let Some(statement) = self.of_all_together(&subject, rest)? {
            return Ok((statement, &[]));
        }
        let mut statements = subject.granted.clone();
        let mut previous: &[Word<'a>] = &[];
        loop {
            let (predicate, sequel, after) = first_predicate(rest);
            statements.extend(self.of_each(&subject, previous, predicate)?);
            let joint = &rest[predicate.len()..rest.len() - after.len()];
            let has_objects = predicate.iter().filter(|it| is_coordinator(it)).count()
                > usize::from(position(predicate, "between").is_some());
            match (sequel, after.split_first()) {
                (Sequel::Clause, _) if has_objects => return Err(self.unclear_end(joint)),
                (Sequel::Predicate, Some((first, tail))) => {
                    let has_pronoun = PRONOUNS.has(&first.key) || is_possessive_pronoun(first);
                    // In "did not bake rye and charge $6", the denial may cover both.
                    let is_covered = position(predicate, "not").is_some()
                        && matches!(joint, [only] if only.is("and"))
                        && !has_pronoun
                        && !first.may_be_verb()
                        && !first.is("not");
                    if is_covered || matches!(subject.joint, Joint::Or | Joint::Nor) {
                        return Err(self.unclear_end(joint));
                    } else if has_pronoun {
                        self.check_pronoun(first, &subject, &statements)?;
                    }
                    previous = predicate;
                    rest = if PRONOUNS.has(&first.key) { tail } else { after };
                }
                _ => return Ok((statements, after)),
            }
        }
    }

    fn unclear_end(&self, joint: &[Word<'a>]) -> Misfit<'a> {
        let written = self.span(joint);
        Misfit::at(written, format!("it is not clear what {} joins", quoted(written)))
            .hint("make a sentence of each statement")
    }

    /// What a predicate says of each item of the subject.
    fn of_each(
        &self,
        subject: &Subject<'_, 'a>,
        previous: &[Word<'a>],
        words: &[Word<'a>],
    ) -> Read<'a, Vec<Statement>> {
        let context = |item| Context { previous, ..Context::of(item, subject.opening) };
        if let [own, between @ .., _] = words
            && own.is(POSSESSIVE)
            && let Some(at) = between.iter().take(3).position(is_neighbour)
        {
            if between[..at].iter().any(|it| !it.is_any(&["next", "door", "immediate"])) {
                return Err(self.misfit(&words[..at + 2]));
            }
            // "Hugo's neighbour keeps horses" puts the horses next to Hugo.
            let owned = self.only_item(&words[at + 2..])?;
            return match subject.items[..] {
                [item] => Ok(vec![self.beside(item, owned, &words[at + 1..=at + 1])?]),
                _ => Err(self.misfit(words)),
            };
        }
        let is_plural =
            |it: &Word<'a>| subject.joint == Joint::And && it.is_any(&["both", "all", "each"]);
        let is_after_not = |at: usize| position(&words[..at], "not").is_some();
        let kept = (0..words.len()).filter(|&at| !is_plural(&words[at]) || is_after_not(at));
        let words = &kept.map(|at| words[at].clone()).collect_vec();
        let mut said = vec![];
        for &item in &subject.items {
            said.push(self.predicate(&context(item), words)?);
        }
        let is_link = |it: &Statement| matches!(it.claim, Claim::Same(..)) && !it.negated;
        let apart = || {
            let is_news = !subject.items.iter().map(|it| it.category).all_equal();
            is_news.then(|| Statement::new(Claim::Different(subject.items.clone()), 0))
        };
        let is_simple = said
            .iter()
            .all(|it| matches!(&it[..], [only] if !only.negated && only.claim.can_be_denied()));
        let said = said.concat();
        match (subject.joint, &said[0].claim) {
            (Joint::None, _) => Ok(said),
            (Joint::And, _) if said.iter().any(is_link) => Err(self.misfit(words)),
            (Joint::And, Claim::AtEnd(_)) if is_simple => {
                Ok(said.into_iter().chain(apart()).collect())
            }
            (Joint::And, _) => Ok(said),
            (Joint::Or, &Claim::Same(_, object)) if is_simple => {
                self.one_of(object, &subject.items, subject.has_either, words)
            }
            (Joint::Nor, &Claim::Same(_, object)) if is_simple => {
                let items = [&subject.items[..], &[object]].concat();
                Ok(vec![Statement::new(Claim::Different(items), 0)])
            }
            (Joint::Nor, _) if is_simple => {
                Ok(said.into_iter().map(|it| it.denied_if(true)).chain(apart()).collect())
            }
            _ => Err(self.misfit(words)),
        }
    }

    /// What a list's items are to each other: different, neighbours, or matched with a second list.
    fn of_all_together(
        &self,
        subject: &Subject<'_, 'a>,
        words: &[Word<'a>],
    ) -> Read<'a, Option<Vec<Statement>>> {
        let items = &subject.items;
        if subject.joint != Joint::And {
            return Ok(None);
        } else if let Some(at) = position(words, "different") {
            let is_count =
                |it: &&Word<'a>| it.is("all") || it.sort == Sort::Number(whole(items.len()));
            let idle = words.iter().enumerate().filter(|it| it.0 != at && !is_count(&it.1));
            self.check_no_item(&idle.map(|it| it.1.clone()).collect_vec())?;
            return Ok(Some(vec![Statement::new(Claim::Different(items.clone()), 0)]));
        } else if let [a, b] = items[..]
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
        let same = |(&a, &b)| Statement::new(Claim::Same(a, b), 0);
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
            list(words).filter(|it| it.1 == joint).ok_or_else(|| self.misfit(words))?;
        parts.into_iter().map(|part| self.only_item(part)).collect()
    }

    /// A form that starts with words of its own, and not with a subject.
    fn framed(&self, words: &[Word<'a>]) -> Read<'a, Option<Statement>> {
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
                    .filter(|it| it.1 == Joint::And)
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

    pub fn check_no_item(&self, words: &[Word<'a>]) -> Read<'a, ()> {
        self.check_idle(words)?;
        if words.iter().any(Word::is_item) { Err(self.misfit(words)) } else { Ok(()) }
    }
}

/// The first predicate of some words, what follows its comma or conjunction, and the words from there.
fn first_predicate<'w, 'a>(words: &'w [Word<'a>]) -> (&'w [Word<'a>], Sequel, &'w [Word<'a>]) {
    let mut owes_and = false;
    for (at, word) in words.iter().enumerate() {
        owes_and |= word.is("between");
        let is_joint = is_coordinator(word) && !words[..at].last().is_some_and(is_coordinator);
        if !is_joint || word.is("and") && std::mem::take(&mut owes_and) {
            continue;
        }
        let after = &words[at + words[at..].iter().take_while(|it| is_coordinator(it)).count()..];
        let stretch = after.split(is_coordinator).next().unwrap_or(after);
        let sequel = Sequel::of(stretch);
        if sequel != Sequel::Object {
            return (&words[..at], sequel, after);
        }
    }
    (words, Sequel::Object, &[])
}
