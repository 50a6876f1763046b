//! A clause: a subject, and one predicate or several.

use itertools::Itertools;

use super::super::clue::{Claim, Statement};
use super::predicate::Context;
use super::relation::{is_neighbour, is_relation_word};
use super::sentence::position;
use super::subject::{Joint, Subject};
use super::vocabulary::PRONOUNS;
use super::words::{POSSESSIVE, Word};
use super::{Misfit, Parser, Read};
use crate::wording::quoted;

pub(super) fn is_coordinator(word: &Word<'_>) -> bool {
    word.is_any(&[",", "and", "but", "while", "whereas", "yet", "though", "although"])
}

fn is_possessive_pronoun(word: &Word<'_>) -> bool {
    word.is_any(&["his", "her", "its", "their"])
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
    /// Refuses a pronoun if what has been said names anyone but its subject.
    pub fn check_pronoun(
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

    /// What a subject and its predicates say, and the clauses that follow.
    pub fn clause<'w>(&self, words: &'w [Word<'a>]) -> Read<'a, (Vec<Statement>, &'w [Word<'a>])> {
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
                    }
                    if has_pronoun {
                        self.check_pronoun(first, &subject, &statements)?;
                    }
                    previous = predicate;
                    rest = if PRONOUNS.has(&first.key) { tail } else { after };
                }
                _ => return Ok((statements, after)),
            }
        }
    }

    pub fn unclear_end(&self, joint: &[Word<'a>]) -> Misfit<'a> {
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
