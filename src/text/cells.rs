//! Reads an answer that lists cells, such as `(2,2) → (3,2)`.

use super::steps::Notation;
use super::{Text, split_digits};
use crate::budget::Budget;
use crate::grid::Cell;
use crate::protocol::Result;

/// A cell as it was written, which may be off any board.
#[derive(Clone, Copy)]
pub(crate) struct Written<'a> {
    /// `None` if a coordinate is negative or huge.
    pub cell: Option<Cell>,
    pub text: &'a str,
}

const HINT: &str = "write each cell as (row,column), counted from 0: (2,2) (3,2)";

pub(crate) fn read<'a>(text: Option<Text<'a>>, budget: &Budget) -> Result<Vec<Written<'a>>> {
    Notation { noun: "cell", hint: HINT, verbs: &[], parse: cell }.read(text, budget)
}

/// As [`read`], where a list cannot be empty.
pub(crate) fn read_some<'a>(text: Text<'a>, budget: &Budget) -> Result<Vec<Written<'a>>> {
    let cells = Some(read(Some(text), budget)?).filter(|cells| !cells.is_empty());
    cells.ok_or_else(|| text.fault("the answer lists no cells").hint(HINT).into())
}

/// `(row,column)` or `[row,column]` at the start of `text`, and what follows.
pub(crate) fn cell(text: &str) -> Option<(Written<'_>, &str)> {
    let (row, rest) = coordinate(text.strip_prefix(['(', '['])?.trim_start())?;
    let rest = rest.trim_start();
    let (col, rest) = coordinate(rest.strip_prefix(',').unwrap_or(rest).trim_start())?;
    let rest = rest.trim_start().strip_prefix([')', ']'])?;
    let cell = row.zip(col).map(|(row, col)| Cell { row, col });
    Some((Written { cell, text: &text[..text.len() - rest.len()] }, rest))
}

/// A whole number at the start of `text`, and what follows. It is `None` if negative or huge.
pub(crate) fn coordinate(text: &str) -> Option<(Option<usize>, &str)> {
    let unsigned = text.strip_prefix('-');
    let (digits, rest) = split_digits(unsigned.unwrap_or(text));
    let value = digits.parse().ok().filter(|_| unsigned.is_none());
    (!digits.is_empty()).then_some((value, rest))
}
