//! Reads an answer that lists cells, such as `(2,2) → (3,2)`.

use super::answer::entries;
use super::{Text, before_comment, split_digits, symbols};
use crate::budget::Budget;
use crate::grid::Cell;
use crate::protocol::Result;
use crate::wording::quoted;

/// A cell as it was written, which may be off any board.
#[derive(Clone, Copy)]
pub(crate) struct Written<'a> {
    /// `None` if a coordinate is negative or huge.
    pub cell: Option<Cell>,
    pub text: &'a str,
}

const HINT: &str = "write each cell as (row,column), counted from 0: (2,2) → (3,2)";

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || "→⟶⇒➔➜-–—=>,;.{}[]`*\"".contains(symbol)
}

/// The cells, in order. Lines above the first cell, and prose below the last, are passed over;
/// anything else that is no cell or separator is an error, so that no typo drops a cell.
pub(crate) fn read<'a>(text: Text<'a>, budget: &Budget) -> Result<Vec<Written<'a>>> {
    let (mut cells, mut lease) = (vec![], budget.lease());
    let mut prose_below = None;
    for line in entries(text).map(|entry| before_comment(entry.text).trim()) {
        let first = line.match_indices(['(', '[']).find(|&(at, _)| cell(&line[at..]).is_some());
        let mut rest = match first {
            Some((at, _)) if cells.is_empty() && !line[..at].contains(['(', ')']) => &line[at..],
            None if cells.is_empty() && !line.trim_start_matches(is_separator).starts_with('(') => {
                continue;
            }
            None if line.starts_with(char::is_alphabetic) => {
                prose_below = prose_below.or(Some(line));
                continue;
            }
            _ => line,
        };
        while let Some((symbol, slice)) = symbols(rest).next() {
            budget.spend(1)?;
            if let Some((written, tail)) = cell(rest) {
                if let Some(prose) = prose_below {
                    return Err(text
                        .error(prose, "this line breaks the list of cells")
                        .hint(HINT)
                        .into());
                }
                lease.grow(size_of::<Written<'_>>())?;
                cells.push(written);
                rest = tail;
            } else if is_separator(symbol) {
                rest = &rest[slice.len()..];
            } else {
                let word = rest.split_inclusive([' ', ')']).next().unwrap_or(rest).trim_end();
                let message = format!("{} is not a cell", quoted(word));
                return Err(text.error(word, message).hint(HINT).into());
            }
        }
    }
    if cells.is_empty() {
        return Err(text.fault("the answer lists no cells").hint(HINT).into());
    }
    Ok(cells)
}

/// `(row,column)` or `[row,column]` at the start of `text`, and what follows.
fn cell(text: &str) -> Option<(Written<'_>, &str)> {
    let (row, rest) = coordinate(text.strip_prefix(['(', '['])?)?;
    let (col, rest) = coordinate(rest.strip_prefix(',').unwrap_or(rest))?;
    let rest = rest.strip_prefix([')', ']'])?;
    let cell = row.zip(col).map(|(row, col)| Cell { row, col });
    Some((Written { cell, text: &text[..text.len() - rest.len()] }, rest))
}

fn coordinate(text: &str) -> Option<(Option<usize>, &str)> {
    let text = text.trim_start();
    let unsigned = text.strip_prefix('-');
    let (digits, rest) = split_digits(unsigned.unwrap_or(text));
    let value = digits.parse().ok().filter(|_| unsigned.is_none());
    (!digits.is_empty()).then_some((value, rest.trim_start()))
}
