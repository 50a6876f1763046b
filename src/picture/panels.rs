//! Sets panels out in rows, each of which fits on a page.

use kurbo::{Affine, Point, Size};

use super::document::Panel;
use super::{CELL, Drawing, Pen};

const TEXT: Pen = Pen::new(8.5);
const GAP: f64 = 14.0;
const INDENT: f64 = 10.0;

/// The space below a row.
pub(super) const ROW_GAP: f64 = 12.0;

/// At the usual scale, pencil marks can be read. Pictures are scaled within the others to fill a page.
const USUAL: f64 = 0.6;
const LARGEST: f64 = 0.8;
const SMALLEST_OF_THREE: f64 = 0.55;
const SMALLEST: f64 = 0.45;

/// A board that has no pencil marks can be read at this scale.
const SMALLEST_BOARD: f64 = 0.36;
const LARGE_BOARD: f64 = 8.0 * CELL;

/// The lines that most panels need at most, with their title.
const USUAL_LINES: f64 = 5.5;

/// The most of a page's height that a picture takes.
const TALLEST: f64 = 0.7;

/// The narrowest column of text: under a picture, and beside one.
const NARROWEST: (f64, f64) = (105.0, 150.0);

/// A text with more lines than this in a column gets a row of its own.
const MOST_IN_A_COLUMN: usize = 7;

/// A line of text, and how far it is indented.
type Line = (f64, String);

pub(super) struct Layout {
    page: Size,
    scale: f64,
    /// Of the widest picture, as it is shown.
    width: f64,
    across: usize,
}

impl Layout {
    /// `page` is the part of one that is written on.
    pub fn new(panels: &[Panel], page: Size) -> Self {
        Self::at_scale(scale_that_fills(largest(panels), page), panels, page)
    }

    /// For the positions of a game, of which there may be many: large boards go three across if they can.
    pub fn of_positions(panels: &[Panel], page: Size) -> Self {
        let largest = largest(panels);
        if largest.min_side() < LARGE_BOARD {
            return Self::new(panels, page);
        }
        let for_three = ((page.width + GAP) / 3.0 - GAP) / largest.width;
        Self::at_scale(for_three.max(SMALLEST_BOARD), panels, page)
    }

    fn at_scale(scale: f64, panels: &[Panel], page: Size) -> Self {
        let largest = largest(panels);
        let scale =
            scale.min(page.width / largest.width).min(TALLEST * page.height / largest.height);
        let width = scale * largest.width;
        // The extra point keeps rounding from costing a column.
        let across = (page.width + GAP + 1.0) / (width.max(NARROWEST.0) + GAP);
        Self { page, scale, width, across: (across as usize).max(1) }
    }

    /// Takes the first of the panels, and as many more as go beside it. Gives their row, from the
    /// origin; or several, each with the picture, if the text is too long for a page.
    pub fn take_row(&self, panels: &mut &[Panel]) -> Vec<Drawing> {
        let pitch = (self.page.width + GAP) / self.across as f64;
        let texts = panels.iter().take(self.across).map(|it| wrap(it, pitch - GAP));
        let texts: Vec<_> = texts.take_while(|lines| lines.len() <= MOST_IN_A_COLUMN).collect();
        let taken;
        (taken, *panels) = panels.split_at(texts.len().max(1));
        if let [panel] = taken {
            return self.alone(panel);
        }
        let mut row = Drawing::default();
        for (column, (panel, lines)) in taken.iter().zip(&texts).enumerate() {
            let left = column as f64 * pitch;
            let bottom = self.place(&mut row, panel, left);
            write(&mut row, &panel.title, lines, Point::new(left, bottom + GAP / 3.0));
        }
        vec![row]
    }

    fn alone(&self, panel: &Panel) -> Vec<Drawing> {
        let corner = if self.page.width - self.width - GAP >= NARROWEST.1 {
            Point::new(self.width + GAP, 0.0)
        } else {
            Point::new(0.0, self.scale * panel.picture.bounds().height() + GAP / 3.0)
        };
        let lines = wrap(panel, self.page.width - corner.x);
        let beneath_title = ((self.page.height - corner.y) / TEXT.leading()) as usize - 1;
        let mut rows = vec![];
        for lines in lines.chunks(beneath_title) {
            let more = if rows.is_empty() { "" } else { ", continued" };
            let mut row = Drawing::default();
            self.place(&mut row, panel, 0.0);
            write(&mut row, &format!("{}{more}", panel.title), lines, corner);
            rows.push(row);
        }
        rows
    }

    /// Puts a panel's picture at the top of a row, and gives where it ends.
    fn place(&self, row: &mut Drawing, panel: &Panel, left: f64) -> f64 {
        let bounds = panel.picture.bounds();
        let by = Affine::translate((left, 0.0))
            * Affine::scale(self.scale)
            * Affine::translate(-bounds.origin().to_vec2());
        row.insert(&panel.picture, by);
        self.scale * bounds.height()
    }
}

fn largest(panels: &[Panel]) -> Size {
    panels.iter().map(|it| it.picture.bounds().size()).fold(Size::new(1.0, 1.0), Size::max)
}

/// Three small pictures go across. Larger ones shrink a little if a column or a row more then fits.
fn scale_that_fills(picture: Size, page: Size) -> f64 {
    let for_columns = |count: f64| ((page.width + GAP) / count - GAP) / picture.width;
    if for_columns(3.0) >= SMALLEST_OF_THREE {
        return for_columns(3.0).min(LARGEST);
    }
    let scale = for_columns(2.0).clamp(SMALLEST, USUAL);
    let beneath = USUAL_LINES * TEXT.leading() + ROW_GAP;
    let rows = ((page.height + ROW_GAP) / (scale * picture.height + beneath)).floor();
    let for_one_more = ((page.height + ROW_GAP) / (rows + 1.0) - beneath) / picture.height;
    if for_one_more >= SMALLEST { for_one_more } else { scale }
}

/// Gives at least one line.
fn wrap(panel: &Panel, room: f64) -> Vec<Line> {
    let mut lines = vec![];
    for (depth, line) in panel.lines() {
        let indent = (depth as f64 * INDENT).min(room / 2.0);
        lines.extend(TEXT.wrap(line, room - indent).into_iter().map(|line| (indent, line)));
    }
    lines
}

fn write(row: &mut Drawing, title: &str, lines: &[Line], corner: Point) {
    let mut y = corner.y + TEXT.leading() / 2.0;
    row.text(title, TEXT.bold(), (corner.x, y));
    for (indent, line) in lines {
        y += TEXT.leading();
        row.text(line, TEXT, (corner.x + indent, y));
    }
}

#[cfg(test)]
mod tests {
    use kurbo::Rect;

    use super::*;
    use crate::picture::drawing::Item;
    use crate::picture::{Colour, Style};
    use crate::testing::cases;

    #[test]
    fn every_row_fits_a_page_and_every_word_is_with_its_picture() {
        let page = Size::new(480.0, 720.0);
        for mut dice in cases(20) {
            let side = dice.pick(&[40.0, 300.0, 2000.0]);
            let mut picture = Drawing::default();
            picture.shape(Rect::new(-5.0, -5.0, side, side), Style::fill(Colour::INK));
            let lengths: Vec<usize> = (0..6).map(|_| dice.pick(&[1, 1, 2, 9, 130])).collect();
            let panel =
                |&lines: &usize| Panel::new("T".into(), &"  word\n".repeat(lines), picture.clone());
            let panels: Vec<Panel> = lengths.iter().map(panel).collect();
            let layout = Layout::new(&panels, page);
            let mut left = &panels[..];
            let mut words = 0;
            while !left.is_empty() {
                for row in layout.take_row(&mut left) {
                    let count = |start: &str| {
                        let has = |it: &&Item| matches!(it, Item::Label(it) if it.text.starts_with(start));
                        row.items.iter().filter(has).count()
                    };
                    let pictures = row.items.iter().filter(|it| matches!(it, Item::Shape(..)));
                    assert_eq!(pictures.count(), count("T"));
                    assert!(row.bounds().x1 < page.width + 1.0 && row.bounds().y1 <= page.height);
                    words += count("word");
                }
            }
            assert_eq!(words, lengths.iter().sum::<usize>());
        }
    }
}
