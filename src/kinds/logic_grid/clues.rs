//! Reads a clue: in the plain forms if it is in those, and otherwise as English.

use std::cell::{Cell, OnceCell};

use itertools::Itertools;

use super::clue::{Clue, Statement};
use super::english;
use super::names::{Names, tidy};
use super::statement::{self, Likeness};
use super::tokens::{Run, tokens};
use crate::protocol::Result;
use crate::text::{Text, offset, words};

/// Words that no plain statement has outside a name, and most English ones do.
const ENGLISH: [&str; 10] =
    ["the", "a", "s", "t", "who", "was", "has", "does", "somewhat", "sometime"];

/// The most bytes of English in a puzzle's clues, and in its instructions.
const MOST_ENGLISH: usize = 64 << 10;

/// The first lines, as far as they have no more than that.
pub(super) fn within_limit<'l, 'a>(lines: &'l [&'a str]) -> &'l [&'a str] {
    let mut bytes = 0;
    let count = lines.iter().take_while(|line| {
        bytes += line.len();
        bytes <= MOST_ENGLISH
    });
    &lines[..count.count()]
}

/// A part of a line, with what follows it if that starts as `#102` does. In English that is no comment.
fn with_number_signs<'a>(line: &'a str, part: &'a str) -> &'a str {
    let start = offset(line, part);
    let is_comment =
        |&(at, _): &(usize, &str)| !line[at + 1..].starts_with(|it: char| it.is_ascii_digit());
    let mut comments =
        line.match_indices('#').filter(|&(at, _)| at >= start + part.len()).filter(is_comment);
    let end = comments.next().map_or(line.len(), |(at, _)| at);
    if line[start + part.len()..end].trim_start().starts_with('#') {
        line[start..end].trim_end()
    } else {
        part
    }
}

pub(super) struct ClueReader<'r> {
    text: Text<'r>,
    names: &'r Names,
    story: &'r [&'r str],
    /// All the puzzle's clues, without their numbers.
    clues: &'r [&'r str],
    /// A puzzle in the plain forms has no need of it.
    english: OnceCell<english::Reader<'r>>,
    /// The bytes of English that have been read.
    bytes: Cell<usize>,
}

impl<'r> ClueReader<'r> {
    pub fn new(
        text: Text<'r>,
        names: &'r Names,
        story: &'r [&'r str],
        clues: &'r [&'r str],
    ) -> Self {
        Self { text, names, story, clues, english: OnceCell::new(), bytes: Cell::new(0) }
    }

    fn english(&self) -> &english::Reader<'r> {
        self.english.get_or_init(|| {
            english::Reader::new(self.names, within_limit(self.story), within_limit(self.clues))
        })
    }

    pub fn items_in(&self, line: &str) -> usize {
        self.english().items_in(line).len()
    }

    /// `line` is what follows the number.
    pub fn clue(&self, number: &'r str, line: &'r str) -> Result<Clue> {
        let mut clue = Clue {
            number: number.to_owned(),
            text: String::new(),
            is_english: false,
            statements: vec![],
        };
        let tokens = tokens(self.text, line)?;
        let run = Run::new(line, &tokens);
        let mut written = run.text();
        for part in run.split(&[";"]).filter(|part| !part.is_empty()) {
            match statement::attempt(self.text, part, self.names) {
                Some(statement) => clue.statements.push(statement),
                None => {
                    let sentence = with_number_signs(line, part.text());
                    clue.statements.extend(self.in_english(part, sentence)?);
                    written = with_number_signs(line, run.text());
                    clue.is_english = true;
                }
            }
        }
        if clue.statements.is_empty() {
            return Err(self.text.error(number, "this clue says nothing").into());
        }
        clue.text = if clue.is_english {
            tidy(written)
        } else {
            clue.statements.iter().map(|it| &it.words).join("; ")
        };
        Ok(clue)
    }

    /// If the sentence looks meant to be in a plain form, the error says why it is in none.
    fn in_english(&self, run: Run<'_, 'r>, sentence: &'r str) -> Result<Vec<Statement>> {
        self.bytes.set(self.bytes.get() + sentence.len());
        if self.bytes.get() > MOST_ENGLISH {
            let message =
                format!("a puzzle may have at most {} KiB of clues in English", MOST_ENGLISH >> 10);
            return Err(self.text.error(sentence, message).into());
        }
        let mut statements = self.english().read(sentence).map_err(|misfit| {
            let has = |keys: &[&str]| {
                words(sentence).any(|word| keys.iter().any(|it| it.eq_ignore_ascii_case(word)))
            };
            let is_meant_as_plain = match statement::likeness(run, self.names) {
                Likeness::Vague => true,
                Likeness::Form => !misfit.is_doubt(),
                Likeness::None => misfit.is_general() && has(&["is", "are"]) && !has(&ENGLISH),
            };
            let plain_failure =
                is_meant_as_plain.then(|| statement::read(self.text, run, self.names).err());
            plain_failure
                .flatten()
                .unwrap_or_else(|| self.english().error(self.text, sentence, misfit).into())
        })?;
        let words = tidy(sentence.strip_suffix('.').unwrap_or(sentence));
        for statement in &mut statements {
            statement.words.clone_from(&words);
        }
        Ok(statements)
    }
}
