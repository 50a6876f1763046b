//! What stands above a grid: titles, and a line that gives its size.

use super::cells::{DELIMITERS, is_separator};
use super::{Cut, Reader};
use crate::protocol::Result;
use crate::text::Text;
use crate::text::heading::{check_title, is_description, is_one_word, is_setting, labelled};

const SIZE_LABELS: [&str; 7] = ["size", "grid size", "width", "height", "rows", "columns", "cols"];

const CROSSES: [char; 4] = ['x', 'X', '×', '*'];

impl Reader<'_> {
    /// Whether a line reads as words, and not as cells.
    pub(super) fn is_title(self, line: &str) -> bool {
        self.is_prose(line) || is_description(line) || is_setting(line) || is_labelled_size(line)
    }

    /// Whether a line has as many cells as a row, and has them laid out in the same way.
    pub(super) fn could_be_row(self, line: &str, row: &str) -> bool {
        let width = self.width(row);
        let is_remark = line.starts_with('#') && line.split(' ').any(|word| word.len() > 2);
        if self.width(line) != width && !self.is_spaced_out(line, width)
            || labelled(line).is_some()
            || is_remark
            || is_one_word(line)
        {
            return false;
        }
        if let Cut::Fields(_) = self.cut {
            return self.cells(line).all(|cell| cell.chars().count() <= 2);
        }
        let delimiter = DELIMITERS.into_iter().find(|&it| row.trim().contains(it));
        self.is_spaced_out(line, width)
            || self.pieces(line).count() == self.pieces(row).count()
                && delimiter.is_none_or(|it| line.trim_end_matches(is_separator).contains(it))
    }

    /// Whether a line is this many single characters, with separators between them.
    fn is_spaced_out(self, line: &str, width: usize) -> bool {
        self.pieces(line).all(|it| it.chars().count() == 1) && self.pieces(line).count() == width
    }

    /// The lines from the first that is no title to the last that has cells.
    pub(super) fn below_prose<'l, 'a>(self, lines: &'l [&'a str]) -> &'l [&'a str] {
        let lines = self.to_last_row(lines);
        let is_filler = |line: &&&str| self.width(line) == 0 || self.is_title(line);
        let lines = &lines[lines.iter().take_while(is_filler).count()..];
        match lines.split_first() {
            Some((first, rest)) if self.fits_size(first, rest) == Some(true) => {
                self.below_prose(rest)
            }
            _ => lines,
        }
    }

    fn to_last_row<'l, 'a>(self, lines: &'l [&'a str]) -> &'l [&'a str] {
        &lines[..lines.iter().rposition(|line| self.width(line) > 0).map_or(0, |last| last + 1)]
    }

    /// A puzzle's lines from its first row to its last, and whether its size was stated. A line that
    /// could be a row, or that gives a setting, is never passed over.
    pub(super) fn below_heading<'l, 'a>(
        self,
        text: Text<'a>,
        lines: &'l [&'a str],
    ) -> Result<(&'l [&'a str], bool)> {
        let mut lines = self.to_last_row(lines);
        let Some(&last) = lines.last() else { return Ok((lines, false)) };
        let has_rows = lines.iter().any(|line| self.width(line) > 0 && !self.is_title(line));
        let mut sizes = 0;
        let mut has_title = false;
        while let Some((&line, rest)) = lines.split_first() {
            let fits = if sizes < 3 { self.fits_size(line, rest) } else { None };
            if fits == Some(false) {
                let message = "the grid below does not have this size";
                let hint = "mend the grid or the size, or remove this line";
                return Err(text.error(line.trim(), message).hint(hint).into());
            }
            if fits == Some(true) {
                sizes += 1;
            } else if self.width(line) > 0 && !(has_title && self.is_underline(line, rest)) {
                if !self.is_title(line) {
                    break;
                }
                if has_rows && self.could_be_row(line, last) {
                    let hint = "it is as long as a row, and so is no title";
                    self.check_row(text, line).map_err(|it| it.with_hint(hint))?;
                    break;
                }
                check_title(text, line)?;
                has_title = true;
            }
            lines = rest;
        }
        if has_title
            && matches!(self.cut, Cut::Fields(_))
            && let Some(first) = lines.first()
        {
            let is_square = lines.len() == self.width(first);
            if self.cells(first).all(str::is_empty) && !is_square && sizes == 0 {
                let message = "this empty row may be the grid's first, or a gap below the title";
                return Err(text
                    .error(first, message)
                    .hint("remove the title, and any gap")
                    .into());
            }
        }
        Ok((lines, sizes > 0))
    }

    /// Whether a line of dashes stands above a whole square that has none.
    fn is_underline(self, line: &str, below: &[&str]) -> bool {
        let rows = below.iter().filter(|row| self.width(row) > 0);
        line.chars().all(|it| it == '-')
            && !self.spaces_are_cells()
            && rows.clone().all(|row| !row.contains('-'))
            && rows.count() == self.width(line)
    }

    /// Whether the rows below a line have the size that it states. `None` if it states none.
    pub(super) fn fits_size(self, line: &str, below: &[&str]) -> Option<bool> {
        let stated = stated_size(line)?;
        let width = self.width(below.last()?);
        let is_cells = !self.is_title(line) && !has_cross(line);
        if is_cells && self.width(line) == width {
            return None;
        }
        let is_row = |line: &&&str| self.width(line) > 0 && !self.is_title(line);
        let height = below.iter().filter(is_row).count();
        let fits = match stated {
            (side, None) => {
                side == height || side == width || height == 1 && side.checked_pow(2) == Some(width)
            }
            (a, Some(b)) => [(a, b), (b, a), (1, a.saturating_mul(b))].contains(&(height, width)),
        };
        // A lone number may be the puzzle's own, and two that are cells may be a short row.
        let is_pair = matches!(stated, (_, Some(_)));
        let is_surely_a_size = is_labelled_size(line) || is_pair && !is_cells;
        (fits || is_surely_a_size && !self.spaces_are_cells()).then_some(fits)
    }
}

/// Whether a line has the cross of a size such as `6x8`. A star does not count, as it may be a cell.
pub(super) fn has_cross(line: &str) -> bool {
    line.contains(['x', 'X', '×'])
}

pub(crate) fn is_labelled_size(line: &str) -> bool {
    labelled(line).is_some() && stated_size(line).is_some()
}

/// The one or two numbers of a line such as `9`, `6x8` or `size: 6 8`.
pub(super) fn stated_size(line: &str) -> Option<(usize, Option<usize>)> {
    let is_size_label = |name: &str| SIZE_LABELS.iter().any(|it| it.eq_ignore_ascii_case(name));
    let numbers =
        labelled(line).filter(|(name, _)| is_size_label(name)).map_or(line, |(_, value)| value);
    if numbers.matches(CROSSES).count() > 1 {
        return None;
    }
    let parts = numbers.split(|it| is_separator(it) || CROSSES.contains(&it));
    let mut numbers = parts.filter(|it| !it.is_empty()).map(|it| it.parse().ok());
    match (numbers.next()??, numbers.next(), numbers.next()) {
        (side, None, _) => Some((side, None)),
        (first, Some(second), None) => Some((first, Some(second?))),
        _ => None,
    }
}
