//! Sentences: asides, conditions, and clauses in a row.

use itertools::Itertools;

use super::super::clue::{Claim, MOST_CONDITIONS, Statement};
use super::predicate::Context;
use super::vocabulary::PRONOUNS;
use super::words::Word;
use super::{Misfit, Parser, Read};

pub(super) fn without_commas<'w, 'a>(words: &'w [Word<'a>]) -> &'w [Word<'a>] {
    let start = words.iter().take_while(|it| it.is(",")).count();
    let end = words.len() - words[start..].iter().rev().take_while(|it| it.is(",")).count();
    &words[start..end]
}

pub(super) fn position(words: &[Word<'_>], key: &str) -> Option<usize> {
    words.iter().position(|it| it.is(key))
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

    pub fn check_no_item(&self, words: &[Word<'a>]) -> Read<'a, ()> {
        self.check_idle(words)?;
        if words.iter().any(Word::is_item) { Err(self.misfit(words)) } else { Ok(()) }
    }
}
