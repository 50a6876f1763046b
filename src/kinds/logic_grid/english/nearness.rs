//! Neighbours, ends, distances, and being between two others.

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::super::clue::{Claim, Statement};
use super::super::names::Item;
use super::choice::{Choice, Question};
use super::degree::{Degree, Sense};
use super::predicate::Context;
use super::predicate::affirmed;
use super::relation::{Amount, Reach, Relation, starts_with};
use super::vocabulary::{FORMS_OF_BE, POSTURES};
use super::words::{Sort, Word};
use super::{Misfit, Parser, Read};
use crate::wording::quoted;

/// What a row's order is asked for by, when no side is meant.
pub(super) const ALONG: Degree = Degree::new(Sense::Right, true);

impl<'a> Parser<'_, 'a> {
    pub fn at_end(
        &self,
        context: &Context<'_, 'a>,
        words: &[Word<'a>],
    ) -> Read<'a, Option<Statement>> {
        const ENDS: [&str; 7] = [
            "one end or the other",
            "one of the ends",
            "one of the end",
            "an end",
            "one end",
            "either end",
            "the end",
        ];
        let end = |at| ENDS.iter().find_map(|keys| Some((at, starts_with(&words[at..], keys)?)));
        let both = |at| Some((at, starts_with(&words[at..], "the ends")?));
        let Some((at, length)) = (0..words.len()).find_map(|at| end(at).or_else(|| both(at)))
        else {
            return Ok(None);
        };
        let (verb, rest) = words.split_at(at);
        let (end, nouns) = rest.split_at(length);
        self.check_no_item(verb)?;
        self.check_no_item(nouns)?;
        let question =
            Question { verbs: nouns.iter().collect(), ..Question::new(ALONG, self.span(end)) };
        let statement = self.choose(&question, |choice| {
            self.check_has_order(&choice, end)?;
            Ok(Statement::new(Claim::AtEnd(context.item), choice.category))
        })?;
        // "The end" may be just the last one. "The end seats" are both.
        if starts_with(end, "the end").is_some() && !nouns.first().is_some_and(Word::ends_in_s) {
            let last = Item { category: statement.by, index: self.reader.names.size() - 1 };
            let is_last = Statement::same(context.item, last);
            return Err(Misfit::doubt(self.span(end), vec![vec![statement], vec![is_last]]));
        }
        Ok(Some(statement))
    }

    pub fn beside(&self, a: Item, b: Item, words: &[Word<'a>]) -> Read<'a, Statement> {
        self.apart(a, b, Question::new(ALONG, self.span(words)), words)
    }

    /// That two items are the question's amount apart, or else next to each other.
    pub fn apart(
        &self,
        a: Item,
        b: Item,
        question: Question<'_, 'a>,
        words: &[Word<'a>],
    ) -> Read<'a, Statement> {
        let has_unit = question.amount.as_ref().is_some_and(|it| {
            it.unit.iter().any(|it| it.unit().is_some() || self.reader.names_a_category(it))
        });
        let degree = if has_unit { Degree::new(Sense::Any, true) } else { ALONG };
        self.choose(&Question { degree, ..question }, |choice| {
            self.check_has_order(&choice, words)?;
            let places = match &choice.gap {
                Some(gap) => gap.places().ok_or_else(|| self.misfit(words))?,
                None => 1,
            };
            Ok(Statement::new(Claim::PlacesApart(a, b, places), choice.category))
        })
    }

    /// What two items are to each other, if the words say that they are neighbours, apart or the same.
    pub fn mutual(&self, a: Item, b: Item, words: &[Word<'a>]) -> Read<'a, Option<Statement>> {
        const ENDINGS: [&str; 12] = [
            "next door to each other",
            "next to each other",
            "next to one another",
            "beside each other",
            "adjacent to each other",
            "side by side",
            "next door neighbours",
            "next door neighbors",
            "neighbours",
            "neighbors",
            "adjacent",
            "neighbouring",
        ];
        let (words, is_denied) = affirmed(words);
        let ending =
            |at| ENDINGS.iter().find_map(|keys| Some((at, at + starts_with(&words[at..], keys)?)));
        let statement = if words.iter().any(Word::is_item) {
            return Ok(None);
        } else if let Some((start, end)) = (0..words.len()).find_map(ending) {
            let verb = words[..start].iter().filter(|it| !it.is("right")).cloned().collect_vec();
            self.check_idle(&verb)?;
            self.check_idle(&words[end..])?;
            let question = Question {
                verbs: words[end..].iter().collect(),
                ..Question::new(ALONG, self.span(&words[start..end]))
            };
            self.apart(a, b, question, &words)?
        } else if let [rest @ .., last] = &words[..]
            && last.is("apart")
            && let Some(at) = rest.iter().position(Word::is_amount)
            && let Sort::Amount(size) = &rest[at].sort
        {
            self.check_idle(&rest[..at])?;
            let amount = Some(Amount { size: size.clone(), unit: &rest[at + 1..] });
            self.apart(a, b, Question { amount, ..Question::new(ALONG, last.written) }, &words)?
        } else if let Some(at) = words.windows(2).position(|it| it[0].is("the") && it[1].is("same"))
        {
            // Each item goes with just one of every category, so to share any is to be one.
            let is_entrant = words[..at].last().is_some_and(|it| FORMS_OF_BE.has(&it.key));
            let nouns = &words[at + 2..];
            self.check_idle(&words[..at])?;
            let is_sound = match nouns {
                [] => is_entrant,
                [noun] => self.reader.names_a_category(noun) || is_entrant && noun.is("person"),
                _ => false,
            };
            if !is_sound {
                return Err(self.misfit(&words));
            }
            Statement::same(a, b)
        } else {
            return Ok(None);
        };
        Ok(Some(statement.denied_if(is_denied)))
    }

    /// What follows "there are" in "there are two houses between A and B".
    pub fn with_places_between(&self, count: &Word<'a>, words: &[Word<'a>]) -> Read<'a, Statement> {
        let Sort::Amount(size) = &count.sort else {
            return Err(self.misfit(words));
        };
        let [unit, between, pair @ ..] = words else {
            return Err(self.misfit(words));
        };
        let places = size
            .to_usize()
            .filter(|_| size.is_integer() && between.is("between") && unit.unit().is_none());
        let places = places.and_then(|it| it.checked_add(1)).ok_or_else(|| self.misfit(words))?;
        let [a, b] = self.two_things(pair)?;
        let question = Question {
            verbs: vec![unit],
            ..Question::new(Degree::new(Sense::Along, true), between.written)
        };
        self.choose(&question, |choice| {
            self.check_has_order(&choice, words)?;
            Ok(Statement::new(Claim::PlacesApart(a, b, places), choice.category))
        })
    }

    pub fn between(
        &self,
        a: Item,
        relation: &Relation<'_, 'a>,
        object: &[Word<'a>],
        question: Question<'_, 'a>,
        is_denied: bool,
    ) -> Read<'a, Vec<Statement>> {
        let [b, c] = self.two_things(object)?;
        // Whoever sits or stands between two others has them as neighbours.
        let is_posture = question.verbs.first().is_some_and(|it| POSTURES.has(&it.root));
        let is_value = [b, c].iter().all(|it| self.scale(*it).is_ordered()) && object.len() == 3;
        if is_value || question.amount.is_some() {
            return Err(self.misfit(relation.object));
        }
        let question = Question { degree: Degree::new(Sense::Along, true), ..question };
        let statement = self.choose(&question, |choice| {
            self.check_has_order(&choice, relation.words)?;
            let [directly, anywhere] =
                [Claim::DirectlyBetween(a, b, c), Claim::SomewhereBetween(a, b, c)]
                    .map(|claim| Statement::new(claim, choice.category).denied_if(is_denied));
            match relation.reach {
                Reach::Directly => Ok(directly),
                Reach::Anywhere => Ok(anywhere),
                Reach::Unsaid if is_posture => Ok(directly),
                Reach::Unsaid => Err(Misfit::doubt(
                    self.span(relation.words),
                    vec![vec![directly], vec![anywhere]],
                )),
            }
        })?;
        Ok(vec![statement])
    }

    fn check_has_order(&self, choice: &Choice, words: &[Word<'a>]) -> Read<'a, ()> {
        match self.reader.scales[choice.category].rises() {
            Some(_) => Ok(()),
            None => Err(self.no_order(choice, words)),
        }
    }

    pub fn no_order(&self, choice: &Choice, words: &[Word<'a>]) -> Misfit<'a> {
        let name = quoted(&self.reader.names.categories[choice.category].name);
        Misfit::at(
            self.span(words),
            format!("this goes by {name}, whose items are not listed in order"),
        )
        .hint("list them from the least to the greatest")
    }
}
