//! The answers at the back: small, in columns, each under its puzzle's number.

use itertools::Itertools;
use kurbo::{Affine, Point, Rect, Vec2};

use super::chapter::{Chapter, Entry};
use super::paper::{NAVY, QUIET};
use super::{ANSWERS, Paper};
use crate::framework::Family;
use crate::picture::{Drawing, Pen};
use crate::protocol::caveat;

/// A picture takes more columns if in one it would be smaller than this, and is never larger than that.
const SMALLEST: f64 = 0.24;
const LARGEST: f64 = 0.8;

/// Words take more columns if in one they would have more lines than this.
const USUAL_LINES: usize = 10;

/// The most lines of one tile. So many fit on any page, beneath a picture.
const MOST_LINES: usize = 17;

/// The space above and below a picture.
const PAD: f64 = 2.0;

/// An answer, or a note. It starts at the origin.
struct Tile {
    drawing: Drawing,
    columns: usize,
    /// Whether it must be on the same page as what follows.
    is_note: bool,
}

struct Columns {
    paper: Paper,
    count: usize,
    gap: f64,
    words: Pen,
}

pub(super) fn pages(chapters: &[Chapter<'_>], paper: Paper) -> Vec<Drawing> {
    let count = if paper == Paper::A5 { 3 } else { 4 };
    let columns = Columns { paper, count, gap: 14.0 * paper.unit(), words: paper.pen(8.5) };
    let mut tiles = vec![];
    for chapter in chapters {
        tiles.extend(notes(chapter).iter().flat_map(|note| columns.note(note)));
        for entry in &chapter.entries {
            tiles.extend(columns.answer(entry, &chapter.section.heading));
        }
    }
    columns.pages(&columns.rows(tiles))
}

/// How a section's moves are written, and what its proofs rest on.
fn notes(chapter: &Chapter<'_>) -> Vec<String> {
    let section = chapter.section;
    let mut notes = vec![];
    // A rule file's moves are words that explain themselves.
    if section.kind.family() == Family::Moves && section.kind.source().is_none() {
        notes.push(format!("{}. {}", section.heading, section.kind.answer_format()));
    }
    let lemmas = section.puzzles.iter().flat_map(|(_, reply)| &reply.assumes).unique().cloned();
    if let Some(caveat) = caveat(&lemmas.collect_vec()) {
        notes.push(format!("{}. The answers are proved {caveat}.", section.heading));
    }
    notes
}

/// The cells of a text that is a table, with `|` between its columns.
fn table(text: &str) -> Option<Vec<Vec<&str>>> {
    let rows = text.lines().map(|row| row.split('|').map(str::trim).collect_vec()).collect_vec();
    let columns = rows.iter().map(Vec::len).all_equal_value().ok()?;
    (columns > 1 && rows.len() <= MOST_LINES).then_some(rows)
}

impl Columns {
    fn width(&self, columns: usize) -> f64 {
        (self.paper.body().width() + self.gap) * columns as f64 / self.count as f64 - self.gap
    }

    /// How high a picture in one column may be: nearly square, and so that whole rows fill a page.
    fn usual_height(&self) -> f64 {
        let top = self.paper.heading(&mut Drawing::default(), "", "");
        let room = self.paper.body().y1 - top + self.row_gap();
        let rest = self.caption(1, "", self.gap).bounds().y1 + 2.0 * PAD + self.row_gap();
        room / (room / (self.width(1) + rest)).round() - rest - 0.1
    }

    fn row_gap(&self) -> f64 {
        0.5 * self.gap
    }

    /// The fewest columns whose width is enough, or else all.
    fn fewest(&self, is_enough: impl Fn(f64) -> bool) -> usize {
        (1..self.count).find(|&it| is_enough(self.width(it))).unwrap_or(self.count)
    }

    fn note(&self, text: &str) -> Vec<Tile> {
        let pen = self.words.colour(QUIET);
        let lines = pen.wrap(text, self.width(self.count));
        let mut tiles = self.with_lines(Drawing::default(), &lines, pen, self.count);
        if let Some(last) = tiles.last_mut() {
            last.is_note = true;
        }
        tiles
    }

    fn answer(&self, entry: &Entry, heading: &str) -> Vec<Tile> {
        let table = table(&entry.words).map(|rows| self.table(&rows));
        let words = if table.is_some() { String::new() } else { entry.words.replace('\n', "; ") };
        let least_scale = if table.is_some() { 0.85 } else { SMALLEST };
        let largest_scale = if table.is_some() { 1.0 } else { LARGEST };
        let picture = table.as_ref().or(entry.solution.as_ref());
        let least_width = picture.map_or(0.0, |it| least_scale * it.bounds().width());
        let columns = self.fewest(|width| {
            width >= least_width && self.words.wrap(&words, width).len() <= USUAL_LINES
        });
        let width = self.width(columns);
        let mut drawing = self.caption(entry.number, heading, width);
        if let Some(picture) = picture {
            let bounds = picture.bounds();
            let tallest = match columns {
                1 => self.usual_height(),
                _ => (1.25 * width).min(0.5 * self.paper.body().height()),
            };
            let scale = (width / bounds.width()).min(tallest / bounds.height()).min(largest_scale);
            let corner = Point::new(0.0, drawing.bounds().y1 + PAD);
            let room = Rect::from_origin_size(corner, bounds.size() * scale);
            drawing.fit(picture, room, scale);
            drawing.cover(room + Vec2::new(0.0, PAD));
        }
        if words.is_empty() {
            return vec![Tile { drawing, columns, is_note: false }];
        }
        self.with_lines(drawing, &self.words.wrap(&words, width), self.words, columns)
    }

    fn caption(&self, number: usize, heading: &str, width: f64) -> Drawing {
        let mut drawing = Drawing::default();
        let bold = self.paper.pen(9.5).bold().colour(NAVY);
        let y = bold.leading() / 2.0;
        let left = drawing.text(&number.to_string(), bold, (0.0, y)).x1 + 5.0;
        let pen = self.paper.pen(8.0).colour(QUIET).fitted(heading, width - left);
        drawing.text(heading, pen, (left, y + 0.5));
        drawing
    }

    /// The first row is the header.
    fn table(&self, rows: &[Vec<&str>]) -> Drawing {
        let mut drawing = Drawing::default();
        let mut x = 0.0;
        for column in 0..rows[0].len() {
            for (at, row) in rows.iter().enumerate() {
                let pen = if at == 0 { self.words.bold() } else { self.words };
                drawing.text(row[column], pen, (x, at as f64 * pen.leading()));
            }
            x = drawing.bounds().x1 + self.words.size;
        }
        drawing
    }

    /// A drawing with lines beneath it, and further tiles for those that do not fit.
    fn with_lines(
        &self,
        mut drawing: Drawing,
        lines: &[String],
        pen: Pen,
        columns: usize,
    ) -> Vec<Tile> {
        let tile = |lines: &[String]| {
            for line in lines {
                drawing.text(line, pen, (0.0, drawing.bounds().y1 + pen.leading() / 2.0));
            }
            Tile { drawing: std::mem::take(&mut drawing), columns, is_note: false }
        };
        lines.chunks(MOST_LINES).map(tile).collect()
    }

    /// Each starts at the origin, and has any note that goes above it.
    fn rows(&self, tiles: Vec<Tile>) -> Vec<Drawing> {
        let mut rows = vec![];
        let mut row = Drawing::default();
        let mut top = 0.0;
        let mut used = 0;
        for tile in tiles {
            if used + tile.columns > self.count {
                rows.push(std::mem::take(&mut row));
                top = 0.0;
                used = 0;
            }
            row.insert(&tile.drawing, Affine::translate((self.width(used) + self.gap, top)));
            if tile.is_note {
                top = row.bounds().y1 + self.gap / 3.0;
            } else {
                used += tile.columns;
            }
        }
        rows.push(row);
        rows
    }

    fn pages(&self, rows: &[Drawing]) -> Vec<Drawing> {
        let body = self.paper.body();
        let gap = self.row_gap();
        let mut pages = vec![];
        let mut page = Drawing::default();
        let mut top = self.paper.heading(&mut page, ANSWERS, "");
        let mut rest = rows;
        while !rest.is_empty() {
            let pitch = |row: &Drawing| row.bounds().y1 + gap;
            let mut bottom = top - gap;
            let fits = |row: &&Drawing| {
                bottom += pitch(row);
                bottom <= body.y1
            };
            let (taken, later) = rest.split_at(rest.iter().take_while(fits).count().max(1));
            rest = later;
            let spare = body.y1 + gap - top - taken.iter().map(pitch).sum::<f64>();
            let slack = (spare / taken.len() as f64).clamp(0.0, self.gap);
            for row in taken {
                page.insert(row, Affine::translate((body.x0, top)));
                top += pitch(row) + slack;
            }
            pages.push(std::mem::take(&mut page));
            top = body.y0;
        }
        pages
    }
}
