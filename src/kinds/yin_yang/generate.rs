//! Reads what a setter gives of a new puzzle, and has it set.

use super::{Board, COLOURS, YinYang, read, symbol};
use crate::framework::setting::{Givens, set_givens};
use crate::framework::{Explaining, Order};
use crate::grid::Grid;
use crate::protocol::{Result, Source};
use crate::text::Text;

const USUAL_SIZE: (usize, usize) = (10, 10);
pub(super) const LONGEST_SIDE: usize = 50;

pub(super) fn draft(order: &mut Order<'_>) -> Result<Option<String>> {
    let start = read_givens(order.start.as_deref(), Source::Puzzle)?;
    let picture = read_givens(order.picture.as_deref(), Source::Answer)?;
    let sizes = [
        (start.as_ref().map(Grid::size), "the start"),
        (order.pattern.as_ref().map(Grid::size), "the pattern"),
        (picture.as_ref().map(Grid::size), "the picture"),
    ];
    for (size, what) in sizes {
        if let Some(size) = size {
            order.take_size(size, what)?;
        }
    }
    let (height, width) = order.board(USUAL_SIZE, 2..=LONGEST_SIDE)?;
    let start = start.unwrap_or_else(|| Grid::new(width, vec![None; height * width]));
    set_givens(puzzle, write, start, picture, order)
}

fn read_givens(text: Option<&str>, source: Source) -> Result<Option<Givens>> {
    let Some(text) = text else { return Ok(None) };
    let board = read::board(Text::new(text, source)?)?;
    Ok(Some(board.map(|colour| colour.map(|it| it as usize))))
}

fn puzzle(givens: &Givens) -> Box<dyn Explaining> {
    Box::new(YinYang { board: board(givens) })
}

fn write(givens: &Givens) -> String {
    board(givens).write(symbol)
}

fn board(givens: &Givens) -> Board {
    givens.map(|value| value.map(|it| COLOURS[it]))
}
