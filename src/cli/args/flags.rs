//! A flag for each option that a kind or a verb declares.

use std::path::Path;

use clap::{Arg, ArgAction, ArgMatches};
use serde_json::Value;

use crate::{OptionSpec, OptionType, Request, Source};

/// The options whose flags name a file for their text, and what an error in each has for its source.
pub const FILE_OPTIONS: [(&str, Source); 4] = [
    ("start", Source::Puzzle),
    ("pattern", Source::Option),
    ("picture", Source::Answer),
    (THEME, Source::Option),
];

/// An option that is a name, unless it ends in `.toml`.
pub const THEME: &str = "theme";

/// Whether what was typed for one of [`FILE_OPTIONS`] is a file's name.
pub fn names_file(option: &str, typed: &str) -> bool {
    option != THEME || super::extension(Path::new(typed)) == "toml"
}

pub fn flag_name(option: &str) -> String {
    option.replace('_', "-")
}

/// A request's options as they would be typed, each after a space.
pub fn flags_of(request: &Request) -> String {
    request.options.iter().map(|(name, value)| format!(" --{} {value}", flag_name(name))).collect()
}

/// What stands for an option's value in help, if it takes one.
pub fn value_name(spec: &OptionSpec) -> Option<&'static str> {
    match spec.values {
        _ if spec.name == THEME => Some("NAME|FILE"),
        _ if FILE_OPTIONS.iter().any(|it| it.0 == spec.name) => Some("FILE"),
        OptionType::Flag => None,
        OptionType::Whole { .. } | OptionType::Number => Some("N"),
        OptionType::Choice { .. } => Some("NAME"),
        OptionType::Settings => Some("NAME=VALUE"),
        _ => Some("TEXT"),
    }
}

/// An option's help, with its default and a line for each of its choices.
pub fn describe(spec: &OptionSpec) -> String {
    let mut help = spec.help.clone();
    match &spec.default {
        Value::String(name) => help += &format!(" [default: {name}]"),
        Value::Number(number) => {
            help += &format!(" [default: {}]", number.as_f64().unwrap_or_default())
        }
        _ => {}
    }
    if let OptionType::Choice { choices, .. } = &spec.values {
        help.extend(choices.iter().map(|choice| format!("\n- {}: {}", choice.name, choice.help)));
    }
    help
}

fn is_numeric(spec: &OptionSpec) -> bool {
    matches!(spec.values, OptionType::Whole { .. } | OptionType::Number)
}

pub fn flag(spec: &OptionSpec) -> Arg {
    let arg = Arg::new(spec.name.clone())
        .long(flag_name(&spec.name))
        .help(describe(spec))
        .required(spec.required);
    let Some(name) = value_name(spec) else { return arg.action(ArgAction::SetTrue) };
    let arg = arg.value_name(name);
    match spec.values {
        OptionType::Settings => arg.action(ArgAction::Append).value_parser(setting),
        OptionType::Text => arg.allow_hyphen_values(true),
        _ => arg.allow_negative_numbers(is_numeric(spec)),
    }
}

/// Reads `NAME=VALUE`.
fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

/// The value typed for an option. The library judges it, so every front end refuses alike.
pub fn typed_value(spec: &OptionSpec, matches: &ArgMatches) -> Option<Value> {
    if spec.values == OptionType::Flag {
        return matches.get_flag(&spec.name).then_some(true.into());
    }
    if spec.values == OptionType::Settings {
        return Some(matches.get_many::<(String, String)>(&spec.name)?.cloned().collect());
    }
    let text = matches.get_one::<String>(&spec.name)?;
    if is_numeric(spec)
        && let Some(number) = number(text)
    {
        return Some(number);
    }
    Some(text.as_str().into())
}

fn number(text: &str) -> Option<Value> {
    if let Ok(whole) = text.parse::<u64>() {
        return Some(whole.into());
    }
    if let Ok(negative) = text.parse::<i64>() {
        return Some(negative.into());
    }
    text.parse::<f64>().ok().filter(|it| it.is_finite()).map(Value::from)
}
