//! How a player takes an action.

use schemars::JsonSchema;
use serde::Serialize;

/// A way to try an action on the picture that `play` drew. A move that it offers may be against the
/// rules, and `play` then says why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Control {
    /// What to give `play`.
    pub action: String,
    /// The move as a person says it, such as "peg 1 to peg 3", if `action` does not say it so.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<String>,
    /// The places to pick. The last one takes the action, and the others come first in any order.
    pub places: Vec<String>,
    /// If there is one, picking the place only offers the action, as a choice by this name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// A key that takes it, named as browsers do. For a choice, its place must be picked first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// True for a choice that is in force.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub on: bool,
}

impl Control {
    pub(crate) fn new(action: impl ToString, places: impl IntoIterator<Item: ToString>) -> Self {
        let places = places.into_iter().map(|place| place.to_string()).collect();
        Self { action: action.to_string(), words: None, places, label: None, key: None, on: false }
    }

    pub(crate) fn choice(action: impl ToString, place: &str, label: &str, on: bool) -> Self {
        Self { label: Some(label.into()), on, ..Self::new(action, [place]) }
    }

    pub(crate) fn in_words(self, words: String) -> Self {
        Self { words: Some(words).filter(|it| *it != self.action), ..self }
    }

    pub(crate) fn key(self, key: impl ToString) -> Self {
        Self { key: Some(key.to_string()), ..self }
    }

    /// Gives it the key of one of the grid's directions.
    pub(crate) fn towards(self, direction: usize) -> Self {
        const KEYS: [&str; 8] = [
            "ArrowUp",
            "ArrowLeft",
            "ArrowRight",
            "ArrowDown",
            "Home",
            "PageUp",
            "End",
            "PageDown",
        ];
        self.key(KEYS[direction])
    }
}
