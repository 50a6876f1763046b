//! The kind that an argument names: a built-in one, or a rule file.

use std::path::Path;

use crate::cli::args::extension;
use crate::cli::diagnostic::{self, Document};
use crate::cli::exit::Result;
use crate::cli::input::Input;
use crate::{Error, Kind, Source};

/// A kind, and what the user called it.
#[derive(Clone)]
pub struct Named {
    pub kind: &'static Kind,
    pub name: String,
}

fn is_rule_file(word: &str) -> bool {
    extension(Path::new(word)) == "rules"
}

impl Named {
    /// Whether a word is meant as a kind.
    pub fn is_meant_by(word: &str) -> bool {
        is_rule_file(word) || Kind::named(word).is_ok()
    }

    pub fn load(word: &str) -> Result<Self> {
        if !is_rule_file(word) {
            let kind = Kind::named(word).map_err(|error| match Path::new(word).is_file() {
                true => error
                    .hint("the kind comes before the puzzle; a rule file's name ends in .rules"),
                false => error,
            })?;
            return Ok(Self { kind, name: kind.name().into() });
        }
        let input = Input::File(word.into());
        let text = input.load(Source::Rules)?;
        let kind = Kind::from_rules(&text).map_err(|error| input.blame(&error, Some(&text)))?;
        Ok(Self { kind: Box::leak(Box::new(kind)), name: input.label() })
    }

    /// Shows an error in the rules if it is there, and otherwise in `document`.
    pub fn show(&self, error: &Error, document: Document<'_>) {
        let rules = Document { name: &self.name, text: self.kind.source() };
        diagnostic::show(error, Some(if error.source == Source::Rules { rules } else { document }));
    }
}
