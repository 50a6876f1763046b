//! The characters that lines are written with.

use crate::board::{Board, Spot, SpotKind};
use crate::grid::Direction;

/// How many lines leave a point: up, down, left and right.
pub(in crate::rules) type Arms = [i64; 4];

pub(in crate::rules) const WAYS: [Direction; 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// By arms, as bits from up (1) to right (8).
const SINGLE: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];
const THICK: [char; 16] =
    [' ', '╹', '╻', '┃', '╸', '┛', '┓', '┫', '╺', '┗', '┏', '┣', '━', '┻', '┳', '╋'];

/// Where two stand for the same arms, the first is written.
#[rustfmt::skip]
const OTHERS: [(char, Arms); 17] = [
    ('║', [2, 2, 0, 0]), ('═', [0, 0, 2, 2]), ('|', [1, 1, 0, 0]), ('-', [0, 0, 1, 1]), ('=', [0, 0, 2, 2]),
    ('‖', [2, 2, 0, 0]), ('H', [2, 2, 0, 0]), ('┃', [1, 1, 0, 0]), ('━', [0, 0, 1, 1]),
    ('┏', [0, 1, 0, 1]), ('┓', [0, 1, 1, 0]), ('┗', [1, 0, 0, 1]), ('┛', [1, 0, 1, 0]),
    ('╭', [0, 1, 0, 1]), ('╮', [0, 1, 1, 0]), ('╰', [1, 0, 0, 1]), ('╯', [1, 0, 1, 0]),
];

/// The piece that has some arms or, failing that, has them single. `None` if there are none.
pub(in crate::rules) fn piece(arms: Arms) -> Option<char> {
    let double = OTHERS.iter().find(|&&(_, own)| own == arms && arms.contains(&2));
    let bits: usize = (0..4).map(|way| usize::from(arms[way] != 0) << way).sum();
    (bits != 0).then(|| double.map_or(SINGLE[bits], |&(piece, _)| piece))
}

/// The same piece in thick strokes.
pub(in crate::rules) fn thick(piece: char) -> char {
    SINGLE.iter().position(|&it| it == piece).map_or(piece, |bits| THICK[bits])
}

pub(in crate::rules) fn arms(piece: char) -> Option<Arms> {
    let single = SINGLE.iter().position(|&it| it == piece).filter(|&bits| bits != 0);
    let single = single.map(|bits| [0, 1, 2, 3].map(|way| (bits >> way & 1) as i64));
    single.or_else(|| OTHERS.iter().find(|&&(own, _)| own == piece).map(|&(_, arms)| arms))
}

/// The edges that leave a cell, or the sides that leave a corner.
pub(in crate::rules) fn links(board: &Board, point: Spot) -> [Option<Spot>; 4] {
    let kind = if board.kind(point) == SpotKind::Cell { SpotKind::Edge } else { SpotKind::Side };
    WAYS.map(|way| board.toward(point, way, 1, kind))
}
