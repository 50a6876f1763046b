//! A rule file's text grid, and the variables that are tied to it.

use itertools::Itertools;

use super::instance::{Instance, Shape};
use super::syntax::{Expr, Program};
use super::value::{Domain, Sort};
use crate::grid::{Cell, Grid};
use crate::protocol::{Error, Result};
use crate::text::{Alphabet, Text};
use crate::wording::{listed, quoted};

/// Symbols that say nothing of any layer, unless a legend has them.
const BLANKS: [&str; 3] = [".", "-", "0"];

/// A grid of symbols, as they were written.
pub(super) struct Page<'a> {
    pub cells: Grid<&'a str>,
    text: Text<'a>,
}

impl<'a> Page<'a> {
    /// `None` if the puzzle is blank, and may be.
    pub fn of_puzzle(program: &Program, text: Text<'a>) -> Result<Option<Self>> {
        if program.layers.is_empty() && text.content_lines().next().is_some() {
            return Err(text
                .fault("these rules read no puzzle")
                .hint("give them their data with --set")
                .into());
        } else if program.layers.is_empty()
            || program.size.is_some() && text.as_str().trim().is_empty()
        {
            return Ok(None);
        }
        let mut page = Self::read(program, text, false)?;
        let (height, width) = page.cells.size();
        if program.is_square && height == 1 && width.isqrt().pow(2) == width {
            page.cells = Grid::new(width.isqrt(), page.cells.values().to_vec());
        } else if program.is_square && height != width {
            return Err(page
                .error(Cell::new(0, 0), format!("the grid is {height}×{width}, but must be square"))
                .into());
        }
        Ok(Some(page))
    }

    pub fn read(program: &Program, text: Text<'a>, is_answer: bool) -> Result<Self> {
        let written = || program.layers.iter().flat_map(|it| &it.legend).map(|(symbol, _)| symbol);
        let is_number =
            |(_, value): &(String, Expr)| program.text(value.span).parse::<i64>().is_ok();
        let has_numbers = program.layers.iter().any(|it| it.legend.iter().all(is_number));
        let others = if has_numbers { ".-0123456789" } else { ".-0" };
        let symbols: Vec<(char, ())> =
            written().flat_map(|it| it.chars()).chain(others.chars()).map(|it| (it, ())).collect();
        let names = written()
            .unique()
            .filter(|it| *it != ".")
            .map(quoted)
            .chain(has_numbers.then(|| "a number".into()))
            .chain(["`.`".into()]);
        let legend = format!("a cell is {}", listed(names, "or"));
        let alphabet = Alphabet { symbols: &symbols, legend: &legend, has_words: true };
        let sheet = if is_answer { alphabet.read_answer(text) } else { alphabet.read(text) }?;
        Ok(Self { cells: sheet.words(), text })
    }

    pub fn error(&self, cell: Cell, message: String) -> Error {
        self.text.error(self.cells[cell], message)
    }
}

/// Splits at the commas that are outside round brackets.
pub(super) fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0i32;
    let is_cut = move |symbol| {
        depth += i32::from(symbol == '(') - i32::from(symbol == ')');
        symbol == ',' && depth == 0
    };
    text.split(is_cut).map(str::trim).filter(|it| !it.is_empty())
}

#[derive(Clone)]
pub(super) struct Layer {
    pub item: usize,
    pub cells: Domain,
    pub values: Domain,
    legend: Vec<(String, i64)>,
}

/// From the bottom up.
#[derive(Clone, Default)]
pub(super) struct Layers(pub Vec<Layer>);

impl Layer {
    /// The value that a symbol stands for here. A short row is filled with spaces.
    fn value(&self, symbol: &str, ignores_case: bool) -> Option<i64> {
        let symbol = if symbol.is_empty() || symbol == "\u{a0}" { " " } else { symbol };
        let is_meant = |it: &&(String, i64)| {
            it.0 == symbol || ignores_case && it.0.eq_ignore_ascii_case(symbol)
        };
        let number = || {
            symbol
                .parse()
                .ok()
                .filter(|&it| self.values.sort == Sort::Number && self.values.place(it).is_some())
        };
        self.legend.iter().find(is_meant).map(|it| it.1).or_else(number)
    }

    pub fn symbol(&self, value: i64) -> Option<String> {
        let listed = self.legend.iter().find(|it| it.1 == value).map(|it| it.0.clone());
        listed.or_else(|| (self.values.sort == Sort::Number).then(|| value.to_string()))
    }

    /// The value that has no symbol, if there is just one.
    pub fn unwritten(&self) -> Option<i64> {
        let values = self.values.values().filter(|_| self.values.sort != Sort::Number);
        values
            .take(self.legend.len() + 2)
            .filter(|&it| self.symbol(it).is_none())
            .exactly_one()
            .ok()
    }
}

impl Layers {
    pub fn add(&mut self, item: usize, shape: &Shape, legend: Vec<(String, i64)>) {
        self.0.push(Layer {
            item,
            cells: shape.indices[0].clone(),
            values: shape.values.clone(),
            legend,
        });
    }

    /// Puts the layers in the order of the `grid` declarations.
    pub fn sort(&mut self, program: &Program) {
        self.0.sort_by_key(|layer| {
            program.layers.iter().position(|it| it.variable.item() == Some(layer.item))
        });
    }

    /// What a symbol says of a layer. Letter case counts only if a legend has the symbol as written.
    pub fn value(&self, layer: &Layer, symbol: &str) -> Option<i64> {
        layer.value(symbol, false).or_else(|| {
            let is_exact = self.0.iter().any(|it| it.value(symbol, false).is_some());
            layer.value(symbol, true).filter(|_| !is_exact)
        })
    }

    /// What a page says of a variable, in index order.
    pub fn values(&self, item: usize, page: &Page<'_>) -> Vec<Option<i64>> {
        let layer = self.0.iter().filter(|it| it.item == item);
        layer
            .flat_map(|it| {
                it.cells
                    .values()
                    .map(move |cell| self.value(it, page.cells.values()[cell as usize]))
            })
            .collect()
    }

    pub fn check_symbols(&self, page: &Page<'_>) -> Result<()> {
        let is_known = |symbol| {
            BLANKS.contains(&symbol) || self.0.iter().any(|it| it.value(symbol, true).is_some())
        };
        let Some(cell) = page.cells.cells().find(|&cell| !is_known(page.cells[cell])) else {
            return Ok(());
        };
        let ranges = self
            .0
            .iter()
            .filter(|it| it.values.sort == Sort::Number)
            .map(|it| format!("a number from {} to {}", it.values.low, it.values.high));
        let symbols = self.0.iter().flat_map(|it| &it.legend).map(|it| quoted(&it.0));
        let hint = format!(
            "a cell is {}; put spaces between all the cells of a row, or none",
            listed(ranges.chain(symbols).chain(["`.`".into()]).unique(), "or")
        );
        Err(page
            .error(cell, format!("{} is not a cell", quoted(page.cells[cell])))
            .hint(hint)
            .into())
    }
}

impl Instance {
    /// The layers that have a symbol at a cell, from the top down, each with its value and symbol.
    pub fn shown_at<'a>(
        &'a self,
        cell: Cell,
        slots: &'a [Option<i64>],
    ) -> impl Iterator<Item = (&'a Layer, i64, String)> {
        let number = self.board.as_ref().map_or(0, |it| it.number(cell)) as i64;
        self.layers.0.iter().rev().filter_map(move |layer| {
            let value = self.element(layer.item, layer.cells.place(number)?, slots)?;
            Some((layer, value, layer.symbol(value)?))
        })
    }

    /// Each cell's topmost symbol, if there is a grid.
    pub fn symbols(&self, slots: &[Option<i64>]) -> Option<Grid<String>> {
        let board = self.board.as_ref().filter(|_| !self.layers.0.is_empty())?;
        let top =
            |cell| self.shown_at(cell, slots).next().map_or(".".into(), |(.., symbol)| symbol);
        Some(Grid::new(board.width(), board.cells().map(top).collect()))
    }
}
