//! A panel of lights, with a ring on each that is pressed.

use crate::grid::{Cell, Grid};
use crate::picture::{Board, Colour, Ink, Scene, Style};
use crate::protocol::Result;

pub(super) fn scene(lights: &Grid<bool>, presses: impl Iterator<Item = Cell>) -> Result<Scene> {
    let mut board = Board::new(lights, 1)?.with_rulers();
    let mut pressed = lights.map(|_| false);
    for cell in presses.filter(|&cell| lights.contains(cell)) {
        pressed[cell] ^= true;
    }
    for cell in lights.cells() {
        let (fill, ring) = if lights[cell] {
            (Colour(0xffe27a), Colour::INK)
        } else {
            (Colour(0x3a4150), Colour::PAPER)
        };
        let key = Board::area(cell).inflate(-1.5, -1.5).to_rounded_rect(5.0);
        board.scene.drawing.shape(key, Style::fill(fill).edged(Colour::INK, 1.0));
        if pressed[cell] {
            board.disc(cell, 8.0, Style::line(ring, 2.4));
            board.disc(cell, 2.6, Style::fill(ring));
        }
        let glyph = match (lights[cell], pressed[cell]) {
            (false, false) => "·",
            (false, true) => "○",
            (true, false) => "■",
            (true, true) => "◉",
        };
        board.glyph(cell, glyph, if lights[cell] { Ink::Gold } else { Ink::Plain });
    }
    Ok(board.finish())
}
