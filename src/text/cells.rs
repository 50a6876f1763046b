//! Reads an answer that lists cells, such as `(2,2) → (3,2)`.

use super::steps::Notation;
use super::{Text, after, split_digits};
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
    let cells = read(Some(text), budget)?;
    if cells.is_empty() {
        return Err(text.fault("the answer lists no cells").hint(HINT).into());
    }
    Ok(cells)
}

/// A list such as `[2,4,1,3]`, which has a column for each row. Its lowest or its highest number shows
/// whether it counts from 0 or from 1.
pub(crate) fn one_in_each_row(
    text: Text<'_>,
    (height, width): (usize, usize),
) -> Option<Vec<Written<'_>>> {
    let list = text.as_str().trim().trim_end_matches('.').strip_prefix('[')?.strip_suffix(']')?;
    let written: Vec<&str> = list.split(',').map(str::trim).take(height + 1).collect();
    let columns: Vec<usize> = written.iter().map(|it| it.parse().ok()).collect::<Option<_>>()?;
    // A list of two is one cell.
    if columns.len() != height || height <= 2 {
        return None;
    }
    let first = match (columns.contains(&0), columns.contains(&width)) {
        (true, _) => 0,
        (false, true) => 1,
        (false, false) => return None,
    };
    let cells = columns.into_iter().enumerate().map(|(row, col)| Cell::new(row, col - first));
    Some(cells.zip(written).map(|(cell, text)| Written { cell: Some(cell), text }).collect())
}

/// `(0,1)`, `[0,1]`, `(0-1)` or `row 0, column 1` at the start of `text`, and what follows.
pub(crate) fn cell(text: &str) -> Option<(Written<'_>, &str)> {
    let inside = text.strip_prefix(['(', '[']);
    let start = inside.map_or(text, str::trim_start);
    let after_row = after("row", start);
    let (row, rest) =
        coordinate(after_row.or(inside)?.trim_start_matches([' ', '=']).trim_start())?;
    let mut rest = rest.trim_start();
    rest = rest.strip_prefix([',', '-']).unwrap_or(rest).trim_start();
    if after_row.is_some() {
        rest = after("column", rest).or(after("col", rest))?.trim_start_matches([' ', '=']);
    }
    let (col, mut rest) = coordinate(rest)?;
    if inside.is_some() {
        rest = rest.trim_start().strip_prefix([')', ']'])?;
    }
    let cell = row.zip(col).map(|(row, col)| Cell { row, col });
    Some((Written { cell, text: &text[..text.len() - rest.len()] }, rest))
}

/// What sentences call a place, if it is a cell; otherwise the place itself.
pub(crate) fn name_of(place: &str) -> String {
    match cell(place) {
        Some((Written { cell: Some(cell), .. }, "")) => cell.name(),
        _ => place.to_owned(),
    }
}

/// A whole number at the start of `text`, and what follows. It is `None` if negative or huge.
pub(crate) fn coordinate(text: &str) -> Option<(Option<usize>, &str)> {
    let unsigned = text.strip_prefix('-');
    let (digits, rest) = split_digits(unsigned.unwrap_or(text));
    let value = if unsigned.is_some() { None } else { digits.parse().ok() };
    (!digits.is_empty()).then_some((value, rest))
}
