//! Numbers a board's rows and columns from 1, as sentences do.

use kurbo::Rect;

use super::{Align, CELL, Colour, Drawing, Ink, Pen, Scene, Screen};

/// Where a board lies on paper. Its first cell's corner is the origin.
#[derive(Clone, Copy)]
pub(super) struct PaperAxes {
    height: usize,
    width: usize,
    /// The board with the clues in its margins.
    pub(super) bounds: Rect,
}

/// Where a board lies on a terminal.
pub(super) struct ScreenAxes {
    /// The screen's row for each of the board's.
    rows: Vec<usize>,
    /// The last column of each cell's text.
    columns: Vec<usize>,
    /// The rows and the columns that the board takes, with the clues in its margins.
    size: (usize, usize),
}

impl Scene {
    /// Numbers the rows and the columns, outside any clues in the margins. It does nothing to a scene
    /// that has no board, or that has numbers already.
    pub fn number_axes(&mut self) {
        self.drawing.number_axes();
        self.screen.number_axes();
    }
}

impl Drawing {
    /// Notes that what has been drawn so far is a board of this size.
    pub fn set_board(&mut self, (height, width): (usize, usize)) {
        self.axes = Some(PaperAxes { height, width, bounds: self.bounds() });
    }

    /// The letters keep the numbers from being taken for clues.
    fn number_axes(&mut self) {
        let Some(PaperAxes { height, width, bounds }) = self.axes.take() else { return };
        let pen = Pen::new(10.0).colour(Colour::GREY);
        let middle = |number: usize| (number as f64 - 0.5) * CELL;
        for row in 1..=height {
            self.text(&format!("r{row}"), pen.align(Align::End), (bounds.x0 - 6.0, middle(row)));
        }
        for col in 1..=width {
            let label = format!("c{col}");
            self.text(
                &label,
                pen.centred().fitted(&label, CELL - 2.0),
                (middle(col), bounds.y0 - 10.0),
            );
        }
    }
}

impl Screen {
    /// Notes that what has been written so far is a board, whose cells end at these rows and columns.
    pub fn set_board(&mut self, rows: Vec<usize>, columns: Vec<usize>) {
        self.axes = Some(ScreenAxes { rows, columns, size: (self.height(), self.width()) });
    }

    /// A line keeps the numbers from being taken for clues.
    fn number_axes(&mut self) {
        let Some(ScreenAxes { rows, columns, size: (height, width) }) = self.axes.take() else {
            return;
        };
        let digits = columns.len().to_string().len();
        // Numbers that would touch are written downwards.
        let are_stacked = columns.windows(2).any(|pair| pair[1] - pair[0] <= digits);
        let rule = if are_stacked { digits } else { 1 };
        let margin = rows.len().to_string().len();
        let left = margin + 3;
        self.shift(height, rule + 1, left);
        for row in 0..rule + 1 + height {
            self.put(row, margin + 1, "│", Ink::Faint);
        }
        let line = format!("{}┼{}", "─".repeat(margin + 1), "─".repeat(width + 1));
        self.put(rule, 0, &line, Ink::Faint);
        for (number, row) in (1..).zip(rows) {
            self.put(rule + 1 + row, 0, &format!("{number:margin$}"), Ink::Faint);
        }
        for (number, column) in (1..).zip(columns) {
            if are_stacked {
                for (row, digit) in format!("{number:digits$}").chars().enumerate() {
                    self.put(row, left + column, &digit.to_string(), Ink::Faint);
                }
            } else {
                let label = format!("{number}");
                self.put(0, left + column + 1 - label.len(), &label, Ink::Faint);
            }
        }
    }
}
