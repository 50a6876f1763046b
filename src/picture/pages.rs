//! Lays a document out on numbered pages, with a cover and contents if it has headings.

use kurbo::{Affine, Point, Rect, Size};

use super::document::{Block, Document, Panel};
use super::panels::{Layout, ROW_GAP};
use super::{Align, Colour, Drawing, Pen, Style};
use crate::budget::Budget;
use crate::protocol::Result;

pub(super) const A4: Size = Size::new(595.0, 842.0);

/// The part of a page that is written on.
const BODY: Rect = Rect::new(56.0, 56.0, 539.0, 780.0);

const PROSE: Pen = Pen::new(9.5);
const SMALL: Pen = Pen::new(8.0);
const HEADING: Pen = Pen::new(14.0).bold();
const TITLE: Pen = Pen::new(20.0).bold();
const GAP: f64 = 8.0;

/// At this scale, a picture's words are about as large as prose.
const PICTURE_SCALE: f64 = 0.72;

struct Pages {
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
    let mut pages =
        Pages { done: vec![], page: Drawing::default(), y: BODY.y0, heading: None, starts: vec![] };
    if parts > 0 {
        pages.done.push(cover(document));
        pages.y += HEADING.leading() + 3.0 * GAP + parts as f64 * 16.0;
    } else {
        pages.title(document);
    }
    for block in &document.blocks {
        budget.poll()?;
        match block {
            Block::Heading(_) => pages.heading = headings.next(),
            Block::Paragraph(text) => pages.paragraph(text),
            Block::Table(caption, rows) => pages.table(caption, rows),
            Block::Figures { figures, across, share } => {
                figures.chunks(*across).for_each(|row| pages.figures(row, *across, *share))
            }
            Block::Picture(drawing) => pages.picture(drawing),
            Block::Panels(panels) => pages.panels(panels, budget)?,
        }
    }
    pages.turn();
    let Pages { mut done, starts, .. } = pages;
    if parts > 0 {
        contents(document, &starts, &mut done[1]);
    }
    for (page, number) in done.iter_mut().zip(1..).skip(usize::from(parts > 0)) {
        page.text(
            &number.to_string(),
            SMALL.centred().colour(Colour::GREY),
            (BODY.center().x, BODY.y1 + 26.0),
        );
    }
    Ok(done)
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
    let (mut page, mut y) = (Drawing::default(), 170.0);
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
    fn turn(&mut self) {
        self.done.push(std::mem::take(&mut self.page));
        self.y = BODY.y0;
    }

    /// Makes room for something this high, below any heading that waits. Says if the page was turned.
    fn make_room(&mut self, height: f64) -> bool {
        let heading = self.heading.take();
        let above = if heading.is_some() { HEADING.leading() + 2.0 * GAP } else { 0.0 };
        let turns = self.y + above + height > BODY.y1 && self.y > BODY.y0;
        if turns {
            self.turn();
        }
        if let Some(heading) = heading {
            self.starts.push(self.done.len() + 1);
            let top = self.y + if self.y > BODY.y0 { GAP } else { 0.0 };
            self.y =
                self.page.paragraph(&heading, HEADING, Point::new(BODY.x0, top), BODY.width()).y1
                    + GAP / 2.0;
        }
        turns
    }

    fn title(&mut self, document: &Document) {
        let subtitles = document.subtitles.iter().map(|it| (it, PROSE.colour(Colour::GREY)));
        for (text, pen) in std::iter::once((&document.title, TITLE)).chain(subtitles) {
            self.y = self.page.paragraph(text, pen, Point::new(BODY.x0, self.y), BODY.width()).y1;
        }
        self.y += GAP;
    }

    /// Adds a drawing that starts at the origin and is no larger than a page.
    fn row(&mut self, row: &Drawing) {
        self.make_room(row.bounds().y1);
        self.page.insert(row, Affine::translate((BODY.x0, self.y)));
        self.y += row.bounds().y1 + ROW_GAP;
    }

    fn picture(&mut self, drawing: &Drawing) {
        let bounds = drawing.bounds();
        let fits = (BODY.width() / bounds.width()).min(0.7 * BODY.height() / bounds.height());
        let mut row = Drawing::default();
        let to_origin = Affine::translate(-bounds.origin().to_vec2());
        row.insert(drawing, Affine::scale(fits.min(PICTURE_SCALE)) * to_origin);
        self.row(&row);
    }

    fn panels(&mut self, mut panels: &[Panel], budget: &Budget) -> Result<()> {
        let layout = Layout::new(panels, BODY.size());
        while !panels.is_empty() {
            budget.poll()?;
            layout.take_row(&mut panels).iter().for_each(|row| self.row(row));
        }
        Ok(())
    }

    fn paragraph(&mut self, text: &str) {
        let lines = PROSE.wrap(text, BODY.width());
        self.make_room(lines.len().min(8) as f64 * PROSE.leading());
        for line in lines {
            self.make_room(PROSE.leading());
            self.y = self.page.text(&line, PROSE, (BODY.x0, self.y + PROSE.leading() / 2.0)).y1;
        }
        self.y += GAP;
    }

    fn table(&mut self, caption: &str, rows: &[Vec<String>]) {
        const ROW: f64 = 13.0;
        let width = |col: usize| {
            rows.iter().map(|row| SMALL.bold().width(&row[col])).fold(0.0, f64::max) + GAP
        };
        let widths: Vec<f64> = (0..rows[0].len()).map(width).collect();
        let stretch = BODY.width() / widths.iter().sum::<f64>();
        let pen = Pen::new(SMALL.size * stretch.min(1.0));
        let write_row = |this: &mut Self, number: usize| {
            let band = Rect::new(BODY.x0, this.y, BODY.x1, this.y + ROW);
            match number {
                0 => this.page.line(
                    (band.x0, band.y1),
                    (band.x1, band.y1),
                    Style::line(Colour::INK, 0.7),
                ),
                _ if number.is_multiple_of(2) => this.page.shape(band, Style::fill(Colour::MIST)),
                _ => {}
            }
            let (pen, mut right) = (if number == 0 { pen.bold() } else { pen }, BODY.x0);
            for (col, (text, width)) in rows[number].iter().zip(&widths).enumerate() {
                right += width * stretch;
                let (align, x) = if col == 0 {
                    (Align::Start, BODY.x0 + 2.0)
                } else {
                    (Align::End, right - 2.0)
                };
                this.page.text(text, pen.align(align), (x, band.center().y));
            }
            this.y = band.y1;
        };
        self.make_room((rows.len().min(16) + 2) as f64 * ROW);
        let corner = Point::new(BODY.x0, self.y);
        self.y =
            self.page.paragraph(caption, SMALL.colour(Colour::GREY), corner, BODY.width()).y1 + 2.0;
        for number in 0..rows.len() {
            if self.make_room(ROW) {
                write_row(self, 0);
            }
            write_row(self, number);
        }
        self.y += 1.5 * GAP;
    }

    fn figures(&mut self, figures: &[(String, Drawing)], across: usize, share: f64) {
        let (pitch, mut row) = ((BODY.width() + 2.0 * GAP) / across as f64, Drawing::default());
        let width = pitch - 2.0 * GAP;
        let mut captions = vec![];
        for (place, (caption, drawing)) in figures.iter().enumerate() {
            let area =
                Rect::from_origin_size((place as f64 * pitch, 0.0), (width, share * BODY.height()));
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
