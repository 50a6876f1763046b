//! The kinds of spot on a board, and where they lie.

use crate::grid::Direction;

/// The number of a cell, an edge, a side, a corner, a margin or a region.
pub(crate) type Spot = usize;

/// In the order of their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SpotKind {
    Cell,
    /// What joins two adjacent cells.
    Edge,
    /// What joins two adjacent corners. Those of the outer border count.
    Side,
    Corner,
    /// The margins: outside the board, at each end of a row or a column.
    Top,
    Bottom,
    Left,
    Right,
    Region,
}

impl SpotKind {
    #[rustfmt::skip]
    pub const ALL: [Self; 9] = [
        Self::Cell, Self::Edge, Self::Side, Self::Corner,
        Self::Top, Self::Bottom, Self::Left, Self::Right, Self::Region,
    ];

    pub const MARGINS: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        ["cell", "edge", "side", "corner", "top", "bottom", "left", "right", "region"]
            [self as usize]
    }

    /// The way that a margin looks.
    pub fn inward(self) -> Option<Direction> {
        match self {
            Self::Top => Some((1, 0)),
            Self::Bottom => Some((-1, 0)),
            Self::Left => Some((0, 1)),
            Self::Right => Some((0, -1)),
            _ => None,
        }
    }
}

/// A set of kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SpotKinds(u16);

impl SpotKinds {
    pub fn of(kinds: impl IntoIterator<Item = SpotKind>) -> Self {
        Self(kinds.into_iter().fold(0, |bits, kind| bits | 1 << kind as u16))
    }

    pub fn has(self, kind: SpotKind) -> bool {
        self.0 >> kind as u16 & 1 == 1
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_within(self, other: Self) -> bool {
        self.with(other) == other
    }

    pub fn kinds(self) -> impl Iterator<Item = SpotKind> + Clone {
        SpotKind::ALL.into_iter().filter(move |&kind| self.has(kind))
    }
}

impl From<SpotKind> for SpotKinds {
    fn from(kind: SpotKind) -> Self {
        Self::of([kind])
    }
}

/// A position in half cells, from the board's top left corner. The first cell's middle is at (1, 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point {
    pub y: i64,
    pub x: i64,
}

impl Point {
    pub fn moved(self, (down, right): Direction, halves: i64) -> Self {
        Self { y: self.y + down as i64 * halves, x: self.x + right as i64 * halves }
    }

    /// The greater of the distances to another, across and down.
    pub fn distance(self, other: Self) -> i64 {
        (self.y - other.y).abs().max((self.x - other.x).abs())
    }

    /// Where a half turn about another point takes it.
    pub fn turned_about(self, centre: Self) -> Self {
        Self { y: 2 * centre.y - self.y, x: 2 * centre.x - self.x }
    }
}
