//! Verified data sets, and exact scores for answers to them.
//!
//! A [`Maker`] gives candidates, each of which depends only on the recipe and its index, so they can
//! be made anywhere in any order. A [`Sieve`] then takes them in index order and drops the repeats.

mod chat;
mod earlier;
mod maker;
mod partial;
mod score;
mod sieve;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use earlier::EarlierItems;
pub use maker::Maker;
pub(crate) use maker::in_parallel;
pub use score::{Score, Task, Verdict, score, score_partly};
pub use sieve::{Sieve, Supply};

/// Everything that decides what a data set's items are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The kinds to mix.
    pub parts: Vec<Part>,
    /// Another one gives other candidates.
    pub seed: u64,
    /// The share of candidates that have no solution, among the kinds that have such puzzles.
    pub unsolvable: f64,
    /// The share of all puzzles that belong to the test split.
    pub test: f64,
    /// Whether items have the steps of an explanation.
    pub steps: bool,
    /// Whether rows are in chat form. A stored recipe names it only if they are.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub chat: bool,
}

impl Recipe {
    fn trusts_lemmas(&self) -> bool {
        self.parts.iter().any(|part| part.options.get("trust_lemmas") == Some(&Value::Bool(true)))
    }

    fn split_of(&self, key: u64) -> &'static str {
        if ((key >> 11) as f64) < self.test * (1u64 << 53) as f64 { "test" } else { "train" }
    }
}

/// One kind in a mix.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// As in a request.
    pub kind: String,
    /// As in a request.
    pub rules: Option<String>,
    /// Those of `generate`.
    pub options: Map<String, Value>,
    /// How often it is drawn, beside the others.
    pub weight: f64,
}

impl Part {
    /// Its options as an item has them.
    fn options_text(&self) -> String {
        let given = self.options.clone().into_iter().filter(|(_, value)| !value.is_null());
        Value::Object(given.collect()).to_string()
    }
}

/// A row. No field is ever null or of two types, so that every shard has one schema.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// The puzzle's fingerprint, in hexadecimal.
    pub id: String,
    /// The number of the candidate.
    pub index: u64,
    /// `train` or `test`.
    pub split: String,
    /// The rules, the puzzle and the answer's format, in plain words.
    #[serde(deserialize_with = "chat::prompt_text")]
    pub prompt: String,
    /// What a scorer needs.
    #[serde(flatten)]
    pub task: Task,
    /// The lemmas that `proved` rests on. It is there only if some part has option `trust_lemmas`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assumes: Option<Vec<String>>,
    /// A right answer.
    pub answer: String,
    /// An explanation.
    pub steps: Vec<String>,
    /// With `generator` and the task's options, what `generate` needs to make the puzzle again.
    pub seed: u64,
    /// The generator's version.
    pub generator: u32,
    /// The puzzle's `score`, which ranks it by difficulty; 0 if it is unsolvable.
    pub difficulty_score: f64,
}
