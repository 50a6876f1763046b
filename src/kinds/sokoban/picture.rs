//! The warehouse, and a walk through it.

use super::level::Level;
use crate::grid::Cell;
use crate::picture::{Board, Colour, Icon, Ink, Scene, Style};
use crate::protocol::Result;

const WALL: Colour = Colour(0x4b5563);
const CRATE: &str = "M4.5 4.5H27.5V27.5H4.5Z";

const BOX: Icon = &[
    (CRATE, Style::fill(Colour(0xe3b774)).edged(Colour::INK, 1.3)),
    ("M8 8H24V24H8ZM8 8L24 24M24 8L8 24", Style::line(Colour(0x8a5a2b), 1.1)),
];
const BOX_ON_GOAL: Icon = &[
    (CRATE, Style::fill(Colour(0xbfe5c9)).edged(Colour::INK, 1.3)),
    ("M10 16.5L14.5 21L22.5 11.5", Style::line(Colour::GREEN, 3.0)),
];
const PLAYER: Icon = &[
    ("M8 27C8 14.5 24 14.5 24 27Z", Style::fill(Colour::BLUE).edged(Colour::INK, 1.0)),
    ("M11 10.5A5 5 0 1 0 11 10.4Z", Style::fill(Colour(0xffe0bd)).edged(Colour::INK, 1.0)),
];

/// `pushes` says whether each step of `trail` is a push.
pub(super) fn scene(level: &Level, trail: &[Cell], pushes: &[bool]) -> Result<Scene> {
    let tiles = &level.tiles;
    let mut board = Board::new(tiles, 1)?.with_rulers();
    for cell in level.inside() {
        let floor = Style::fill(Colour::MIST).edged(Colour::FAINT, 0.8);
        board.scene.drawing.shape(Board::area(cell), floor);
        board.glyph(cell, "·", Ink::Faint);
    }
    for cell in tiles.cells() {
        let tile = tiles[cell];
        if tile.is_wall {
            board.fill(cell, WALL);
            board.glyph(cell, "██", Ink::Faint);
        } else if tile.has_box {
            board.icon(cell, if tile.is_goal { BOX_ON_GOAL } else { BOX });
            let ink = if tile.is_goal { Ink::Green } else { Ink::Gold };
            board.glyph(cell, &level.symbol(cell).to_string(), ink);
        } else if tile.is_goal {
            let radius = if cell == level.player { 14.0 } else { 8.0 };
            board.disc(cell, radius, Style::fill(Colour(0xd5f0dc)).edged(Colour::GREEN, 2.0));
            board.glyph(cell, "○", Ink::Green);
        }
    }
    board.route(trail, |step| pushes[step]);
    board.arrows(trail, |cell| level.symbol(cell) == ' ');
    board.icon(level.player, PLAYER);
    board.glyph(level.player, &level.symbol(level.player).to_string(), Ink::Strong);
    Ok(board.finish())
}
