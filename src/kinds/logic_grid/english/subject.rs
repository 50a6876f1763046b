//! A clause's subject: one phrase, or a list of them.

use super::super::clue::Statement;
use super::super::names::Item;
use super::relation::is_relation_word;
use super::vocabulary::RELATIVES;
use super::words::{POSSESSIVE, Word};
use super::{Parser, Read};

/// What joins the items of a list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Joint {
    /// There is just one.
    None,
    And,
    Or,
    Nor,
}

impl Joint {
    pub fn of(word: &Word<'_>) -> Option<Self> {
        match word.key.as_str() {
            "and" => Some(Self::And),
            "or" => Some(Self::Or),
            "nor" => Some(Self::Nor),
            _ => None,
        }
    }
}

pub(super) fn is_separator(word: &Word<'_>) -> bool {
    word.is(",") || Joint::of(word).is_some()
}

/// The runs between commas and conjunctions, and the one conjunction. `None` if there are two sorts, or
/// just commas.
pub(super) fn list<'w, 'a>(words: &'w [Word<'a>]) -> Option<(Vec<&'w [Word<'a>]>, Joint)> {
    let parts: Vec<_> = words.split(is_separator).filter(|it| !it.is_empty()).collect();
    let mut joints = words.iter().filter_map(Joint::of);
    let joint = joints.next().unwrap_or(Joint::None);
    let is_sound = joints.all(|it| it == joint) && (parts.len() > 1) == (joint != Joint::None);
    is_sound.then_some((parts, joint))
}

pub(super) struct Subject<'w, 'a> {
    pub items: Vec<Item>,
    pub joint: Joint,
    /// Whether `either` opens it.
    pub has_either: bool,
    /// The words of its last phrase, up to the mention.
    pub opening: &'w [Word<'a>],
    /// What it takes for granted: "the Dane in house 3" says that the Dane is there.
    pub granted: Vec<Statement>,
}

impl<'a> Parser<'_, 'a> {
    /// The subject, and all that follows its last mention. That starts with any nouns which are still the
    /// subject's.
    pub fn subject<'w>(
        &self,
        words: &'w [Word<'a>],
    ) -> Read<'a, (Subject<'w, 'a>, &'w [Word<'a>])> {
        let marker = words.first().filter(|it| it.is_any(&["both", "either", "neither"]));
        let words = if marker.is_some() { &words[1..] } else { words };
        let mut last = words.iter().position(Word::is_item).ok_or_else(|| self.no_item(words))?;
        while let Some(next) = next_in_list(&words[last + 1..]) {
            last += 1 + next;
        }
        let (phrases, joint) = list(&words[..=last]).ok_or_else(|| self.misfit(&words[..=last]))?;
        let wanted = marker.map(|it| match it.key.as_str() {
            "both" => Joint::And,
            "either" => Joint::Or,
            _ => Joint::Nor,
        });
        if wanted.map_or(joint == Joint::Nor, |it| it != joint) {
            return Err(self.misfit(&words[..=last]));
        }
        let items = phrases.iter().map(|it| self.thing(it)).collect::<Read<'a, Vec<_>>>()?;
        let last_phrase = phrases[phrases.len() - 1];
        let mut subject = Subject {
            items,
            joint,
            has_either: wanted == Some(Joint::Or),
            opening: &last_phrase[..last_phrase.len() - 1],
            granted: vec![],
        };
        let mut rest = &words[last + 1..];
        while joint == Joint::None
            && let Some(at) = qualifier(subject.opening, rest)
        {
            let item = self.only_item(&rest[..=at])?;
            if item.category == subject.items[0].category {
                return Err(self.misfit(words));
            }
            subject.granted.push(Statement::same(subject.items[0], item));
            rest = &rest[at + 1..];
        }
        Ok((subject, rest))
    }
}

/// Where the next mention is, if a comma or a conjunction comes before the clause's verb can have.
fn next_in_list(after: &[Word<'_>]) -> Option<usize> {
    let ends_phrase = |it: &Word<'_>| {
        it.is_item()
            || it.is_amount()
            || it.is_auxiliary()
            || is_relation_word(it)
            || it.is_any(&["not", "end", "ends"])
    };
    let stop = after.iter().position(|it| is_separator(it) || ends_phrase(it))?;
    let mention = stop + after[stop..].iter().position(Word::is_item)?;
    is_separator(&after[stop]).then_some(mention)
}

/// Where the next mention is, if it narrows the subject down, and the clause's verb comes after it.
fn qualifier(opening: &[Word<'_>], after: &[Word<'_>]) -> Option<usize> {
    let at = after.iter().position(Word::is_item)?;
    let gap = &after[..at];
    let is_stop = |it: &&Word<'_>| it.is_item() || is_separator(it);
    let has_verb_after =
        after[at + 1..].iter().take_while(|it| !is_stop(it)).any(Word::may_be_verb);
    let says_more = after[at + 1..].iter().any(|it| it.is_item() || it.is_any(&["end", "ends"]));
    let link = gap.iter().position(|it| !it.is_open() || it.may_be_verb())?;
    let is_described = opening.first().is_some_and(Word::is_determiner);
    let is_joined = match &gap[link..] {
        [only] if only.is(POSSESSIVE) => true,
        [who, ..] if RELATIVES.has(&who.key) => true,
        [_, ..] if gap.iter().any(Word::is_auxiliary) => false,
        [verb, by, ..] if verb.is_past() => is_described && by.is_preposition(),
        [first, ..] => first.is_any(&["in", "at", "on", "from", "with"]),
        [] => false,
    };
    let is_plain = !gap
        .iter()
        .any(|it| is_relation_word(it) || it.is_any(&["not", "next", "either", "neither"]));
    (is_joined && is_plain && has_verb_after && says_more).then_some(at)
}
