//! The options that every rule file has.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(super) struct Options {
    /// Sets a `given` of the rules
    pub set: Map<String, Value>,
    /// For `generate`: how many moves the puzzle is to take
    pub distance: Option<usize>,
}
