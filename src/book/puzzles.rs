//! Sets a section's puzzles on its pages, each under its number and its level.

use kurbo::{Affine, Rect, Size};

use super::Paper;
use super::chapter::{Chapter, Entry};
use super::opening::Opening;
use super::packing::{Packing, Row};
use super::paper::{NAVY, QUIET};
use crate::picture::{Align, CELL, Colour, Drawing, Style};
use crate::protocol::Difficulty;
use crate::wording::capitalised;

/// The most that a board is enlarged, which makes a cell 15 mm wide; and that other pictures are.
const LARGEST_BOARD: f64 = 1.35;
const LARGEST: f64 = 1.0;

/// The most that is added to a gap between rows, to fill a page.
const MOST_SLACK: f64 = 64.0;

/// Pictures whose widths are within this factor get the same room.
const ALIKE: f64 = 1.2;

pub(super) fn pages(chapter: &Chapter<'_>, paper: Paper) -> Vec<Drawing> {
    let body = paper.body();
    let compact = Opening::compact(chapter, paper);
    let are_boards = chapter.entries.iter().all(|it| it.picture.has_board());
    let packing = Packing {
        pictures: frames(&chapter.entries),
        largest_scale: if are_boards { LARGEST_BOARD } else { LARGEST },
        roomy_scale: paper.roomy_cell() / CELL,
        page: body.size(),
        first_height: body.y1 - compact.bottom,
        caption: Size::new(110.0, 24.0) * paper.unit(),
        gap: Size::new(32.0, 20.0) * paper.unit(),
        per_page: chapter.section.per_page,
    };
    let plan = packing.plan();
    let setter = Setter { entries: &chapter.entries, packing: &packing, scale: plan.scale, paper };
    let limit = body.y1 - setter.height(&plan.pages[0]);
    let spacious =
        if compact.pages.len() == 1 { Opening::spacious(chapter, limit, paper) } else { None };
    let Opening { mut pages, bottom: mut top } = spacious.unwrap_or(compact);
    let mut page = pages.pop().unwrap_or_default();
    for rows in &plan.pages {
        setter.fill(&mut page, rows, top);
        pages.push(std::mem::take(&mut page));
        top = body.y0;
    }
    pages
}

/// The room for each picture. Those of about one width are given one, so that their rows are alike.
fn frames(entries: &[Entry]) -> Vec<Rect> {
    let widths: Vec<f64> = entries.iter().map(|it| it.picture.bounds().width()).collect();
    let frame = |entry: &Entry| {
        let bounds = entry.picture.bounds();
        let alike = widths.iter().copied().filter(|&it| it <= ALIKE * bounds.width());
        Rect::new(0.0, bounds.y0, alike.fold(0.0, f64::max), bounds.y1)
    };
    entries.iter().map(frame).collect()
}

struct Setter<'a> {
    entries: &'a [Entry],
    packing: &'a Packing,
    scale: f64,
    paper: Paper,
}

impl Setter<'_> {
    fn pitch(&self, row: &Row) -> f64 {
        self.packing.height(row, self.scale) + self.packing.gap.height
    }

    fn height(&self, rows: &[Row]) -> f64 {
        (rows.iter().map(|row| self.pitch(row)).sum::<f64>() - self.packing.gap.height).max(0.0)
    }

    /// Spreads rows over a page, from `top` down. A few stay at the top.
    fn fill(&self, page: &mut Drawing, rows: &[Row], top: f64) {
        let used = self.height(rows);
        let spare = (self.paper.body().y1 - top - used).max(0.0);
        let slack = (spare / (rows.len() + 1) as f64).min(MOST_SLACK);
        let around = spare - slack * rows.len().saturating_sub(1) as f64;
        let mut y = top + if used > spare { 0.35 * around } else { slack / 2.0 };
        for row in rows {
            self.row(page, row, y);
            y += self.pitch(row) + slack;
        }
    }

    fn row(&self, page: &mut Drawing, row: &Row, top: f64) {
        let Packing { caption, gap, .. } = *self.packing;
        let body = self.paper.body();
        let pitch = (body.width() + gap.width) / row.columns as f64;
        let mut middle = body.center().x - pitch * (row.pictures.len() - 1) as f64 / 2.0;
        for entry in &self.entries[row.pictures.clone()] {
            let bounds = entry.picture.bounds();
            let by = Affine::translate((middle, top + caption.height))
                * Affine::scale(self.scale)
                * Affine::translate((-bounds.center().x, -row.frame.y0));
            page.insert(&entry.picture, by);
            let half = (self.scale * bounds.width()).max(caption.width) / 2.0;
            let band = Rect::new(middle - half, top, middle + half, top + 0.7 * caption.height);
            self.caption(page, entry, band);
            middle += pitch;
        }
    }

    fn caption(&self, page: &mut Drawing, entry: &Entry, band: Rect) {
        let number = entry.number.to_string();
        let pen = self.paper.pen(10.5).bold().colour(Colour::PAPER).centred();
        let width = (pen.width(&number) + pen.size).max(1.4 * band.height());
        let badge = band.with_size((width, band.height()));
        page.shape(badge.to_rounded_rect(3.0), Style::fill(NAVY));
        page.text(&number, pen, badge.center());
        let Some(level) = entry.level else { return };
        let y = band.center().y;
        let pen = self.paper.pen(11.0).colour(NAVY).align(Align::End);
        let left = page.text(stars(level), pen, (band.x1, y)).x0;
        let pen = self.paper.pen(8.5).colour(QUIET).align(Align::End);
        page.text(&capitalised(&level.to_string()), pen, (left - 4.0, y));
    }
}

pub(super) fn stars(level: Difficulty) -> &'static str {
    ["★☆☆", "★★☆", "★★★"][level as usize]
}
