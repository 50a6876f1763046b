//! The words below a picture, which a page may rather set itself.

use std::ops::Range;

use kurbo::{Point, Rect};

use super::{Colour, Ink, Pen, Scene};
use crate::protocol::Reason;

/// The narrowest column of notes, on paper and on a terminal.
pub(super) const PAPER_WIDTH: f64 = 360.0;
pub(super) const SCREEN_WIDTH: usize = 78;

/// The plain notes that end a drawing.
#[derive(Clone)]
pub(super) struct Notes {
    words: Vec<Reason>,
    /// The drawing's items that show them.
    items: Range<usize>,
    /// Its bounds without them.
    bounds: Rect,
}

impl Scene {
    /// Adds a paragraph at the bottom, which is the place `place` if that is given.
    pub fn note(&mut self, text: &str, ink: Ink, place: Option<&str>) {
        let bounds = self.drawing.bounds();
        let first = self.drawing.items.len();
        let pen =
            Pen::new(13.0).colour(if ink == Ink::Alert { Colour::ALERT } else { Colour::INK });
        let corner = Point::new(bounds.x0, bounds.y1 + 4.0);
        let area = self.drawing.paragraph(text, pen, corner, bounds.width().max(PAPER_WIDTH));
        let row = self.screen.height();
        self.screen.paragraph(text, ink, SCREEN_WIDTH);
        if let Some(place) = place {
            self.drawing.spot(place, area);
            self.screen.line_spot(place, row);
        }

        let earlier = self.drawing.notes.take().filter(|it| it.items.end == first);
        if ink == Ink::Plain {
            let mut notes = earlier.unwrap_or(Notes { words: vec![], items: first..first, bounds });
            notes.words.push(Reason::new(text).at(place));
            notes.items.end = self.drawing.items.len();
            self.drawing.notes = Some(notes);
        }
    }

    /// Takes the plain notes that end it off the paper.
    pub fn take_notes(&mut self) -> Vec<Reason> {
        let Some(Notes { words, items, bounds }) = self.drawing.notes.take() else { return vec![] };
        self.drawing.items.drain(items);
        self.drawing.bounds = Some(bounds);
        words
    }
}
