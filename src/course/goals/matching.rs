//! Matches a goal's open arguments with what was found, and collects the distinct solutions.

use std::fmt;
use std::ops::ControlFlow::{Break, Continue};

use indexmap::{IndexMap, IndexSet};

use super::Flow;
use crate::budget::{Budget, Lease};
use crate::text::term::{Form, Term};

/// A term that has no variables.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Ground {
    /// An atom, or an integer without leading zeros.
    Word(String),
    List(Vec<Ground>),
}

impl Ground {
    pub fn word(word: impl ToString) -> Self {
        Self::Word(word.to_string())
    }

    pub fn list<T>(items: impl IntoIterator<Item = T>, convert: impl FnMut(T) -> Self) -> Self {
        Self::List(items.into_iter().map(convert).collect())
    }
}

impl fmt::Display for Ground {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => word.fmt(out),
            Self::List(items) => {
                write!(out, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(","))
            }
        }
    }
}

/// Whether a term that is no list could stand for `word`.
pub(super) fn fits(pattern: &Term<'_>, word: &str) -> bool {
    match pattern.form {
        Form::Variable => true,
        Form::Atom(name) => name.eq_ignore_ascii_case(word),
        Form::Integer => {
            let digits = |number: &'_ str| number.trim_start_matches(['-', '0']).to_owned();
            let has_sign = pattern.text.starts_with('-') == word.starts_with('-') || word == "0";
            has_sign && digits(pattern.text) == digits(word) && word != "-"
        }
        Form::List(..) | Form::Call(..) => false,
    }
}

fn unify<'a>(pattern: &Term<'a>, value: &Ground, bound: &mut IndexMap<&'a str, Ground>) -> bool {
    match (&pattern.form, value) {
        (Form::Variable, _) => {
            pattern.text == "_"
                || bound.entry(pattern.text).or_insert_with(|| value.clone()) == value
        }
        (Form::List(items, tail), Ground::List(values)) => {
            let Some((first, rest)) = values.split_at_checked(items.len()) else { return false };
            items.iter().zip(first).all(|(item, value)| unify(item, value, bound))
                && tail.as_ref().map_or(rest.is_empty(), |tail| {
                    unify(tail, &Ground::List(rest.to_vec()), bound)
                })
        }
        (_, Ground::Word(word)) => fits(pattern, word),
        _ => false,
    }
}

pub(super) struct Collector<'b> {
    lines: IndexSet<String>,
    limit: usize,
    budget: &'b Budget,
    lease: Lease<'b>,
}

impl<'b> Collector<'b> {
    pub fn new(limit: usize, budget: &'b Budget) -> Self {
        Self { lines: IndexSet::new(), limit, budget, lease: budget.lease() }
    }

    /// Records a solution if the values match the arguments. Breaks when no more are needed.
    pub fn offer(&mut self, arguments: &[Term<'_>], values: &[Ground]) -> Flow {
        self.budget.spend(32)?;
        let mut bound = IndexMap::new();
        if !arguments.iter().zip(values).all(|(pattern, value)| unify(pattern, value, &mut bound)) {
            return Ok(Continue(()));
        }
        let shown = bound.iter().filter(|(name, _)| !name.starts_with('_'));
        let line =
            shown.map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ");
        if line.is_empty() {
            self.lines.insert("true".into());
            return Ok(Break(()));
        }
        self.budget.spend(line.len())?;
        if !self.lines.contains(&line) {
            self.lease.grow(64 + line.capacity())?;
            self.lines.insert(line);
        }
        Ok(if self.lines.len() > self.limit { Break(()) } else { Continue(()) })
    }

    /// The lines, and whether there are more.
    pub fn finish(self) -> (Vec<String>, bool) {
        let has_more = self.lines.len() > self.limit;
        (self.lines.into_iter().take(self.limit).collect(), has_more)
    }
}
