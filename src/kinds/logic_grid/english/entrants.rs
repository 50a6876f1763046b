//! Tells a verb that gives its subject an item from one that relates two entrants.
//!
//! An *entrant* is whatever a row of the answer stands for. "Ann keeps the cat" is about one, and makes
//! Ann the cat's row. "Ann phoned the cat owner" is about two, and must not.

use super::super::names::Item;
use super::predicate::Context;
use super::relation::starts_with;
use super::vocabulary::{CALLINGS, FORMS_OF_BE, PADDING, PEOPLE, RIVALRIES};
use super::words::{POSSESSIVE, Word};
use super::{Misfit, Parser, Read};
use crate::english::singular;
use crate::wording::quoted;

pub(super) fn is_person_noun(word: &str) -> bool {
    PEOPLE.has(singular(word).as_deref().unwrap_or(word))
}

/// Whether the words before a noun phrase end in `is`, so that the phrase is the subject over again.
fn ends_in_be(words: &[Word<'_>]) -> bool {
    let verb = words.iter().rev().find(|it| !PADDING.has(&it.key));
    verb.is_none_or(|it| FORMS_OF_BE.has(&it.key) || it.is_any(&["named", "called", "as"]))
}

/// A predicate that has one mention.
struct Link<'w, 'a> {
    words: &'w [Word<'a>],
    object: Item,
    /// The words before the mention, and those after it.
    before: &'w [Word<'a>],
    after: &'w [Word<'a>],
}

impl<'w, 'a> Link<'w, 'a> {
    fn new(words: &'w [Word<'a>], object: Item) -> Self {
        let at = words.iter().position(Word::is_item).unwrap_or(0);
        Self { words, object, before: &words[..at], after: &words[at + 1..] }
    }

    /// The verb, with any nouns of the subject before it, and then the object's words before the mention.
    fn parts(&self) -> (&'w [Word<'a>], &'w [Word<'a>]) {
        self.before
            .split_at(self.before.iter().position(Word::is_determiner).unwrap_or(self.before.len()))
    }

    fn is_identity(&self) -> bool {
        let (verb, _) = self.parts();
        // A title is the object's, as in "is Mrs. Ingram's cake".
        let titles = verb.iter().rev().take_while(|it| it.is_open() && it.is_capitalised()).count();
        self.before.iter().any(|it| FORMS_OF_BE.has(&it.key))
            && ends_in_be(&verb[..verb.len() - titles])
    }
}

impl<'a> Parser<'_, 'a> {
    /// The item that a predicate gives its subject, where that is "one" or "the other" of a pair.
    pub fn attribute(&self, pair: [Item; 2], words: &[Word<'a>]) -> Read<'a, Item> {
        let link = Link::new(words, self.only_item(words)?);
        let is_person = pair.iter().any(|&it| self.is_person(it));
        if self.has_rivalry(&link) || is_person && self.has_other_person(&link) {
            return Err(self.two_entrants(words));
        }
        Ok(link.object)
    }

    /// Refuses a predicate that may not give its subject the object.
    pub fn check_link(
        &self,
        context: &Context<'_, 'a>,
        words: &[Word<'a>],
        object: Item,
    ) -> Read<'a, ()> {
        let link = Link::new(words, object);
        // In "is the book Ann is reading", the second `is` is Ann's.
        let has_clause = matches!(link.before, [.., the, noun] if the.is("the") && noun.is_open());
        if link.after.iter().skip(usize::from(has_clause)).any(|it| FORMS_OF_BE.has(&it.key)) {
            return Err(self.misfit(words));
        }
        let mut others = words.iter().skip_while(|it| self.scale(context.item).is_named_by(it));
        let is_opposed = others.any(|it| self.scale(object).is_opposed_by(it));
        if is_opposed || self.has_rivalry(&link) || self.has_two_entrants(context, &link) {
            return Err(self.two_entrants(words));
        }
        match self.unknown_object(&link) {
            Some(noun) => Err(Misfit::at(
                noun.written,
                format!("{} is not an item of this puzzle", quoted(noun.written)),
            )),
            None => Ok(()),
        }
    }

    /// Refuses a person who belongs to another, as in "Ann's dentist", unless a category has such.
    pub fn check_owners(&self, words: &[Word<'a>]) -> Read<'a, ()> {
        for window in words.windows(3) {
            let [owner, own, noun] = window else { continue };
            let is_owned = own.is(POSSESSIVE)
                && owner.item().is_some_and(|it| self.is_cast(it) || self.is_calling(it.category));
            let is_child = noun.is_any(&["child", "kid", "boy", "girl"]);
            if is_owned
                && is_person_noun(&noun.key)
                && !is_child
                && !self.reader.names_a_category(noun)
            {
                let message =
                    format!("{} is someone whom the categories do not list", quoted(noun.written));
                return Err(Misfit::at(noun.written, message));
            }
        }
        Ok(())
    }

    fn has_two_entrants(&self, context: &Context<'_, 'a>, link: &Link<'_, 'a>) -> bool {
        let subject = context.item;
        let nouns = link
            .words
            .iter()
            .take_while(|it| it.is(POSSESSIVE) || it.is_open() && !it.may_be_verb());
        let is_owner = link.words[0].is(POSSESSIVE);
        let is_described = context
            .opening
            .iter()
            .chain(nouns.clone())
            .any(|it| it.is("who") || is_person_noun(&it.key));
        let is_person =
            is_described || !is_owner && context.opening.len() <= 1 && self.is_person(subject);
        // "The vet" is someone else, unless a form of `be` comes just before.
        let is_calling = matches!(link.before, [verb @ .., the] if the.is("the") && !ends_in_be(verb))
            && link.after.is_empty()
            && self.is_calling(link.object.category);
        let has_of_the_one =
            link.words.windows(3).any(|it| starts_with(it, "of the one").is_some());
        if has_of_the_one || is_person && (is_calling || self.has_other_person(link)) {
            return true;
        }
        if link.is_identity() {
            return false;
        }
        let (_, opening) = link.parts();
        let is_name = opening.is_empty() && link.after.first().is_none_or(|it| !it.is(POSSESSIVE));
        // "The red boat rammed the Danish boat", and "the Heron sank the ship from Cork".
        let has_same_noun = nouns
            .last()
            .zip(link.after.first())
            .is_some_and(|(a, b)| a.is_open() && a.root == b.root);
        let is_of_subject = |it: &Word<'a>| {
            self.scale(subject).is_named_by(it) && !self.scale(link.object).is_named_by(it)
        };
        let has_subjects_noun = !self.scale(subject).is_ordered()
            && (opening.get(1).is_some_and(is_of_subject)
                || matches!(link.after, [own, noun] if own.is(POSSESSIVE) && is_of_subject(noun)));
        link.object.category == subject.category && context.previous.is_empty()
            || has_same_noun
            || has_subjects_noun
            || is_person && is_name && self.is_cast(link.object)
    }

    fn two_entrants(&self, words: &[Word<'a>]) -> Misfit<'a> {
        let written = self.span(words);
        Misfit::at(
            written,
            format!("{} is no relation that the categories can show", quoted(written)),
        )
    }

    /// A verb such as `beat`, unless its object is called by its category, as in "followed the vegan diet".
    fn has_rivalry(&self, link: &Link<'_, 'a>) -> bool {
        let scale = self.scale(link.object);
        let is_labelled =
            link.after.first().is_some_and(|it| scale.is_named_by(it)) && !scale.is_ordered();
        let is_rivalry =
            |it: &Word<'a>| RIVALRIES.has(&it.root) && !self.reader.names_a_category(it);
        !is_labelled && link.before.iter().any(is_rivalry)
    }

    /// Whether it has the noun of a person whom the subject is not said to be.
    fn has_other_person(&self, link: &Link<'_, 'a>) -> bool {
        let words = link.words;
        let scale = self.scale(link.object);
        (1..words.len()).any(|at| {
            let word = &words[at];
            let is_head = is_person_noun(&word.key) || word.is_any(&["who", "one"]);
            let is_own = scale.is_named_by(word) && at > link.before.len();
            let is_counted = scale.has_digits && singular(&word.key).is_some();
            let start = words[..at].iter().rposition(|it| it.is_determiner());
            let is_object = start.is_some_and(|start| !ends_in_be(&words[..start]))
                && !words[at - 1].is(POSSESSIVE);
            is_head && is_object && !is_own && !is_counted
        })
    }

    /// A word that the puzzle has nowhere else, where an item would be: "keeps a *parrot* in the red house".
    fn unknown_object<'w>(&self, link: &Link<'w, 'a>) -> Option<&'w Word<'a>> {
        let (_, opening) = link.parts();
        let [_, noun, rest @ ..] = opening else { return None };
        let next = rest.iter().find(|it| !self.reader.names_a_category(it))?;
        let is_place = self.scale(link.object).measure.is_place();
        let is_unknown =
            noun.is_open() && !is_person_noun(&noun.key) && !self.reader.is_familiar(noun);
        (is_place
            && is_unknown
            && !link.is_identity()
            && next.is_any(&["in", "with", "at"])
            && rest.iter().any(|it| it.is_determiner() || self.reader.names_a_category(it)))
        .then_some(noun)
    }

    /// Whether an item is a person, or stands for one.
    pub fn is_person(&self, item: Item) -> bool {
        self.is_of_people(item.category) || self.is_calling(item.category)
    }

    fn is_calling(&self, category: usize) -> bool {
        let name = self.reader.names.categories[category].name.to_lowercase();
        CALLINGS.has(&singular(&name).unwrap_or(name))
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
}
