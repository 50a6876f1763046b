//! Jugs side by side, each filled to its level.

use kurbo::{BezPath, Rect};
use unicode_width::UnicodeWidthStr;

use super::Shown;
use crate::picture::{Colour, Ink, Pen, Scene, Style};

const WIDTH: f64 = 52.0;
const PITCH: f64 = 84.0;

/// The height of the largest jug: on paper, and at most on a terminal.
const HEIGHT: f64 = 110.0;
const MOST_ROWS: f64 = 10.0;

/// A jug that holds more has no marks on its side.
const MOST_MARKS: f64 = 20.0;

/// Without `capacities`, each jug holds the greatest number of its type.
pub(super) fn scene(water: Shown<'_>, capacities: Option<Shown<'_>>) -> Scene {
    let capacity = |index| capacities.and_then(|it| it.at(index)).unwrap_or(water.domain().high);
    let capacities: Vec<i64> = water.indices().into_iter().map(capacity).collect();
    let levels = water.values();
    let largest = capacities.iter().chain(&levels).copied().fold(1, i64::max) as f64;
    let rows = largest.min(MOST_ROWS) as usize;
    let pen = Pen::new(12.0).centred();
    let mut scene = Scene::default();
    let Scene { drawing, screen } = &mut scene;
    let mut column = 0;
    for (jug, name) in water.names().into_iter().enumerate() {
        let place = water.instance.element_name(water.item, jug);
        let label = format!("{} of {}", levels[jug], capacities[jug]);
        let shares = [capacities[jug], levels[jug]].map(|it| it.max(0) as f64 / largest);
        let [brim, level] = shares.map(|share| -share * HEIGHT);
        let left = jug as f64 * PITCH;
        let right = left + WIDTH;
        if levels[jug] > 0 {
            drawing.shape(Rect::new(left, level, right, 0.0), Style::fill(Colour(0x8db8e6)));
        }
        if largest <= MOST_MARKS {
            for mark in 1..capacities[jug] {
                let y = -(mark as f64) / largest * HEIGHT;
                drawing.line((left, y), (left + 8.0, y), Style::line(Colour::GREY, 0.8));
            }
        }
        let mut glass = BezPath::new();
        glass.move_to((left - 5.0, brim - 5.0));
        for corner in [(left, brim), (left, 0.0), (right, 0.0), (right, brim - 5.0)] {
            glass.line_to(corner);
        }
        glass.move_to((right, brim * 0.85));
        glass.curve_to((right + 18.0, brim * 0.9), (right + 18.0, brim * 0.3), (right, brim * 0.3));
        drawing.shape(glass, Style::line(Colour::INK, 2.0));
        let middle = left + WIDTH / 2.0;
        drawing.text(&name, pen.bold().fitted(&name, PITCH - 6.0), (middle, 13.0));
        drawing.text(&label, pen.fitted(&label, PITCH - 6.0), (middle, 29.0));
        drawing.spot(&place, Rect::new(left - 8.0, -HEIGHT - 6.0, right + 16.0, 38.0));

        let [high, full] = shares.map(|share| (share * rows as f64).ceil() as usize);
        for row in 0..high.max(full) {
            screen.put(rows - 1 - row, column, "│    │", Ink::Plain);
            screen.put(rows - 1 - row, column + 1, if row < full { "~~~~" } else { "" }, Ink::Blue);
        }
        screen.put(rows, column, "└────┘", Ink::Plain);
        screen.tagged(&place, rows + 1, column, &name, Ink::Strong);
        screen.put(rows + 2, column, &label, Ink::Plain);
        column += name.width().max(label.len()) + 3;
    }
    scene
}
