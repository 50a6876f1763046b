//! Lays words and pictures out on numbered pages. A document gets a cover and contents if it has headings.

use kurbo::{Affine, Point, Rect, Size};

use super::document::{Block, Document, Panel};
use super::panels::{Layout, ROW_GAP};
use super::{Align, Colour, Drawing, Pen, Style};
use crate::budget::Budget;
use crate::protocol::Result;

pub(super) const A4: Size = Size::new(595.0, 842.0);

/// The part of a document's page that is written on.
const BODY: Rect = Rect::new(56.0, 56.0, 539.0, 780.0);

const PROSE: Pen = Pen::new(9.5);
const SMALL: Pen = Pen::new(8.0);
const HEADING: Pen = Pen::new(14.0).bold();
const TITLE: Pen = Pen::new(20.0).bold();
const GAP: f64 = 8.0;

/// At this scale, a picture's words are about as large as prose.
const PICTURE_SCALE: f64 = 0.72;

/// The most that a picture is enlarged to fill a page.
const LARGEST_SCALE: f64 = 1.5;

/// Pages that are filled from the top down.
pub(crate) struct Pages {
    /// The part of each that is written on.
    body: Rect,
    done: Vec<Drawing>,
    page: Drawing,
    /// How far down the page is filled.
    y: f64,
    /// A heading that waits to go on the same page as what follows it.
    heading: Option<String>,
    /// The page of each heading so far, from 1.
    starts: Vec<usize>,
}

pub(super) fn lay_out(document: &Document, budget: &Budget) -> Result<Vec<Drawing>> {
    let mut headings = document.headings();
    let parts = document.headings().count();
    let mut pages = Pages::new(BODY);
    if parts > 0 {
        pages.done.push(cover(document));
        pages.y += HEADING.leading() + 3.0 * GAP + parts as f64 * 16.0;
    } else {
        pages.title(&document.title, &document.subtitles);
    }
    for block in &document.blocks {
        budget.poll()?;
        match block {
            Block::Heading(_) => pages.heading = headings.next(),
            Block::Paragraph(text) => pages.paragraph(text),
            Block::Table(caption, rows) => pages.table(caption, rows),
            Block::Figures { figures, across, share } => {
                for row in figures.chunks(*across) {
                    pages.figures(row, *across, *share);
                }
            }
            Block::Picture(drawing) => pages.picture(drawing),
            Block::Panels(panels) => {
                pages.panels(panels, &Layout::new(panels, BODY.size()), budget)?
            }
        }
    }
    pages.turn();
    let Pages { mut done, starts, .. } = pages;
    if parts > 0 {
        contents(document, &starts, &mut done[1]);
    }
    number_pages(&mut done, usize::from(parts > 0), BODY);
    Ok(done)
}

/// Numbers the pages, but for the first `bare` of them.
fn number_pages(pages: &mut [Drawing], bare: usize, body: Rect) {
    let pen = SMALL.centred().colour(Colour::GREY);
    for (page, number) in pages.iter_mut().zip(1..).skip(bare) {
        page.text(&number.to_string(), pen, (body.center().x, body.y1 + 26.0));
    }
}

fn contents(document: &Document, starts: &[usize], page: &mut Drawing) {
    let mut y =
        page.text("Contents", HEADING, (BODY.x0, BODY.y0 + HEADING.leading() / 2.0)).y1 + 12.0;
    for (heading, number) in document.headings().zip(starts) {
        let end = page.text(&heading, PROSE, (BODY.x0, y)).x1;
        let start = page.text(&number.to_string(), PROSE.align(Align::End), (BODY.x1, y)).x0;
        page.line(
            (end + 6.0, y + 3.0),
            (start - 6.0, y + 3.0),
            Style::line(Colour::FAINT, 0.8).dashed(1.5),
        );
        y += 16.0;
    }
}

fn cover(document: &Document) -> Drawing {
    let mut page = Drawing::default();
    let mut y = 170.0;
    let subtitles = document.subtitles.iter().map(|it| (it, Pen::new(12.0).colour(Colour::GREY)));
    for (text, pen) in std::iter::once((&document.title, Pen::new(26.0).bold())).chain(subtitles) {
        for line in pen.wrap(text, BODY.width()) {
            y = page.text(&line, pen.centred(), (BODY.center().x, y + pen.leading() / 2.0)).y1;
        }
        y += GAP;
    }
    if let Some(picture) = &document.cover {
        page.fit(picture, Rect::new(BODY.x0 + 40.0, y + 50.0, BODY.x1 - 40.0, BODY.y1 - 60.0), 1.5);
    }
    page
}

impl Pages {
    pub fn new(body: Rect) -> Self {
        let page = Drawing::default();
        Self { body, done: vec![], page, y: body.y0, heading: None, starts: vec![] }
    }

    /// The pages, which are numbered if there are several.
    pub fn finish(mut self) -> Vec<Drawing> {
        self.turn();
        if self.done.len() > 1 {
            number_pages(&mut self.done, 0, self.body);
        }
        self.done
    }

    /// Names what follows, and stays on the same page as that.
    pub fn heading(&mut self, words: &str) {
        self.heading = Some(words.into());
    }

    /// Fills the rest of the page with a drawing.
    pub fn fill(&mut self, drawing: &Drawing) {
        let rest = Rect { y0: self.y, ..self.body };
        self.y = self.page.fit(drawing, rest, LARGEST_SCALE).y1;
    }

    /// Sets short texts in as many columns as fit, each of which is read from the top down.
    pub fn columns(&mut self, mut texts: &[String]) {
        let widest = texts.iter().map(|text| PROSE.width(text)).fold(0.0, f64::max);
        let across = ((self.body.width() + 2.0 * GAP) / (widest + 2.0 * GAP)) as usize;
        if across <= 1 {
            for text in texts {
                self.lines(text);
            }
            texts = &[];
        }
        while !texts.is_empty() {
            self.make_room(3.0 * PROSE.leading());
            let room = ((self.body.y1 - self.y) / PROSE.leading()) as usize;
            let down = texts.len().div_ceil(across).min(room);
            let taken;
            (taken, texts) = texts.split_at(texts.len().min(down * across));
            let pitch = (self.body.width() + 2.0 * GAP) / across as f64;
            for (at, text) in taken.iter().enumerate() {
                let x = self.body.x0 + (at / down) as f64 * pitch;
                let y = self.y + ((at % down) as f64 + 0.5) * PROSE.leading();
                self.page.text(text, PROSE, (x, y));
            }
            self.y += down as f64 * PROSE.leading();
        }
        self.y += GAP;
    }

    fn turn(&mut self) {
        self.done.push(std::mem::take(&mut self.page));
        self.y = self.body.y0;
    }

    /// Makes room for something this high, below any heading that waits. Says if the page was turned.
    fn make_room(&mut self, height: f64) -> bool {
        let heading = self.heading.take();
        let above = if heading.is_some() { HEADING.leading() + 2.0 * GAP } else { 0.0 };
        let turns = self.y + above + height > self.body.y1 && self.y > self.body.y0;
        if turns {
            self.turn();
        }
        if let Some(heading) = heading {
            self.starts.push(self.done.len() + 1);
            let top = self.y + if self.y > self.body.y0 { GAP } else { 0.0 };
            self.y = self
                .page
                .paragraph(&heading, HEADING, Point::new(self.body.x0, top), self.body.width())
                .y1
                + GAP / 2.0;
        }
        turns
    }

    pub fn title(&mut self, title: &str, subtitles: &[String]) {
        let subtitles = subtitles.iter().map(|it| (it.as_str(), PROSE.colour(Colour::GREY)));
        for (text, pen) in std::iter::once((title, TITLE)).chain(subtitles) {
            self.y = self
                .page
                .paragraph(text, pen, Point::new(self.body.x0, self.y), self.body.width())
                .y1;
        }
        self.y += GAP;
    }

    /// Adds a drawing that starts at the origin and is no larger than a page.
    fn row(&mut self, row: &Drawing) {
        self.make_room(row.bounds().y1);
        self.page.insert(row, Affine::translate((self.body.x0, self.y)));
        self.y += row.bounds().y1 + ROW_GAP;
    }

    pub fn picture(&mut self, drawing: &Drawing) {
        let bounds = drawing.bounds();
        let fits =
            (self.body.width() / bounds.width()).min(0.7 * self.body.height() / bounds.height());
        let mut row = Drawing::default();
        let to_origin = Affine::translate(-bounds.origin().to_vec2());
        row.insert(drawing, Affine::scale(fits.min(PICTURE_SCALE)) * to_origin);
        self.row(&row);
    }

    pub fn positions(&mut self, panels: &[Panel], budget: &Budget) -> Result<()> {
        self.panels(panels, &Layout::of_positions(panels, self.body.size()), budget)
    }

    fn panels(&mut self, mut panels: &[Panel], layout: &Layout, budget: &Budget) -> Result<()> {
        while !panels.is_empty() {
            budget.poll()?;
            for row in &layout.take_row(&mut panels) {
                self.row(row);
            }
        }
        Ok(())
    }

    pub fn paragraph(&mut self, text: &str) {
        self.lines(text);
        self.y += GAP;
    }

    fn lines(&mut self, text: &str) {
        let lines = PROSE.wrap(text, self.body.width());
        self.make_room(lines.len().min(8) as f64 * PROSE.leading());
        for line in lines {
            self.make_room(PROSE.leading());
            self.y =
                self.page.text(&line, PROSE, (self.body.x0, self.y + PROSE.leading() / 2.0)).y1;
        }
    }

    fn table(&mut self, caption: &str, rows: &[Vec<String>]) {
        const ROW: f64 = 13.0;
        let width = |col: usize| {
            rows.iter().map(|row| SMALL.bold().width(&row[col])).fold(0.0, f64::max) + GAP
        };
        let widths: Vec<f64> = (0..rows[0].len()).map(width).collect();
        let stretch = self.body.width() / widths.iter().sum::<f64>();
        let pen = Pen::new(SMALL.size * stretch.min(1.0));
        let write_row = |this: &mut Self, number: usize| {
            let band = Rect::new(this.body.x0, this.y, this.body.x1, this.y + ROW);
            if number == 0 {
                this.page.line(
                    (band.x0, band.y1),
                    (band.x1, band.y1),
                    Style::line(Colour::INK, 0.7),
                );
            } else if number.is_multiple_of(2) {
                this.page.shape(band, Style::fill(Colour::MIST));
            }
            let pen = if number == 0 { pen.bold() } else { pen };
            let mut right = band.x0;
            for (col, (text, width)) in rows[number].iter().zip(&widths).enumerate() {
                right += width * stretch;
                let (align, x) = if col == 0 {
                    (Align::Start, band.x0 + 2.0)
                } else {
                    (Align::End, right - 2.0)
                };
                this.page.text(text, pen.align(align), (x, band.center().y));
            }
            this.y = band.y1;
        };
        self.make_room((rows.len().min(16) + 2) as f64 * ROW);
        let corner = Point::new(self.body.x0, self.y);
        self.y =
            self.page.paragraph(caption, SMALL.colour(Colour::GREY), corner, self.body.width()).y1
                + 2.0;
        for number in 0..rows.len() {
            if self.make_room(ROW) {
                write_row(self, 0);
            }
            write_row(self, number);
        }
        self.y += 1.5 * GAP;
    }

    fn figures(&mut self, figures: &[(String, Drawing)], across: usize, share: f64) {
        let pitch = (self.body.width() + 2.0 * GAP) / across as f64;
        let mut row = Drawing::default();
        let width = pitch - 2.0 * GAP;
        let mut captions = vec![];
        for (place, (caption, drawing)) in figures.iter().enumerate() {
            let area = Rect::from_origin_size(
                (place as f64 * pitch, 0.0),
                (width, share * self.body.height()),
            );
            captions.push((caption, row.fit(drawing, area, 1.0)));
        }
        for (caption, area) in captions {
            let pen = SMALL.centred().colour(Colour::GREY);
            for (line, number) in pen.wrap(caption, width).iter().zip(1..) {
                row.text(line, pen, (area.center().x, area.y1 + f64::from(number) * pen.leading()));
            }
        }
        self.row(&row);
    }
}
