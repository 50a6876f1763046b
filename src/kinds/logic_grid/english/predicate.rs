//! What a predicate says of one item: a link, an order, a difference, a neighbour or an end.

use itertools::Itertools;
use num_traits::ToPrimitive;

use super::super::clue::{Claim, Statement};
use super::super::names::Item;
use super::choice::{Choice, Gap, Question};
use super::degree::{Degree, Sense};
use super::relation::{
    Amount, Pivot, Reach, Relation, is_neighbour, is_relation_word, starts_with,
};
use super::scale::Measure;
use super::subject::{Joint, list};
use super::vocabulary::{FORMS_OF_BE, POSTURES};
use super::words::{POSSESSIVE, Sort, Word};
use super::{Misfit, Parser, Read};
use crate::wording::quoted;

/// What a row's order is asked for by, when no side is meant.
const ALONG: Degree = Degree::new(Sense::Right, true);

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
fn affirmed<'a>(words: &[Word<'a>]) -> (Vec<Word<'a>>, bool) {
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
        is_no || words[at].is_any(&["not", "never"])
    };
    // "Not only" and "not the only one" deny nothing of the subject.
    let denial = (0..verb)
        .find(is_denial)
        .filter(|_| !words.iter().any(|it| it.is_any(&["only", "always", "need"])));
    let is_denied = denial.map(|at| words.remove(at)).is_some();
    (words, is_denied)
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
        } else if let Some(statement) = self.at_end(context, &words)? {
            return Ok(deny(statement));
        } else if let [phrase @ .., own, noun] = &words[..]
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

    fn at_end(&self, context: &Context<'_, 'a>, words: &[Word<'a>]) -> Read<'a, Option<Statement>> {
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
            let is_last = Statement::new(Claim::Same(context.item, last), 0);
            return Err(Misfit::doubt(self.span(end), vec![vec![statement], vec![is_last]]));
        }
        Ok(Some(statement))
    }

    pub fn beside(&self, a: Item, b: Item, words: &[Word<'a>]) -> Read<'a, Statement> {
        self.apart(a, b, Question::new(ALONG, self.span(words)), words)
    }

    /// That two items are the question's amount apart, or else next to each other.
    fn apart(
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
            Statement::new(Claim::Same(a, b), 0)
        } else {
            return Ok(None);
        };
        Ok(Some(statement.denied_if(is_denied)))
    }

    /// What follows "there are" in "there are two houses between A and B".
    pub fn with_places_between(&self, count: &Word<'a>, words: &[Word<'a>]) -> Read<'a, Statement> {
        let (Sort::Amount(size), [unit, between, pair @ ..]) = (&count.sort, words) else {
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

    fn related(
        &self,
        context: &Context<'_, 'a>,
        relation: &Relation<'_, 'a>,
        is_denied: bool,
    ) -> Read<'a, Vec<Statement>> {
        let subject = context.item;
        // "Only Bo finished before Ann" says something of all the others too.
        if let Some(only) = context
            .opening
            .iter()
            .chain(relation.verb)
            .find(|it| it.is("only"))
            .filter(|_| relation.amount.is_none())
        {
            return Err(Misfit::at(
                only.written,
                format!("{} is not understood here", quoted(only.written)),
            ));
        }
        self.check_no_item(relation.verb)?;
        self.check_no_item(relation.nouns)?;
        relation.amount.iter().try_for_each(|it| self.check_no_item(it.unit))?;
        let mut question = self.question(context, relation);
        let object = self.without_echo(relation.object, &mut question);
        if let Pivot::Between = relation.pivot {
            return self.between(subject, relation, object, question, is_denied);
        }
        let marker = object.first().filter(|it| it.is_any(&["both", "either", "neither"]));
        let object = &object[usize::from(marker.is_some())..];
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

    fn question<'w>(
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
    fn without_echo<'w>(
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

    fn compared(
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
            let places = |gap| in_order().map(|(first, last)| Claim::PlacesBefore(first, last, gap));
            let anywhere = || match scale.values.clone().filter(|_| scale.has_digits || scale.timeline.is_some()) {
                Some(numbers) if !scale.counts_back && (scale.rises().is_none() || !scale.measure.is_place() && !matches!(scale.measure, Measure::Date | Measure::TimeOfDay)) => {
                    Ok(Claim::Exceeds { a: higher, b: lower, numbers })
                }
                _ => in_order().map(|(first, last)| Claim::Before(first, last)),
            };
            // In a race, "behind" is any way behind. In a row it is often just behind.
            let is_spatial = question.degree.sense == Sense::Right || matches!(scale.measure, Measure::Floor | Measure::Row | Measure::Listed | Measure::Count);
            let is_the_one = matches!(relation.verb, [.., the, noun] if the.is("the") && (noun.is_any(&["one", "morning", "afternoon", "evening", "weekend"]) || self.reader.is_step(noun)));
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
                    let readings = [places(1)?, anywhere()?].map(|it| vec![statement(it).denied_if(is_denied)]);
                    return Err(Misfit::doubt(self.span(words), readings.into()));
                }
                (None, _) => anywhere()?,
            };
            Ok(statement(claim).denied_if(is_denied))
        })
    }

    fn between(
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

    fn no_order(&self, choice: &Choice, words: &[Word<'a>]) -> Misfit<'a> {
        let name = quoted(&self.reader.names.categories[choice.category].name);
        Misfit::at(
            self.span(words),
            format!("this goes by {name}, whose items are not listed in order"),
        )
        .hint("list them from the least to the greatest")
    }
}
