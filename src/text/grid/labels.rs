//! Takes the labels of a table's rows and columns out of a grid's lines.

use itertools::Itertools;

use super::cells::{DELIMITERS, fields};
use super::lines::is_ruled;
use super::{MAX_CELLS, Reader};
use crate::text::offset;

/// Fewer than these could be in order by chance.
const FEWEST_LABELS: usize = 3;

/// More than a labelled square of the most cells has in a line.
const MOST_FIELDS: usize = MAX_CELLS.isqrt() + 2;

impl Reader<'_> {
    /// A Markdown table needs a first line above its rule. That may be a row, or may label the
    /// columns; and then the first column may label the rows.
    pub(super) fn remove_markdown_labels(self, lines: &mut Vec<&str>, height: Option<usize>) {
        let is_rule = |line: &&str| is_ruled(line) && line.chars().all(|it| "|-: ".contains(it));
        let Some(top) = lines.iter().position(|line| line.trim_start().starts_with('|')) else {
            return;
        };
        let length = lines[top..].iter().take_while(|line| line.contains('|')).count();
        let [header, rule, body @ ..] = &lines[top..top + length] else { return };
        if self.knows('|')
            || !is_rule(rule)
            || is_rule(header)
            || body.is_empty()
            || body.iter().any(is_rule)
        {
            return;
        }
        let names: Vec<&str> = fields(header, '|').collect();
        if names.len() != fields(rule, '|').count()
            || names.iter().all(|it| it.chars().count() > 1 && self.is_cell_run(it))
        {
            return;
        }
        let first_column: Vec<&str> =
            body.iter().filter_map(|row| fields(row, '|').next()).collect();
        let has_corner = names.len() > 1 && (names[0].is_empty() || !self.is_cell(names[0]));
        let has_row_labels = has_corner
            && first_column.len() == body.len()
            && self.are_labels(&names[1..])
            && self.are_labels(&first_column)
            && height.is_none_or(|it| it == body.len());
        let is_whole_without = body.len() == height.unwrap_or(names.len());
        let is_header = has_row_labels
            || names.iter().all(|it| !self.is_cell(it))
            || is_whole_without
                && (self.are_labels(&names) || names.iter().all(|it| it.is_empty()));
        if has_row_labels {
            for (row, label) in lines[top + 2..].iter_mut().zip(first_column) {
                *row = row[offset(row, label) + label.len()..].trim_start();
            }
        }
        lines.drain(if is_header { top..top + 2 } else { top + 1..top + 2 });
    }

    /// Takes the labels off a spreadsheet's rows and columns, or the names off its columns alone.
    pub(super) fn remove_sheet_labels(self, lines: &mut Vec<&str>) {
        if self.spaces_are_cells() {
            return;
        }
        let is_filled = |line: &&str| !line.trim().is_empty();
        let Some(bottom) = lines.iter().rposition(is_filled) else { return };
        let delimiter = DELIMITERS.into_iter().find(|&it| lines[bottom].contains(it));
        let width = sheet_row(lines[bottom], delimiter).len();
        if !(FEWEST_LABELS + 1..MOST_FIELDS).contains(&width) {
            return;
        }
        let is_as_wide = |line: &&&str| sheet_row(line, delimiter).len() == width;
        let height = lines[..=bottom].iter().rev().take_while(is_as_wide).count();
        if height <= FEWEST_LABELS {
            return;
        }
        // Where spaces part the cells, the header has nothing in its corner, and so is shorter.
        let Some(top) = (bottom + 1 - height).checked_sub(usize::from(delimiter.is_none())) else {
            return;
        };
        let header = sheet_row(lines[top], delimiter);
        let body = &mut lines[top + 1..=bottom];
        let first_column: Vec<&str> = body.iter().map(|row| sheet_row(row, delimiter)[0]).collect();
        let (corner, names) = header.split_at(header.len().saturating_sub(width - 1));
        let is_in_order = |fields: &[&str]| counts_up(fields) || is_alphabet(fields);
        let has_row_labels = names.len() == width - 1
            && corner.iter().all(|it| it.is_empty() || !self.is_cell(it))
            && (is_in_order(names) || self.are_names(names))
            && is_in_order(&first_column);
        if has_row_labels {
            for (row, label) in body.iter_mut().zip(first_column) {
                let after_label = &row[offset(row, label) + label.len()..];
                *row = after_label
                    .split_once(delimiter.unwrap_or(' '))
                    .map_or(*row, |(_, cells)| cells);
            }
        }
        let has_letters = || body.iter().any(|row| row.contains(char::is_alphabetic));
        let has_names = self.are_names(&header) || is_alphabet(&header) && !has_letters();
        if has_row_labels || has_names && header.len() == width {
            lines.remove(top);
        }
    }

    /// Whether some fields are words that differ, such as `c1` and `c2`, and none is a cell.
    fn are_names(self, fields: &[&str]) -> bool {
        let is_name = |it: &&str| it.starts_with(char::is_alphabetic) && !self.is_cell(it);
        fields.iter().all(|it| is_name(it) && it.len() > 1) && fields.iter().all_unique()
    }

    /// Whether a field is several cells run together, as in a box of a Sudoku.
    fn is_cell_run(self, field: &str) -> bool {
        field.chars().all(|it| self.knows(it) || it == ' ')
    }

    /// Whether some fields count up from 0, 1 or A, or are none of them cells.
    fn are_labels(self, fields: &[&str]) -> bool {
        let has_no_cell = fields.iter().all(|it| !self.is_cell(it));
        counts_up(fields) || is_alphabet(fields) || has_no_cell
    }
}

/// A line's fields or, with no delimiter, its words.
fn sheet_row(line: &str, delimiter: Option<char>) -> Vec<&str> {
    match delimiter {
        Some(delimiter) => fields(line, delimiter).take(MOST_FIELDS).collect(),
        None => line.split_whitespace().take(MOST_FIELDS).collect(),
    }
}

/// Whether some fields count up from 0 or from 1.
pub(crate) fn counts_up(fields: &[&str]) -> bool {
    let counts_from =
        |first: usize| fields.iter().zip(first..).all(|(it, due)| it.parse() == Ok(due));
    counts_from(0) || counts_from(1)
}

fn is_alphabet(fields: &[&str]) -> bool {
    fields.len() <= 26 && fields.iter().zip('A'..).all(|(it, due)| it.parse() == Ok(due))
}
