//! The lines of the board: its grid, its frame, and the outlines of regions.

use std::collections::BTreeSet;

use itertools::Itertools;
use kurbo::{Circle, Rect};

use super::{Paper, square, step};
use crate::board::{Spot, SpotKind};
use crate::grid::Direction;
use crate::picture::{CELL, Colour, Style};
use crate::rules::notation::pieces::WAYS;
use crate::rules::syntax::Look;

/// How far inside its cells a cage runs.
const CAGE_INSET: f64 = 2.8;

/// Where margins hold lists, each fifth line is stronger, to help with counting.
const COUNTED: usize = 5;

impl Paper<'_> {
    /// The ruling suits what is to be drawn on it.
    pub(super) fn rule(&mut self) {
        let view = self.view;
        let (height, width) = self.board.size();
        let whole = Rect::new(0.0, 0.0, width as f64 * CELL, height as f64 * CELL);
        let faces = &view.instance.program.faces;
        let has_signs =
            faces.iter().any(|face| face.spots.has(SpotKind::Edge) && face.value("<").is_some());
        self.drawing.cover(whole);
        if view.finds(SpotKind::Side, Look::Line) {
            // With no frame, it needs space to be told from a board beside it.
            self.drawing.cover(whole.inflate(CELL / 3.0, 0.0));
            for corner in self.board.all(SpotKind::Corner) {
                self.drawing.shape(Circle::new(self.middle(corner), 2.2), Style::fill(Colour::INK));
            }
        } else if view.finds(SpotKind::Edge, Look::Bridge) {
            for cell in self.board.all(SpotKind::Cell) {
                self.drawing
                    .shape(Circle::new(self.middle(cell), 1.0), Style::fill(Colour::RULING));
            }
            self.drawing
                .shape(whole.inset(2.0).to_rounded_rect(6.0), Style::line(Colour::RULING, 1.0));
        } else if has_signs && view.areas.is_empty() {
            for cell in self.board.all(SpotKind::Cell) {
                self.drawing
                    .shape(square(self.middle(cell), CELL - 9.0), Style::line(Colour::INK, 1.2));
            }
        } else {
            self.grid(whole);
            self.drawing.shape(whole, Style::line(Colour::INK, 2.4));
        }
        self.sides(&view.outline(Look::Border), Style::line(Colour::INK, 2.4));
        for cells in view.areas_with(Look::Cage) {
            self.cage(cells);
        }
        let is_inner =
            |side: &Spot| self.board.at(SpotKind::Edge, self.board.point(*side)).is_some();
        self.sides(
            &view.found_borders().into_iter().filter(is_inner).collect(),
            Style::line(Colour::BLUE, 3.2),
        );
    }

    fn grid(&mut self, whole: Rect) {
        let view = self.view;
        let program = &view.instance.program;
        let has_borders =
            view.found_faces().any(|face| [Look::Border, Look::Area].contains(&face.look));
        let has_only_lines = view.found_faces().all(|face| face.look == Look::Line);
        let thin = Style::line(Colour::RULING, 0.8).cut();
        let usual = if has_borders || has_only_lines { thin.dashed(CELL / 12.0) } else { thin };
        let has_lists = program
            .faces
            .iter()
            .any(|face| program.is_list(face.item) && !face.spots.has(SpotKind::Cell));
        let style = |at: usize| {
            if has_lists && at.is_multiple_of(COUNTED) {
                Style::line(Colour::INK, 1.4).cut()
            } else {
                usual
            }
        };
        for row in 1..self.board.height() {
            self.drawing.line((0.0, row as f64 * CELL), (whole.x1, row as f64 * CELL), style(row));
        }
        for col in 1..self.board.width() {
            self.drawing.line((col as f64 * CELL, 0.0), (col as f64 * CELL, whole.y1), style(col));
        }
    }

    fn sides(&mut self, sides: &BTreeSet<Spot>, style: Style) {
        for &side in sides {
            let [from, to] = self.ends(side);
            self.drawing.line(from, to, style);
        }
    }

    fn cage(&mut self, cells: &BTreeSet<Spot>) {
        let board = self.board;
        let is_inside = |cell: Spot, way| {
            board.toward(cell, way, 2, SpotKind::Cell).is_some_and(|it| cells.contains(&it))
        };
        for (&cell, out) in cells.iter().cartesian_product(WAYS) {
            if is_inside(cell, out) {
                continue;
            }
            let (down, right) = out;
            let middle = self.middle(cell) + step(out) * (CELL / 2.0 - CAGE_INSET);
            // A side stops short at an outer corner, and runs on at an inner one.
            let end = |along: Direction| {
                let (along_down, along_right) = along;
                let reach = if !is_inside(cell, along) {
                    -CAGE_INSET
                } else if is_inside(cell, (along_down + down, along_right + right)) {
                    CAGE_INSET
                } else {
                    0.0
                };
                middle + step(along) * (CELL / 2.0 + reach)
            };
            let style = Style::line(Colour::INK, 0.7).dashed(2.0);
            self.drawing.line(end((right, down)), end((-right, -down)), style);
        }
    }
}
