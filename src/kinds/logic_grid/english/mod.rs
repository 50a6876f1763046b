//! Reads clues in English, by a grammar over the puzzle's own items.
//!
//! A clue is cut into words. Runs of words that name items become *mentions*, and so do phrases such as
//! "the oldest". What is left is the grammar's own words, which give the clue its form, and open words,
//! which are passed over. A clue is refused if any word of the grammar is left unused, or if its form or
//! its category is in doubt. The puzzle's solutions play no part.

mod amounts;
mod choice;
mod clause;
mod comparison;
mod degree;
mod entrants;
mod evidence;
mod extremes;
mod frames;
mod link;
mod mentions;
mod nearness;
mod phrase;
mod predicate;
mod relation;
mod scale;
mod sentence;
mod spellings;
mod subject;
#[cfg(test)]
mod tests;
mod units;
mod vocabulary;
mod words;

use std::cell::OnceCell;
use std::collections::HashMap;

use hashbrown::HashSet;
use itertools::Itertools;

use super::clue::{Claim, Statement};
use super::names::{Item, Names};
use super::plain;
use crate::protocol::Error;
use crate::text::Text;
use crate::wording::{listed, quoted};
use scale::{Measure, Scale};
use spellings::Spellings;
use words::{Word, span, words};

/// The most words in a clue.
const MOST_WORDS: usize = 300;

/// The most words before a mention that are taken to go with it.
const USAGE_REACH: usize = 5;

/// What is known of a puzzle before its clues are read.
pub(super) struct Reader<'r> {
    names: &'r Names,
    scales: Vec<Scale>,
    spellings: Spellings,
    /// The roots of the story's words.
    story: HashSet<String>,
    clues: &'r [&'r str],
    /// By category, the roots of the words that the clues use beside its items.
    usage: OnceCell<Vec<HashSet<String>>>,
    /// How often the clues have each root.
    counts: OnceCell<HashMap<String, usize>>,
}

/// Reads one clue.
struct Parser<'r, 'a> {
    reader: &'r Reader<'r>,
    text: &'a str,
    /// Whether its letter case tells names from other words.
    has_capitals: bool,
}

/// Why a clue cannot be read.
pub(super) struct Misfit<'a> {
    at: &'a str,
    message: String,
    hint: Option<String>,
    /// What it might mean.
    readings: Vec<Vec<Statement>>,
    /// Whether it says no more than that something is unknown.
    is_general: bool,
}

type Read<'a, T> = Result<T, Misfit<'a>>;

impl<'a> Misfit<'a> {
    fn at(at: &'a str, message: impl Into<String>) -> Self {
        Self { at, message: message.into(), hint: None, readings: vec![], is_general: false }
    }

    fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    fn general(at: &'a str, message: String) -> Self {
        Self { is_general: true, ..Self::at(at, message) }
    }

    pub fn is_general(&self) -> bool {
        self.is_general
    }

    /// Some words that can be read in more than one way.
    fn doubt(at: &'a str, readings: Vec<Vec<Statement>>) -> Self {
        let message = format!("{} can be read in more than one way", quoted(at));
        Self { readings, ..Self::at(at, message) }
    }

    /// Whether the clue was understood, except for a choice between readings.
    pub fn is_doubt(&self) -> bool {
        !self.readings.is_empty()
    }
}

impl<'r> Reader<'r> {
    pub fn new(names: &'r Names, story: &[&str], clues: &'r [&'r str]) -> Self {
        let scales = names.categories.iter().map(Scale::new).collect_vec();
        let story = story.iter().flat_map(|line| words(line));
        Self {
            names,
            spellings: Spellings::new(names, &scales),
            scales,
            story: story.map(|it| it.root).collect(),
            clues,
            usage: OnceCell::new(),
            counts: OnceCell::new(),
        }
    }

    /// What a clue says. Its statements have no words yet.
    pub fn read<'a>(&self, clue: &'a str) -> Read<'a, Vec<Statement>> {
        let parser = self.parser(clue);
        let words = parser.with_extremes(&parser.mentions()?)?;
        parser.check_owners(&words)?;
        let mut statements = vec![];
        for sentence in words.split(|it| it.is_any(&[".", ";"])).filter(|it| !it.is_empty()) {
            for statement in parser.sentence(sentence)? {
                if !statements.contains(&statement) {
                    statements.push(statement);
                }
            }
        }
        if statements.is_empty() {
            return Err(Misfit::at(clue, "this clue says nothing"));
        }
        Ok(statements)
    }

    /// The items that a line names.
    pub fn items_in(&self, line: &str) -> Vec<Item> {
        let words = self.parser(line).mentions().unwrap_or_default();
        words.iter().filter_map(Word::item).unique().collect()
    }

    /// A misfit in `clue` as an error, whose hint has the plain forms that the clue might mean.
    pub fn error(&self, text: Text<'_>, clue: &str, misfit: Misfit<'_>) -> Error {
        let Misfit { at, message, hint, readings, .. } = misfit;
        let forms = |readings: Vec<Vec<Statement>>| {
            let forms = readings.iter().map(|it| format!("`{}`", plain::clue(self.names, it)));
            listed(forms.unique(), "or")
        };
        let hint = hint.unwrap_or_else(|| match (readings.is_empty(), &self.items_in(clue)[..]) {
            (false, _) => format!("write {}", forms(readings)),
            (true, &[a, b, ..]) => {
                format!("write it in a plain form, such as {}", forms(self.guesses(a, b)))
            }
            (true, _) => {
                "a clue links items, as in `A is not B` or `A is directly before B`".into()
            }
        });
        text.error(at, message).hint(hint)
    }

    /// The commonest things that a clue says of two items.
    fn guesses(&self, a: Item, b: Item) -> Vec<Vec<Statement>> {
        let same = Statement::same(a, b);
        let links =
            [same.clone(), same.denied_if(true)].into_iter().filter(|_| a.category != b.category);
        let orders = [Claim::Before(a, b), Claim::Before(b, a), Claim::PlacesApart(a, b, 1)];
        links.chain(orders.map(|it| Statement::new(it, 0))).map(|it| vec![it]).collect()
    }

    fn parser<'a>(&self, text: &'a str) -> Parser<'_, 'a> {
        let has_capitals = text.contains(char::is_uppercase) && text.contains(char::is_lowercase);
        Parser { reader: self, text, has_capitals }
    }

    fn names_a_category(&self, word: &Word<'_>) -> bool {
        self.scales.iter().any(|scale| scale.is_named_by(word))
    }

    /// Whether the story or a category's name has a word.
    fn knows(&self, word: &Word<'_>) -> bool {
        self.story.contains(&word.root) || self.names_a_category(word)
    }

    /// Whether the puzzle has a word in more places than one, or it is the name of a measure.
    fn is_familiar(&self, word: &Word<'_>) -> bool {
        let counts = self.counts.get_or_init(|| {
            self.clues.iter().flat_map(|it| words(it).take(MOST_WORDS)).map(|it| it.root).counts()
        });
        self.knows(word)
            || Measure::of_word(&word.root).is_some()
            || counts.get(&word.root) > Some(&1)
    }

    /// Whether a word can count how far apart two items are: `places`, `doors`, or a category's name.
    fn is_step(&self, word: &Word<'_>) -> bool {
        word.root == "step"
            || Measure::of_word(&word.root).is_some_and(Measure::is_place)
                && !word.is_past()
                && word.root != "come"
            || self.scales.iter().any(|it| it.is_ordered() && it.is_named_by(word))
    }

    /// Whether the clues use a word beside the items of a category, as `leave` in "will leave in May".
    fn uses(&self, category: usize, root: &str) -> bool {
        self.usage.get_or_init(|| self.find_usage())[category].contains(root)
    }

    fn find_usage(&self) -> Vec<HashSet<String>> {
        let mut usage = vec![HashSet::new(); self.scales.len()];
        for clue in self.clues {
            let words = self.parser(clue).mentions().unwrap_or_default();
            for (at, item) in words.iter().enumerate().filter_map(|(at, it)| Some((at, it.item()?)))
            {
                let is_near = |it: &&Word<'_>| {
                    it.is_open() || it.is_preposition() || it.is_any(&["a", "an", "exactly"])
                };
                let earlier = words[..at].iter().rev().take(USAGE_REACH).take_while(is_near);
                let later = words[at + 1..].iter().take(1);
                let roots =
                    earlier.chain(later).filter(|it| it.is_open()).map(|it| it.root.clone());
                usage[item.category].extend(roots);
            }
        }
        usage
    }
}

impl<'a> Parser<'_, 'a> {
    fn mentions(&self) -> Read<'a, Vec<Word<'a>>> {
        let words = words(self.text).take(MOST_WORDS + 1).collect_vec();
        if words.len() > MOST_WORDS {
            let message = format!("a clue in English may have at most {MOST_WORDS} words");
            return Err(Misfit::at(self.text, message).hint("split it into several clues"));
        }
        self.with_mentions(&words)
    }

    fn scale(&self, item: Item) -> &Scale {
        &self.reader.scales[item.category]
    }

    fn span(&self, words: &[Word<'a>]) -> &'a str {
        span(self.text, words)
    }

    /// Some words that fit no form.
    fn misfit(&self, words: &[Word<'a>]) -> Misfit<'a> {
        let written = self.span(words);
        Misfit::general(written, format!("{} fits no form of clue", quoted(written)))
    }
}
