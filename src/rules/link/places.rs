//! The order in which an address goes through a board's places.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};

use crate::board::{Board, Point, Spot, SpotKind};

/// The fleets that have a letter of their own, by their longest ship. There is one of that length, two of
/// the next, and so on.
pub(super) const FLEETS: [(char, u32); 3] = [('c', 3), ('d', 4), ('e', 5)];

/// The lengths of a usual fleet, the shortest first.
pub(super) fn usual_fleet(longest: u32) -> Vec<u32> {
    (1..=longest).flat_map(|length| vec![length; (longest + 1 - length) as usize]).collect()
}

/// Whether either cell of an edge is a block. A block is a region by itself, so such an edge is a border.
pub(super) fn has_block(ends: [Spot; 2], tokens: &BTreeMap<Spot, String>) -> bool {
    ends.iter().any(|cell| tokens.get(cell).is_some_and(|token| token == "#"))
}

/// The edges between cells that are side by side, and then those between one cell and another below it.
pub(super) fn edges(board: &Board) -> [Vec<Spot>; 2] {
    let in_order = board.all(SpotKind::Edge).sorted_by_key(|&edge| {
        let Point { y, x } = board.point(edge);
        (y, x)
    });
    in_order.partition(|&edge| board.point(edge).y % 2 == 1).into()
}

/// The places of some parts. A region's place is its first cell.
pub(super) fn of_parts(board: &Board, parts: &[Vec<SpotKind>]) -> Vec<Spot> {
    let of_part = |&part: &SpotKind| match part {
        SpotKind::Edge => edges(board).concat(),
        SpotKind::Region => board.all(part).map(|it| board.cells_of(it)[0]).sorted().collect(),
        _ => board.all(part).collect(),
    };
    let in_turn = |parts: &Vec<SpotKind>| {
        let numbered = parts.iter().flat_map(|part| of_part(part).into_iter().enumerate());
        numbered.sorted_by_key(|&(turn, _)| turn).map(|(_, place)| place)
    };
    parts.iter().flat_map(in_turn).collect()
}

/// The cells, and the edges and corners between them, in reading order.
pub(super) fn of_dots(board: &Board) -> Vec<Spot> {
    let points = iproduct!(1..2 * board.height() as i64, 1..2 * board.width() as i64);
    let kinds = [SpotKind::Cell, SpotKind::Edge, SpotKind::Corner];
    points.filter_map(|(y, x)| kinds.iter().find_map(|&it| board.at(it, Point { y, x }))).collect()
}

/// The top and the left margins, each with the most numbers that its list can have.
pub(super) fn of_lists(board: &Board) -> Vec<(Spot, usize)> {
    let margins = board.all(SpotKind::Top).chain(board.all(SpotKind::Left));
    margins.map(|margin| (margin, board.cells_of(margin).len().div_ceil(2))).collect()
}

/// For a grid of sums: the cells that an address's size counts; then those of the top row and of the left
/// column, each with the first cell of its run.
pub(super) fn of_sums(board: &Board) -> (Vec<Spot>, Vec<(Spot, Spot)>) {
    let (height, width) = board.size();
    let inner = iproduct!(1..height, 1..width).map(|(row, col)| row * width + col);
    let top = (1..width).map(|cell| (cell, cell + width));
    let left = (1..height).map(|row| (row * width, row * width + 1));
    (inner.collect(), top.chain(left).collect())
}
