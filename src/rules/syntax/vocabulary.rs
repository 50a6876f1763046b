//! The words that come with the language, for an editor to colour and to offer.

use serde::Serialize;

use super::{DIRECTIONS, Word, declarations, expressions, prelude};

/// Keywords at some point of some declaration. Elsewhere they are free to be names.
const WITHIN_DECLARATIONS: [&str; 20] = [
    "as",
    "by",
    "cost",
    "every",
    "givens",
    "letters",
    "list",
    "moves",
    "never",
    "no",
    "of",
    "on",
    "optional",
    "rectangles",
    "regions",
    "square",
    "symmetry",
    "to",
    "usually",
    "with",
];

/// What a word does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    /// It starts a declaration.
    Declaration,
    Keyword,
    /// It is built in, or in the prelude.
    Name,
}

/// Every word. One that has two roles is listed twice.
pub(crate) fn words() -> Vec<(&'static str, Role)> {
    let mut words = vec![];
    words.extend(declarations::KEYWORDS.map(|it| (it, Role::Declaration)));
    words.extend(expressions::KEYWORDS.map(|it| (it, Role::Keyword)));
    words.extend(WITHIN_DECLARATIONS.map(|it| (it, Role::Keyword)));
    words.extend(declarations::LEVELS.map(|it| (it, Role::Keyword)));
    words.extend(Word::NAMED.map(|(name, _)| (name, Role::Name)));
    words.extend(DIRECTIONS.map(|(name, _)| (name, Role::Name)));
    words.extend(prelude::entries().iter().map(|it| (it.name, Role::Name)));
    words
}
