//! The spots that a symmetry ties together.

use itertools::Itertools;

use super::{Board, Point, Spot, SpotKind};
use crate::protocol::Symmetry;

/// A symmetry of a board.
#[derive(Clone, Copy)]
pub(crate) struct Mirrors {
    pub symmetry: Symmetry,
    /// The point that every image leaves in its place.
    centre: Point,
}

impl Mirrors {
    pub fn new(symmetry: Symmetry, board: &Board) -> Self {
        Self { symmetry, centre: Point { y: board.height() as i64, x: board.width() as i64 } }
    }

    /// The same symmetry, of the board without its top row and its left column.
    pub fn inside_headings(self) -> Self {
        Self { centre: self.centre.moved((1, 1), 1), ..self }
    }

    /// A point and its images, always in the same order. Some may be alike, or off the board.
    pub fn images(self, point: Point) -> Vec<Point> {
        let y = point.y - self.centre.y;
        let x = point.x - self.centre.x;
        let offsets = match self.symmetry {
            Symmetry::None => vec![(y, x)],
            Symmetry::HalfTurn => vec![(y, x), (-y, -x)],
            Symmetry::QuarterTurn => vec![(y, x), (x, -y), (-y, -x), (-x, y)],
            Symmetry::Mirror => vec![(y, x), (y, -x)],
            Symmetry::TwoMirrors => vec![(y, x), (y, -x), (-y, x), (-y, -x)],
            Symmetry::Diagonal => vec![(y, x), (x, y)],
        };
        let placed = |(y, x)| Point { y: self.centre.y + y, x: self.centre.x + x };
        offsets.into_iter().map(placed).collect()
    }

    /// A spot, and then the others that its images fall on.
    pub fn orbit(self, board: &Board, spot: Spot) -> Vec<Spot> {
        let kind = board.kind(spot);
        let spot_at = |point: Point| match kind {
            SpotKind::Region => board.region(board.at(SpotKind::Cell, point)?),
            margin if margin.inward().is_some() => board.margin_at(point),
            other => board.at(other, point),
        };
        self.images(board.point(spot)).into_iter().filter_map(spot_at).unique().collect()
    }
}

impl Board {
    fn margin_at(&self, point: Point) -> Option<Spot> {
        let mut margins = SpotKind::MARGINS.into_iter().flat_map(|kind| self.all(kind));
        margins.find(|&margin| self.point(margin) == point)
    }
}
