//! Counts the solutions of a board without listing them.
//!
//! A solution is a colour for one corner and the line between the colours: one loop, or one path with
//! both ends on the border, through the centre of every 2×2 block. The blocks are swept in reading
//! order. Part-boards whose pieces of line cross the frontier alike, and join up alike behind it, can
//! be finished in the same ways, and so are counted together.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::Board;
use crate::budget::Budget;
use crate::grid::Cell;
use crate::protocol::Result;

/// The widest board whose frontier fits in a `Frontier`.
pub(super) const WIDEST: usize = 63;

const BYTES_PER_ENTRY: usize = 192;

/// What crosses the frontier at one place: nothing; the left or the right end of a piece of line, which
/// nest like brackets; or a piece whose other end is on the border.
const EMPTY: u128 = 0;
const LEFT: u128 = 1;
const RIGHT: u128 = 2;
const TIED: u128 = 3;

/// Two bits for each place. Before the block in column `c`, place `c` is its left side and place
/// `c + 1` its top; after it, they are its bottom and its right side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Frontier(u128);

impl Frontier {
    const LOW_BITS: u128 = u128::MAX / 3;

    fn get(self, place: usize) -> u128 {
        self.0 >> (2 * place) & 3
    }

    fn with(self, place: usize, end: u128) -> Self {
        Self(self.0 & !(3 << (2 * place)) | end << (2 * place))
    }

    /// With what comes in from the border at the left and the top of the block at a place.
    fn entered(self, place: usize, left: u128, top: u128) -> Self {
        Self(self.0 | (left | top << 2) << (2 * place))
    }

    fn on_next_row(self) -> Self {
        Self(self.0 << 2)
    }

    /// For each way to finish the line in the last block, whether it leaves to the right. Only that block's
    /// two sides are left, so the line is whole if it has no third end.
    fn last_exits(self, is_only_block: bool) -> &'static [bool] {
        match self.crossings() {
            0 if is_only_block => &[true],
            0 => &[],
            1 => &[false, true],
            _ => &[false],
        }
    }

    fn crossings(self) -> u32 {
        ((self.0 | self.0 >> 1) & Self::LOW_BITS).count_ones()
    }

    fn tied(self) -> u32 {
        (self.0 & self.0 >> 1 & Self::LOW_BITS).count_ones()
    }

    /// The other end of the piece at a place, unless that is on the border.
    fn partner(self, mut place: usize) -> Option<usize> {
        let slope = |end| i32::from(end == LEFT) - i32::from(end == RIGHT);
        let mut depth = Some(slope(self.get(place))).filter(|&depth| depth != 0)?;
        while depth != 0 {
            place = if depth > 0 { place + 1 } else { place - 1 };
            depth += slope(self.get(place));
        }
        Some(place)
    }

    /// Ends whatever is at a place on the border. `None` if that finishes the line.
    fn tie(self, place: usize) -> Option<Self> {
        match self.get(place) {
            EMPTY => Some(self),
            _ => Some(self.with(self.partner(place)?, TIED).with(place, EMPTY)),
        }
    }

    /// Joins the pieces at a place and the next. `None` if that finishes the line.
    fn join(self, place: usize) -> Option<Self> {
        let rest = self.with(place, EMPTY).with(place + 1, EMPTY);
        match (self.partner(place), self.partner(place + 1)) {
            (None, None) => None,
            (Some(a), _) if a == place + 1 => None,
            (Some(a), Some(b)) => Some(rest.with(a.min(b), LEFT).with(a.max(b), RIGHT)),
            (Some(end), None) | (None, Some(end)) => Some(rest.with(end, TIED)),
        }
    }

    /// The ways in which the line can pass through the block at a place, each with whether it leaves
    /// to the right.
    fn pass(self, place: usize) -> [Option<(Self, bool)>; 2] {
        let both =
            |down, right| Some((self.with(place, down).with(place + 1, right), right != EMPTY));
        match (self.get(place), self.get(place + 1)) {
            (EMPTY, EMPTY) => [both(LEFT, RIGHT), None],
            (EMPTY, end) | (end, EMPTY) => [both(end, EMPTY), both(EMPTY, end)],
            _ => [self.join(place).map(|next| (next, false)), None],
        }
    }
}

/// A frontier, and whether the top left cell of the next block is black.
type Layer = HashMap<(Frontier, bool), BigUint>;

/// The board has two rows or more, and from two to `WIDEST` columns.
pub(super) fn count(board: &Board, budget: &Budget) -> Result<BigUint> {
    let rows = board.height() - 1;
    let cols = board.width() - 1;
    let allows = |row, col, is_black: bool| {
        board[Cell::new(row, col)].is_none_or(|it| it as u8 == u8::from(is_black))
    };
    let corners = [false, true].into_iter().filter(|&colour| allows(0, 0, colour));
    let mut layer: Layer = corners.map(|colour| ((Frontier(0), colour), 1u8.into())).collect();
    let mut total = BigUint::ZERO;
    let mut _held = budget.lease();
    for (row, col) in itertools::iproduct!(0..rows, 0..cols) {
        let mut next = Layer::new();
        let mut lease = budget.lease();
        let is_last_row = row + 1 == rows;
        let is_last_col = col + 1 == cols;
        // The line may come in from the border.
        let entries =
            |is_border: bool| -> &[u128] { if is_border { &[EMPTY, TIED] } else { &[EMPTY] } };
        for ((frontier, corner), ways) in layer {
            for (&left, &top) in itertools::iproduct!(entries(col == 0), entries(row == 0)) {
                budget.spend(2)?;
                let before = frontier.entered(col, left, top);
                let below = corner ^ (before.get(col) != EMPTY);
                let beside = corner ^ (before.get(col + 1) != EMPTY);
                if before.tied() > 2
                    || !allows(row + 1, col, below)
                    || !allows(row, col + 1, beside)
                {
                    continue;
                }
                if is_last_row && is_last_col {
                    let exits = before.last_exits(rows * cols == 1).iter();
                    total += &ways
                        * exits.filter(|&&right| allows(row + 1, col + 1, beside ^ right)).count();
                    continue;
                }
                for (after, goes_right) in before.pass(col).into_iter().flatten() {
                    let opposite = beside ^ goes_right;
                    let after = if is_last_col { after.tie(col + 1) } else { Some(after) };
                    let after = if is_last_row { after.and_then(|it| it.tie(col)) } else { after };
                    let Some(after) =
                        after.filter(|it| it.tied() <= 2 && allows(row + 1, col + 1, opposite))
                    else {
                        continue;
                    };
                    let key = if is_last_col {
                        (after.on_next_row(), opposite ^ (after.crossings() % 2 == 1))
                    } else {
                        (after, beside)
                    };
                    let sum = next.entry(key).or_default();
                    if *sum == BigUint::ZERO {
                        lease.grow(BYTES_PER_ENTRY + ways.bits() as usize / 8)?;
                    }
                    *sum += &ways;
                }
            }
        }
        layer = next;
        _held = lease;
    }
    Ok(total)
}
