//! A puzzle's text as lists of fields, which a front end can show and write back without knowing the kind.

use schemars::JsonSchema;
use serde::Serialize;

/// A part of a form. The puzzle's text is each list's rows in order, with a blank line between lists.
/// A row whose values are all blank is left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct FormList {
    /// Its heading.
    pub title: String,
    /// What one row is called, such as `clue`.
    pub noun: String,
    /// A row's line. `{0}` stands for its first value, `{1}` for its second, and `{number}` for its number.
    pub pattern: String,
    /// What a row's values are. A list with none has just verbatim rows, and takes no more.
    pub fields: Vec<FormField>,
    /// Its rows.
    pub rows: Vec<FormRow>,
}

/// One of the values that each row of a list has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct FormField {
    /// What it is called.
    pub label: String,
    /// A value that it might have.
    pub example: String,
}

/// A line of a puzzle's text, or some lines that are kept as they are.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub(crate) struct FormRow {
    /// Where it starts in the text, counted from 1.
    pub line: u32,
    /// The number by which replies name it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<String>,
    /// One for each of its list's fields.
    pub values: Vec<String>,
    /// True if it has just one value, such as a story or a comment, which is written without the pattern.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub verbatim: bool,
}
