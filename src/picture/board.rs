//! A scene that is a grid of cells.

use kurbo::{Affine, BezPath, Circle, Point, Rect};

use super::{Align, Colour, Ink, Pen, Scene, Style, check_size};
use crate::grid::{Cell, Grid};
use crate::protocol::Result;

/// The side of a cell, in points.
pub(crate) const CELL: f64 = 32.0;

/// Paths in SVG's notation, in a cell whose middle is at (16, 16).
pub(crate) type Icon = &'static [(&'static str, Style)];

pub(crate) struct Board {
    pub scene: Scene,
    cells: Grid<()>,
    /// The terminal's columns for each cell, the last of which is free for a mark.
    pitch: usize,
    /// The terminal's row and column of the first cell.
    origin: (usize, usize),
    has_rulers: bool,
}

impl Board {
    /// A board the size of `like`, for glyphs that are up to `glyph_width` columns wide.
    pub fn new<T>(like: &Grid<T>, glyph_width: usize) -> Result<Self> {
        check_size(like.values().len())?;
        Ok(Self {
            scene: Scene::default(),
            cells: like.map(|_| ()),
            pitch: glyph_width + 1,
            origin: (0, 0),
            has_rulers: false,
        })
    }

    /// Numbers the rows and the columns from 0, for a kind whose sentences do. Call it first.
    pub fn with_rulers(mut self) -> Self {
        let (height, width) = self.cells.size();
        let pen = Pen::new(9.0).colour(Colour::GREY);
        let Scene { drawing, screen } = &mut self.scene;
        let margin = (height - 1).to_string().len();
        self.origin = (1, margin + 1);
        self.has_rulers = true;
        for row in 0..height {
            drawing.text(
                &row.to_string(),
                pen.align(Align::End),
                (-5.0, (row as f64 + 0.5) * CELL),
            );
            screen.put(row + 1, 0, &format!("{row:margin$}"), Ink::Faint);
        }
        for col in 0..width {
            drawing.text(&col.to_string(), pen.centred(), ((col as f64 + 0.5) * CELL, -9.0));
            screen.put(0, margin + 1 + col * self.pitch, &(col % 10).to_string(), Ink::Faint);
        }
        self
    }

    pub fn area(cell: Cell) -> Rect {
        Rect::from_origin_size((cell.col as f64 * CELL, cell.row as f64 * CELL), (CELL, CELL))
    }

    pub fn centre(cell: Cell) -> Point {
        Self::area(cell).center()
    }

    pub fn fill(&mut self, cell: Cell, colour: Colour) {
        // The edge closes the hairline gaps between neighbours.
        self.scene.drawing.shape(Self::area(cell), Style::fill(colour).edged(colour, 0.4));
    }

    pub fn disc(&mut self, cell: Cell, radius: f64, style: Style) {
        self.scene.drawing.shape(Circle::new(Self::centre(cell), radius), style);
    }

    pub fn icon(&mut self, cell: Cell, icon: Icon) {
        for &(path, style) in icon {
            let path = BezPath::from_svg(path).expect("icons are well formed");
            self.scene
                .drawing
                .shape(Affine::translate(Self::area(cell).origin().to_vec2()) * path, style);
        }
    }

    pub fn label(&mut self, cell: Cell, text: &str, pen: Pen) {
        self.scene.drawing.text(text, pen.centred().fitted(text, CELL - 6.0), Self::centre(cell));
    }

    /// What a terminal shows for a cell.
    pub fn glyph(&mut self, cell: Cell, text: &str, ink: Ink) {
        let (top, left) = self.origin;
        let row = top + cell.row;
        let col = left + cell.col * self.pitch;
        let start = (self.pitch - 1).saturating_sub(unicode_width::UnicodeWidthStr::width(text));
        let columns = self.scene.screen.put(row, col + start, text, ink);
        // A glyph that fills its cell, as a wall does, gives up its last column to a mark.
        let shown: String = text.chars().take(columns.len().min(self.pitch - 1)).collect();
        self.scene.screen.tagged(cell, row, col + start, &shown, ink);
    }

    /// Draws the lines between cells, and the border.
    pub fn rule(&mut self) {
        let (height, width) = self.cells.size();
        let whole = Rect::new(0.0, 0.0, width as f64 * CELL, height as f64 * CELL);
        let drawing = &mut self.scene.drawing;
        let thin = Style::line(Colour::FAINT, 0.8).cut();
        for row in 1..height {
            drawing.line((0.0, row as f64 * CELL), (whole.x1, row as f64 * CELL), thin)
        }
        for col in 1..width {
            drawing.line((col as f64 * CELL, 0.0), (col as f64 * CELL, whole.y1), thin)
        }
        drawing.shape(whole, Style::line(Colour::INK, 2.0));
    }

    pub fn finish(mut self) -> Scene {
        for cell in self.cells.cells() {
            self.scene.drawing.spot(cell, Self::area(cell));
        }
        if !self.has_rulers {
            let (height, width) = self.cells.size();
            let columns = (1..=width).map(|col| col * self.pitch - 2).collect();
            self.scene.drawing.set_board((height, width));
            self.scene.screen.set_board((0..height).collect(), columns);
        }
        self.scene
    }
}
