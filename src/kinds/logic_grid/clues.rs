//! Reads a clue: in the plain forms if it is in those, and otherwise as English.

use std::cell::OnceCell;

use itertools::Itertools;

use super::clue::{Clue, Statement};
use super::english;
use super::names::{Names, tidy};
use super::statement::{self, Likeness};
use super::tokens::{Run, tokens};
use crate::protocol::{Result, Stop};
use crate::text::{Text, words};

/// Words that no plain statement has outside a name, and most English ones do.
const ENGLISH: [&str; 8] = ["the", "a", "s", "t", "who", "was", "has", "does"];

pub(super) struct ClueReader<'r> {
    text: Text<'r>,
    names: &'r Names,
    story: &'r [&'r str],
    /// All the puzzle's clues, without their numbers.
    clues: &'r [&'r str],
    /// A puzzle in the plain forms has no need of it.
    english: OnceCell<english::Reader<'r>>,
}

impl<'r> ClueReader<'r> {
    pub fn new(
        text: Text<'r>,
        names: &'r Names,
        story: &'r [&'r str],
        clues: &'r [&'r str],
    ) -> Self {
        Self { text, names, story, clues, english: OnceCell::new() }
    }

    fn english(&self) -> &english::Reader<'r> {
        self.english.get_or_init(|| english::Reader::new(self.names, self.story, self.clues))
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
        for part in run.split(&[";"]).filter(|part| !part.is_empty()) {
            match statement::read(self.text, part, self.names) {
                Ok(statement) => clue.statements.push(statement),
                Err(failure) => {
                    clue.statements.extend(self.in_english(part, failure)?);
                    clue.is_english = true;
                }
            }
        }
        if clue.statements.is_empty() {
            return Err(self.text.error(number, "this clue says nothing").into());
        }
        clue.text = match clue.is_english {
            true => tidy(run.text()),
            false => clue.statements.iter().map(|it| &it.words).join("; "),
        };
        Ok(clue)
    }

    /// `failure` is why the sentence is in no plain form. It is the error if that was meant to be one.
    fn in_english(&self, run: Run<'_, 'r>, failure: Stop) -> Result<Vec<Statement>> {
        let sentence = run.text();
        let mut statements = self.english().read(sentence).map_err(|misfit| {
            let has = |keys: &[&str]| {
                words(sentence).any(|word| keys.iter().any(|it| it.eq_ignore_ascii_case(word)))
            };
            let is_meant_as_plain = match statement::likeness(run, self.names) {
                Likeness::Vague => true,
                Likeness::Form => !misfit.is_doubt(),
                Likeness::None => misfit.is_general() && has(&["is", "are"]) && !has(&ENGLISH),
            };
            if is_meant_as_plain {
                failure
            } else {
                self.english().error(self.text, sentence, misfit).into()
            }
        })?;
        let words = tidy(sentence.strip_suffix('.').unwrap_or(sentence));
        statements.iter_mut().for_each(|it| it.words.clone_from(&words));
        Ok(statements)
    }
}
