//! What lies under the board's ruling: shading, tiles and tubes.

use itertools::Itertools;
use kurbo::Circle;

use super::{Paper, square, step};
use crate::board::{Spot, SpotKind};
use crate::grid::Direction;
use crate::picture::{CELL, Colour, Style};

use crate::rules::notation::pieces::WAYS;
use crate::rules::syntax::{Face, Look};

/// Shading that was found is lighter than the puzzle's own blocks.
const SHADE: Colour = Colour(0x565e6e);
const TINT: Colour = Colour(0xdfe3e9);
const GREY_TILE: Colour = Colour(0xc9ced6);

impl Paper<'_> {
    /// The colour that fills a cell, if a clue or the answer shades it.
    pub(super) fn filling(&self, cell: Spot) -> Option<Colour> {
        let is_shaded = |face: &Face| match self.view.shown(face, cell) {
            Some(value) if face.has_numbers => face.symbol(value) == Some("#"),
            value => value.is_some() && face.look == Look::Shade,
        };
        let is_block = self.view.clues_at(cell).iter().any(|it| it.face.look == Look::Shade);
        if is_block || self.tile(cell) == Some(Colour::INK) {
            Some(Colour::INK)
        } else {
            self.view.found_faces().any(is_shaded).then_some(SHADE)
        }
    }

    /// The colour of the topmost tile of a cell.
    fn tile(&self, cell: Spot) -> Option<Colour> {
        let tile = self.view.clues_at(cell).iter().rfind(|it| it.face.look == Look::Tile)?;
        Some(match tile.symbol().as_str() {
            "w" => Colour::PAPER,
            "b" => Colour::INK,
            _ => GREY_TILE,
        })
    }

    pub(super) fn shade(&mut self) {
        let cells = self.board.all(SpotKind::Cell);
        let tinted = self.view.areas_with(Look::Shade).flatten();
        let tinted = tinted.map(|&cell| (cell, TINT));
        let filled = cells
            .clone()
            .filter(|&cell| self.tube(cell).is_none())
            .filter_map(|it| Some((it, self.filling(it).or(self.tile(it))?)));
        for (cell, colour) in tinted.chain(filled).collect_vec() {
            self.drawing
                .shape(square(self.middle(cell), CELL), Style::fill(colour).edged(colour, 0.4));
        }
        for cell in cells.filter(|&cell| self.tile(cell) == Some(Colour::PAPER)).collect_vec() {
            self.drawing
                .shape(square(self.middle(cell), CELL - 1.6), Style::line(Colour::INK, 1.8));
        }
    }

    /// For a cell that has a tube, the way back to its bulb, unless it is that.
    fn tube(&self, cell: Spot) -> Option<Option<Direction>> {
        let tube = self.view.clues_at(cell).iter().find(|it| it.face.look == Look::Tube)?;
        Some(tube.values[0].and_then(|value| WAYS.get(value as usize)).copied())
    }

    /// Each tube has an outline, which is a wider stroke under it. Shading fills it.
    pub(super) fn tubes(&mut self) {
        let tubes = self
            .board
            .all(SpotKind::Cell)
            .filter_map(|it| Some((it, self.tube(it)?)))
            .collect_vec();
        for (colour, width) in [(Colour::INK, 13.0), (Colour::PAPER, 10.4), (Colour::BLUE, 10.4)] {
            for &(cell, way_back) in &tubes {
                if colour == Colour::BLUE && self.filling(cell).is_none() {
                    continue;
                }
                let middle = self.middle(cell);
                match way_back {
                    Some(way) => self.drawing.line(
                        middle,
                        middle + step(way) * CELL,
                        Style::line(colour, width),
                    ),
                    None => self
                        .drawing
                        .shape(Circle::new(middle, width / 2.0 + 5.0), Style::fill(colour)),
                }
            }
        }
    }
}
