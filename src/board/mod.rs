//! The one board: its cells, edges, sides, corners, margins and regions, with their neighbours and
//! their names. Readers, rules, places and pictures all use it.
//!
//! Each of those is a [`Spot`], and has a number. The cells come first, in reading order.

mod mirrors;
mod names;
pub(crate) mod shapes;
mod spots;
#[cfg(test)]
mod tests;

use std::ops::{Deref, Range};

use itertools::iproduct;

pub(crate) use mirrors::Mirrors;
pub(crate) use spots::{Point, Spot, SpotKind, SpotKinds};

use crate::grid::{Cell, Direction, Grid};

/// Steps to the four points that share a line with one, in reading order.
const STRAIGHT: [Direction; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

#[derive(Clone)]
pub(crate) struct Board {
    cells: Grid<()>,
    /// By kind of spot, the number of its first. The last is the number of spots.
    starts: [usize; SpotKind::ALL.len() + 1],
    /// By cell, its region; empty if the board has none.
    region_of: Vec<usize>,
    /// Each region's label, and its cells in reading order.
    regions: Vec<(String, Vec<usize>)>,
}

/// A board is a grid of cells, and more.
impl Deref for Board {
    type Target = Grid<()>;

    fn deref(&self) -> &Grid<()> {
        &self.cells
    }
}

impl Board {
    pub fn new(height: usize, width: usize) -> Self {
        let counts = [
            height * width,
            height * (width - 1) + (height - 1) * width,
            (height + 1) * width + height * (width + 1),
            (height + 1) * (width + 1),
            width,
            width,
            height,
            height,
            0,
        ];
        let mut starts = [0; SpotKind::ALL.len() + 1];
        for (kind, count) in counts.iter().enumerate() {
            starts[kind + 1] = starts[kind] + count;
        }
        let cells = Grid::new(width, vec![(); height * width]);
        Self { cells, starts, region_of: vec![], regions: vec![] }
    }

    /// Gives it regions, each as its label and its cells. They must cover it.
    pub fn set_regions(&mut self, regions: Vec<(String, Vec<usize>)>) {
        self.region_of = vec![0; self.values().len()];
        for (number, (_, cells)) in regions.iter().enumerate() {
            for &cell in cells {
                self.region_of[cell] = number;
            }
        }
        self.starts[SpotKind::ALL.len()] = self.starts[SpotKind::Region as usize] + regions.len();
        self.regions = regions;
    }

    /// The numbers of the spots of a kind.
    #[inline]
    pub fn all(&self, kind: SpotKind) -> Range<usize> {
        self.starts[kind as usize]..self.starts[kind as usize + 1]
    }

    pub fn kind(&self, spot: usize) -> SpotKind {
        SpotKind::ALL[self.starts[1..].iter().take_while(|&&start| start <= spot).count()]
    }

    pub fn cell(&self, spot: usize) -> Cell {
        Cell::new(spot / self.width(), spot % self.width())
    }

    /// Where a spot's middle is. For a region, that is its first cell's.
    #[inline]
    pub fn point(&self, spot: usize) -> Point {
        if spot >= self.starts[1] {
            return self.point_of_any(spot);
        }
        // A board has few enough cells for the quicker division.
        let cell = spot as u32;
        let width = self.width() as u32;
        Point { y: 2 * i64::from(cell / width) + 1, x: 2 * i64::from(cell % width) + 1 }
    }

    fn point_of_any(&self, spot: usize) -> Point {
        let (height, width) = self.size();
        let kind = self.kind(spot);
        let at = spot - self.starts[kind as usize];
        let in_rows = |at: usize, across: usize, y: i64, x: i64| Point {
            y: 2 * (at / across) as i64 + y,
            x: 2 * (at % across) as i64 + x,
        };
        let along = 2 * at as i64 + 1;
        match kind {
            SpotKind::Cell => in_rows(at, width, 1, 1),
            SpotKind::Edge => match at.checked_sub(height * (width - 1)) {
                None => in_rows(at, width - 1, 1, 2),
                Some(at) => in_rows(at, width, 2, 1),
            },
            SpotKind::Side => match at.checked_sub((height + 1) * width) {
                None => in_rows(at, width, 0, 1),
                Some(at) => in_rows(at, width + 1, 1, 0),
            },
            SpotKind::Corner => in_rows(at, width + 1, 0, 0),
            SpotKind::Top => Point { y: -1, x: along },
            SpotKind::Bottom => Point { y: 2 * height as i64 + 1, x: along },
            SpotKind::Left => Point { y: along, x: -1 },
            SpotKind::Right => Point { y: along, x: 2 * width as i64 + 1 },
            SpotKind::Region => self.point(self.regions[at].1[0]),
        }
    }

    /// The cell, edge, side or corner whose middle is a point.
    #[inline]
    pub fn at(&self, kind: SpotKind, point: Point) -> Option<usize> {
        let (height, width) = self.size();
        let y = usize::try_from(point.y).ok().filter(|&y| y <= 2 * height)?;
        let x = usize::try_from(point.x).ok().filter(|&x| x <= 2 * width)?;
        let row = y / 2;
        let col = x / 2;
        let at = match (kind, y % 2, x % 2) {
            (SpotKind::Cell, 1, 1) | (SpotKind::Side, 0, 1) => row * width + col,
            (SpotKind::Edge, 1, 0) if (1..width).contains(&col) => row * (width - 1) + col - 1,
            (SpotKind::Edge, 0, 1) if (1..height).contains(&row) => {
                height * (width - 1) + (row - 1) * width + col
            }
            (SpotKind::Side, 1, 0) => (height + 1) * width + row * (width + 1) + col,
            (SpotKind::Corner, 0, 0) => row * (width + 1) + col,
            _ => return None,
        };
        Some(self.starts[kind as usize] + at)
    }

    /// The spot of a kind that is some half cells away from another.
    #[inline]
    pub fn toward(
        &self,
        from: usize,
        way: Direction,
        halves: i64,
        kind: SpotKind,
    ) -> Option<usize> {
        self.at(kind, self.point(from).moved(way, halves))
    }

    /// The spots of a kind that are half a cell from another, along a row or a column.
    pub fn beside(&self, spot: usize, kind: SpotKind) -> impl Iterator<Item = usize> {
        let point = self.point(spot);
        STRAIGHT.iter().filter_map(move |&way| self.at(kind, point.moved(way, 1)))
    }

    /// The cells or the corners that touch a spot, in reading order.
    pub fn around(&self, spot: usize, kind: SpotKind) -> impl Iterator<Item = usize> {
        let point = self.point(spot);
        iproduct!(-1..=1, -1..=1).filter_map(move |way| self.at(kind, point.moved(way, 1)))
    }

    /// The two cells that an edge joins, or the two corners that a side does, in reading order.
    pub fn ends(&self, spot: usize) -> Option<[usize; 2]> {
        let kind = match self.kind(spot) {
            SpotKind::Edge => SpotKind::Cell,
            SpotKind::Side => SpotKind::Corner,
            _ => return None,
        };
        let mut ends = self.beside(spot, kind);
        Some([ends.next()?, ends.next()?])
    }

    /// Each edge, with its cells.
    pub fn links(&self) -> impl Iterator<Item = (usize, [usize; 2])> {
        self.all(SpotKind::Edge).filter_map(|edge| Some((edge, self.ends(edge)?)))
    }

    /// The cells of a spot: those of a region, the line that a margin looks along, or those that touch it.
    pub fn cells_of(&self, spot: usize) -> Vec<usize> {
        match self.kind(spot) {
            SpotKind::Region => self.regions[spot - self.all(SpotKind::Region).start].1.clone(),
            kind => match kind.inward() {
                Some(way) => self.ray(spot, way).collect(),
                None => self.around(spot, SpotKind::Cell).collect(),
            },
        }
    }

    /// The cells beyond a cell or a margin in a direction, up to the border.
    pub fn ray(&self, from: usize, way: Direction) -> impl Iterator<Item = usize> {
        let point = self.point(from);
        (1..).map_while(move |steps| self.at(SpotKind::Cell, point.moved(way, 2 * steps)))
    }

    /// The number of cells from one to the border in a direction, with itself.
    pub fn cells_to_border(&self, cell: usize, way: Direction) -> usize {
        let Cell { row, col } = self.cell(cell);
        match way {
            (-1, _) => row + 1,
            (1, _) => self.height() - row,
            (_, -1) => col + 1,
            _ => self.width() - col,
        }
    }

    /// The eight cells round one, clockwise. Those off the board are `None`.
    pub fn ring(&self, cell: usize) -> [Option<usize>; 8] {
        [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]
            .map(|way| self.toward(cell, way, 2, SpotKind::Cell))
    }

    #[inline]
    pub fn region(&self, cell: usize) -> Option<usize> {
        self.region_of.get(cell).map(|number| self.all(SpotKind::Region).start + number)
    }

    /// The cells of a rectangle, in reading order.
    pub fn block(
        &self,
        corner: Cell,
        high: usize,
        wide: usize,
    ) -> impl Iterator<Item = usize> + use<> {
        let width = self.width();
        let Cell { row, col } = corner;
        iproduct!(row..row + high, col..col + wide).map(move |(row, col)| row * width + col)
    }

    /// The first cells of the rectangles of a size: side by side if they tile the board, and otherwise in
    /// every position.
    pub fn block_corners(
        &self,
        high: usize,
        wide: usize,
        tiles: bool,
    ) -> impl Iterator<Item = Cell> + use<> {
        let starts = |side: usize, length: usize| {
            (0..(side + 1).saturating_sub(length)).step_by(if tiles { length } else { 1 })
        };
        iproduct!(starts(self.height(), high), starts(self.width(), wide))
            .map(|(row, col)| Cell { row, col })
    }
}
