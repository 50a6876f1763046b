//! Two banks with their travellers, and the boat on the water between.

use kurbo::{Affine, BezPath, Rect};
use unicode_width::UnicodeWidthStr;

use super::River;
use crate::picture::{Colour, Ink, Pen, Scene, Style};

const ROW: f64 = 24.0;
const WATER: f64 = 76.0;

/// `sides` and `boat` are 0 for the left bank and 1 for the right. Rowers are in bold.
pub(super) fn scene(river: &River, sides: &[usize], boat: usize) -> Scene {
    let pen = Pen::new(12.0).centred();
    let bank = river.names.iter().map(|it| pen.bold().width(it)).fold(20.0, f64::max) + 28.0;
    let columns = river.names.iter().map(|it| it.width()).max().unwrap_or(0) + 2;
    let rows = river.names.len().max(2);
    let height = rows as f64 * ROW + 8.0;
    let path = |path, x: f64, y: f64| {
        Affine::translate((x, y)) * BezPath::from_svg(path).expect("it is well formed")
    };

    let mut scene = Scene::default();
    let Scene { drawing, screen } = &mut scene;
    let whole = Rect::new(0.0, 0.0, 2.0 * bank + WATER, height);
    drawing.shape(whole, Style::fill(Colour(0xe4f1d9)));
    drawing.shape(
        Rect::new(bank, 0.0, bank + WATER, height),
        Style::fill(Colour::SKY).edged(Colour::GREY, 0.8),
    );
    drawing.shape(whole, Style::line(Colour::INK, 1.2));
    for row in 0..rows {
        let wave = path(
            "M0 0Q3-4 6 0T12 0T18 0",
            bank + 14.0 + 30.0 * (row % 2) as f64,
            14.0 + row as f64 * ROW,
        );
        drawing.shape(wave, Style::line(Colour(0x8db8e6), 1.2));
        screen.put(row, columns, "~~~~~~~~~", Ink::Blue);
    }
    let mooring = bank + 2.0 + boat as f64 * (WATER - 44.0);
    let hull = path("M0 0H40L33 11H7ZM20 0V-20L33-4H20", mooring, height / 2.0 + 4.0);
    drawing.shape(hull.clone(), Style::fill(Colour(0xc8935a)).edged(Colour::INK, 1.1));
    drawing.spot("boat", Rect::new(bank, 0.0, bank + WATER, height));
    screen.put(rows / 2, columns + 5 * boat, "\\__/", Ink::Gold);

    for (traveller, (name, &side)) in river.names.iter().zip(sides).enumerate() {
        let rows = river.rowers.contains(&traveller);
        let centre =
            (bank / 2.0 + side as f64 * (bank + WATER), 4.0 + (traveller as f64 + 0.5) * ROW);
        let tag = Rect::from_center_size(centre, (bank - 14.0, ROW - 5.0));
        drawing
            .shape(tag.to_rounded_rect(8.0), Style::fill(Colour::PAPER).edged(Colour::GREY, 0.8));
        drawing.text(name, if rows { pen.bold() } else { pen }, centre);
        drawing.spot(name, tag);
        screen.tagged(
            name,
            traveller,
            side * (columns + 11),
            name,
            if rows { Ink::Strong } else { Ink::Plain },
        );
    }
    screen.put(0, 2 * columns + 9, " ", Ink::Plain);
    scene
}
