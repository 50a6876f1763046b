//! Rectangles of cells.

use std::fmt;
use std::ops::{Index, IndexMut};

/// A row and a column, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub row: usize,
    pub col: usize,
}

/// A change of row and a change of column.
pub(crate) type Direction = (isize, isize);

/// The four orthogonal directions, then the four diagonal ones. Number `n ^ 3` is opposite `n`.
pub(crate) const DIRECTIONS: [Direction; 8] =
    [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];

/// What a person calls each of [`DIRECTIONS`].
pub(crate) const DIRECTION_NAMES: [&str; 8] = [
    "up",
    "left",
    "right",
    "down",
    "up and left",
    "up and right",
    "down and left",
    "down and right",
];

impl Cell {
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// What sentences call it, counted from 1: `r4c7`.
    pub fn name(self) -> String {
        format!("r{}c{}", self.row + 1, self.col + 1)
    }

    /// The cell that has a name such as `r4c7`.
    pub fn named(name: &str) -> Option<Self> {
        let (row, col) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
        let from_zero = |digits: &str| digits.parse::<usize>().ok()?.checked_sub(1);
        Some(Self::new(from_zero(row)?, from_zero(col)?))
    }
}

/// The first and the last of some cells that fill a rectangle in reading order.
pub(crate) fn rectangle(cells: &[Cell]) -> Option<(Cell, Cell)> {
    let &[first, .., last] = cells else { return None };
    let whole = itertools::iproduct!(first.row..=last.row, first.col..=last.col);
    whole.map(|(row, col)| Cell { row, col }).eq(cells.iter().copied()).then_some((first, last))
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({},{})", self.row, self.col)
    }
}

/// A value for each cell of a rectangle that has at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid<T> {
    width: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    /// `values` are in reading order, and fill whole rows.
    pub fn new(width: usize, values: Vec<T>) -> Self {
        assert!(!values.is_empty() && values.len().is_multiple_of(width));
        Self { width, values }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    /// The height and the width.
    pub fn size(&self) -> (usize, usize) {
        (self.height(), self.width)
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// A cell's position in reading order.
    pub fn number(&self, cell: Cell) -> usize {
        cell.row * self.width + cell.col
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<T> {
        let width = self.width;
        (0..self.height()).flat_map(move |row| (0..width).map(move |col| Cell { row, col }))
    }

    /// The cells that hold `value`, in reading order.
    pub fn find(&self, value: T) -> impl Iterator<Item = Cell>
    where
        T: PartialEq,
    {
        self.cells().filter(move |&cell| self[cell] == value)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.col < self.width && cell.row < self.height()
    }

    /// The next cell in a direction, unless that is outside.
    pub fn step(&self, from: Cell, (down, right): Direction) -> Option<Cell> {
        let to = Cell::new(from.row.checked_add_signed(down)?, from.col.checked_add_signed(right)?);
        self.contains(to).then_some(to)
    }

    /// The orthogonal neighbours of a cell.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        DIRECTIONS[..4].iter().filter_map(move |&way| self.step(cell, way))
    }

    /// Each pair of orthogonal neighbours, once.
    pub fn edges(&self) -> impl Iterator<Item = (Cell, Cell)> + Clone + use<T> {
        let (height, width) = self.size();
        self.cells().flat_map(move |cell| {
            let right = (cell.col + 1 < width).then_some(Cell::new(cell.row, cell.col + 1));
            let below = (cell.row + 1 < height).then_some(Cell::new(cell.row + 1, cell.col));
            right.into_iter().chain(below).map(move |next| (cell, next))
        })
    }

    /// Each 2×2 block, its cells in reading order.
    pub fn blocks(&self) -> impl Iterator<Item = [Cell; 4]> + use<T> {
        self.cells().filter(|cell| cell.row > 0 && cell.col > 0).map(|Cell { row, col }| {
            [(row - 1, col - 1), (row - 1, col), (row, col - 1), (row, col)]
                .map(|(row, col)| Cell { row, col })
        })
    }

    /// The connected groups of cells that hold `value`, the largest first.
    pub fn groups(&self, value: T) -> Vec<Vec<Cell>>
    where
        T: PartialEq,
    {
        let mut unseen = self.map(|it| *it == value);
        let mut groups = vec![];
        for first in self.cells() {
            let mut group = vec![];
            let mut stack = vec![first];
            while let Some(cell) = stack.pop() {
                if std::mem::take(&mut unseen[cell]) {
                    group.push(cell);
                    stack.extend(self.neighbours(cell));
                }
            }
            if !group.is_empty() {
                groups.push(group);
            }
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups
    }

    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::new(self.width, self.values.iter().map(convert).collect())
    }

    /// The same grid, with rows for columns.
    pub fn transposed(&self) -> Self
    where
        T: Clone,
    {
        let column = |col| (0..self.height()).map(move |row| self[Cell { row, col }].clone());
        Self::new(self.height(), (0..self.width).flat_map(column).collect())
    }

    /// One line a row, without trailing spaces or a final line end.
    pub fn write(&self, symbol: impl Fn(&T) -> char) -> String {
        let line = |row: &[T]| row.iter().map(&symbol).collect::<String>().trim_end().to_owned();
        self.values.chunks(self.width).map(line).collect::<Vec<_>>().join("\n")
    }
}

impl Grid<String> {
    /// One line a row. Cells have spaces between them if any is wider than one character.
    pub fn write_words(&self) -> String {
        let widest = self.values.iter().map(|it| it.chars().count()).max().unwrap_or(1);
        let mut text = String::with_capacity(self.values.len() * (widest + 1));
        for (number, row) in self.values.chunks(self.width).enumerate() {
            if number > 0 {
                text.push('\n');
            }
            for (col, word) in row.iter().enumerate() {
                let gap = usize::from(widest > 1 && col > 0);
                text.extend(std::iter::repeat_n(' ', gap + widest - word.chars().count()));
                text += word;
            }
        }
        text
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        debug_assert!(self.contains(cell));
        &self.values[self.number(cell)]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        debug_assert!(self.contains(cell));
        let number = self.number(cell);
        &mut self.values[number]
    }
}
