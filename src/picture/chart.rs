//! A dot chart on a logarithmic axis. Each series has a shape of its own, so it reads without colour.

use kurbo::{Affine, BezPath, Point, Rect};

use super::{Align, Colour, Drawing, Pen, Style};
use crate::wording::grouped;

const WIDTH: f64 = 380.0;
const ROW: f64 = 17.0;

const MARKERS: [(&str, Colour); 8] = [
    ("M-4 0A4 4 0 0 0 4 0A4 4 0 0 0-4 0Z", Colour::BLUE),
    ("M-3.3-3.3H3.3V3.3H-3.3Z", Colour(0xd9730d)),
    ("M0-4.4L4.4 3.4H-4.4Z", Colour::GREEN),
    ("M0-4.6L4.2 0L0 4.6L-4.2 0Z", Colour::INK),
    ("M0 4.4L4.4-3.4H-4.4Z", Colour(0x8e44ad)),
    ("M-1.5-4.4H1.5V-1.5H4.4V1.5H1.5V4.4H-1.5V1.5H-4.4V-1.5H-1.5Z", Colour::ALERT),
    ("M4.4 0L-3.4 4.4V-4.4Z", Colour(0x0f8b8d)),
    ("M-4-4H4L-4 4H4Z", Colour::GREY),
];

#[derive(Clone, Copy)]
pub(crate) struct Dot {
    pub value: f64,
    /// Whether the true value is higher. Such a dot is hollow.
    pub is_floor: bool,
}

/// Each row has a name, and a dot for each series. Values under `least` are drawn at it.
pub(crate) fn dots(series: &[&str], rows: &[(&str, Vec<Dot>)], axis: &str, least: f64) -> Drawing {
    let power = |dot: &Dot| dot.value.max(least).log10();
    let powers = rows.iter().flat_map(|(_, dots)| dots).map(power);
    let low = powers.clone().fold(f64::MAX, f64::min).floor();
    let high = powers.fold(low + 1.0, f64::max).ceil();
    let x = |power: f64| (power - low) / (high - low) * WIDTH;
    let mut chart = Drawing::default();
    let pen = Pen::new(8.5);
    let bottom = rows.len() as f64 * ROW;

    for (row, (name, _)) in rows.iter().enumerate() {
        let band = Rect::new(-6.0, 0.0, WIDTH + 6.0, ROW) + kurbo::Vec2::new(0.0, row as f64 * ROW);
        chart.shape(band, Style::fill(if row % 2 == 0 { Colour::MIST } else { Colour::PAPER }));
        chart.text(name, pen.align(Align::End), (-12.0, band.center().y));
    }
    for power in low as i32..=high as i32 {
        let text = match power {
            ..0 => format!("{:.*}", -power as usize, 10f64.powi(power)),
            0..6 => grouped(10u32.pow(power as u32)),
            _ => format!("{}M", grouped(10u64.pow(power as u32 - 6))),
        };
        chart.line(
            (x(power.into()), 0.0),
            (x(power.into()), bottom + 3.0),
            Style::line(Colour::FAINT, 0.6),
        );
        chart.text(&text, pen.centred(), (x(power.into()), bottom + 11.0));
    }
    chart.text(
        &format!("{axis} (logarithmic)"),
        pen.centred().colour(Colour::GREY),
        (WIDTH / 2.0, bottom + 25.0),
    );
    for (row, (_, dots)) in rows.iter().enumerate() {
        for (number, dot) in dots.iter().enumerate() {
            // Series stand a little apart, so that equal values do not hide each other.
            let y =
                (row as f64 + 0.5) * ROW + (number as f64 - (dots.len() - 1) as f64 / 2.0) * 2.4;
            marker(&mut chart, number, Point::new(x(power(dot)), y), dot.is_floor);
        }
    }
    let mut left = 0.0;
    for (number, name) in series.iter().enumerate() {
        marker(&mut chart, number, Point::new(left, -12.0), false);
        left = chart.text(name, pen, (left + 8.0, -12.0)).x1 + 18.0;
    }
    chart
}

fn marker(chart: &mut Drawing, series: usize, at: Point, is_hollow: bool) {
    let (path, colour) = MARKERS[series % MARKERS.len()];
    let path = Affine::translate(at.to_vec2())
        * Affine::scale(0.85)
        * BezPath::from_svg(path).expect("markers are well formed");
    chart.shape(
        path,
        Style::fill(if is_hollow { Colour::PAPER } else { colour }).edged(colour, 1.0),
    );
}
