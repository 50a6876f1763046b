//! A walk over a board, drawn so that it can be followed where it meets itself.
//!
//! Like traffic, each step keeps to the right, and further right each time that it is taken again.
//! Later steps pass over earlier ones on a strip of white.

use std::collections::HashMap;

use kurbo::{BezPath, Circle, Point, Vec2};

use super::{Board, CELL, Colour, Ink, Pen, Style};
use crate::grid::Cell;

/// How far before a cell's middle a step begins to turn into the next.
const BEND: f64 = 0.3 * CELL;
const LANES: usize = 4;

impl Board {
    /// `is_heavy` says which steps, numbered from 0, are drawn bold.
    pub fn route(&mut self, cells: &[Cell], is_heavy: impl Fn(usize) -> bool) {
        let mut taken = HashMap::new();
        let mut last: Option<(Point, Vec2)> = None;
        for (number, pair) in cells.windows(2).enumerate() {
            let from = Self::centre(pair[0]);
            let to = Self::centre(pair[1]);
            let ahead = (to - from).normalize();
            let uses: &mut usize = taken.entry((pair[0], pair[1])).or_default();
            let aside = Vec2::new(-ahead.y, ahead.x) * (3.0 + 4.0 * (*uses % LANES) as f64);
            *uses += 1;
            let start = from + aside + ahead * BEND;
            let end = to + aside - ahead * BEND;
            let mut path = BezPath::new();
            match last.replace((end, ahead)) {
                Some((before, heading)) => {
                    path.move_to(before);
                    path.curve_to(before + heading * BEND * 0.8, start - ahead * BEND * 0.8, start);
                }
                None => path.move_to(start),
            }
            path.line_to(end);
            let drawing = &mut self.scene.drawing;
            let width = if is_heavy(number) { 3.4 } else { 1.8 };
            drawing.shape(path.clone(), Style::line(Colour::PAPER, width + 2.0).cut());
            drawing.shape(path, Style::line(Colour::BLUE, width));
            let tip = end - ahead;
            let wing = Vec2::new(-ahead.y, ahead.x) * (1.6 + width / 2.0);
            let mut arrow = BezPath::new();
            arrow.move_to(tip);
            for side in [wing, -wing] {
                arrow.line_to(tip - ahead * 6.5 + side);
            }
            arrow.close_path();
            drawing.shape(arrow, Style::fill(Colour::BLUE).edged(Colour::BLUE, 0.6));
        }
    }

    /// For a terminal: in each cell that `is_free`, the way in which the walk leaves it, or `+` if
    /// it leaves in several.
    pub fn arrows(&mut self, cells: &[Cell], is_free: impl Fn(Cell) -> bool) {
        const ARROWS: [[&str; 3]; 3] = [["↖", "↑", "↗"], ["←", "+", "→"], ["↙", "↓", "↘"]];
        let mut left = HashMap::new();
        for pair in cells.windows(2).filter(|pair| is_free(pair[0])) {
            let way =
                |of: fn(&Cell) -> usize| (of(&pair[1]).cmp(&of(&pair[0])) as isize + 1) as usize;
            let arrow = ARROWS[way(|it| it.row)][way(|it| it.col)];
            let shown = left.entry(pair[0]).or_insert(arrow);
            *shown = if *shown == arrow { arrow } else { "+" };
            self.glyph(pair[0], shown, Ink::Blue);
        }
    }

    /// A small number in a cell's corner.
    pub fn badge(&mut self, cell: Cell, text: &str) {
        let centre = Self::centre(cell) + Vec2::new(9.5, -9.5);
        let pen = Pen::new(8.5).bold().centred().colour(Colour::PAPER).fitted(text, 10.0);
        self.scene
            .drawing
            .shape(Circle::new(centre, 6.2), Style::fill(Colour::BLUE).edged(Colour::PAPER, 0.8));
        self.scene.drawing.text(text, pen, centre);
    }
}
