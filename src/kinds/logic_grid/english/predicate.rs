//! What a predicate says of one item, and whether it denies that.

use super::super::clue::Statement;
use super::super::names::Item;
use super::choice::Question;
use super::relation::{Pivot, Relation, is_neighbour, is_relation_word};
use super::subject::{Joint, list};
use super::vocabulary::FORMS_OF_BE;
use super::words::{POSSESSIVE, Word};
use super::{Misfit, Parser, Read};
use crate::wording::quoted;

/// Whom a predicate is about.
pub(super) struct Context<'w, 'a> {
    pub item: Item,
    /// The subject's words before its mention.
    pub opening: &'w [Word<'a>],
    /// The predicate before this one, whose verb may be understood.
    pub previous: &'w [Word<'a>],
}

impl<'w, 'a> Context<'w, 'a> {
    pub fn of(item: Item, opening: &'w [Word<'a>]) -> Self {
        Self { item, opening, previous: &[] }
    }
}

/// The words without a `not` that comes before any mention, and whether there was one.
pub(super) fn affirmed<'a>(words: &[Word<'a>]) -> (Vec<Word<'a>>, bool) {
    let mut words = words.to_vec();
    // An estimate of a measure is as good as the measure: "is believed to be 20 years older".
    let is_estimate = |it: &[Word<'a>]| {
        it[0].is_any(&["believed", "thought"])
            && it[1].is("to")
            && it[2].is("be")
            && (it[3].is_amount() || it[3].is("somewhat") || is_relation_word(&it[3]))
    };
    if let Some(at) = words.windows(4).position(is_estimate) {
        words.drain(at..at + 3);
    }
    let head = words.iter().take_while(|it| !it.is_item() && !is_relation_word(it)).count();
    // After a relation, it is the object's: "next to the one who is not the vet".
    let verb = Relation::find(&words).map_or(head, |it| it.verb.len().min(head));
    let is_denial = |&at: &usize| {
        let is_no = words[at].is("no")
            && at + 1 == head
            && words.get(head).is_some_and(|it| !it.is("longer"));
        let is_optional = at > 0 && words[at - 1].is("need");
        is_no || words[at].is_any(&["not", "never"]) && !is_optional
    };
    // "Not only" and "not the only one" deny nothing of the subject.
    let is_qualified = words.iter().any(|it| it.is_any(&["only", "always"]));
    let denial = if is_qualified { None } else { (0..verb).find(is_denial) };
    if let Some(at) = denial {
        words.remove(at);
    }
    (words, denial.is_some())
}

impl<'a> Parser<'_, 'a> {
    pub fn predicate(
        &self,
        context: &Context<'_, 'a>,
        words: &[Word<'a>],
    ) -> Read<'a, Vec<Statement>> {
        let (words, is_denied) = affirmed(words);
        let deny = |statement: Statement| vec![statement.denied_if(is_denied)];
        if let Some(relation) = Relation::find(&words) {
            return self.related(context, &relation, is_denied);
        }
        if let Some(statement) = self.at_end(context, &words)? {
            return Ok(deny(statement));
        }
        if let [phrase @ .., own, noun] = &words[..]
            && own.is(POSSESSIVE)
            && is_neighbour(noun)
            && let Some(verb) = phrase.iter().position(|it| FORMS_OF_BE.has(&it.key))
        {
            self.check_no_item(&phrase[..verb])?;
            let other = self.thing(&phrase[verb + 1..])?;
            return self.beside(context.item, other, &words).map(deny);
        }
        // "Next to the vet but not Bo" does not say that the subject is not Bo.
        let has_verb = words
            .iter()
            .take_while(|it| !it.is_item())
            .any(|it| it.may_be_verb() || it.is_preposition());
        if !has_verb && Relation::find(context.previous).is_some() {
            return Err(self.misfit(&words));
        }
        self.link(context, &words, is_denied)
    }

    fn related(
        &self,
        context: &Context<'_, 'a>,
        relation: &Relation<'_, 'a>,
        is_denied: bool,
    ) -> Read<'a, Vec<Statement>> {
        let subject = context.item;
        // "Only Bo finished before Ann" says something of all the others too.
        let only = context.opening.iter().chain(relation.verb).find(|it| it.is("only"));
        if let Some(only) = only
            && relation.amount.is_none()
        {
            let message = format!("{} is not understood here", quoted(only.written));
            return Err(Misfit::at(only.written, message));
        }
        self.check_no_item(relation.verb)?;
        self.check_no_item(relation.nouns)?;
        if let Some(amount) = &relation.amount {
            self.check_no_item(amount.unit)?;
        }
        let mut question = self.question(context, relation);
        let object = self.without_echo(relation.object, &mut question);
        if let Pivot::Between = relation.pivot {
            return self.between(subject, relation, object, question, is_denied);
        }
        let marker = object.first().filter(|it| it.is_any(&["both", "either", "neither"]));
        let object = if marker.is_some() { &object[1..] } else { object };
        let (phrases, joint) = list(object).ok_or_else(|| self.misfit(object))?;
        let is_denied = match (marker.map(|it| it.key.as_str()), joint, is_denied) {
            (None, Joint::None, _)
            | (None | Some("both"), Joint::And, false)
            | (None | Some("either"), Joint::Or, true) => is_denied,
            (Some("neither"), Joint::Nor, false) => true,
            _ => return Err(self.misfit(object)),
        };
        if phrases.is_empty() {
            return Err(self.no_item(&[]));
        }
        let mut statements = vec![];
        for phrase in phrases {
            let other = self.thing(phrase)?;
            // In "paid more than $5", the object says what is compared.
            let is_value = self.scale(other).is_ordered()
                && phrase[0].is_item()
                && phrase.iter().all(|it| it.is_item() || self.scale(other).is_meant_by(it));
            let question =
                Question { category: is_value.then_some(other.category), ..question.clone() };
            let statement = match relation.pivot {
                Pivot::Compared(_) => {
                    self.compared(subject, other, relation, &question, is_denied)?
                }
                _ => self.apart(subject, other, question, relation.words)?.denied_if(is_denied),
            };
            statements.push(statement);
        }
        Ok(statements)
    }
}
