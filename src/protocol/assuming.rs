//! Results that carry what they take on trust.

use super::{Reply, Result};
use crate::wording::listed;

/// A result that is true if some lemmas are. Its value can be had only by making a reply from it,
/// and that reply then names the lemmas.
#[derive(Clone, Debug)]
pub(crate) struct Assuming<T> {
    value: T,
    /// The words of each lemma that was not proved.
    lemmas: Vec<String>,
}

/// A result that takes nothing on trust.
impl<T> From<T> for Assuming<T> {
    fn from(value: T) -> Self {
        Self::new(value, vec![])
    }
}

impl<T> Assuming<T> {
    pub fn new(value: T, lemmas: Vec<String>) -> Self {
        Self { value, lemmas }
    }

    /// What follows from the value rests on the same lemmas.
    pub fn try_map<U>(self, derive: impl FnOnce(T) -> Result<U>) -> Result<Assuming<U>> {
        Ok(Assuming { value: derive(self.value)?, lemmas: self.lemmas })
    }

    pub fn conclude(self, reply_to: impl FnOnce(T) -> Result<Reply>) -> Result<Reply> {
        Ok(Reply { assumes: self.lemmas, ..reply_to(self.value)? })
    }

    /// The bare value, for work that claims nothing: a draft is solved afresh before it is offered.
    pub fn for_draft(self) -> T {
        self.value
    }
}

/// What must be said beside a result that rests on these lemmas, if there are any.
pub(crate) fn caveat(lemmas: &[String]) -> Option<String> {
    let noun = match lemmas.len() {
        0 => return None,
        1 => "lemma",
        _ => "lemmas",
    };
    let words = lemmas.iter().map(|words| format!("“{words}”"));
    Some(format!("assuming the {noun} {}", listed(words, "and")))
}
