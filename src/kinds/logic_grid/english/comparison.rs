//! Orders and differences, in the category that the words point to.

use num_rational::BigRational;

use super::super::clue::{Claim, Statement};
use super::super::names::Item;
use super::choice::{Gap, Question};
use super::degree::Sense;
use super::nearness::ALONG;
use super::predicate::Context;
use super::relation::{Pivot, Reach, Relation};
use super::scale::{Measure, Scale};
use super::words::Word;
use super::{Misfit, Parser, Read};
use crate::wording::quoted;

impl<'a> Parser<'_, 'a> {
    pub fn question<'w>(
        &self,
        context: &Context<'w, 'a>,
        relation: &Relation<'w, 'a>,
    ) -> Question<'w, 'a> {
        let degree = if let Pivot::Compared(degree) = relation.pivot { degree } else { ALONG };
        let own = self.scale(context.item);
        let is_elided =
            !context.previous.is_empty() && !relation.verb.iter().any(Word::may_be_verb);
        let words = match Relation::find(context.previous).filter(|_| is_elided) {
            Some(previous) => previous.verb,
            None => relation.verb,
        };
        // The words just after the subject's mention may still be part of it, as in "30 wins".
        let is_own = |it: &&Word<'a>| own.is_ordered() && own.is_meant_by(it);
        let label = words
            .iter()
            .take_while(|it| {
                is_own(it) && (it.unit().is_some() || own.is_named_by(it) || !it.may_be_verb())
            })
            .count();
        let words = &words[label..];
        let verb = words
            .iter()
            .position(Word::is_auxiliary)
            .or_else(|| words.iter().position(Word::may_be_verb));
        let (nouns, verb) = words.split_at(verb.unwrap_or(0));
        let took_place = |at: usize| at > 0 && verb[at].is("place") && verb[at - 1].root == "take";
        let opening =
            context.opening.iter().rev().skip_while(|it| is_own(it) || it.is_preposition());
        Question {
            amount: relation.amount.clone(),
            verbs: (0..verb.len())
                .filter(|&at| verb[at].is_open() && !took_place(at))
                .map(|at| &verb[at])
                .collect(),
            nouns: relation
                .nouns
                .iter()
                .take_while(|it| it.is_open() || it.is_any(&["in", "of"]))
                .filter(|it| it.is_open())
                .collect(),
            subject: nouns
                .iter()
                .chain(opening.filter(|_| !own.is_ordered()))
                .filter(|it| it.is_open() && !is_own(it))
                .collect(),
            ..Question::new(degree, self.span(relation.words))
        }
    }

    /// An object without what only repeats the verb or names the category: "than Bo did", "than Bo in age".
    pub fn without_echo<'w>(
        &self,
        object: &'w [Word<'a>],
        question: &mut Question<'w, 'a>,
    ) -> &'w [Word<'a>] {
        match object {
            [rest @ .., by, name]
                if by.is_any(&["by", "in"])
                    && self
                        .reader
                        .scales
                        .iter()
                        .any(|it| it.is_ordered() && it.is_meant_by(name)) =>
            {
                question.verbs.push(name);
                rest
            }
            [rest @ .., last] if last.is_auxiliary() => rest,
            [rest @ .., last] if question.verbs.first().is_some_and(|it| it.root == last.root) => {
                self.without_echo(rest, question)
            }
            _ => object,
        }
    }

    pub fn compared(
        &self,
        a: Item,
        b: Item,
        relation: &Relation<'_, 'a>,
        question: &Question<'_, 'a>,
        is_denied: bool,
    ) -> Read<'a, Statement> {
        let words = relation.words;
        self.choose(question, |choice| {
            let scale = &self.reader.scales[choice.category];
            let (lower, higher) = if choice.is_greater { (b, a) } else { (a, b) };
            let in_order = || match scale.rises() {
                Some(true) => Ok((lower, higher)),
                Some(false) => Ok((higher, lower)),
                None => Err(self.no_order(&choice, words)),
            };
            let places =
                |gap| in_order().map(|(first, last)| Claim::PlacesBefore(first, last, gap));
            let anywhere = || match amounts(scale) {
                Some(numbers) => Ok(Claim::Exceeds { a: higher, b: lower, numbers }),
                None => in_order().map(|(first, last)| Claim::Before(first, last)),
            };
            // In a race, "behind" is any way behind. In a row it is often just behind.
            let is_row = matches!(
                scale.measure,
                Measure::Floor | Measure::Row | Measure::Listed | Measure::Count
            );
            let is_spatial = question.degree.sense == Sense::Right || is_row;
            let is_the_one = self.ends_in_one_place(relation.verb);
            let statement = |claim| Statement::new(claim, choice.category);

            let claim = match (&choice.gap, relation.reach) {
                (Some(Gap::Places(gap)), _) => places(*gap)?,
                (Some(Gap::Values { amount, numbers, span }), _) => {
                    if !numbers.iter().any(|it| numbers.contains(&(it + amount))) {
                        let name = quoted(&self.reader.names.categories[choice.category].name);
                        let message = format!("no two items of {name} differ by this much");
                        return Err(Misfit::at(self.span(words), message));
                    }
                    let is_more = choice.is_greater != scale.counts_back;
                    let amount = if is_more { amount.clone() } else { -amount };
                    Claim::More { a, b, amount, numbers: numbers.clone(), span: *span }
                }
                (None, Reach::Directly) => places(1)?,
                (None, reach) if reach == Reach::Unsaid && is_spatial || is_the_one => {
                    let readings = [places(1)?, anywhere()?]
                        .map(|it| vec![statement(it).denied_if(is_denied)]);
                    return Err(Misfit::doubt(self.span(words), readings.into()));
                }
                (None, _) => anywhere()?,
            };
            Ok(statement(claim).denied_if(is_denied))
        })
    }

    /// As in "is *the one* after" and "left *the morning* before".
    fn ends_in_one_place(&self, verb: &[Word<'a>]) -> bool {
        let [.., the, noun] = verb else { return false };
        let is_time = noun.is_any(&["morning", "afternoon", "evening", "weekend"]);
        the.is("the") && (noun.is("one") || is_time || self.reader.is_step(noun))
    }
}

/// A category's values, if a comparison goes by those and not by the order of its list.
fn amounts(scale: &Scale) -> Option<Vec<BigRational>> {
    let has_numbers = scale.has_digits || scale.timeline.is_some();
    let is_sequence =
        scale.measure.is_place() || matches!(scale.measure, Measure::Date | Measure::TimeOfDay);
    let goes_by_list = is_sequence && scale.rises().is_some();
    if !has_numbers || scale.counts_back || goes_by_list {
        return None;
    }
    scale.values.clone()
}
