//! The kind that an argument names: a built-in one, a rule file, or the type of an address.

use std::ffi::OsString;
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
    /// Whether the user named no kind, so that each address picks its own.
    pub is_from_address: bool,
}

fn is_rule_file(word: &str) -> bool {
    extension(Path::new(word)) == "rules"
}

impl Named {
    /// Whether a word is meant as a kind.
    pub fn is_meant_by(word: &str) -> bool {
        is_rule_file(word) || Kind::named(word).is_ok()
    }

    /// The kind of a verb's command line. If an address picks it, its name is put in after the verb.
    pub fn among(words: &mut Vec<OsString>) -> Result<Option<Self>> {
        let rest = || words.iter().skip(2).filter_map(|word| word.to_str());
        if let Some(word) = rest().find(|word| Self::is_meant_by(word)) {
            return Self::load(word).map(Some);
        }
        // Another first word is a misspelt kind.
        let starts_with_flag = rest().next().is_some_and(|word| word.starts_with("--"));
        let candidates = if starts_with_flag { usize::MAX } else { 1 };
        for word in rest().take(candidates) {
            let input = match Input::from_argument(Path::new(word)) {
                Input::File(path) if path.is_file() => Input::File(path),
                _ => Input::Inline(word.into()),
            };
            let Ok(text) = input.read(Source::Puzzle) else { continue };
            let kind = Kind::of_address(&text).map_err(|error| input.blame(&error, Some(&text)))?;
            if let Some(kind) = kind {
                words.insert(2, kind.name().into());
                return Ok(Some(Self { kind, name: kind.name().into(), is_from_address: true }));
            }
        }
        Ok(None)
    }

    pub fn load(word: &str) -> Result<Self> {
        if !is_rule_file(word) {
            let hint = "the kind comes before the puzzle; a rule file's name ends in .rules";
            let kind = match Kind::named(word) {
                Err(error) if Path::new(word).is_file() => return Err(error.hint(hint).into()),
                found => found?,
            };
            return Ok(Self { kind, name: kind.name().into(), is_from_address: false });
        }
        let input = Input::File(word.into());
        let text = input.load(Source::Rules)?;
        let kind = Kind::from_rules(&text).map_err(|error| input.blame(&error, Some(&text)))?;
        Ok(Self { kind: Box::leak(Box::new(kind)), name: input.label(), is_from_address: false })
    }

    /// The kind for one puzzle of many.
    pub fn for_puzzle(&self, puzzle: &str) -> &'static Kind {
        if self.is_from_address
            && let Ok(Some(own)) = Kind::of_address(puzzle)
        {
            return own;
        }
        self.kind
    }

    /// Shows an error in the rules if it is there, and otherwise in `document`.
    pub fn show(&self, error: &Error, document: Document<'_>) {
        let rules = Document { name: &self.name, text: self.kind.source() };
        diagnostic::show(error, Some(if error.source == Source::Rules { rules } else { document }));
    }
}
