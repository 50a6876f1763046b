//! Pictures. A kind describes one [`Scene`], and the back ends are shared.
//!
//! A scene has shapes for paper and characters for a terminal. Both are tagged with the places that
//! messages name, so that any verb can mark them.

mod axes;
pub(crate) mod banks;
mod board;
pub(crate) mod chart;
pub(crate) mod document;
mod drawing;
mod font;
mod html;
mod light;
mod notes;
mod pages;
mod panels;
mod paper;
mod pdf;
mod png;
mod route;
mod screen;
mod svg;
#[cfg(test)]
mod tests;
mod title;
pub(crate) mod towers;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use kurbo::{Affine, Insets, Point, Vec2};

pub(crate) use board::{Board, CELL, Icon};
pub(crate) use drawing::{Align, Colour, Drawing, Pen, Style};
pub(crate) use light::Light;
pub(crate) use pages::Pages;
pub(crate) use pdf::{Leaf, leaves as pdf_of_leaves, on_paper as pdf_on_paper, pictures as pdf_of};
pub(crate) use screen::{Ink, Screen};

use crate::budget::Budget;
use crate::protocol::{Error, Format, Result, Source};
use crate::wording::grouped;

/// The most cells that a picture may have, over all of its frames.
const MAX_CELLS: usize = 100_000;

const GAP: f64 = 16.0;

/// A pencil mark for a value that would not show. It keeps to its corner.
pub(crate) const DOT: &str = "●";

const UNDER_CLUE: Insets = Insets::new(6.5, 11.0, 6.5, 2.0);

/// The widest row of frames: on paper and on a terminal.
const STRIP_WIDTH: (f64, usize) = (1000.0, 96);

#[derive(Default)]
pub(crate) struct Scene {
    pub drawing: Drawing,
    pub screen: Screen,
}

/// Refuses a picture that is too large to be of use.
pub(crate) fn check_size(cells: usize) -> Result<()> {
    if cells <= MAX_CELLS {
        return Ok(());
    }
    let message = format!(
        "a picture may have at most {} cells, and this needs {}",
        grouped(MAX_CELLS),
        grouped(cells)
    );
    Err(Error::new(Source::Puzzle, message).into())
}

impl Scene {
    /// Adds another scene at the bottom.
    pub fn append(&mut self, other: &Self) {
        let bounds = self.drawing.bounds();
        let top = self.screen.height();
        let corner = Vec2::new(bounds.x0, bounds.y1 + if top > 0 { GAP } else { 0.0 });
        let shift = corner - other.drawing.bounds().origin().to_vec2();
        self.drawing.insert(&other.drawing, Affine::translate(shift));
        self.screen.insert(&other.screen, top + usize::from(top > 0), 0);
    }

    /// Leaves a line's room at the bottom.
    pub fn skip(&mut self) {
        let bounds = self.drawing.bounds();
        self.drawing.cover(bounds.with_size((bounds.width(), bounds.height() + GAP / 2.0)));
        self.screen.put(self.screen.height(), 0, "", Ink::Plain);
    }

    /// Draws attention to places, in a way that needs no colour.
    pub fn mark<'p>(&mut self, places: impl IntoIterator<Item = &'p String>) {
        let places = places.into_iter().map(String::as_str).collect();
        self.drawing.mark(&places);
        self.screen.mark(&places);
    }

    /// Writes small words in places, set out as on a keypad. An empty word leaves its room free.
    pub fn pencil(&mut self, notes: &[(String, Vec<String>)]) {
        let notes: std::collections::HashMap<&str, _> =
            notes.iter().map(|(place, words)| (&**place, words)).collect();
        let cell_of = |point: Point| [point.x, point.y].map(|it| (it / CELL).floor() as i64);
        let written = self.drawing.items.iter().filter_map(|item| match item {
            drawing::Item::Label(label) => Some(cell_of(label.at.translation().to_point())),
            _ => None,
        });
        let written: std::collections::HashSet<_> = written.collect();
        let noted = self.drawing.items.iter().filter_map(|item| match item {
            drawing::Item::Spot(place, area) if area.height() >= CELL => {
                let words = *notes.get(&**place)?;
                // A region's clue has the top of its cell.
                let is_shared = written.contains(&cell_of(area.center())) && words[0] != DOT;
                Some((*area - if is_shared { UNDER_CLUE } else { Insets::uniform(2.0) }, words))
            }
            _ => None,
        });
        for (area, words) in noted.collect::<Vec<_>>() {
            let across = (words.len() - 1).isqrt() + 1;
            let side = area.width() / across as f64;
            for (at, word) in words.iter().enumerate().filter(|(_, word)| !word.is_empty()) {
                let centre = area.origin()
                    + Vec2::new((at % across) as f64 + 0.5, (at / across) as f64 + 0.5) * side;
                self.drawing.text(
                    word,
                    Pen::new((side * 0.9).min(14.0))
                        .colour(Colour::GREY)
                        .centred()
                        .fitted(word, side),
                    centre,
                );
            }
        }
    }

    /// Frames in rows, like words on a page.
    pub fn strip(frames: Vec<(String, Scene)>) -> Self {
        let framed = |(caption, mut frame): (String, Scene)| {
            let bounds = frame.drawing.bounds();
            let corner = Point::new(bounds.x0, bounds.y1 + 4.0);
            frame.drawing.paragraph(&caption, Pen::new(13.0), corner, bounds.width().max(120.0));
            frame.screen.paragraph(&caption, Ink::Plain, frame.screen.width().max(16));
            frame
        };
        let frames: Vec<Scene> = frames.into_iter().map(framed).collect();
        let pitch =
            frames.iter().map(|it| it.drawing.bounds().width()).fold(0.0, f64::max) + 2.0 * GAP;
        let columns = frames.iter().map(|it| it.screen.width()).max().unwrap_or(0) + 4;
        let mut strip = Self::default();
        for row in frames.chunks(((STRIP_WIDTH.0 / pitch) as usize).max(1)) {
            let top = strip.drawing.bounds().y1 + GAP;
            for (place, frame) in row.iter().enumerate() {
                let shift = Vec2::new(place as f64 * pitch, top)
                    - frame.drawing.bounds().origin().to_vec2();
                strip.drawing.insert(&frame.drawing, Affine::translate(shift));
            }
        }
        for row in frames.chunks((STRIP_WIDTH.1 / columns).max(1)) {
            let top = strip.screen.height() + usize::from(strip.screen.height() > 0);
            for (place, it) in row.iter().enumerate() {
                strip.screen.insert(&it.screen, top, place * columns);
            }
        }
        strip
    }

    /// The picture as text; for PNG and PDF, in base64.
    pub fn render(&self, format: Format, budget: &Budget) -> Result<String> {
        let mut lease = budget.lease();
        lease.grow(self.drawing.bytes())?;
        Ok(match format {
            Format::Svg => svg::write(&self.drawing, budget)?,
            Format::Text => self.screen.write(false),
            Format::Ansi => self.screen.write(true),
            Format::Png => BASE64_STANDARD.encode(png::write(&self.drawing, budget)?),
            Format::Pdf => {
                BASE64_STANDARD.encode(pdf_of(std::slice::from_ref(&self.drawing), budget)?)
            }
        })
    }
}
