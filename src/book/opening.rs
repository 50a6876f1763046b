//! The start of a section: its heading, its rules and its example.

use kurbo::{BezPath, Point, Rect, Vec2};

use super::Paper;
use super::chapter::{Chapter, Example};
use super::paper::{NAVY, QUIET};
use crate::picture::{Colour, Drawing, Pen, Style};

/// The side of each of the example's pictures, as a share of the page's width: beside the rules, and
/// at least and at most below them.
const SIDE_BESIDE: f64 = 0.22;
const LEAST_SIDE_BELOW: f64 = 0.24;
const MOST_SIDE_BELOW: f64 = 0.36;

pub(super) struct Opening {
    /// Only very long rules need more than one.
    pub pages: Vec<Drawing>,
    /// Where the last goes on.
    pub bottom: f64,
}

impl Opening {
    /// As short as can be, with the example beside the rules.
    pub fn compact(chapter: &Chapter<'_>, paper: Paper) -> Self {
        let body = paper.body();
        let gap = 16.0 * paper.unit();
        let mut page = Drawing::default();
        let top = paper.heading(&mut page, &chapter.section.heading, &chapter.numbers());
        let mut beside = Rect::new(body.x1 + gap, top, body.x1 + gap, top);
        if let Some(example) = &chapter.example {
            beside = show_small(&mut page, example, Point::new(body.x1, top + 3.0), paper);
        }
        let mut opening = Self { pages: vec![page], bottom: top };
        opening.write(&chapter.section.rules, beside.x0 - gap - body.x0, paper);
        if opening.pages.len() == 1 {
            opening.bottom = opening.bottom.max(beside.y1);
        }
        opening.bottom += gap;
        opening
    }

    /// With a larger example below the rules, if that can end above `limit`.
    pub fn spacious(chapter: &Chapter<'_>, limit: f64, paper: Paper) -> Option<Self> {
        let example = chapter.example.as_ref()?;
        let body = paper.body();
        let gap = 14.0 * paper.unit();
        let mut page = Drawing::default();
        let top = paper.heading(&mut page, &chapter.section.heading, &chapter.numbers());
        let mut opening = Self { pages: vec![page], bottom: top };
        opening.write(&chapter.section.rules, body.width(), paper);
        let [page] = &mut opening.pages[..] else { return None };

        let top = opening.bottom + gap;
        let trim = 3.8 * gap;
        let side = (limit - 2.0 * gap - top - trim).min(MOST_SIDE_BELOW * body.width());
        if side < LEAST_SIDE_BELOW * body.width() {
            return None;
        }
        let panel = Rect::new(body.x0, top, body.x1, top + side + trim);
        show_large(page, example, panel, side, paper);
        opening.bottom = panel.y1 + 2.0 * gap;
        Some(opening)
    }

    fn write(&mut self, rules: &str, width: f64, paper: Paper) {
        let body = paper.body();
        let pen = paper.pen(10.5);
        let mut page = self.pages.pop().unwrap_or_default();
        for line in rules.lines().flat_map(|paragraph| pen.wrap(paragraph, width)) {
            if self.bottom + pen.leading() > body.y1 {
                self.pages.push(std::mem::take(&mut page));
                self.bottom = body.y0;
            }
            self.bottom = page.text(&line, pen, (body.x0, self.bottom + pen.leading() / 2.0)).y1;
        }
        self.pages.push(page);
    }
}

fn captioned(example: &Example) -> [(&'static str, &Drawing); 2] {
    [("Example", &example.puzzle), ("Solution", &example.solution)]
}

fn caption_pen(paper: Paper) -> Pen {
    paper.pen(8.5).colour(QUIET).centred()
}

/// Sets the example beside its solution, to the left of `corner`. Gives the area that they take.
fn show_small(page: &mut Drawing, example: &Example, corner: Point, paper: Paper) -> Rect {
    let side = SIDE_BESIDE * paper.body().width();
    let pen = caption_pen(paper);
    let mut taken = Rect::from_points(corner, corner);
    let mut right = corner.x;
    for (caption, picture) in captioned(example).into_iter().rev() {
        let bounds = picture.bounds();
        let width = side * (bounds.width() / bounds.height()).clamp(0.5, 1.0);
        let room = Rect::new(right - width, corner.y, right, corner.y + side);
        let area = page.fit(picture, room, 1.0);
        let label = page.text(caption, pen, (area.center().x, area.y1 + 0.85 * pen.leading()));
        taken = taken.union(area).union(label);
        right -= width + 16.0 * paper.unit();
    }
    taken
}

/// Sets them on a tinted panel, with an arrow from one to the other.
fn show_large(page: &mut Drawing, example: &Example, panel: Rect, side: f64, paper: Paper) {
    let unit = paper.unit();
    let pen = caption_pen(paper);
    page.shape(panel.to_rounded_rect(8.0 * unit), Style::fill(Colour::MIST));
    let middle = Point::new(panel.center().x, panel.y0 + 20.0 * unit + side / 2.0);
    for ((caption, picture), way) in captioned(example).into_iter().zip([-1.0, 1.0]) {
        let centre = middle + Vec2::new(way * (side / 2.0 + 34.0 * unit), 0.0);
        let room = Rect::from_center_size(centre, (side, side));
        let card = room.inset(8.0 * unit);
        page.shape(card.to_rounded_rect(4.0 * unit), Style::fill(Colour::PAPER));
        page.centre(picture, room, 1.0);
        page.text(caption, pen, (centre.x, (card.y1 + panel.y1) / 2.0));
    }
    let mut arrow = BezPath::new();
    arrow.move_to(middle + Vec2::new(-6.0, -9.0) * unit);
    arrow.line_to(middle + Vec2::new(8.0, 0.0) * unit);
    arrow.line_to(middle + Vec2::new(-6.0, 9.0) * unit);
    arrow.close_path();
    page.shape(arrow, Style::fill(NAVY));
}
