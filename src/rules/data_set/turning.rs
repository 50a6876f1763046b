//! The eight ways to turn or mirror a board, and the symbols that turn with it.

use itertools::iproduct;

use crate::board::Point;
use crate::grid::Direction;

/// Mirrors the board, and then perhaps exchanges its rows and its columns.
#[derive(Clone, Copy)]
pub(super) struct Turning {
    /// 1, or -1 to mirror.
    down: i64,
    right: i64,
    is_transposed: bool,
}

impl Turning {
    pub fn all() -> impl Iterator<Item = Self> {
        iproduct!([1, -1], [1, -1], [false, true]).map(|(down, right, is_transposed)| Self {
            down,
            right,
            is_transposed,
        })
    }

    /// It turns about the origin, so this serves for points and for steps.
    pub fn of(self, Point { y, x }: Point) -> [i64; 2] {
        let y = self.down * y;
        let x = self.right * x;
        if self.is_transposed { [x, y] } else { [y, x] }
    }
}

pub(super) fn step((down, right): Direction) -> Point {
    Point { y: down as i64, x: right as i64 }
}

const UP: Direction = (-1, 0);
const DOWN: Direction = (1, 0);
const LEFT: Direction = (0, -1);
const RIGHT: Direction = (0, 1);

/// Symbols that turn into each other, each with the ways that it points.
type Family = &'static [(&'static str, &'static [Direction])];

#[rustfmt::skip]
const FAMILIES: [Family; 11] = [
    &[("^", &[UP]), ("v", &[DOWN]), ("<", &[LEFT]), (">", &[RIGHT])],
    &[("↑", &[UP]), ("↓", &[DOWN]), ("←", &[LEFT]), ("→", &[RIGHT])],
    &[("▲", &[UP]), ("▼", &[DOWN]), ("◀", &[LEFT]), ("▶", &[RIGHT])],
    &[("↖", &[(-1, -1)]), ("↗", &[(-1, 1)]), ("↙", &[(1, -1)]), ("↘", &[(1, 1)])],
    &[("◤", &[(-1, -1)]), ("◥", &[(-1, 1)]), ("◣", &[(1, -1)]), ("◢", &[(1, 1)])],
    &[("/", &[(-1, 1), (1, -1)]), ("\\", &[(-1, -1), (1, 1)])],
    &[("|", &[UP, DOWN]), ("-", &[LEFT, RIGHT])],
    &[("│", &[UP, DOWN]), ("─", &[LEFT, RIGHT])],
    &[("v", &[UP, DOWN]), ("h", &[LEFT, RIGHT])],
    &[("╵", &[UP]), ("╷", &[DOWN]), ("╴", &[LEFT]), ("╶", &[RIGHT])],
    &[("┌", &[DOWN, RIGHT]), ("┐", &[DOWN, LEFT]), ("└", &[UP, RIGHT]), ("┘", &[UP, LEFT])],
];

/// A symbol's family, by its first member, and the ways that it points. A symbol such as `v` points
/// only if the file has another of its family.
pub(super) fn pointing(
    symbol: &str,
    in_file: &[&str],
) -> Option<(&'static str, &'static [Direction])> {
    for family in FAMILIES {
        let has_another =
            family.iter().any(|(other, _)| *other != symbol && in_file.contains(other));
        if has_another && let Some(&(_, ways)) = family.iter().find(|(it, _)| *it == symbol) {
            let (first, _) = family[0];
            return Some((first, ways));
        }
    }
    None
}
