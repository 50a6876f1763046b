//! A book's lettering on each size of paper, and what stands in a page's margins.

use crate::picture::{Align, Colour, Drawing, Pen, Style};
use crate::protocol::Paper;

/// The colour of the cover and of headings. It prints as black.
pub(super) const NAVY: Colour = Colour(0x16284a);

/// For what is read less, but must still print well.
pub(super) const QUIET: Colour = Colour(0x565e6e);

impl Paper {
    /// What lettering and gaps are scaled by.
    pub(super) fn unit(self) -> f64 {
        if self == Self::A5 { 0.82 } else { 1.0 }
    }

    /// The side of a cell that is easy to write in: 8 mm, or 7 in a small book.
    pub(super) fn roomy_cell(self) -> f64 {
        if self == Self::A5 { 19.8 } else { 22.7 }
    }

    /// A pen whose size on A4 is given.
    pub(super) fn pen(self, size: f64) -> Pen {
        Pen::new(size * self.unit())
    }

    /// Writes a part's heading at the top of its first page. Gives where the page goes on.
    pub(super) fn heading(self, page: &mut Drawing, words: &str, aside: &str) -> f64 {
        let body = self.body();
        let y = body.y0 + 4.0 * self.unit();
        let small = self.pen(9.0).colour(QUIET).align(Align::End);
        let room = page.text(aside, small, (body.x1, y + 6.0 * self.unit())).x0 - body.x0 - 12.0;
        page.text(words, self.pen(26.0).bold().colour(NAVY).fitted(words, room), (body.x0, y));
        let rule = y + 20.0 * self.unit();
        page.line((body.x0, rule), (body.x1, rule), Style::line(NAVY, 1.6).cut());
        rule + 12.0 * self.unit()
    }

    /// Names the part that a page is in, at its outer corner.
    pub(super) fn running_head(self, page: &mut Drawing, words: &str, number: usize) {
        let body = self.body();
        let (x, align) = self.outer_side(number);
        let rule = body.y0 - 14.0 * self.unit();
        let pen = self.pen(9.5).bold().colour(NAVY).align(align).fitted(words, body.width());
        page.text(words, pen, (x, rule - 9.0 * self.unit()));
        page.line((body.x0, rule), (body.x1, rule), Style::line(NAVY, 0.6).cut());
    }

    /// Writes the page's number at its outer corner, and the book's title at the inner one.
    pub(super) fn foot(self, page: &mut Drawing, title: &str, number: usize) {
        let y = self.body().y1 + 26.0 * self.unit();
        let (x, align) = self.outer_side(number);
        page.text(&number.to_string(), self.pen(9.5).bold().colour(NAVY).align(align), (x, y));
        let (x, align) = self.outer_side(number + 1);
        let pen = self.pen(8.0).colour(QUIET).align(align);
        page.text(title, pen.fitted(title, self.body().width() - 40.0), (x, y));
    }

    /// An odd page lies on the right.
    fn outer_side(self, number: usize) -> (f64, Align) {
        if number.is_multiple_of(2) {
            (self.body().x0, Align::Start)
        } else {
            (self.body().x1, Align::End)
        }
    }
}
