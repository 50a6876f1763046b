//! Values for a file's `given`s: from option `set`, or from lines of the puzzle such as `stars: 2`.

use itertools::Itertools;
use serde_json::{Map, Value as Json};

use super::{Instance, Shape};
use crate::protocol::{Error, Result, Source};
use crate::rules::syntax::{Program, Role};
use crate::text::heading::is_description;
use crate::text::{Text, after, words};
use crate::wording::{counted, quoted, suggest};

#[derive(Clone)]
pub(super) struct Settings<'a> {
    options: Map<String, Json>,
    stated: Vec<Stated<'a>>,
    text: Text<'a>,
}

/// A line of a puzzle that gives a `given` its value.
#[derive(Clone)]
pub(in crate::rules) struct Stated<'a> {
    pub line: &'a str,
    pub item: usize,
    pub value: &'a str,
}

/// The `given`s that are on no grid; and such `state`s too, if there is no grid or the file sets them up.
pub(in crate::rules) fn settable(program: &Program) -> impl Iterator<Item = usize> + Clone {
    let has_starts = program.layers.is_empty() || !program.setups.is_empty();
    let is_set = move |role| role == Role::Given || role == Role::State && has_starts;
    let variables = program.variables().filter(move |(_, it)| is_set(it.role));
    variables.map(|(item, _)| item).filter(|&item| !program.is_on_grid(item))
}

pub(in crate::rules) fn names(program: &Program) -> Vec<String> {
    // A single letter is as likely to label a grid's column.
    settable(program).map(|item| program.name(item).to_owned()).filter(|it| it.len() > 1).collect()
}

/// What follows a name at the start of a line, after a colon or `=`; or after a space or a comma, if it
/// is one number.
fn value_after<'a>(name: &str, line: &'a str) -> Option<&'a str> {
    let is_padding = |it: char| it.is_whitespace() || ",;\"".contains(it);
    let rest = after(name, line.trim_start_matches(is_padding))?;
    let rest = crate::text::before_comment(rest);
    match rest.trim_start().strip_prefix([':', '=']) {
        Some(value) => Some(value.trim_matches(is_padding)),
        None => Some(rest.trim_matches(is_padding)).filter(|value| {
            name.len() > 1 && rest.starts_with(is_padding) && value.parse::<i64>().is_ok()
        }),
    }
}

/// Each line that sets a value, even one that an earlier line has set.
pub(in crate::rules) fn setting_lines<'a>(program: &Program, text: Text<'a>) -> Vec<Stated<'a>> {
    let mut lines = vec![];
    let items: Vec<usize> = settable(program).collect();
    for line in text
        .raw_lines()
        .filter(|it| it.trim_start_matches([' ', '"']).starts_with(char::is_alphabetic))
    {
        let sets = |&item: &usize| {
            Some(Stated { line, item, value: value_after(program.name(item), line)? })
        };
        let is_exact = |it: &Stated<'_>| line.contains(program.name(it.item));
        lines.extend(items.iter().filter_map(sets).max_by_key(is_exact));
    }
    lines
}

pub(in crate::rules) fn stated<'a>(program: &Program, text: Text<'a>) -> Result<Vec<Stated<'a>>> {
    let mut stated: Vec<Stated<'a>> = vec![];
    for new in setting_lines(program, text) {
        if stated.iter().any(|it| it.item == new.item) {
            let message = format!("`{}` is given twice", program.name(new.item));
            return Err(text.error(new.line.trim(), message).into());
        }
        stated.push(new);
    }
    Ok(stated)
}

impl<'a> Settings<'a> {
    pub fn new(program: &Program, text: Text<'a>, options: &Map<String, Json>) -> Result<Self> {
        let names: Vec<&str> = settable(program).map(|item| program.name(item)).collect();
        if let Some(stray) = options.keys().find(|it| !names.contains(&it.as_str())) {
            let hint = if names.is_empty() {
                "the rules have no `given` that can be set".into()
            } else {
                suggest(stray, names)
            };
            let message = format!("there is no {} to set", quoted(stray));
            return Err(Error::new(Source::Option, message).hint(hint).into());
        }
        Ok(Self { options: options.clone(), stated: stated(program, text)?, text })
    }

    pub fn text(&self) -> Text<'a> {
        self.text
    }

    /// The lines of the puzzle that give settings.
    pub fn lines(&self) -> Vec<&'a str> {
        self.stated.iter().map(|it| it.line).collect()
    }

    pub fn missing(&self, program: &Program, item: usize) -> Error {
        let name = program.name(item);
        let message = format!("`{name}` has no value");
        if program.is_pencil {
            let hint =
                format!("add a line `{name}: …` to the puzzle, or give it one with option `set`");
            return self.text.fault(message).hint(hint);
        }
        let hint = "give it one with option `set`, or a default in the rules";
        Error::new(Source::Option, message).hint(hint)
    }

    pub fn set_unless_set(&mut self, name: &str, value: usize) {
        self.options.entry(name).or_insert(value.into());
    }

    /// Fails if a title such as `2 stars` is at odds with the default of `name`. It may be a rating.
    pub fn check_default(&self, name: &str, default: i64) -> Result<()> {
        let is_name =
            |word: &str| name.len() > 1 && singular(word).eq_ignore_ascii_case(singular(name));
        for line in self.text.content_lines().filter(|line| !is_description(line)) {
            for (number, _) in words(line).tuple_windows().filter(|(_, word)| is_name(word)) {
                if number.parse::<i64>().is_ok_and(|it| it != default) {
                    let message = format!("this may set `{name}`, which is {default} by default");
                    let hint = format!("write a line `{name}: {number}`, or reword the title");
                    return Err(self.text.error(number, message).hint(hint).into());
                }
            }
        }
        Ok(())
    }

    /// A variable's values, if they are set.
    pub fn values(
        &self,
        instance: &Instance,
        item: usize,
        shape: &Shape,
    ) -> Result<Option<Vec<i64>>> {
        let name = instance.program.name(item);
        let option = self.options.get(name).map(|it| read(instance, item, shape, &it.to_string()));
        let option = option.transpose()?;
        let Some(stated) = self.stated.iter().find(|it| it.item == item) else { return Ok(option) };
        let values = read(instance, item, shape, stated.value)
            .map_err(|it| Error { hint: it.hint, ..self.text.error(stated.value, it.message) })?;
        if option.is_some_and(|it| it != values) {
            let message =
                format!("`{name}` has another value, from an option or from the grid's size");
            return Err(self
                .text
                .error(stated.line.trim(), message)
                .hint("give it just once")
                .into());
        }
        Ok(Some(values))
    }
}

fn singular(word: &str) -> &str {
    word.strip_suffix(['s', 'S']).unwrap_or(word)
}

/// One value for every index, or one for each: as JSON, or as text with commas.
fn read(instance: &Instance, item: usize, shape: &Shape, text: &str) -> Result<Vec<i64>, Error> {
    let name = instance.program.name(item);
    let refuse = |message: String| Error::new(Source::Option, message);
    let words = text
        .split(|it: char| it.is_whitespace() || "[]\"".contains(it))
        .flat_map(crate::rules::layers::split_list);
    let value = |word: &str| {
        let value = instance.parse(shape.values.sort, word);
        let value = value.ok_or_else(|| {
            refuse(format!("`{name}` cannot be {}", quoted(word)))
                .hint(format!("it takes {}", instance.choices(&shape.values)))
        })?;
        shape
            .values
            .place(value)
            .map(|_| value)
            .ok_or_else(|| refuse(instance.outside(name, &shape.values, value)))
    };
    let values = words.map(value).collect::<Result<Vec<_>, _>>()?;
    let is_list = instance.program.is_list(item);
    if !is_list && values.len() != 1 && values.len() != shape.len() {
        return Err(refuse(format!(
            "`{name}` needs {}, not {}",
            counted(shape.len(), "value"),
            values.len()
        )));
    }
    Ok(values)
}
