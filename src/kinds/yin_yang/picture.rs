//! Stones on a board. In an answer, a dot marks those that were given.

use super::Colour::{Black, White};
use crate::picture::{Board, Colour, Ink, Scene, Style};
use crate::protocol::Result;

pub(super) fn scene(puzzle: &super::Board, answer: Option<&super::Board>) -> Result<Scene> {
    let stones = answer.unwrap_or(puzzle);
    let mut board = Board::new(stones, 1)?;
    board.rule();
    for cell in stones.cells() {
        let is_given = puzzle.contains(cell) && puzzle[cell].is_some();
        let (glyph, fill, dot) = match stones[cell] {
            Some(Black) => ("●", Colour::INK, Colour::PAPER),
            Some(White) => ("○", Colour::PAPER, Colour::INK),
            None => {
                board.glyph(cell, "·", Ink::Faint);
                continue;
            }
        };
        board.glyph(cell, glyph, if is_given { Ink::Strong } else { Ink::Blue });
        board.disc(cell, 12.0, Style::fill(fill).edged(Colour::INK, 1.4));
        if is_given && answer.is_some() {
            board.disc(cell, 2.4, Style::fill(dot));
        }
    }
    Ok(board.finish())
}
