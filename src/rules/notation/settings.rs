//! The lines of a puzzle that give a file's `given`s their values, such as `stars: 2`.

use crate::protocol::Result;
use crate::rules::syntax::{Program, Role};
use crate::text::{Text, after};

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

/// Splits at the commas that are outside round brackets.
pub(in crate::rules) fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0i32;
    let is_cut = move |symbol| {
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        symbol == ',' && depth == 0
    };
    text.split(is_cut).map(str::trim).filter(|it| !it.is_empty())
}
