//! Yin-Yang for clingo: a board as facts, the rules as a program, and an answer set as a board.

use super::{Board, COLOURS, read};
use crate::grid::{Cell, Grid};
use crate::protocol::{Error, Result, Source};
use crate::text::Text;
use crate::wording::quoted;

pub(crate) const RULES: &str = include_str!("rules.lp");

const MAX_SIDE: usize = 1000;

pub(super) fn facts(board: &Board) -> String {
    let size = match board.size() {
        (height, width) if height == width => format!("gridsize({width}).\n"),
        (height, width) => format!("size({height},{width}).\n"),
    };
    let given = |cell: Cell| Some(format!("given({},{},{}).\n", cell.row, cell.col, board[cell]?));
    size + &board.cells().filter_map(given).collect::<String>()
}

pub(crate) fn square_facts(text: Text<'_>) -> Result<String> {
    let board = read::board(text)?;
    let (height, width) = board.size();
    if height != width {
        let message = format!("the board is {height}×{width}, but `gridsize` needs a square");
        return Err(text
            .fault(message)
            .hint("the kind `yin-yang` itself solves any rectangle")
            .into());
    }
    Ok(facts(&board))
}

pub(crate) fn board<'a>(atoms: impl IntoIterator<Item = &'a str>) -> Result<String> {
    let refuse = |what: String| Error::new(Source::Answer, format!("the answer set {what}"));
    let arguments =
        |atom: &'a str, name| atom.strip_prefix(name)?.strip_prefix('(')?.strip_suffix(')');
    let atoms: Vec<&str> = atoms.into_iter().collect();
    let mut sizes: Vec<&str> =
        atoms.iter().filter_map(|atom| arguments(atom, "gridsize")).collect();
    sizes.dedup();
    let side = sizes.join(",").parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let side = side.ok_or_else(|| {
        refuse(format!("needs one atom gridsize(N), with N from 1 to {MAX_SIDE}"))
    })?;

    let mut board: Board = Grid::new(side, vec![None; side * side]);
    for circle in atoms.iter().filter_map(|atom| arguments(atom, "_drawcircle")) {
        let read = || {
            let [row, col, colour] = circle.split(',').collect::<Vec<_>>()[..] else { return None };
            let cell = Some(Cell::new(row.parse().ok()?, col.parse().ok()?))
                .filter(|&it| board.contains(it));
            cell.zip(COLOURS.into_iter().find(|it| it.to_string() == colour))
        };
        let (cell, colour) = read().ok_or_else(|| {
            let atom = quoted(format!("_drawcircle({circle})"));
            refuse(format!(
                "has {atom}, which is not a row and a column, counted from 0, and black or white"
            ))
        })?;
        if board[cell].replace(colour).is_some_and(|other| other != colour) {
            return Err(refuse(format!("gives {cell} both colours")).into());
        }
    }
    match board.find(None).next() {
        Some(cell) => Err(refuse(format!("gives {cell} no colour"))
            .hint("the program must derive _drawcircle(Row,Column,black|white) for every cell")
            .into()),
        None => Ok(board.write(|colour| colour.map_or('.', |it| ['0', '1'][it as usize]))),
    }
}
