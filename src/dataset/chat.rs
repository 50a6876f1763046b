//! Items in chat form: the prompt is a conversation, and the row has the columns that trainers read.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::Item;

impl Item {
    /// The item as it is written, in chat form or not.
    pub fn row(&self, chat: bool) -> Value {
        let mut row = json!(self);
        if chat {
            // verl and OpenRLHF hand a reward function one column, so that holds the whole task.
            let task = json!(self.task).to_string();
            row["prompt"] = json!([{"role": "user", "content": self.prompt}]);
            row["data_source"] = json!(format!("quandary/{}", self.task.kind));
            row["reward_model"] = json!({"style": "rule", "ground_truth": task});
            row["extra_info"] = json!({"index": self.index});
            row["label"] = json!(task);
        }
        row
    }
}

/// Reads a prompt's words from either form.
pub(super) fn prompt_text<'de, D: Deserializer<'de>>(stored: D) -> Result<String, D::Error> {
    let prompt = Value::deserialize(stored)?;
    let text = prompt.as_str().or_else(|| prompt[0]["content"].as_str());
    text.map(String::from).ok_or_else(|| D::Error::custom("a prompt is text or a conversation"))
}
