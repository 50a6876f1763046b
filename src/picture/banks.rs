//! Two banks with their travellers, and a boat or a bridge between. A side is 0 for left and 1 for right.

use kurbo::{Affine, BezPath, Rect};
use unicode_width::UnicodeWidthStr;

use super::{Colour, Ink, Pen, Scene, Style};
use crate::english::singular;

const ROW: f64 = 24.0;
const WATER: f64 = 76.0;
const WOOD: Style = Style::fill(Colour(0xc8935a)).edged(Colour::INK, 1.1);

/// The most figures in a row, and the room for each.
const MOST_FIGURES: i64 = 10;
const FIGURE: f64 = 13.0;

pub(crate) enum Party {
    One {
        place: String,
        label: String,
        side: usize,
        is_bold: bool,
    },
    /// So many on each side, who are all alike.
    Many {
        noun: String,
        counts: [i64; 2],
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Crossing {
    /// It is moored on a side.
    Boat(usize),
    Bridge,
    Nothing,
}

/// What stands on one row of a bank.
struct Tag {
    place: String,
    label: String,
    side: usize,
    row: usize,
    is_bold: bool,
    /// How many figures are drawn in the row above, and their colour.
    figures: Option<(i64, Colour)>,
}

fn path(path: &str, x: f64, y: f64) -> BezPath {
    Affine::translate((x, y)) * BezPath::from_svg(path).expect("it is well formed")
}

/// The tags, and the rows that they take.
fn tags(parties: &[Party]) -> (Vec<Tag>, usize) {
    let mut tags = vec![];
    let mut row = 0;
    for (number, party) in parties.iter().enumerate() {
        match party {
            Party::One { place, label, side, is_bold } => {
                let place = place.clone();
                let label = label.clone();
                tags.push(Tag { place, label, side: *side, row, is_bold: *is_bold, figures: None });
            }
            Party::Many { noun, counts } => {
                row += 1;
                for (side, &count) in counts.iter().enumerate().filter(|&(_, &count)| count != 0) {
                    let one = if count == 1 { singular(noun) } else { None };
                    let label = format!("{count} {}", one.as_ref().unwrap_or(noun));
                    let figures = Some((count.min(MOST_FIGURES), Colour::tint(4 * number + 4)));
                    tags.push(Tag {
                        place: noun.clone(),
                        label,
                        side,
                        row,
                        is_bold: false,
                        figures,
                    });
                }
            }
        }
        row += 1;
    }
    (tags, row.max(2))
}

pub(crate) fn scene(parties: &[Party], crossing: Crossing) -> Scene {
    let pen = Pen::new(12.0).centred();
    let (tags, rows) = tags(parties);
    // A bank has room for a whole party, so that it keeps its width from move to move.
    let widest = |party: &Party| match party {
        Party::One { label, .. } => (label.clone(), 0.0),
        Party::Many { noun, counts: [left, right] } => {
            let all = left.saturating_add(*right);
            (format!("{all} {noun}"), FIGURE * all.min(MOST_FIGURES) as f64)
        }
    };
    let widths =
        parties.iter().map(widest).map(|(label, figures)| pen.bold().width(&label).max(figures));
    let bank = widths.fold(20.0, f64::max) + 28.0;
    let columns = parties.iter().map(|it| widest(it).0.width()).max().unwrap_or(0) + 2;

    let mut scene = Scene::default();
    draw_river(&mut scene, crossing, (bank, columns), rows);
    let Scene { drawing, screen } = &mut scene;
    for Tag { place, label, side, row, is_bold, figures } in tags {
        let centre = (bank / 2.0 + side as f64 * (bank + WATER), 4.0 + (row as f64 + 0.5) * ROW);
        let tag = Rect::from_center_size(centre, (bank - 14.0, ROW - 5.0));
        drawing
            .shape(tag.to_rounded_rect(8.0), Style::fill(Colour::PAPER).edged(Colour::GREY, 0.8));
        drawing.text(&label, if is_bold { pen.bold() } else { pen }, centre);
        drawing.spot(&place, tag);
        let column = side * (columns + 11);
        screen.tagged(&place, row, column, &label, if is_bold { Ink::Strong } else { Ink::Plain });
        let Some((count, colour)) = figures else { continue };
        for number in 0..count {
            let x = centre.0 + (number as f64 - (count - 1) as f64 / 2.0) * FIGURE;
            let figure = path("M-5 0Q-5-11 0-11T5 0ZM0-11A3.5 3.5 0 1 1 .01-11Z", x, tag.y0 - 2.0);
            drawing.shape(figure, Style::fill(colour).edged(Colour::INK, 1.0));
        }
        screen.put(row - 1, column, &"i".repeat(count.max(0) as usize), Ink::Gold);
    }
    screen.put(0, 2 * columns + 9, " ", Ink::Plain);
    scene
}

/// `bank` and `columns` are the width of a bank, on paper and on a terminal.
fn draw_river(scene: &mut Scene, crossing: Crossing, (bank, columns): (f64, usize), rows: usize) {
    let Scene { drawing, screen } = scene;
    let height = rows as f64 * ROW + 8.0;
    let whole = Rect::new(0.0, 0.0, 2.0 * bank + WATER, height);
    let water = Rect::new(bank, 0.0, bank + WATER, height);
    drawing.shape(whole, Style::fill(Colour(0xe4f1d9)));
    drawing.shape(water, Style::fill(Colour::SKY).edged(Colour::GREY, 0.8));
    drawing.shape(whole, Style::line(Colour::INK, 1.2));
    for row in 0..rows {
        let x = bank + 14.0 + 30.0 * (row % 2) as f64;
        let wave = path("M0 0Q3-4 6 0T12 0T18 0", x, 14.0 + row as f64 * ROW);
        drawing.shape(wave, Style::line(Colour(0x8db8e6), 1.2));
        screen.put(row, columns, "~~~~~~~~~", Ink::Blue);
    }
    match crossing {
        Crossing::Boat(side) => {
            let mooring = bank + 2.0 + side as f64 * (WATER - 44.0);
            drawing.shape(
                path("M0 0H40L33 11H7ZM20 0V-20L33-4H20", mooring, height / 2.0 + 4.0),
                WOOD,
            );
            drawing.spot("boat", water);
            screen.put(rows / 2, columns + 5 * side, "\\__/", Ink::Gold);
        }
        Crossing::Bridge => {
            let deck = Rect::from_center_size(water.center(), (WATER + 8.0, 22.0));
            drawing.shape(deck, WOOD);
            for plank in 1..8 {
                let x = deck.x0 + deck.width() * f64::from(plank) / 8.0;
                drawing.line((x, deck.y0), (x, deck.y1), Style::line(Colour::INK, 0.7));
            }
            screen.put(rows / 2, columns, "=========", Ink::Gold);
        }
        Crossing::Nothing => {}
    }
}
