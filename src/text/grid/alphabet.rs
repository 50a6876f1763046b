//! Grids in which each cell is one symbol, with a value.

use super::{Cut, Symbols, tidy};
use crate::grid::{Cell, Grid};
use crate::protocol::{Error, Result};
use crate::text::Text;

/// A kind's symbols, and what they stand for.
pub(crate) struct Alphabet<T: 'static> {
    /// The first is what an empty cell means.
    pub symbols: &'static [(char, T)],
    /// Explains the symbols, as a hint.
    pub legend: &'static str,
}

/// A grid, and where its cells were written.
pub(crate) struct Sheet<'a, T> {
    pub grid: Grid<T>,
    written: Grid<&'a str>,
    text: Text<'a>,
}

impl<T> Sheet<'_, T> {
    /// An error that marks a cell.
    pub fn error(&self, cell: Cell, message: impl Into<String>) -> Error {
        self.text.error(self.written[cell], message)
    }

    /// The rows in which nothing at all is written.
    pub fn blank_rows(&self) -> Vec<bool> {
        let rows = self.written.values().chunks(self.written.width());
        rows.map(|row| row.iter().all(|cell| cell.is_empty())).collect()
    }
}

impl<T: Copy> Alphabet<T> {
    pub fn characters(&self) -> Symbols {
        Symbols::new(self.symbols.iter().map(|&(symbol, _)| symbol), self.legend)
    }

    fn value(&self, cell: &str) -> T {
        let is_meant = |symbol: char| cell.starts_with(|it: char| it.eq_ignore_ascii_case(&symbol));
        let meant = self.symbols.iter().find(|(symbol, _)| is_meant(*symbol));
        let (_, value) = meant.unwrap_or(&self.symbols[0]);
        *value
    }

    /// The cells of a text that is plainly one grid of its symbols.
    fn tidy_cells<'a>(&self, text: Text<'a>) -> Option<Grid<&'a str>> {
        let has = |symbol: u8| self.symbols.iter().any(|&(own, _)| own == char::from(symbol));
        let is_cell = |cell: &&str| matches!(cell.as_bytes(), &[symbol] if has(symbol));
        tidy(text).filter(|cells| !has(b' ') && cells.values().iter().all(is_cell))
    }

    pub fn read<'a>(&self, text: Text<'a>) -> Result<Sheet<'a, T>> {
        let read = || self.characters().reader(Cut::Usual).read(text, &[]);
        let written = self.tidy_cells(text).map_or_else(read, Ok)?;
        Ok(Sheet { grid: written.map(|cell| self.value(cell)), written, text })
    }

    /// The grids of a text, as [`super::split::Blocks::grids`] finds them.
    pub fn split<'a>(&self, text: Text<'a>, is_picked: bool) -> Vec<Text<'a>> {
        if self.tidy_cells(text).is_some() {
            return vec![text];
        }
        self.characters().reader(Cut::Usual).blocks(text).grids(is_picked)
    }

    /// Reads an answer to a puzzle of a size. It may turn out to have another.
    pub fn read_answer(&self, text: Text<'_>, size: (usize, usize)) -> Result<Grid<T>> {
        let written = self.characters().reader(Cut::Usual).read_answer(text, size)?;
        Ok(written.map(|cell| self.value(cell)))
    }
}
