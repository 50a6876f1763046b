//! The one reader of grids, for puzzles and for answers.
//!
//! A [`Reader`] knows only which characters are symbols, and gives each cell as it was written. An
//! [`Alphabet`] also says what each symbol stands for.

mod alphabet;
mod answer;
mod cells;
mod labels;
mod lines;
mod pasted;
mod split;
mod tidy;
mod top;

pub(crate) use alphabet::{Alphabet, Sheet};
pub(crate) use cells::{Cut, DELIMITERS, Reader, Symbols, is_separator};
pub(crate) use labels::counts_up;
pub(crate) use tidy::tidy;
pub(crate) use top::is_labelled_size;

use super::{Text, end_of, offset};
use crate::grid::Grid;
use crate::protocol::{Error, Result};
use crate::wording::{counted, grouped, quoted};

/// The most cells that a grid may have.
pub(crate) const MAX_CELLS: usize = 1_000_000;

impl Reader<'_> {
    /// Reads a puzzle. Comments and frames are passed over, and so are titles and a size above the
    /// grid. `taken` are the lines that the caller has read itself, in order.
    pub fn read<'a>(self, text: Text<'a>, taken: &[&str]) -> Result<Grid<&'a str>> {
        let whole = text.as_str();
        let is_taken = |line: &&str| {
            taken.binary_search_by_key(&offset(whole, line), |it| offset(whole, it)).is_ok()
        };
        let lines = self.lines(text, text.raw_lines().filter(|line| !is_taken(line)), None)?;
        let (reader, lines) = self.suited_to(lines);
        let (lines, is_sized) = reader.below_heading(text, &lines)?;
        reader.grid(text, lines, is_sized)
    }

    /// The cells of some lines that start with a row and end with one.
    fn grid<'a>(self, text: Text<'a>, lines: &[&'a str], is_sized: bool) -> Result<Grid<&'a str>> {
        text.spend_on(text.as_str())?;
        let is_row = |line: &&str| self.spaces_are_cells() || self.cells(line).next().is_some();
        let rows: Vec<&str> = lines.iter().copied().filter(is_row).collect();
        let Some(first) = rows.first() else {
            return Err(text.fault("there is no grid here").hint(self.legend()).into());
        };
        let widths: Vec<usize> = rows.iter().map(|row| self.width(row)).collect();
        let widest = widths.iter().copied().max().unwrap_or(0);
        if widest.saturating_mul(rows.len()) > MAX_CELLS {
            return Err(too_large(text, first).into());
        }
        let mut cells = Vec::with_capacity(widest * rows.len());
        for row in &rows {
            text.spend_on(row)?;
            self.check_row(text, row)?;
            cells.extend(self.cells(row).chain(std::iter::repeat(end_of(row))).take(widest));
        }
        let is_square = rows.len() == widest;
        // An editor may have cut off the tabs at the ends of pasted rows.
        let may_be_short = self.spaces_are_cells() || is_square && self.cut == Cut::Fields('\t');
        if !may_be_short {
            check_widths(text, &rows, &widths)?;
        }
        if !self.spaces_are_cells() && !is_sized && !is_square {
            self.check_gaps(text, lines, rows.len())?;
        }
        Ok(Grid::new(widest, cells))
    }

    fn check_row(self, text: Text<'_>, row: &str) -> Result<()> {
        if let Some(stray) = self.cells(row).find(|cell| !self.is_cell(cell)) {
            let message = format!("{} is not a cell", quoted(stray));
            return Err(text.error(stray, message).hint(self.legend()).into());
        }
        match self.empty_field(row) {
            Some(empty) => {
                let message = "a cell is empty here: every cell needs a symbol";
                Err(text.error(empty, message).hint(self.legend()).into())
            }
            None => Ok(()),
        }
    }

    /// A blank line may be spacing, or may part two grids. It is taken for spacing only if every
    /// row has one, or the caller has found the whole to be a square or of the stated size.
    fn check_gaps(self, text: Text<'_>, lines: &[&str], rows: usize) -> Result<()> {
        let mut blocks = lines.split(|line| self.width(line) == 0).filter(|it| !it.is_empty());
        let count = blocks.clone().count();
        match blocks.nth(1) {
            Some(second) if count != rows => {
                let message = "a blank line above this row splits the grid in two";
                let hint = "remove the blank line or, if these are two puzzles, pick one with \
                            option `level`";
                Err(text.error(second[0], message).hint(hint).into())
            }
            _ => Ok(()),
        }
    }
}

/// Blames the first row that differs from the commonest width.
fn check_widths(text: Text<'_>, rows: &[&str], widths: &[usize]) -> Result<()> {
    let mut sorted = widths.to_vec();
    sorted.sort_unstable();
    let runs = sorted.chunk_by(|a, b| a == b);
    let usual = runs.max_by_key(|run| (run.len(), run[0] == widths[0])).map_or(0, |run| run[0]);
    let Some(odd) = widths.iter().position(|&width| width != usual) else { return Ok(()) };
    let message = format!("this row has {}, but others have {usual}", counted(widths[odd], "cell"));
    Err(text.error(rows[odd].trim_start(), message).hint("make every row the same length").into())
}

fn too_large(text: Text<'_>, line: &str) -> Error {
    text.error(line, format!("a grid may have at most {} cells", grouped(MAX_CELLS)))
}

/// Refuses a size that a header states, before anything is allocated for it.
pub(crate) fn check_size(text: Text<'_>, stated: &str, height: usize, width: usize) -> Result<()> {
    match height.saturating_mul(width) {
        0 => Err(text.error(stated, "a grid needs at least one cell").into()),
        1..=MAX_CELLS => Ok(()),
        _ => Err(too_large(text, stated).into()),
    }
}
