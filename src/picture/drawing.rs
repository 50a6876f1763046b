//! Shapes and words on paper, in points. A drawing grows to hold whatever is put on it.

use std::collections::HashSet;

use itertools::iproduct;
use kurbo::{Affine, BezPath, Line, Point, Rect, Shape};

use super::axes::PaperAxes;
use super::notes::Notes;
use super::{CELL, font};

/// The white space round a finished picture.
const MARGIN: f64 = 12.0;

/// The height of a line of text, and how far its middle lies above its baseline, in font sizes.
const LEADING: f64 = 1.4;
const MIDDLE: f64 = 0.36;

/// Red, green and blue, a byte each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub u32);

impl Colour {
    pub const INK: Self = Self(0x1d2129);
    pub const PAPER: Self = Self(0xffffff);
    pub const GREY: Self = Self(0x6b7280);
    pub const RULING: Self = Self(0x9aa1ad);
    pub const FAINT: Self = Self(0xc9ced6);
    pub const MIST: Self = Self(0xeef0f3);
    pub const BLUE: Self = Self(0x1f5fbf);
    pub const SKY: Self = Self(0xd6e8fa);
    pub const GOLD: Self = Self(0xf7c948);
    pub const GREEN: Self = Self(0x2f8a4c);
    pub const ALERT: Self = Self(0xc62828);

    /// A pale colour for one of many pieces.
    pub fn tint(number: usize) -> Self {
        const TINTS: [u32; 6] = [0xffe08a, 0xffc2a1, 0xf5b5c8, 0xcdbcf2, 0xa9d3f5, 0xb4e4bd];
        Self(TINTS[number % TINTS.len()])
    }

    pub(super) fn channels(self) -> [u8; 3] {
        [16, 8, 0].map(|shift| (self.0 >> shift) as u8)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(super) fill: Option<Colour>,
    pub(super) stroke: Option<Colour>,
    pub(super) width: f64,
    /// The length of a dash, and of a gap; 0 for a solid line.
    pub(super) dash: f64,
    /// Whether lines stop square at their ends, and not round beyond them.
    pub(super) is_cut: bool,
}

impl Style {
    pub const fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None, width: 0.0, dash: 0.0, is_cut: false }
    }

    pub const fn line(colour: Colour, width: f64) -> Self {
        Self { fill: None, ..Self::fill(colour).edged(colour, width) }
    }

    pub const fn edged(self, colour: Colour, width: f64) -> Self {
        Self { stroke: Some(colour), width, ..self }
    }

    pub const fn dashed(self, dash: f64) -> Self {
        Self { dash, ..self.cut() }
    }

    pub const fn cut(self) -> Self {
        Self { is_cut: true, ..self }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Start,
    Middle,
    End,
}

/// How text is written.
#[derive(Clone, Copy)]
pub(crate) struct Pen {
    pub size: f64,
    is_bold: bool,
    colour: Colour,
    align: Align,
    /// Whether it reads from the bottom up.
    is_upright: bool,
}

impl Pen {
    pub const fn new(size: f64) -> Self {
        Self { size, is_bold: false, colour: Colour::INK, align: Align::Start, is_upright: false }
    }

    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    pub const fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    pub const fn align(self, align: Align) -> Self {
        Self { align, ..self }
    }

    pub const fn centred(self) -> Self {
        self.align(Align::Middle)
    }

    pub const fn upright(self) -> Self {
        Self { is_upright: true, ..self }
    }

    pub fn width(self, text: &str) -> f64 {
        self.size * font::width(text, self.is_bold)
    }

    /// The same pen, made smaller if `text` would not fit in `room`.
    pub fn fitted(self, text: &str, room: f64) -> Self {
        Self { size: self.size * (room / self.width(text)).min(1.0), ..self }
    }

    pub fn leading(self) -> f64 {
        self.size * LEADING
    }

    /// Breaks a text into lines: between words or, failing that, within one.
    pub fn wrap(self, text: &str, room: f64) -> Vec<String> {
        let mut lines = vec![String::new()];
        let mut used = 0.0;
        let space = self.width(" ");
        for word in text.split_whitespace() {
            let width = self.width(word);
            let letters =
                || crate::text::symbols(word).map(|(_, it)| (it, self.width(it))).collect();
            let pieces: Vec<(&str, f64)> =
                if width <= room { vec![(word, width)] } else { letters() };
            let mut gap = if used > 0.0 { " " } else { "" };
            for (piece, width) in pieces {
                used += width + space * gap.len() as f64;
                match lines.last_mut().filter(|line| used <= room || line.is_empty()) {
                    Some(line) => line.extend([gap, piece]),
                    None => {
                        lines.push(piece.to_owned());
                        used = width;
                    }
                }
                gap = "";
            }
        }
        lines
    }
}

/// A line of text.
#[derive(Clone)]
pub(super) struct Label {
    pub text: String,
    pub is_bold: bool,
    pub colour: Colour,
    /// Places text of size 1 that starts at the origin.
    pub at: Affine,
}

#[derive(Clone)]
pub(super) enum Item {
    Shape(BezPath, Style),
    Label(Label),
    /// An unseen area, and the place that it shows.
    Spot(String, Rect),
}

#[derive(Clone, Default)]
pub(crate) struct Drawing {
    pub(super) items: Vec<Item>,
    pub(super) bounds: Option<Rect>,
    pub(super) notes: Option<Notes>,
    /// Its board, while that has no numbers.
    pub(super) axes: Option<PaperAxes>,
}

impl Drawing {
    pub fn bounds(&self) -> Rect {
        self.bounds.unwrap_or_default()
    }

    /// The bounds with a margin, in whole points.
    pub(super) fn frame(&self) -> Rect {
        self.bounds().inflate(MARGIN, MARGIN).expand()
    }

    /// About what it takes to hold and to write out.
    pub(super) fn bytes(&self) -> usize {
        self.items.len() * 1024
    }

    /// Makes the bounds hold an area.
    pub fn cover(&mut self, area: Rect) {
        self.bounds = Some(self.bounds.map_or(area, |bounds| bounds.union(area)));
    }

    /// Makes the bounds hold every place, even one that shows nothing yet.
    pub fn cover_places(&mut self) {
        for at in 0..self.items.len() {
            if let Item::Spot(_, area) = self.items[at] {
                self.cover(area);
            }
        }
        let bounds = self.bounds();
        if let Some(axes) = &mut self.axes {
            axes.bounds = bounds;
        }
    }

    pub fn shape(&mut self, shape: impl Shape, style: Style) {
        self.cover(shape.bounding_box());
        self.items.push(Item::Shape(shape.into_path(0.05), style));
    }

    pub fn line(&mut self, from: impl Into<Point>, to: impl Into<Point>, style: Style) {
        self.shape(Line::new(from, to), style);
    }

    pub fn spot(&mut self, place: impl ToString, area: Rect) {
        self.items.push(Item::Spot(printable(&place.to_string()), area));
    }

    /// Writes a line whose middle is level with `anchor`. Gives the area that it takes.
    pub fn text(&mut self, text: &str, pen: Pen, anchor: impl Into<Point>) -> Rect {
        let text = printable(text);
        let width = font::width(&text, pen.is_bold);
        let turn = Affine::new(if pen.is_upright {
            [0.0, -1.0, 1.0, 0.0, 0.0, 0.0]
        } else {
            Affine::IDENTITY.as_coeffs()
        });
        let start = Affine::translate((-width * f64::from(pen.align as u8) / 2.0, MIDDLE));
        let at =
            Affine::translate(anchor.into().to_vec2()) * turn * Affine::scale(pen.size) * start;
        let area = at.transform_rect_bbox(Rect::new(
            0.0,
            -MIDDLE - LEADING / 2.0,
            width,
            LEADING / 2.0 - MIDDLE,
        ));
        self.cover(area);
        self.items.push(Item::Label(Label { text, is_bold: pen.is_bold, colour: pen.colour, at }));
        area
    }

    /// Writes lines no wider than `room`, down from `corner`. Gives the area that they take.
    pub fn paragraph(&mut self, text: &str, pen: Pen, corner: Point, room: f64) -> Rect {
        let mut area = Rect::from_points(corner, corner);
        for line in pen.wrap(text, room) {
            area = area.union(self.text(&line, pen, (corner.x, area.y1 + pen.leading() / 2.0)));
        }
        area
    }

    /// Copies in another drawing, moved and scaled.
    pub fn insert(&mut self, other: &Self, by: Affine) {
        let scale = by.determinant().sqrt();
        self.notes = None;
        self.cover(by.transform_rect_bbox(other.bounds()));
        self.items.extend(other.items.iter().map(|item| match item {
            Item::Shape(path, style) => Item::Shape(
                by * path,
                Style { width: style.width * scale, dash: style.dash * scale, ..*style },
            ),
            Item::Label(label) => Item::Label(Label { at: by * label.at, ..label.clone() }),
            Item::Spot(place, area) => Item::Spot(place.clone(), by.transform_rect_bbox(*area)),
        }));
    }

    /// Copies in another drawing, as large as fits in `area` up to `most` times its size, at the top
    /// and in the middle. Gives the area that it takes.
    pub fn fit(&mut self, other: &Self, area: Rect, most: f64) -> Rect {
        let bounds = other.bounds();
        let scale = (area.width() / bounds.width()).min(area.height() / bounds.height()).min(most);
        let by = Affine::translate((area.center().x, area.y0))
            * Affine::scale(scale)
            * Affine::translate((-bounds.center().x, -bounds.y0));
        self.insert(other, by);
        by.transform_rect_bbox(bounds)
    }

    /// As [`Self::fit`], but in the middle of `area` both ways.
    pub fn centre(&mut self, other: &Self, area: Rect, most: f64) {
        let size = other.bounds().size();
        let scale = (area.width() / size.width).min(area.height() / size.height).min(most);
        self.fit(other, Rect::from_center_size(area.center(), size * scale), scale);
    }

    /// Each line of text on it.
    #[cfg(test)]
    pub fn words(&self) -> Vec<String> {
        let text = |item: &Item| match item {
            Item::Label(label) => Some(label.text.clone()),
            _ => None,
        };
        self.items.iter().filter_map(text).collect()
    }

    /// Whether it shows a board of square cells.
    pub fn has_board(&self) -> bool {
        self.axes.is_some()
    }

    /// The same without its places, and with lines that a printer would lose made darker.
    pub fn for_print(mut self) -> Self {
        self.items.retain(|item| !matches!(item, Item::Spot(..)));
        for item in &mut self.items {
            if let Item::Shape(_, Style { stroke: Some(colour @ Colour::FAINT), .. }) = item {
                *colour = Colour::RULING;
            }
        }
        self
    }

    pub(super) fn mark(&mut self, places: &HashSet<&str>) {
        let marked = self.items.iter().filter_map(|item| match item {
            Item::Spot(place, area) if places.contains(place.as_str()) => Some(*area),
            _ => None,
        });
        let (small, large): (Vec<Rect>, Vec<Rect>) = marked.partition(|it| it.height() < 24.0);
        // A cell's frame stands for those of its sides and corners, which would hide what is in it.
        let is_cell = |it: &&Rect| it.size() == (CELL, CELL).into();
        let halves =
            |it: &Rect| [it.center().x, it.center().y].map(|it| (2.0 * it / CELL).round() as i64);
        let cells: HashSet<[i64; 2]> = large.iter().filter(is_cell).map(halves).collect();
        let is_apart = |it: &&Rect| {
            let [x, y] = halves(it);
            !iproduct!(x - 1..=x + 1, y - 1..=y + 1).any(|(x, y)| cells.contains(&[x, y]))
        };
        for area in small.iter().filter(is_apart).chain(&large) {
            let frame = if area.height() < 24.0 {
                area.inflate(1.5, 0.0)
            } else if is_cell(&area) {
                area.inflate(-3.5, -3.5)
            } else {
                area.inflate(-1.5, -1.5)
            };
            self.shape(frame, Style::line(Colour::PAPER, 3.5));
            self.shape(frame, Style::line(Colour::ALERT, 2.5).dashed(4.0));
        }
    }
}

/// A text with spaces for the characters that XML does not allow.
pub(super) fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ")
}
