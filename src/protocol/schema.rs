//! Describes options. A struct with doc comments is the one source of flags, help and validation.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Reply, Verb};

/// A JSON Schema of a request. That of a reply is `#/$defs/Reply` in it.
pub fn schema() -> Value {
    let mut generator = SchemaSettings::default().for_serialize().into_generator();
    generator.subschema_for::<Reply>();
    let text = |description| json!({"type": ["string", "null"], "description": description});
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Request",
        "type": "object",
        "required": ["verb", "kind"],
        "additionalProperties": false,
        "properties": {
            "id": {"description": "Any value, echoed in the reply."},
            "verb": {"enum": Verb::ALL.iter().map(|it| it.name()).collect::<Vec<_>>()},
            "kind": {"type": "string", "description": "A kind's name, or `rules`."},
            "puzzle": text("The puzzle, as it would be in a file."),
            "answer": text("The answer that `check` judges, or `draw` shows."),
            "work": text("Work in progress, for `explain` and `play`."),
            "action": text("What `play` does."),
            "rules": text("A rule file, when the kind is `rules`."),
            "options": {"type": ["object", "null"], "description": "The kind lists them for each verb."},
        },
        "$defs": generator.take_definitions(true),
    })
}

/// One option that a request may set.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OptionSpec {
    /// Its name in a request, such as `time_limit`.
    pub name: String,
    /// What it does.
    pub help: String,
    /// The values that it takes.
    #[serde(flatten)]
    pub values: OptionType,
    /// Its value when it is not set, if it has one.
    #[serde(skip_serializing_if = "Value::is_null")]
    pub default: Value,
    /// Whether it must be set.
    pub required: bool,
}

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum OptionType {
    /// True or false.
    Flag,
    /// A whole number.
    #[non_exhaustive]
    Whole {
        /// The least value.
        min: u64,
    },
    /// A number that is not negative.
    Number,
    /// Any text.
    Text,
    /// An object that gives values to names.
    Settings,
    /// One of some names.
    #[non_exhaustive]
    Choice {
        /// The names.
        choices: Vec<Choice>,
    },
}

/// One named value of an option.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Choice {
    /// Its name.
    pub name: String,
    /// What it means.
    pub help: String,
}

impl OptionSpec {
    /// The options that `T`'s fields declare, in order.
    pub(crate) fn of<T: JsonSchema>() -> Vec<Self> {
        let settings = SchemaSettings::default().with(|it| it.inline_subschemas = true);
        let schema = settings.into_generator().into_root_schema_for::<T>().to_value();
        let fields = schema["properties"].as_object().into_iter().flatten();
        fields
            .map(|(name, field)| Self {
                name: name.clone(),
                help: help(field),
                values: OptionType::of(field),
                default: field["default"].clone(),
                required: holds(&schema["required"], name),
            })
            .collect()
    }
}

impl OptionType {
    fn of(field: &Value) -> Self {
        let is = |name| holds(&field["type"], name);
        // A choice that may be left out is "any of" the choice and null.
        if let Some(variants) = field["oneOf"].as_array().or(field["anyOf"][0]["oneOf"].as_array())
        {
            let choice = |variant: &Value| Choice {
                name: variant["const"].as_str().expect("every choice has a doc comment").into(),
                help: help(variant),
            };
            Self::Choice { choices: variants.iter().map(choice).collect() }
        } else if is("boolean") {
            Self::Flag
        } else if is("integer") {
            Self::Whole { min: field["minimum"].as_u64().expect("whole options are unsigned") }
        } else if is("object") {
            Self::Settings
        } else if is("number") {
            Self::Number
        } else {
            Self::Text
        }
    }
}

/// Whether a schema's string, or list of strings, has `name`.
fn holds(names: &Value, name: &str) -> bool {
    names == name || names.as_array().is_some_and(|names| names.iter().any(|it| it == name))
}

fn help(schema: &Value) -> String {
    schema["description"].as_str().unwrap_or_default().replace('\n', " ")
}
